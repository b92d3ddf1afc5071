"""A document as parsed sentences, worked out once for all the span heads."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import TypeVar, TypeVarTuple
from weakref import WeakKeyDictionary

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from corpus.errors import UserError
from corpus.quotations import find_quotations
from corpus.record import Span
from corpus.tokens import fold, tokenize
from ml.core.documents import Document
from ml.core.encoding import Encoding
from ml.core.spans.optimising import like_sized
from ml.core.spans.syntax.eventness import Eventness
from ml.core.spans.syntax.kinds import KindClassifier
from ml.core.spans.syntax.parser import Parse, Parser, Reading
from ml.core.spans.syntax.tree import RELATIONS, ROOT, TAGS, Word
from ml.core.spans.vectors import pooled

GRAMMAR_FILE = "grammar.safetensors"
_STARTER_GRAMMAR = Path(__file__).parents[3] / "starter" / GRAMMAR_FILE
# The work on a sentence grows with the square of its length, so a text without full stops is taken in pieces.
_LONGEST_SENTENCE = 150
# A word or two in quotation marks is a name or a raised eyebrow, not speech, unless it is a whole sentence.
_SHORTEST_SPEECH = 3
_SHORTEST_ARTICLE = 4
_MULTITUDES = ("tientallen", "honderden", "duizenden", "tienduizenden", "honderdduizenden", "miljoenen")
_BRACKETS = ("(", ")")
_START, _END = attrgetter("span.start"), attrgetter("span.end")

Given = TypeVarTuple("Given")
Result = TypeVar("Result")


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
        runs = [
            self.words[bisect_right(self.words, start, key=_END) : bisect_left(self.words, end, key=_START)]
            for start, end in spans
        ]
        return runs[0] if len(runs) == 1 else sorted(set(chain(*runs)), key=_START)

    def take(self, parse: Parse) -> None:
        for word, tag, head, relation in zip(self.words, *parse, strict=True):
            word.tag, word.relation = TAGS[tag], "root" if head == ROOT else RELATIONS[relation]
            # "(16)" is one subword, so its three tokens look alike to the parser.
            if word.form in _BRACKETS or (word.form.isdigit() and word.tag == "PUNCT"):
                word.tag = "PUNCT" if word.form in _BRACKETS else "NUM"
            # "Duizenden huizen" can come out as two objects.
            if word.index and word.tag == "NOUN" and self.words[word.index - 1].form in _MULTITUDES:
                is_beside = parse.heads[word.index - 1] == head != ROOT
                head, word.relation = (word.index - 1, "nmod") if is_beside else (head, word.relation)
            if head != ROOT:
                word.attach_to(self.words[head])
                # Tree and labels are guessed apart, so a second main clause can get a head and still be called root.
                word.relation = "parataxis" if word.relation == "root" else word.relation


def once_per_sentence(work: Callable[[Sentence, *Given], Result]) -> Callable[[Sentence, *Given], Result]:
    """Keeps each result for as long as its sentence lives, so a result must not hold on to that."""
    results: WeakKeyDictionary[Sentence, dict[tuple[*Given], Result]] = WeakKeyDictionary()

    def remembered(sentence: Sentence, *given: *Given) -> Result:
        known = results.get(sentence) or results.setdefault(sentence, {})
        return known[given] if given in known else known.setdefault(given, work(sentence, *given))

    return remembered


class Grammar(nn.Module):
    """Heads see only its verdicts and never its insides, so a trained model goes on working with a later grammar."""

    def __init__(self, parser: Parser, kinds: KindClassifier, eventness: Eventness) -> None:
        super().__init__()
        self.parser, self.kinds, self.eventness = parser, kinds, eventness

    @torch.no_grad()
    def describe_words(self, sentences: Sequence[Sentence]) -> None:
        """The sentences have their trees."""
        for batch in like_sized(sentences, lambda sentence: len(sentence.words), room=4096):
            words = [word for sentence in batch for word in sentence.words]
            vectors = torch.cat([sentence.vectors for sentence in batch])
            for word, eventness in zip(words, self.eventness.rate(vectors), strict=True):
                word.eventness = eventness
            self.kinds.assign(words, vectors)

    def save(self, path: Path, *, encoder: str) -> None:
        save_file({name: weights.half() for name, weights in self.state_dict().items()}, path, {"encoder": encoder})
        path.chmod(0o644)
        load_grammar.cache_clear()


@lru_cache(maxsize=4)
def load_grammar(path: Path, encoder: str) -> Grammar | None:
    """None for another encoder than it was made for. Heads then learn from the words and their vectors alone."""
    try:
        with safe_open(path, "pt") as file:
            if file.metadata()["encoder"] != encoder:
                return None
        weights = load_file(path)
        width = len(weights["parser.projection.centre"])
        grammar = Grammar(Parser(width), KindClassifier(width), Eventness(width))
        # One from version 0.1.0 rates no word as an event, and its heads do not ask.
        unrated = {f"eventness.{name}": value * 0 for name, value in grammar.eventness.state_dict().items()}
        grammar.load_state_dict(unrated | weights)
    except (OSError, SafetensorError, KeyError, TypeError, RuntimeError) as error:
        raise UserError(f"the grammar {path} cannot be loaded: {error}") from None
    return grammar.eval()


def parse(sentences: Sequence[Sentence], parser: Parser) -> None:
    for sentence, tree in zip(sentences, parser.parse([each.reading for each in sentences]), strict=True):
        sentence.take(tree)


def _is_speech(quotation: str) -> bool:
    is_sentence = quotation[1:2].isupper() and quotation[-2] in ".!?"
    return is_sentence or len(quotation.split()) >= _SHORTEST_SPEECH


def unparsed_sentences(document: Document) -> list[Sentence]:
    text = document.record.text
    pieces = [
        tokens[start : start + _LONGEST_SENTENCE]
        for tokens in (tokenize(text, span) for span in sorted(document.record.sentences or ()))
        for start in range(0, len(tokens), _LONGEST_SENTENCE)
    ]
    speech = [span for span in find_quotations(text) if _is_speech(span.of(text))]
    lemmas: dict[str, str] = {}

    def word(index: int, span: Span) -> Word:
        before = bisect_right(speech, span.start, key=lambda quotation: quotation.start)
        quoted = before > 0 and speech[before - 1].contains(span)
        if (form := fold(span.of(text))) not in lemmas:
            lemmas[form] = document.lemma(span)
        return Word(index, span, form, lemmas[form], quoted=quoted)

    vectors = pooled(document.encoding, list(chain(*pieces))).split([len(tokens) for tokens in pieces])
    return [
        Sentence(
            [word(index, span) for index, span in enumerate(tokens)],
            vectors[number],
            number,
            opens_article=number < 2 and len(pieces) >= _SHORTEST_ARTICLE,
        )
        for number, tokens in enumerate(pieces)
    ]


_ANALYSED: WeakKeyDictionary[Encoding, tuple[object, list[Sentence]]] = WeakKeyDictionary()


def analyse(document: Document) -> list[Sentence]:
    """Kept for as long as the encoding is, since suggestions are refreshed after every edit."""
    key = (document.record.sentences, document.record.language, document.grammar)
    if (known := _ANALYSED.get(document.encoding)) and known[0] == key:
        return known[1]
    sentences = unparsed_sentences(document)
    if grammar := load_grammar(document.grammar or _STARTER_GRAMMAR, document.encoder):
        parse(sentences, grammar.parser)
        grammar.describe_words(sentences)
    _ANALYSED[document.encoding] = (key, sentences)
    return sentences


def sentence_at(sentences: Sequence[Sentence], span: Span) -> Sentence | None:
    """The first that has a word of the span."""
    index = bisect_right(sentences, span.start, key=lambda sentence: sentence.words[-1].span.end)
    return sentences[index] if index < len(sentences) and sentences[index].within(span) else None
