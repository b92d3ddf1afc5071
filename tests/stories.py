"""An invented cluster of three articles whose events are marked, and not yet linked across them."""

_ARTICLES = {
    "Schip ramt brug": [
        ("Een binnenschip ramde maandag de Lindebrug", "ramde", "maandag"),
        ("De politie sloot de brug af", "sloot af", None),
    ],
    "Brug blijft dicht": [
        ("De aanvaring met de Lindebrug gebeurde maandag", "aanvaring", "maandag"),
        ("Winkeliers protesteerden dinsdag", "protesteerden", "dinsdag"),
    ],
    "Boze winkeliers": [
        ("Boze winkeliers voerden dinsdag actie 📣", "voerden actie", "dinsdag"),
        ("De politie had de brug afgesloten", "afgesloten", None),
    ],
}


def bridge_cluster():
    return [_record(day, title, sentences) for day, (title, sentences) in enumerate(_ARTICLES.items(), 1)]


def _record(day, title, sentences):
    text = " ".join(f"{sentence}." for sentence, _, _ in sentences)
    events, mentions = [], []
    for number, (sentence, action, time) in enumerate(sentences, 1):
        start = text.index(sentence)
        spans = {
            word: [at := text.index(word, start), at + len(word)] for word in [sentence, *action.split(), time or "."]
        }
        event = {"id": f"e{number}", "span": spans[sentence], "action": [spans[word] for word in action.split()]}
        if time:
            mentions.append({"id": f"m{number}", "span": spans[time], "role": "time"})
            event["arguments"] = [f"m{number}"]
        events.append(event)
    about = {"id": f"a{day}", "title": title, "source": f"Krant {day}", "published": f"2026-03-0{day}"}
    return about | {"cluster": "brug", "text": text, "events": events, "mentions": mentions}


def with_chains(record, *, origin="manual", **concepts):
    """`with_chains(record, e1="Aanvaring")` points that event at a concept with this id and label."""
    made = {"origin": "model", "score": 0.99} if origin == "model" else {}
    chains = [{"events": [event], "concept": concept, **made} for event, concept in concepts.items()]
    return record | {"event_chains": chains, "concepts": [{"id": each, "label": each} for each in concepts.values()]}
