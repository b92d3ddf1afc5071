"""Short ways to write records in tests."""

from corpus.record import Span


def span_of(text, words, after=0):
    start = text.index(words, after)
    return Span(start, start + len(words))


def bridge(**changes):
    """The example of docs/api.md: one annotated sentence."""
    return {
        "id": "a1",
        "title": "Brug dicht",
        "cluster": "brug",
        "text": "De politie sloot maandag de brug af. De afsluiting duurt een week.",
        "layers": ["extents", "actions", "arguments"],
        "events": [{"id": "e1", "span": [0, 35], "action": [[11, 16], [33, 35]], "arguments": ["m1", "m2"]}],
        "mentions": [
            {"id": "m1", "span": [0, 10], "role": "human", "subtype": "nominal"},
            {"id": "m2", "span": [17, 24], "role": "time"},
        ],
    } | changes


def assert_holds(result, given, path="record"):
    """Every given value is in the result, in its place. The result may have more keys."""
    if isinstance(given, dict):
        for key, value in given.items():
            assert_holds(result[key], value, f"{path}.{key}")
    elif isinstance(given, list):
        assert len(result) == len(given), path
        for place, value in enumerate(given):
            assert_holds(result[place], value, f"{path}[{place}]")
    else:
        assert (result, type(result)) == (given, type(given)), path
