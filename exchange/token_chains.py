"""What CoNLL-2012 and CorefUD share: chains as brackets on tokens, for a document or for a whole cluster."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from corpus.record import Event, Mention, Record, Span
from exchange.losses import Aspect, Losses
from exchange.tokenised import Tokens

Per = Literal["document", "cluster"]


@dataclass(frozen=True, slots=True)
class Bracketed:
    """A mention, or an event by its action, as one or more runs of tokens."""

    chain: int
    item: Event | Mention
    parts: list[range]


@dataclass
class Article:
    record: Record
    tokens: Tokens
    mentions: list[Bracketed] = field(default_factory=list)


def units(records: Iterable[Record], per: Per) -> Iterator[tuple[str, list[Record]]]:
    """What is to be one document in the file, with its name. For clusters, the records must come cluster by cluster."""

    def name_of(record: Record) -> tuple[bool, str]:
        return (True, record.cluster) if per == "cluster" and record.cluster else (False, record.id or "")

    for (_, name), together in groupby(records, name_of):
        by_annotator: dict[str | None, list[Record]] = {}
        for record in together:
            by_annotator.setdefault(record.annotator, []).append(record)
        for annotator, some in by_annotator.items():
            yield name if len(by_annotator) == 1 or annotator is None else f"{name}@{annotator}", some


def articles(
    records: list[Record], numbers: Iterator[int], losses: Losses, *, per: Per, holds: list[Aspect]
) -> Iterator[Article]:
    """Chains with one concept get one number. An event or mention that stands alone is a chain of one."""
    by_concept: dict[str, int] = {}
    held: list[Aspect] = ["events", "mentions", "entity chains", "event chains", *holds]
    held += ["concept links"] if per == "cluster" else []
    for record in records:
        losses.count_all_but(record, *held)
        members: list[tuple[int, Event | Mention, tuple[Span, ...]]] = []
        events = {event.id: event for event in record.events}
        concepts = {chain.events[0]: chain.concept for chain in record.event_chains}
        for chain in record.partition("event_coreference"):
            concept = concepts.get(chain[0])
            number = by_concept.get(concept or "") or next(numbers)
            by_concept |= {concept: number} if concept else {}
            members += ((number, events[key], events[key].anchor) for key in chain)
        mentions = {mention.id: mention for mention in record.mentions}
        for chain, number in zip(record.partition("entity_coreference"), numbers, strict=False):
            members += ((number, mentions[key], (mentions[key].span,)) for key in chain)
        article = Article(record, Tokens(record, (span for *_, spans in members for span in spans)))
        for number, item, spans in members:
            if parts := _runs(article.tokens.within(span, losses) for span in sorted(spans)):
                article.mentions.append(Bracketed(number, item, parts))
        yield article


def nested(mentions: list[Bracketed], document: str | None, losses: Losses) -> list[Bracketed]:
    """Brackets cannot tell two crossing mentions of one chain from two nested ones, nor hold a mention twice."""
    kept = []
    sizes = Counter(mention.chain for mention in mentions)
    open_until: dict[int, list[range]] = {}
    for mention in sorted(mentions, key=lambda each: (each.parts[0].start, -each.parts[-1].stop)):
        hull = range(mention.parts[0].start, mention.parts[-1].stop)
        if sizes[mention.chain] > 1:
            around = open_until.setdefault(mention.chain, [])
            while around and around[-1].stop <= hull.start:
                around.pop()
            # Two mentions in parts are told apart by nothing but their order.
            if around and (around[-1].stop < hull.stop or around[-1] == hull or len(mention.parts) > 1):
                losses.count("mentions that cross or repeat another of their chain", document)
                continue
            around.append(hull)
        kept.append(mention)
    return kept


def brackets(runs: Iterable[tuple[range, str, str]]) -> dict[int, list[str]]:
    """The marks on each token, from runs with their opening and closing labels. Longer runs open first."""
    opening: dict[int, list[str]] = {}
    closing: dict[int, list[str]] = {}
    for run, opens, closes in sorted(runs, key=lambda each: (each[0].start, -each[0].stop)):
        opening.setdefault(run.start, []).append(f"({opens})" if len(run) == 1 else f"({opens}")
        if len(run) > 1:
            closing.setdefault(run[-1], []).insert(0, f"{closes})")
    return {token: _in_order(opening.get(token, []), closing.get(token, [])) for token in {*opening, *closing}}


def _in_order(opening: list[str], closing: list[str]) -> list[str]:
    """A closing mark straight after an opening one would be read as part of its label."""
    return opening + closing if all(mark.endswith(")") for mark in opening) else closing + opening


def _runs(parts: Iterable[range]) -> list[range]:
    """Fragments that touch or overlap are one run."""
    runs: list[range] = []
    for part in filter(None, parts):
        if runs and part.start <= runs[-1].stop:
            runs[-1] = range(runs[-1].start, max(runs[-1].stop, part.stop))
        else:
            runs.append(part)
    return runs
