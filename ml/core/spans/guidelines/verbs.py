"""Which words are actions: no copulas, wishes or reports, and the main verb without its helpers (section 2.2)."""

from enum import IntEnum

from corpus.dutch import word_set
from corpus.dutch.verbs import PARTICLES
from ml.core.spans.syntax.analysis import Sentence
from ml.core.spans.syntax.lexicon import sections
from ml.core.spans.syntax.tree import VERBS, Word

SUBJECTS = ("nsubj", "nsubj:pass")
_NO_PREDICATE = ("aux", "aux:pass", "cop", "amod", "fixed", "flat", "compound:prt", "case", "mark")
_STATES_WITH_OBJECT = word_set("voorkomen verkiezen uitmaken vinden vormen houden tellen")
_POINTERS = word_set("dat dit het wat zo niets iets")
# Verbs that say too little without one of these words (example 13).
_LIGHT_VERBS = {
    "gaan": word_set("beroep cassatie cassatieberoep staking failliet akkoord start vlammen dicht open"),
    "komen": word_set("leven botsing aanvaring val stilstand actie opstand"),
    "brengen": word_set("leven"),
    "raken": word_set("gewond zwaargewond lichtgewond bekneld vermist slaags bewusteloos beschadigd zoek"),
    "steken": word_set("brand"),
    "vliegen": word_set("brand"),
    "nemen": word_set("gebruik beslag ontslag afscheid"),
    "slaan": word_set("vlucht"),
}


class Sense(IntEnum):
    NONE = 0
    ACTION = 1
    HELPER = 2
    STATE = 3
    WISH = 4
    SPEECH = 5


def is_verb(word: Word) -> bool:
    return word.tag in (*VERBS, "AUX") and word.relation not in _NO_PREDICATE


def verb_lemma(verb: Word) -> str:
    return "".join(part.form for part in verb.dependents("compound:prt")) + verb.lemma


def in_class(verb: Word, name: str) -> bool:
    return verb_lemma(verb) in sections("verbs")[name]


def helped_verb(word: Word) -> Word | None:
    """The "bouwen" of "gaat bouwen", "liet bouwen" and "wist te bouwen"."""
    if not is_verb(word) or not in_class(word, "helper"):
        return None
    helped = next((child for child in word.dependents("xcomp") if child.tag == "INFINITIVE"), None)
    return None if helped is None or (word.lemma, helped.form) == ("laten", "weten") else helped


def clause_of(verb: Word) -> list[Word]:
    """The verb, followed by the helpers above it."""
    return [verb, *clause_of(verb.head)] if verb.head and helped_verb(verb.head) is verb else [verb]


def clause_dependents(verb: Word, *relations: str) -> list[Word]:
    clause = clause_of(verb)
    return [child for word in clause for child in word.dependents(*relations) if child not in clause]


def sense(word: Word, sentence: Sentence) -> Sense:
    if word.dependents("cop") and word.tag != "PARTICIPLE":
        return Sense.STATE
    if not is_verb(word):
        return Sense.NONE
    if helped_verb(word):
        return Sense.HELPER
    if _reports(word, sentence):
        return Sense.SPEECH
    objects = word.dependents("obj", "nsubj:pass")
    if verb_lemma(word) in _STATES_WITH_OBJECT and objects:
        is_opinion = word.dependents("xcomp", "ccomp") or word.lemma in ("vormen", "tellen", "uitmaken")
        return Sense.STATE if is_opinion or "deel" in word.forms("obj") else Sense.ACTION
    if in_class(word, "wish") or word.forms("aux") & {"wil", "wilde", "willen", "wilden", "wou"}:
        return Sense.WISH
    return Sense.STATE if in_class(word, "state") else Sense.ACTION


def _reports(verb: Word, sentence: Sentence) -> bool:
    lets_know = verb.lemma == "laten" and "weten" in verb.forms("xcomp", "compound:prt")
    said = [
        *verb.dependents("ccomp", "csubj"),
        *(word for part in verb.dependents("xcomp") for word in part.dependents("ccomp")),
    ]
    points_back = bool(_POINTERS & verb.forms("obj", "advmod", *SUBJECTS)) or verb.relation == "parataxis"
    quotes = not verb.quoted and any(child.quoted for child in verb.dependents("parataxis", "ccomp"))
    if in_class(verb, "speech"):
        has_other_sense = verb_lemma(verb) in ("stellen", "aangeven", "melden", "betogen", "opmerken", "uitleggen")
        return not has_other_sense or bool(said or points_back or quotes or _tells(verb))
    if lets_know or in_class(verb, "announcement"):
        # At the top of an article the telling can be the news (example 20).
        return points_back or quotes or (bool(lets_know or said or _tells(verb)) and not sentence.opens_article)
    return verb.relation == "parataxis" and _is_tag(verb)


def _tells(verb: Word) -> bool:
    """Has a clause, and not a noun, for what is told."""
    has_clause = bool(verb.dependents("parataxis")) or any(is_verb(child) for child in verb.dependents("xcomp"))
    return (has_clause and not verb.dependents("obj")) or (
        verb.lemma == "melden" and "zich" not in verb.forms("expl:pv", "obj")
    )


def _is_tag(verb: Word) -> bool:
    """As in "Het is mooi geweest", lacht de bakker."""
    return bool(verb.head and verb.head.quoted and not verb.quoted)


def action_words(anchor: Word) -> list[Word]:
    """The anchor with its particles, or with the rest of its name."""
    if not is_verb(anchor):
        return [anchor, *anchor.dependents("flat", "fixed", "compound:prt")]
    parts = anchor.dependents("compound:prt")
    completing = _LIGHT_VERBS.get(anchor.lemma, frozenset())
    parts += [
        child for child in anchor.dependents("obl", "obl:arg", "xcomp", "obj", "advmod") if child.form in completing
    ]
    parts += [child for child in anchor.children if _is_stray_particle(child, anchor)]
    return [anchor, *(word for part in parts for word in (part, *part.dependents("fixed", "case", "det")))]


def _is_stray_particle(word: Word, verb: Word) -> bool:
    """The treebanks take the "stil" of "legde stil" now for a particle, now for a predicate."""
    is_loose = word.relation in ("xcomp", "advmod") and not word.children and not verb.dependents("compound:prt")
    return (
        is_loose and word.form in PARTICLES - {"verder", "waar", "goed", "samen", "thuis"} and word.index > verb.index
    )
