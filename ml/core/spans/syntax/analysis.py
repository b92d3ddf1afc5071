"""A document as parsed sentences, worked out once for all the span heads."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter
from pathlib import Path
from weakref import WeakKeyDictionary

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from corpus.quotations import find_quotations
from corpus.record import Span
from corpus.tokens import fold, tokenize
from ml.core.documents import Document
from ml.core.encoding import Encoding
from ml.core.spans.syntax.kinds import KindClassifier
from ml.core.spans.syntax.parser import Parse, Parser, Reading
from ml.core.spans.syntax.tree import RELATIONS, ROOT, TAGS, Word
from ml.core.spans.vectors import pooled

GRAMMAR_FILE = Path(__file__).parents[3] / "starter" / "grammar.safetensors"
# The work on a sentence grows with the square of its length, so a text without full stops is taken in pieces.
_LONGEST_SENTENCE = 150
# A word or two in quotation marks is a name or a raised eyebrow, not speech.
_SHORTEST_SPEECH = 3
_SHORTEST_ARTICLE = 4
_BRACKETS = ("(", ")")
_START, _END = attrgetter("span.start"), attrgetter("span.end")


@dataclass(frozen=True, eq=False)
class Sentence:
    """`opens_article` holds for the headline and the lead."""

    words: list[Word]
    vectors: Tensor = field(repr=False)
    number: int
    opens_article: bool

    @property
    def span(self) -> Span:
        return self.stretch(0, len(self.words) - 1)

    @property
    def reading(self) -> Reading:
        verbal = [word.lemma.endswith("n") and not word.form.startswith(word.lemma) for word in self.words]
        return Reading(self.vectors, torch.tensor(verbal))

    def stretch(self, first: int, last: int) -> Span:
        return Span(self.words[first].span.start, self.words[last].span.end)

    def within(self, *spans: Span) -> list[Word]:
        ranges = (
            range(bisect_right(self.words, start, key=_END), bisect_left(self.words, end, key=_START))
            for start, end in spans
        )
        return [self.words[index] for index in sorted(set().union(*ranges))]

    def take(self, parse: Parse) -> None:
        for word, tag, head, relation in zip(self.words, *parse, strict=True):
            word.tag, word.relation = TAGS[tag], "root" if head == ROOT else RELATIONS[relation]
            # "(16)" is one subword, so its three tokens look alike to the parser.
            if word.form in _BRACKETS or (word.form.isdigit() and word.tag == "PUNCT"):
                word.tag = "PUNCT" if word.form in _BRACKETS else "NUM"
            if head != ROOT:
                word.attach_to(self.words[head])
                # Tree and labels are guessed apart, so a second main clause can get a head and still be called root.
                word.relation = "parataxis" if word.relation == "root" else word.relation


class Grammar(nn.Module):
    """Heads see only its verdicts and never its insides, so a trained model goes on working with a later grammar."""

    def __init__(self, parser: Parser, kinds: KindClassifier) -> None:
        super().__init__()
        self.parser, self.kinds = parser, kinds

    def analyse(self, sentences: Sequence[Sentence]) -> None:
        for sentence, parse in zip(sentences, self.parser.parse([each.reading for each in sentences]), strict=True):
            sentence.take(parse)
            self.kinds.assign(sentence.words, sentence.vectors)

    def save(self, path: Path, *, encoder: str) -> None:
        save_file({name: weights.half() for name, weights in self.state_dict().items()}, path, {"encoder": encoder})
        path.chmod(0o644)


@cache
def starter_grammar(encoder: str) -> Grammar | None:
    """None for another encoder than it was made for. Heads then learn from the encoding alone."""
    with safe_open(GRAMMAR_FILE, "pt") as file:
        if file.metadata()["encoder"] != encoder:
            return None
    weights = load_file(GRAMMAR_FILE)
    width = len(weights["parser.projection.centre"])
    grammar = Grammar(Parser(width), KindClassifier(width))
    grammar.load_state_dict(weights)
    return grammar.eval()


def unparsed_sentences(document: Document) -> list[Sentence]:
    text = document.record.text
    pieces = [
        tokens[start : start + _LONGEST_SENTENCE]
        for tokens in (tokenize(text, span) for span in sorted(document.record.sentences or ()))
        for start in range(0, len(tokens), _LONGEST_SENTENCE)
    ]
    speech = [span for span in find_quotations(text) if len(span.of(text).split()) >= _SHORTEST_SPEECH]

    def word(index: int, span: Span) -> Word:
        before = bisect_right(speech, span.start, key=lambda quotation: quotation.start)
        quoted = before > 0 and speech[before - 1].contains(span)
        return Word(index, span, fold(span.of(text)), document.lemma(span), quoted=quoted)

    return [
        Sentence(
            [word(index, span) for index, span in enumerate(tokens)],
            pooled(document.encoding, tokens),
            number,
            opens_article=number < 2 and len(pieces) >= _SHORTEST_ARTICLE,
        )
        for number, tokens in enumerate(pieces)
    ]


_ANALYSED: WeakKeyDictionary[Encoding, tuple[object, list[Sentence]]] = WeakKeyDictionary()


def analyse(document: Document, grammar: Grammar | None = None) -> list[Sentence]:
    """By the starter's grammar unless given another.

    Kept for as long as the encoding is, since suggestions are refreshed after every edit.
    """
    key = (document.record.sentences, document.record.language)
    if not grammar and (known := _ANALYSED.get(document.encoding)) and known[0] == key:
        return known[1]
    sentences = unparsed_sentences(document)
    if grammar := grammar or starter_grammar(document.encoder):
        grammar.analyse(sentences)
    _ANALYSED[document.encoding] = (key, sentences)
    return sentences


def sentence_at(sentences: Sequence[Sentence], span: Span) -> Sentence | None:
    """The first that has a word of the span."""
    index = bisect_right(sentences, span.start, key=lambda sentence: sentence.words[-1].span.end)
    return sentences[index] if index < len(sentences) and sentences[index].within(span) else None
