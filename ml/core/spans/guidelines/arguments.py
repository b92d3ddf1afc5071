"""The arguments of an action, with role and subtype (section 2.4)."""

import re
from typing import NamedTuple

from corpus.dutch import word_set
from corpus.record import Role, Subtype
from ml.core.spans.guidelines.extents import (
    ADVERBIAL_CONNECTORS,
    Stretch,
    extent,
    is_conjunct,
    narrows_place,
    past_kicker,
    phrase,
)
from ml.core.spans.guidelines.verbs import SUBJECTS, action_words, clause_dependents, clause_of, in_class, is_verb
from ml.core.spans.syntax.analysis import Sentence
from ml.core.spans.syntax.kinds import name_words
from ml.core.spans.syntax.lexicon import names_a_time, noun_class
from ml.core.spans.syntax.tree import NAME_KINDS, Kind, Word

_CORE = (*SUBJECTS, "obj", "iobj", "obl:agent")
_PLACE_PREPOSITIONS = word_set("""
    in op bij aan naar naast nabij vlakbij boven onder achter langs rond rondom tussen tegenover binnen buiten uit
    vanuit over via ter te richting
""")
_NO_ARGUMENT = word_set("volgens aldus als dan ondanks zoals ten")
_SET_PHRASES = word_set("""
    geval manier wijze totaal principe feite mate vergelijking verband opzicht kader instantie zin slot beurt plaats
    moeite spoed verwachting schatting succes name hand rest algemeen oog toeval aanloop verluidt voorbeeld recht
""")
_TIME_ADVERBS = word_set("""
    toen nu vaak soms altijd nooit onlangs recent recentelijk binnenkort straks zojuist vroeger eerder later destijds
    sindsdien dagelijks wekelijks maandelijks jaarlijks regelmatig geleden urenlang dagenlang wekenlang maandenlang
    jarenlang overdag momenteel avonds nachts ochtends morgens middags
""")
_WHEN = word_set("om rond omstreeks tegen op in tussen")
_PLACE_ADVERBS = word_set("daar hier thuis elders overal waar")
_QUANTITIES = word_set("""
    aantal deel helft paar tiental honderdtal duizendtal dozijn reeks procent meerderheid merendeel kwart miljoen
    tientallen honderden duizenden tienduizenden miljoenen rest delen
""")
# People when they act, and places when something happens in them.
_INSTITUTIONS = word_set("gemeente provincie rechtbank bureau parlement universiteit stad land school ziekenhuis")
_ROAD = re.compile(r"[aenr]\d{1,3}")
_NAMED: dict[Kind, Subtype] = {"person_name": "per", "organisation_name": "org", "place_name": "loc"}


class Label(NamedTuple):
    role: Role
    subtype: Subtype | None = None


def arguments(anchor: Word) -> dict[Word, Label]:
    """By the head word of each."""
    if is_verb(anchor) or anchor.dependents("cop"):
        heads = clause_dependents(anchor, *_CORE, "obl", "obl:arg", "advmod", "ccomp", "csubj", "xcomp")
        heads += _shared_subjects(anchor)
    else:
        heads = anchor.dependents("nmod", "nmod:poss", "obl", "obl:agent", "advmod", *SUBJECTS)
    action, start = action_words(anchor), past_kicker(anchor)
    found = {}
    for head in heads:
        if head not in action and (label := _label(head, head)):
            found[head] = label
            beside = [word for word in head.children if is_conjunct(word) or _is_loose_apposition(word)]
            found |= {word: other for word in beside if not is_verb(word) and (other := _label(word, head))}
    times = (word for word, label in found.items() if label.role == "time")
    joined = {later for word in times for later in _continuing(word)}
    return {word: label for word, label in found.items() if word.index >= start and word not in joined}


def _continuing(time: Word) -> list[Word]:
    """The rest of a compound time, such as "zondag om half tien", which the tree has as phrases in a row."""
    end = max(word.index for word in time.subtree())
    for other in time.head.dependents("obl") if time.head and time.relation in ("obl", "advmod") else ():
        if min(word.index for word in other.subtree()) == end + 1 and _label(other, other) == Label("time"):
            # "Gisteren twee uur" says when, and then how long.
            narrows = bool(other.forms("case") & _WHEN) or (other.is_noun and not other.forms("case", "nummod"))
            return [other, *_continuing(other)] if narrows else []
    return []


def _is_loose_apposition(word: Word) -> bool:
    return word.relation == "appos" and "," in word.forms("punct") and not narrows_place(word)


def _shared_subjects(verb: Word) -> list[Word]:
    """The subject of "sloot de brug en [legde het verkeer stil]" and of "weigert [te betalen]"."""
    top = clause_of(verb)[-1]
    if clause_dependents(verb, *SUBJECTS) or top.head is None or top.relation not in ("conj", "xcomp"):
        return []
    controlling = top.head.dependents("obj", "iobj") if top.relation == "xcomp" else []
    if top.relation == "xcomp" and in_class(top.head, "perception"):
        return controlling
    return controlling or clause_dependents(top.head, *SUBJECTS) or _shared_subjects(top.head)


def _label(word: Word, slot: Word) -> Label | None:
    """`slot` is the word that hangs on the action: the word itself, or the first of its row."""
    relation, prepositions = slot.relation, word.forms("case") or slot.forms("case")
    if relation in ("ccomp", "csubj", "xcomp"):
        is_clause = relation != "xcomp" or (is_verb(word) and bool(word.dependents("mark")))
        is_clause &= not word.forms("mark") & ADVERBIAL_CONNECTORS
        is_seen = word.head is not None and is_verb(word) and in_class(word.head, "perception")
        return Label("nonhuman", "nominal") if is_clause or is_seen else None
    if relation not in _CORE and _is_time(word):
        return Label("time")
    if relation == "advmod":
        return Label("location") if word.form in _PLACE_ADVERBS and not prepositions else None
    if word.tag == "REFLEXIVE" or word.form == "er":
        return None
    if relation in _CORE or relation == "nmod:poss":
        return _participant(word, acts=relation in ("nsubj", "obl:agent"))
    is_manner = word.form in _SET_PHRASES or (word.tag in ("ADV", "ADJ") and not word.dependents("flat"))
    if not prepositions or prepositions & _NO_ARGUMENT or is_manner:
        return None
    is_premises = word.kind == "organisation_name" and "in" in prepositions and not word.forms("det")
    if is_premises or (_is_place(word) and prepositions & _PLACE_PREPOSITIONS):
        return Label("location")
    return _participant(word, acts=False)


def _is_place(word: Word) -> bool:
    if counted := _counted(word):
        return _is_place(counted)
    if word.kind in ("place", "place_name") or word.lemma in _INSTITUTIONS or _ROAD.fullmatch(word.form):
        return True
    classes = {noun_class(part.form, part.lemma) for part in name_words(word)}
    return word.kind != "person_name" and bool(classes & {"place", "vehicle"})


def _counted(word: Word) -> Word | None:
    """The "inwoners" of "een aantal inwoners" and of "twee van de inwoners"."""
    return next(iter(word.dependents("nmod")), None) if word.form in _QUANTITIES or word.tag == "NUM" else None


def _is_time(word: Word) -> bool:
    # A year at the end of a name is part of that name.
    parts = [
        part for part in name_words(word) if part is word or not part.form.isdigit() or word.tag not in ("PROPN", "X")
    ]
    if any(part.form in _TIME_ADVERBS or names_a_time(part.form) for part in parts):
        return True
    if word.tag == "NUM" and "uur" in word.forms("fixed", "flat"):
        return True
    if word.is_noun and word.kind == "time":
        # "Twaalf jaar cel" measures something else.
        return all(
            _is_time(child) or child.dependents("case") for child in word.dependents("nmod") if child.tag == "NOUN"
        )
    is_clock = word.form in ("half", "kwart") or (word.tag == "NUM" and "om" in word.forms("case"))
    is_edge = word.form in ("begin", "eind", "einde", "loop", "midden", "lang", "vroeg", "laat")
    return is_clock or (is_edge and any(_is_time(child) for child in word.children))


def _participant(word: Word, *, acts: bool) -> Label:
    if word.tag == "PROPN" and word.kind in _NAMED:
        return Label("human", _NAMED[word.kind])
    if word.tag == "PROPN":
        return Label("nonhuman", "named")
    return Label("human" if _is_human(word, acts=acts) else "nonhuman", "nominal")


def _is_human(word: Word, *, acts: bool) -> bool:
    if word.tag == "RELATIVE":
        clause = next((above for above in word.ancestors() if above.relation == "acl:relcl"), None)
        return bool(clause and clause.head and _is_human(clause.head, acts=acts))
    if word.tag in ("PERSONAL", "POSSESSIVE"):
        return word.form not in ("het", "'t")
    if word.form in ("dat", "dit", "wat", "alles", "niets", "iets"):
        return False
    if counted := _counted(word):
        return _is_human(counted, acts=acts)
    # A vehicle that does something has a driver (example 61), and a place that does something has people.
    is_manned = acts and (word.lemma in _INSTITUTIONS or noun_class(word.form, word.lemma) == "vehicle")
    return is_manned or word.kind == "human" or word.kind in NAME_KINDS[1:]


def argument_stretch(head: Word, role: Role | None, sentence: Sentence) -> Stretch:
    """Time keeps its preposition, and the other roles lose theirs."""
    if is_verb(head) or head.dependents("cop"):
        return extent(head, sentence)
    if role != "time":
        return phrase(head, sentence, with_preposition=False)
    stretches = [phrase(word, sentence, with_preposition=True) for word in (head, *_continuing(head))]
    return stretches[0][0], stretches[-1][1]
