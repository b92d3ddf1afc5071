"""Which events are annotated, and how far each reaches (section 2.1)."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from itertools import takewhile

from corpus.dutch import word_set
from corpus.dutch.function_words import COORDINATORS
from ml.core.spans.guidelines.verbs import (
    SUBJECTS,
    Sense,
    action_words,
    clause_of,
    helped_verb,
    in_class,
    is_verb,
    opens_with_dat,
    sense,
)
from ml.core.spans.syntax.analysis import Sentence
from ml.core.spans.syntax.tree import Word

_NOUNS = ("NOUN", "PROPN", "VERB_AS_NOUN")
_PARTS_OF_WORDS = ("flat", "fixed", "compound:prt")
_LOOSE = ("parataxis", "conj", "advcl")
_FOCUS_WORDS = word_set("ook vooral zelfs alleen")
_PAIRED = {"‘": "'", "(": ")", "[": "]", "“": "”", "„": "”", "«": "»", '"': '"', "'": "'"}
_HALVES = frozenset((*_PAIRED, *_PAIRED.values()))
# These tell nothing about the event (example 18), unlike "toen" (example 6).
_EMPTY_CONNECTORS = word_set("dat of terwijl omdat doordat zodat hoewel aangezien")
ADVERBIAL_CONNECTORS = word_set("toen terwijl nadat voordat omdat doordat zodat hoewel aangezien")
_SPEAKERS = ("human", "person_name", "organisation_name")
_SEPARATORS = frozenset(",:;-–—")

Stretch = tuple[int, int]
"""The indices of a first and a last word."""


class Verdict(IntEnum):
    """`UNSUPPORTED` is an event that is left out only because its main clause is none."""

    NOTHING = 0
    MAIN = 1
    NESTED = 2
    NOMINAL = 3
    UNSUPPORTED = 4
    UNSUPPORTED_NOMINAL = 5
    HELPER = 6
    STATE = 7
    WISH = 8
    SPEECH = 9


EVENTS = (Verdict.MAIN, Verdict.NESTED, Verdict.NOMINAL)


def verdicts(sentence: Sentence) -> list[Verdict]:
    senses = [sense(word, sentence) for word in sentence.words]
    found = [_on_its_own(word, senses[word.index]) for word in sentence.words]

    def visit(word: Word, *, is_main: bool, supported: bool) -> None:
        """`supported`: the clause that the word is part of, or hangs on, is an event."""
        own = senses[word.index]
        if is_main and own != Sense.HELPER:
            is_fragment = own == Sense.NONE and not any(is_verb(child) for child in word.dependents("parataxis"))
            supported = (own == Sense.ACTION or is_fragment) and not _is_reported(word, senses, sentence)
        if supported and not word.quoted and found[word.index] == Verdict.UNSUPPORTED:
            found[word.index] = Verdict.MAIN if is_main else Verdict.NESTED
        elif supported and not word.quoted and found[word.index] == Verdict.UNSUPPORTED_NOMINAL:
            found[word.index] = Verdict.NOMINAL
        helped = helped_verb(word)
        if helped:
            visit(helped, is_main=is_main, supported=supported)
            supported = found[_main_verb(word).index] in EVENTS
        for child in word.children:
            if child is helped:
                continue
            stands_beside = _is_clause(child) and child.relation in ("conj", "parataxis")
            is_told = own in (Sense.SPEECH, Sense.WISH) and _is_told(child, word)
            visit(child, is_main=is_main and stands_beside and not is_told, supported=supported and not is_told)

    is_question = sentence.words[-1].form == "?"
    for root in sentence.words:
        if root.head is None and not is_question:
            visit(root, is_main=True, supported=False)
    return found


def _is_told(child: Word, verb: Word) -> bool:
    """The second half of "zei dat hij vertrok en de sleutel had meegenomen" shows by its word order that it is."""
    if child.relation != "conj":
        return child.relation in ("ccomp", "xcomp", "parataxis") or opens_with_dat(child)
    if not verb.dependents("ccomp", "xcomp"):
        return "dat" in child.forms("mark")
    helpers = child.dependents("aux", "aux:pass", "cop")
    if child.tag != "FINITE" and not helpers:
        return True
    finite = child if child.tag == "FINITE" else helpers[0]
    before = [each for each in child.children if each.index < finite.index and each.relation not in ("cc", "punct")]
    return "dat" in child.forms("mark") or len(before) > bool(child.dependents(*SUBJECTS))


def _main_verb(word: Word) -> Word:
    return _main_verb(helped) if (helped := helped_verb(word)) else word


def _on_its_own(word: Word, own: Sense) -> Verdict:
    if own == Sense.ACTION:
        return Verdict.UNSUPPORTED
    if own != Sense.NONE:
        return Verdict[own.name]
    names_event = (word.tag in _NOUNS or bool(word.dependents("flat"))) and word.kind == "event"
    names_event &= word.relation not in _PARTS_OF_WORDS and "per" not in word.forms("case")
    # The "Bouw" of "minister van Bouw" is no event, and "de Tweede Wereldoorlog" is.
    names_event &= word.tag != "PROPN" or bool(word.dependents("det", "flat"))
    names_event &= not (word.head and is_verb(word.head) and word in action_words(word.head))
    is_deed = word.tag == "VERB_AS_NOUN" and "het" in word.forms("det") and word.kind != "human"
    return Verdict.UNSUPPORTED_NOMINAL if names_event or is_deed else Verdict.NOTHING


def _is_clause(word: Word) -> bool:
    return is_verb(word) or bool(word.dependents("cop"))


def _is_reported(verb: Word, senses: list[Sense], sentence: Sentence) -> bool:
    """As in "De brand is geblust, zegt de brandweer" and "Brandweer: brand is geblust"."""
    top = clause_of(verb)[-1]
    if top.relation == "parataxis" and top.head and not _is_clause(top.head) and top.head.index < top.index:
        return top.head.kind in _SPEAKERS
    if (start := past_kicker(verb)) and any(each.index < start and each.kind in _SPEAKERS for each in top.children):
        return True
    if top.relation == "conj" and top.head and _is_reported(top.head, senses, sentence):
        return True
    loose = (word for word in top.subtree()[1:] if word.relation in _LOOSE and not word.forms("cc"))
    tags = [word for word in loose if _is_tag(word, senses[word.index], sentence)]
    # "..., zo meldt het hof" names a source for a fact, as in example 33.
    return any("zo" not in tag.forms("advmod", "mark") for tag in tags) or any(
        word.form == "aldus" for word in sentence.words[top.index :]
    )


def _is_tag(verb: Word, own: Sense, sentence: Sentence) -> bool:
    """The "zegt de bank" or "verwacht de bank" behind a clause."""
    if own == Sense.SPEECH:
        return verb.relation == "parataxis" or _is_inverted(verb, sentence)
    is_belief = own == Sense.WISH or (own == Sense.STATE and in_class(verb, "belief"))
    return is_belief and not verb.dependents("obj", "ccomp", "xcomp") and _is_inverted(verb, sentence)


def _is_inverted(verb: Word, sentence: Sentence) -> bool:
    """The parser can take a speaker behind the verb for its object."""
    objects = [each for each in verb.dependents("obj") if each.tag == "PROPN" or each.kind == "human"]
    is_behind = any(speaker.index > verb.index for speaker in verb.dependents(*SUBJECTS) or objects)
    return is_behind and verb.index > 0 and sentence.words[verb.index - 1].form in _SEPARATORS


def extent(anchor: Word, sentence: Sentence) -> Stretch:
    if not _is_clause(anchor):
        return phrase(anchor, sentence, with_preposition=False)
    clause = clause_of(anchor)
    top = clause[-1]
    words = _without(
        top, lambda child: _goes_on(child, sentence) or (child.head in clause and _stands_apart(child, sentence))
    )
    words = [
        word for word in words if word.head is not top or word.relation != "mark" or word.form not in _EMPTY_CONNECTORS
    ]
    # The parser hangs the "in" of "slaagde er niet in om te winnen" on "winnen".
    start = max([past_kicker(anchor), *(mark.index for mark in top.dependents("mark") if mark.form == "om")])
    words = [word for word in words if word.index >= start]
    if top.relation == "xcomp" and top.head and in_class(top.head, "perception"):
        words += [word for seen in top.head.dependents("obj") for word in seen.subtree()]
    return _trimmed(_around(anchor, words, sentence) if top.head else words, anchor, sentence)


def past_kicker(verb: Word) -> int:
    """Where the clause starts in "Asiel: kabinet trekt wet in", whose first word is only the topic. Otherwise 0."""
    if (top := clause_of(verb)[-1]).head is not None:
        return 0
    before = [word for word in top.subtree() if word.index < min(top.index, verb.index) - 1]
    colon = min((word.index for word in before if word.form == ":"), default=-1)
    return 0 if any(word.tag in ("FINITE", "AUX") for word in before if word.index < colon) else colon + 1


def _stands_apart(child: Word, sentence: Sentence) -> bool:
    """Clauses beside the main one are events of their own (examples 6 and 7)."""
    if child.relation == "cc" or child.form in COORDINATORS:
        return True
    if child.relation in ("conj", "parataxis"):
        return _is_clause(child) or child.relation == "conj" or "aldus" in child.forms("case")
    is_finite = child.relation == "advcl" and bool(child.dependents("mark")) and bool(child.dependents(*SUBJECTS))
    return is_finite and _is_clause(child) and (_opens(child, sentence) or _follows_separator(child, sentence))


def _goes_on(clause: Word, sentence: Sentence) -> bool:
    """A clause with "waarna" or "waardoor" tells what happened next, whichever word it seems to hang on."""
    if not _is_clause(clause) or clause.relation in ("xcomp", "conj") or not _follows_separator(clause, sentence):
        return False
    connector = sentence.words[_first_index(clause)].form
    return connector in ("waarna", "waardoor") or (
        connector in ("waarop", "waarbij") and clause.relation != "acl:relcl"
    )


def _opens(word: Word, sentence: Sentence) -> bool:
    return all(each.tag in ("PUNCT", "CCONJ") for each in sentence.words[: _first_index(word)])


def _first_index(word: Word) -> int:
    return min((each.index for each in word.subtree() if each.tag != "PUNCT"), default=word.index)


def _follows_separator(word: Word, sentence: Sentence) -> bool:
    return (first := _first_index(word)) > 0 and sentence.words[first - 1].form in _SEPARATORS


def phrase(head: Word, sentence: Sentence, *, with_preposition: bool) -> Stretch:
    """A noun with all that belongs to it, short of a clause or an apposition behind a comma (examples 30 and 60)."""

    def is_left_out(child: Word) -> bool:
        if child.relation in ("acl", "acl:relcl", "appos", "parataxis", "advcl") and not narrows_place(child):
            is_loose = _follows_separator(child, sentence) or bool(child.forms("mark") & ADVERBIAL_CONNECTORS)
            # What is set off inside a clause leaves the rest of that clause in the phrase.
            if is_loose and not any(map(is_verb, takewhile(lambda above: above is not head, child.ancestors()))):
                return True
        if child.head is not head:
            return False
        if child.relation in ("case", "mark"):
            return not with_preposition
        if child.relation in ("advmod", "amod") and child.form in _FOCUS_WORDS:
            return child.index == _first_index(head)
        return child.relation in ("cc", "cop", *SUBJECTS) or (child.relation == "conj" and is_conjunct(child))

    return _trimmed(_around(head, _without(head, is_left_out), sentence), head, sentence)


def is_conjunct(word: Word) -> bool:
    """A participant of its own (examples 50 and 68), unlike the second half of "tussen 8 en 9 uur"."""
    if word.relation != "conj" or (first := word.head) is None or narrows_place(word):
        return False
    # The first half of "water- en stroomleidingen" is no word by itself.
    is_cut_short = any(mark.form == "-" and mark.span.start == first.span.end for mark in first.subtree())
    return not is_cut_short and "tussen" not in first.forms("case")


def narrows_place(word: Word) -> bool:
    """The "Alaska" of "in Wasilla, Alaska", unlike that of "in Texas, Alaska en Ohio"."""
    if (first := word.head) is None or word.relation not in ("conj", "appos") or word.dependents("case"):
        return False
    row = [first, *(each for each in first.dependents("conj", "appos") if each.tag == "PROPN")]
    return row == [first, word] and not word.dependents("cc") and all(each.kind == "place_name" for each in row)


def _without(top: Word, is_left_out: Callable[[Word], bool]) -> list[Word]:
    words = [top]
    for word in words:
        words += [child for child in word.children if not is_left_out(child)]
    return words


def _around(anchor: Word, words: list[Word], sentence: Sentence) -> list[Word]:
    """Those that can be reached from the anchor without crossing another word, marks and helpers aside."""
    inside = {word.index for word in words}
    passable = ("PUNCT", "AUX", *(("FINITE",) if is_verb(anchor) else ()))
    reached = [anchor]
    for side in (sentence.words[: anchor.index][::-1], sentence.words[anchor.index + 1 :]):
        for word in side:
            if word.index in inside:
                reached.append(word)
            elif word.tag not in passable:
                break
    return reached


def _trimmed(words: Iterable[Word], anchor: Word, sentence: Sentence) -> Stretch:
    """From the first word to the last, and past a bracket or quotation mark only if its other half is inside."""
    indices = [anchor.index, *(word.index for word in words if word.tag != "PUNCT" and word.form not in _SEPARATORS)]
    first, last = min(indices), max(indices)
    forms = [word.form for word in sentence.words]
    for opening, closing in () if _HALVES.isdisjoint(forms) else _PAIRED.items():
        inside = forms[first : last + 1]
        opened, closed = inside.count(opening), inside.count(closing)
        is_odd = opened % 2 == 1 if opening == closing else opened != closed
        if is_odd and opened >= closed and forms[last + 1 : last + 2] == [closing]:
            last += 1
        elif is_odd and opened <= closed and forms[first - 1 : first] == [opening]:
            first -= 1
    return first, last


def whole_reach(word: Word, sentence: Sentence) -> Stretch:
    """All that hangs from the word, with nothing left out."""
    return _trimmed(clause_of(word)[-1].subtree(), word, sentence)
