"""The starter on raw Dutch: it follows the guidelines."""

import pytest

from corpus.record import Record
from corpus.validation import validate

pytestmark = pytest.mark.encoder


def predicted(starter, text, layers=("extents", "actions", "arguments")):
    [record] = starter.predict([Record(text)], layers)
    validate(record)
    return record


def events_in(starter, text):
    events = predicted(starter, text).events
    return {event.span.of(text): " ".join(part.of(text) for part in event.action) for event in events}


def arguments_in(starter, text, index=0):
    record = predicted(starter, text)
    own = (mention for mention in record.mentions if mention.id in record.events[index].arguments)
    return {mention.span.of(text): (mention.role, mention.subtype) for mention in own}


def test_an_action_has_its_particle_and_an_extent_no_full_stop(starter):
    assert events_in(starter, "De douane hield twee vrachtwagens tegen.") == {
        "De douane hield twee vrachtwagens tegen": "hield tegen"
    }


@pytest.mark.parametrize("text", ["De gemeente moet de toren slopen", "De gemeente gaat de toren slopen"])
def test_the_action_is_the_main_verb_without_its_helper(starter, text):
    assert events_in(starter, text + ".") == {text: "slopen"}


@pytest.mark.parametrize(
    "text",
    [
        "De uitslag van de stemming is nog onzeker.",
        "De trainer wil de spits in januari verkopen.",
        "De directeur zegt dat de fabriek in mei sluit.",
        '"We verlaten het pand", zegt de directeur.',
        "De minister merkte op dat de kosten stegen.",
        "De directeur zei dat de vraag daalde en de fabriek de lijn had stilgelegd.",
        "Een raadslid vroeg of de school in mei verhuist.",
        "De trainer voegde hieraan toe de spits te verkopen.",
        "De peiling laat zien dat de partij groeit.",
        "Op de beelden is te zien dat de brug instort.",
        "De ouders maken zich zorgen dat de school sluit.",
        "U kunt de wedstrijd online bekijken.",
        "‘Mijn zoon schreeuwde ‘papa’ en sprong uit het raam.’",
        "'15 gezinnen verloren alles. Wij vingen ze op in de kerk.'",
        "'Wij winnen.'",
        "De staking, zegt de vakbond, legt maandag het hele land plat.",
        "De rente daalt verder, verwacht de bank.",
        "De werken starten in het voorjaar, luidt het.",
        "De minister wees erop dat de wet in juli ingaat.",
        "Het personeel kreeg vanochtend te horen dat de vestiging sluit.",
        "Zaterdag verklaarde Els Maes, een van de negen leiders die nog vastzit, dat ze volgend jaar deelneemt.",
        "Politie: verdachte handelde alleen",
        "De oorzaak is nog niet te achterhalen.",
        "De raadsleden, die gisteren stemden, zijn boos.",
    ],
)
def test_nothing_is_marked_where_the_main_clause_is_a_state_a_wish_or_speech(starter, text):
    assert events_in(starter, text) == {}


def test_clauses_side_by_side_are_separate_events_and_only_toen_is_kept(starter):
    assert list(events_in(starter, "De dijk brak en de bewoners vluchtten.")) == [
        "De dijk brak",
        "de bewoners vluchtten",
    ]
    assert list(events_in(starter, "De hond blafte, toen de postbode aanbelde.")) == [
        "De hond blafte",
        "toen de postbode aanbelde",
    ]


def test_an_event_inside_another_is_also_its_argument(starter):
    text = "De recherche onderzoekt de ontploffing."
    record = predicted(starter, text)
    outer, inner = record.events
    [mention] = (each for each in record.mentions if each.event == inner.id)
    assert inner.span.of(text) == "de ontploffing"
    assert mention.id in outer.arguments


def test_time_keeps_its_preposition_and_place_does_not(starter):
    assert arguments_in(starter, "Op 3 maart opende Sofie Maes in Mechelen een tweede winkel.") == {
        "Op 3 maart": ("time", None),
        "Sofie Maes": ("human", "per"),
        "Mechelen": ("location", None),
        "een tweede winkel": ("nonhuman", "nominal"),
    }


@pytest.mark.parametrize(
    ("text", "words", "role"),
    [
        ("De rellen braken zondag om 21 uur uit.", "zondag om 21 uur", "time"),
        ("De minister dient over enkele weken een voorstel in.", "over enkele weken", "time"),
        ("De politie arresteerde hem in Austin, Texas.", "Austin, Texas", "location"),
        ("De storm heeft duizenden huizen verwoest.", "duizenden huizen", "nonhuman"),
    ],
)
def test_an_argument_of_several_phrases_stays_whole(starter, text, words, role):
    assert arguments_in(starter, text)[words][0] == role


def test_the_topic_before_a_headline_is_no_part_of_its_event(starter):
    assert list(events_in(starter, "Luchtvaart: piloten leggen het werk neer")) == ["piloten leggen het werk neer"]


def test_an_argument_stops_at_a_clause_behind_a_comma(starter):
    assert "De schipper" in arguments_in(starter, "De schipper, die de brug niet zag, ramde een pijler.")


def test_doubt_makes_realis_negative_and_a_denial_does_not(starter):
    texts = ["De zanger komt in juni misschien naar Gent.", "De zanger kwam gisteren niet naar Gent."]
    realis = [predicted(starter, text, ["extents", "actions", "realis"]).events[0].realis for text in texts]
    assert realis == ["negative", "positive"]


def test_the_headline_holds_the_main_event(starter):
    text = (
        "Brand verwoest sporthal\n\nEen felle brand heeft de sporthal van Veldhoek verwoest. "
        "Twee vrijwilligers ademden rook in. De gemeente bouwde de hal in 1987."
    )
    events = predicted(starter, text, ["extents", "actions", "prominence", "sentiment"]).events
    by_action = {event.action[0].of(text): event for event in events}
    assert (by_action["verwoest"].prominence, by_action["verwoest"].sentiment) == ("main", "negative")
    assert by_action["bouwde"].prominence == "background"


@pytest.mark.parametrize("text", ["?", "\u200b.", "👩‍🚒 De brandweer bluste 🔥 het vuur", "en de hond blafte " * 60])
def test_any_text_gives_a_valid_record_in_all_layers(starter, text):
    record = predicted(starter, text, ["all"])
    assert record.layers == ()
    assert all(event.origin == "model" and event.action for event in record.events)
