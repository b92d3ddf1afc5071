"""Dictionary forms of words and actions."""

from collections.abc import Sequence
from functools import lru_cache

from corpus.dutch.verbs import PARTICLES, REFLEXIVES
from corpus.record import Span
from corpus.tokens import fold, tokenize

# Common forms in news that simplemma gives to a rarer word.
_CORRECTIONS = {
    "at": "eten",
    "gaven": "geven",
    "las": "lezen",
    "overnamen": "overnemen",
    "reed": "rijden",
    "reden": "rijden",
    "schorste": "schorsen",
    "staat": "staan",
    "stonden": "staan",
    "vroeg": "vragen",
    "wijst": "wijzen",
}


@lru_cache(maxsize=20_000)
def lemma(word: str, language: str | None = None) -> str:
    """In lower case, and the verb where a form can be a verb or a noun. Every language but English is read as Dutch."""
    # Imported on first use, and with the dictionary kept packed: 7 MB instead of 50.
    import simplemma

    folded = fold(word)
    if not folded:
        return folded
    if language and language.lower().startswith("en"):
        return simplemma.lemmatize(folded, lang="en", low_memory=True).lower()
    if folded in _CORRECTIONS:
        return _CORRECTIONS[folded]
    found = simplemma.lemmatize(folded, lang="nl", low_memory=True).replace("_", "").lower()
    # simplemma reads "vallen" as the plural of "val". That "vallend" exists shows it to be a verb too.
    if folded.endswith("en") and len(found) < len(folded) and simplemma.is_known(f"{folded}d", "nl", low_memory=True):
        return folded
    return found


def action_lemma(text: str, action: Sequence[Span], language: str | None = None) -> str:
    """One form for "viel ... aan", "aan te vallen" and "aangevallen". Other words keep their order."""
    fragments = [fragment.of(text) for fragment in sorted(action)]
    find = _remembered_lemma if sum(map(len, fragments)) <= _USUAL_LENGTH else _lemma_of_fragments
    return find(language, *fragments)


def _lemma_of_fragments(language: str | None, *fragments: str) -> str:
    words = [fold(token.of(fragment)) for fragment in fragments for token in tokenize(fragment)]
    words = [word for word in words if word[0].isalnum()]
    core = [word for word in words if word not in REFLEXIVES and word not in ("te", "de", "het", "een")] or words
    verbs = [word for word in core if word not in PARTICLES]
    if len(core) == 2 and len(verbs) == 1 and (verb := lemma(verbs[0], language)).endswith("n"):
        return next(word for word in core if word in PARTICLES) + verb
    return " ".join(lemma(word, language) for word in core)


# Each save looks up all of an annotation's actions. An unusually long one is not worth its memory.
_remembered_lemma = lru_cache(maxsize=20_000)(_lemma_of_fragments)
_USUAL_LENGTH = 100
