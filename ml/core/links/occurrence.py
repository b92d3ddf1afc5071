"""An event in its article: what happens, when, where and to whom."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import exp
from typing import Literal

from corpus.dates import DateRange
from corpus.proposals import Reason
from corpus.record import Event, Mention, Role, Span
from ml.core.documents import Document
from ml.core.links.article import Article, article_of, is_content_word, stem
from ml.core.links.fields import fields_of

_PLACE_MARKERS = frozenset(("in", "te", "bij", "nabij", "aan", "op", "at", "near"))
_LONGEST_ACTION = 60
_LONGEST_QUOTE = 80
# How many tokens from its action a mention that is not marked as its argument is still taken for one.
_ARGUMENT_REACH = 12


def quote(text: str, *spans: Span) -> str:
    words = " … ".join(" ".join(span.of(text).split()) for span in spans)
    return words if len(words) <= _LONGEST_QUOTE else words[: _LONGEST_QUOTE - 1] + "…"


@dataclass(frozen=True, eq=False)
class Occurrence:
    """`mentions` are the event's arguments or, where none are marked, the mentions of its sentence."""

    document: Document
    article: Article
    event: Event
    mentions: tuple[Mention, ...]

    @property
    def id(self) -> str:
        return self.event.id

    @cached_property
    def wording(self) -> str:
        return quote(self.article.text, *sorted(self.event.anchor))

    @cached_property
    def core(self) -> Span:
        """The longest fragment: the verb rather than its particle."""
        return max(sorted(self.event.anchor), key=lambda fragment: fragment.end - fragment.start)

    @cached_property
    def tokens(self) -> range:
        return self.article.tokens_of(self.core)

    @cached_property
    def sentence(self) -> range:
        return self.article.sentence_around(self.tokens.start)

    @cached_property
    def lemma(self) -> str:
        fragments = [Span(start, min(end, start + _LONGEST_ACTION)) for start, end in self.event.anchor[:4]]
        return self.document.lemma(*fragments)

    @cached_property
    def stems(self) -> set[str]:
        return self.article.stems(self.tokens[:8]) | {stem(word) for word in self.lemma.split() if len(word) > 2}

    @cached_property
    def fields(self) -> set[tuple[str, str]]:
        words = {*self.lemma.split(), *(self.article.words[token][-40:] for token in self.tokens[:4])}
        return fields_of(set(filter(is_content_word, words)) or words, compounds=not self.article.is_english)

    @cached_property
    def families(self) -> set[str]:
        return {family for family, _ in self.fields}

    @cached_property
    def neighbours(self) -> list[int]:
        """The other content words of the sentence, nearest first."""
        return list(self._distances)

    @cached_property
    def _distances(self) -> dict[int, int]:
        others = (token for token in self.sentence if self.article.is_content[token] and token not in self.tokens)
        return {token: distance for distance, token in sorted((self.distance(token), token) for token in others)}

    @cached_property
    def sentence_stems(self) -> set[str]:
        return self.article.stems(self.sentence)

    def distance(self, token: int) -> int:
        return max(self.tokens.start - token, token - self.tokens[-1], 0)

    def nearby(self, tokens: list[int], reach: float) -> dict[str, float]:
        """Stems, weighted by how near they stand. `tokens` are neighbours, nearest first."""
        stems, distances = self.article.token_stems, self._distances
        return {stems[token]: exp(-distances[token] / reach) for token in reversed(tokens)}

    def word_before(self, steps: int = 1) -> str:
        token = self.tokens.start - steps
        return self.article.words[token] if token in self.sentence else ""

    @cached_property
    def time(self) -> Span | None:
        if marked := self._marked("time"):
            return marked[0]
        return min(self.article.times(self.sentence), key=self._span_distance, default=None)

    @cached_property
    def days(self) -> DateRange | None:
        return self.article.days(self.time) if self.time else None

    @property
    def is_long_before(self) -> bool:
        published = self.article.published
        return bool(self.days and published and (published - self.days.last).days > 20)

    @cached_property
    def places(self) -> list[Span]:
        return self._marked("location") or [name for name in self._names if self._follows_place_marker(name)]

    @cached_property
    def participants(self) -> list[Span]:
        marked = self._marked("human", "nonhuman", None)
        return marked or [name for name in self._names if not self._follows_place_marker(name)]

    def stems_of(self, spans: list[Span]) -> set[str]:
        return {word for span in spans for word in self.article.stems(self.article.tokens_of(span)[:20])}

    def reasons(self, other: "Occurrence") -> tuple[Reason, ...]:
        """What this event has in common with the other, in this one's words."""
        text = self.article.text
        found = []
        if self.lemma == other.lemma:
            found.append(Reason("action", self.wording, self.id))
        if self.time and other.time:
            same_words = self.stems_of([self.time]) & other.stems_of([other.time])
            if not self.days.clashes(other.days) if self.days and other.days else same_words:
                found.append(Reason("time", quote(text, self.time)))
        for kind, arguments in self._argument_stems.items():
            theirs = other._argument_stems[kind].values()
            if common := next((span for span, own in arguments.items() if any(own & each for each in theirs)), None):
                found.append(Reason(kind, quote(text, common)))
        return tuple(found) or (self._faint_reason(other),)

    def _faint_reason(self, other: "Occurrence") -> Reason:
        for token in (*self.tokens[:8], *self.neighbours):
            if self.article.token_stems[token] in other.sentence_stems:
                return Reason("wording", quote(self.article.text, self.article.tokens[token]))
        return Reason("context", other.wording)

    @cached_property
    def _argument_stems(self) -> dict[Literal["place", "participant"], dict[Span, set[str]]]:
        return {
            "place": {span: self.stems_of([span]) for span in self.places},
            "participant": {span: self.stems_of([span]) for span in self.participants},
        }

    @cached_property
    def _names(self) -> list[Span]:
        names = self.article.names
        return list(dict.fromkeys(names[token] for token in self.neighbours if token in names))

    def _follows_place_marker(self, name: Span) -> bool:
        start = self.article.tokens_of(name).start
        return not _PLACE_MARKERS.isdisjoint(self.article.words[max(start - 2, 0) : start])

    def _span_distance(self, span: Span) -> int:
        tokens = self.article.tokens_of(span)
        return min(self.distance(tokens[0]), self.distance(tokens[-1]))

    def _marked(self, *roles: Role | None) -> list[Span]:
        spans = sorted((mention.span for mention in self.mentions if mention.role in roles), key=self._span_distance)
        return [span for span in spans[:3] if self.event.arguments or self._span_distance(span) <= _ARGUMENT_REACH]


@lru_cache(maxsize=1)  # The heads that read a document one after another share this work.
def occurrences(document: Document) -> list[Occurrence]:
    """The document's events, in reading order."""
    article, record = article_of(document), document.record
    mentions = {mention.id: mention for mention in record.mentions}
    by_sentence: dict[int, list[Mention]] = {}
    for mention in record.mentions:
        by_sentence.setdefault(article.sentence_number(mention.span.start), []).append(mention)

    def mentions_of(event: Event) -> tuple[Mention, ...]:
        arguments = tuple(mentions[argument] for argument in event.arguments)
        return arguments or tuple(by_sentence.get(article.sentence_number(event.anchor[0].start), ())[:40])

    events = sorted(record.events, key=lambda event: (sorted(event.anchor), event.span))
    return [Occurrence(document, article, event, mentions_of(event)) for event in events]


def without_arguments(document: Document) -> Document:
    events = tuple(replace(event, arguments=()) for event in document.record.events)
    return document.with_record(replace(document.record, events=events, mentions=()))
