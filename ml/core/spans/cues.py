"""Plain facts about an event that bear on its prominence, sentiment and realis."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from corpus.dutch import word_set
from corpus.tokens import tokenize
from ml.core.documents import Document
from ml.core.spans.anchors import verdicts_of
from ml.core.spans.guidelines.extents import Verdict
from ml.core.spans.guidelines.verbs import clause_dependents, clause_of, in_class, is_verb, verb_lemma
from ml.core.spans.locating import Place
from ml.core.spans.shapes import Numbers
from ml.core.spans.syntax.analysis import Sentence, once_per_sentence
from ml.core.spans.syntax.lexicon import sections
from ml.core.spans.syntax.tree import VERBS, Word

_CONTENT = ("NOUN", "PROPN", "VERB_AS_NOUN", "X", *VERBS)
_DOUBT = word_set("""
    misschien mogelijk mogelijke mogelijks wellicht waarschijnlijk vermoedelijk eventueel eventuele allicht verluidt
    dreigende vermeende hopelijk
""")
_CONDITIONS = word_set("als indien mits tenzij of")
_UNFULFILLED = word_set("weigeren proberen trachten dreigen overwegen vragen eisen oproepen voorkomen verhinderen")
_LOOKING_BACK = re.compile(r"(?:19|20)\d\d|vorige?|eerdere?|geleden|destijds|toen")
_COLOURS = ("negative", "positive", "conflict")


class Mentioned(NamedTuple):
    """An event as the heads see it: its anchor, and the words of its extent."""

    place: Place
    words: Sequence[Word]


def _doubts(word: Word) -> list[bool]:
    helpers = {each.form for each in (*clause_of(word)[1:], *clause_dependents(word, "aux", "aux:pass"))}
    modifiers = clause_dependents(word, "advmod", "amod", "obl", "advcl")
    return [
        any(each.form in _DOUBT and "zo" not in (w.form for w in each.subtree()) for each in modifiers),
        bool(helpers & {"zou", "zouden", "mocht", "mochten"} - ({"mocht", "mochten"} if word.head is None else set())),
        bool(helpers & {"kan", "kunnen"}),
        any(each.form in _CONDITIONS for each in clause_dependents(word, "mark")),
    ]


def realis_cues(event: Mentioned) -> list[float]:
    word = event.place.word
    top = clause_of(word)[-1]
    helpers = {each.lemma for each in (*clause_of(word)[1:], *clause_dependents(word, "aux", "aux:pass"))}
    above = top.head
    return [
        *_doubts(word),
        any(any(_doubts(each)) for each in top.ancestors()) and top.relation not in ("acl:relcl", "conj", "nmod"),
        above is not None and is_verb(word) and (verb_lemma(above) in _UNFULFILLED or in_class(above, "wish")),
        any(clause.forms("mark") & _CONDITIONS and is_verb(clause) for clause in clause_dependents(word, "advcl")),
        "om" in top.forms("mark"),
        bool(helpers & {"moeten", "mogen"}),
        bool(helpers & {"zullen", "gaan"}),
        any(each.form in ("niet", "geen", "nooit") for each in event.words),
        word.tag == "PARTICIPLE",
        word.tag == "FINITE",
        not is_verb(word),
    ]


def _lemma(word: Word) -> str:
    return verb_lemma(word) if is_verb(word) else word.lemma


@once_per_sentence
def _coloured(sentence: Sentence) -> list[tuple[str, str]]:
    """The forms under which each word may be in the list of sentiments."""
    return [(_lemma(word), word.form) for word in sentence.words]


def sentiment_cues(event: Mentioned, opening: "Opening") -> list[float]:
    sentence, word = event.place
    own = _coloured(sentence)
    opened = [each for first in opening.sentences for each in _coloured(first)]
    near = ([own[word.index]], [own[each.index] for each in event.words], own, opened)
    lemmas = [set().union(*each) for each in near]
    return [min(len(found & sections("sentiment")[colour]), 2) ** 0.5 for found in lemmas for colour in _COLOURS]


class Opening(NamedTuple):
    """What an article says first: its title, and its first two sentences."""

    title: frozenset[str]
    sentences: Sequence[Sentence]
    lemmas: frozenset[str]
    actions: frozenset[str]
    vectors: Numbers
    centre: Numbers

    @classmethod
    def of(cls, document: Document, sentences: Sequence[Sentence]) -> "Opening":
        record = document.record
        title = record.title or sentences[0].span.of(record.text)
        lemmas = frozenset(document.lemmatize(title, [token], record.language) for token in tokenize(title))
        main = [
            (sentence, word)
            for sentence in sentences[:2]
            for word in [word for word in sentence.words if verdicts_of(sentence)[word.index] == Verdict.MAIN]
            or [word for word in sentence.words if word.head is None]
        ]
        centre = torch.stack([_mean(sentence) for sentence in sentences[:50]]).mean(0)
        vectors = normalize(torch.stack([sentence.vectors[word.index] for sentence, word in main]) - centre, dim=1)
        said = frozenset(word.lemma for sentence in sentences[:2] for word in sentence.words)
        return cls(
            lemmas, sentences[:2], said, frozenset(_lemma(word) for _, word in main), vectors.numpy(), centre.numpy()
        )


@once_per_sentence
def _mean(sentence: Sentence) -> Tensor:
    return sentence.vectors.float().mean(0)


def prominence_cues(event: Mentioned, opening: Opening) -> list[float]:
    sentence, word = event.place
    verdict = verdicts_of(sentence)[word.index]
    is_main = verdict == Verdict.MAIN or (verdict == Verdict.NOMINAL and word.head is None)
    content = {each.lemma for each in event.words if each.tag in _CONTENT}
    own = sentence.vectors[word.index].numpy() - opening.centre
    likeness = float((opening.vectors @ own).max() / max(np.linalg.norm(own), 1e-9))
    is_later, is_noun = sentence.number > 1, not is_verb(word)
    return [
        is_main and sentence.number == 0,
        is_main and sentence.number == 1,
        is_later and _lemma(word) in opening.actions,
        *(sentence.number == number for number in range(4)),
        is_main,
        is_noun,
        is_noun and bool(word.forms("det") & {"de", "het", "die", "dat", "deze", "dit"}),
        is_noun and is_later and word.lemma in opening.lemmas,
        word.lemma in opening.title,
        len(content & opening.title) / max(len(content), 1),
        2 * likeness * is_later,
        any(_LOOKING_BACK.fullmatch(each.form) for each in event.words),
        bool(word.forms("case") & {"na", "door", "vanwege", "wegens"}),
    ]
