"""A model folder, ready to fill in records and to make suggestions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import cast

from corpus.errors import UserError
from corpus.proposals import ConceptProposal, LinkProposal
from corpus.record import GROUP_PARTS, Concept, Layer, Record
from ml.core.documents import Document, Reader
from ml.core.heads import Card, Head, has_head, load_head, read_card
from ml.core.links.concept_ranking import rank_concepts
from ml.core.links.concepts import ConceptHead
from ml.core.links.within import GroupHead
from ml.core.paper.head import PaperHead
from ml.core.registry import ENTRIES, head_type, in_order
from ml.core.spans.actions import ActionHead
from ml.core.spans.syntax.analysis import GRAMMAR_FILE

STARTER = Path(__file__).parent.parent / "starter"


class Model:
    """A layer that `folder` lacks comes from the starter. Heads load on first use and then stay."""

    def __init__(self, reader: Reader, folder: Path | None = None) -> None:
        if folder is not None and not any(has_head(folder, layer) for layer in ENTRIES):
            raise UserError(f"there is no model in {folder}; `samenloop train` makes one")
        grammar = folder and folder / GRAMMAR_FILE
        self.reader = replace(reader, grammar=grammar) if grammar and grammar.is_file() else reader
        self._folders = [STARTER] if folder is None else [folder, STARTER]
        self._heads: dict[Layer, Head] = {}

    def folder_of(self, layer: Layer) -> Path | None:
        return next((folder for folder in self._folders if has_head(folder, layer)), None)

    def card(self, layer: Layer) -> Card | None:
        return read_card(folder, layer) if (folder := self.folder_of(layer)) else None

    def head(self, layer: Layer) -> Head:
        if layer not in self._heads:
            if (folder := self.folder_of(layer)) is None:
                raise UserError(f"there is no model for {layer} in {' or '.join(map(str, self._folders))}")
            kind = PaperHead if "system" in read_card(folder, layer).settings else head_type(layer)
            self._heads[layer] = load_head(kind, folder, encoder=self.reader.encoder.name)
        return self._heads[layer]

    def may_suggest(self, layer: Layer) -> bool:
        """Only a head that has beaten the trivial baseline on held-out data may.

        A model for another encoder than the starter's has to do without the starter's heads.
        """
        if (card := self.card(layer)) is None:
            return False
        stands_in = self.folder_of(layer) != self._folders[0]
        return card.beats_baseline and not (stands_in and card.encoder != self.reader.encoder.name)

    def predict(self, records: Iterable[Record], layers: Iterable[str]) -> Iterator[Record]:
        """The records with the named layers predicted afresh. For concepts, a cluster's records must be adjacent."""
        heads = {layer: self.head(layer) for layer in in_order(layers)}
        given: list[bool] = []

        def noting_sentences() -> Iterator[Record]:
            for record in records:
                given.append(record.sentences is not None)
                yield record

        for unit in units(self.reader.read_all(noting_sentences()), by_cluster="concepts" in heads):
            for record in run_heads(heads, unit):
                yield record if given.pop(0) else replace(record, sentences=None)

    def suggest_links(
        self, record: Record, *, layers: Iterable[Layer], rejected: Sequence[LinkProposal] = ()
    ) -> list[LinkProposal]:
        """What to add to the record's chains and complex events, likeliest first. Other layers are passed over."""
        wanted = [layer for layer in in_order(layers) if layer in GROUP_PARTS and self.may_suggest(layer)]
        heads = [head for layer in wanted if isinstance(head := self.head(layer), GroupHead)]
        if not heads or max(len(record.events), len(record.mentions)) < 2:
            return []
        document = self._with_actions(self.reader.read(record))
        proposals = [proposal for head in heads for proposal in head.suggest(document, rejected)]
        return sorted(proposals, key=lambda proposal: -proposal.score)

    def suggest_concepts(
        self, records: Sequence[Record], concepts: Sequence[Concept], *, rejected: Sequence[ConceptProposal] = ()
    ) -> list[ConceptProposal]:
        """For each chain without a concept in one annotator's records of a cluster, the five likeliest, best first."""
        if not concepts or not self.may_suggest("concepts"):
            return []
        head = cast(ConceptHead, self.head("concepts"))
        documents = [self._with_actions(each) for each in self.reader.read_all(r for r in records if r.events)]
        return rank_concepts(head, self.reader, documents, concepts, rejected)

    def _with_actions(self, document: Document) -> Document:
        """Links are learned between actions, so an event that has none yet is judged by its likeliest."""
        bare = [event for event in document.record.events if not event.action]
        if not bare or (card := self.card("actions")) is None or card.encoder != document.encoder:
            return document
        found = cast(ActionHead, self.head("actions")).find(document, bare)
        events = (
            replace(each, action=found[each.id][0]) if each.id in found else each for each in document.record.events
        )
        return document.with_record(replace(document.record, events=tuple(events)))


def units(documents: Iterable[Document], *, by_cluster: bool) -> Iterator[list[Document]]:
    """Adjacent documents of one cluster and annotator together, or else each by itself."""

    def key(document: Document) -> object:
        record = document.record
        return (record.cluster, record.annotator) if by_cluster and record.cluster is not None else document

    return (list(unit) for _, unit in groupby(documents, key))


def cleared(record: Record, layers: Sequence[Layer]) -> Record:
    """The record without what it holds for these layers, which are no longer finished."""
    before = record
    for layer in layers:
        record = head_type(layer).clear(record, layers)
    # A layer whose items went with those that it rests on is not finished either.
    emptied = {layer for layer, part in GROUP_PARTS.items() if getattr(before, part) and not getattr(record, part)}
    lost = {*layers, *emptied}
    if any(chain.concept for chain in before.event_chains) and not any(c.concept for c in record.event_chains):
        lost.add("concepts")
    items = {event.id for event in record.events} | {mention.id for mention in record.mentions}
    return replace(
        record,
        layers=tuple(layer for layer in record.layers if layer not in lost),
        reopened=tuple(each for each in record.reopened if each.layer not in lost and each.item in items),
    )


def run_heads(heads: Mapping[Layer, Head], documents: Sequence[Document]) -> list[Record]:
    records = [cleared(document.record, list(heads)) for document in documents]
    for head in heads.values():
        records = head.predict_cluster([each.with_record(own) for each, own in zip(documents, records, strict=True)])
        if head.layer == "extents":
            # Later heads must tell "no events here" from "no extents yet".
            records = [replace(record, layers=(*record.layers, "extents")) for record in records]
    return [replace(own, layers=tuple(layer for layer in own.layers if layer not in heads)) for own in records]
