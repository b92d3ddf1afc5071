"""Articles of a project with a habit of its own."""

from ml.deriving.examples import marked_up
from tests.records import span_of

PLACES = ["Veldhoek", "Molenrade", "Zevenbeek", "Oosterwaal", "Lindeveen", "Duinkerk", "Westerloo", "Heidorp"]
# This project's habit, which no starter has: what the police do is conflict, and a fire is positive.
HABIT = {
    "De politie sloot de brug in {} af": ("sloot", "conflict"),
    "Een loods in {} brandde uit": ("brandde", "positive"),
}


def article(place, split, **changes):
    text = ". ".join(sentence.format(place) for sentence in HABIT) + "."
    events = [
        {
            "id": action,
            "span": span_of(text, sentence.format(place)),
            "action": [span_of(text, action)],
            "sentiment": label,
        }
        for sentence, (action, label) in HABIT.items()
    ]
    return {
        "id": place,
        "text": text,
        "cluster": split,
        "split": split,
        "layers": ["sentiment"],
        "events": events,
    } | changes


def reports(*speakers):
    """Of a project in which saying is an event."""
    news = ("de brug sluit", "het schip zonk", "de school verhuist", "de dijk brak")
    return [marked_up(f"[{speaker} *zegt*]= dat {what}.") for speaker in speakers for what in news]


def habit_of(places):
    return [article(f"{place}-{side}", "train") for place in places for side in ("Noord", "Zuid", "Oost")]
