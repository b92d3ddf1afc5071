"""Which of a cluster's concepts each unlinked chain is likeliest to be about."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from corpus.proposals import ConceptProposal
from corpus.record import Concept, Event, Record
from corpus.tokens import fold, tokenize
from ml.core.documents import Document, Reader
from ml.core.links.article import is_content_word
from ml.core.links.calibration import Choice, concept_chances
from ml.core.links.concepts import ConceptHead, all_chains, oldest_first
from ml.core.links.occurrence import Occurrence

SHOWN = 5
# In a cluster too large for one block, a concept is known by this many of its events.
_WITNESSES = 6


def rank_concepts(
    head: ConceptHead,
    reader: Reader,
    documents: Sequence[Document],
    concepts: Sequence[Concept],
    rejected: Sequence[ConceptProposal],
) -> list[ConceptProposal]:
    """A concept's score is the chance that the chain is about it, and not about another or a new one."""
    members: dict[str, list[Occurrence]] = {concept.id: [] for concept in concepts}
    chains: list[list[Occurrence]] = []
    for document in documents:
        events = {item.id: item for item in head.items(document)}
        for given in all_chains(document.record):
            own = [events[event] for event in given.events]
            if given.concept is None:
                chains.append(own)
            elif given.concept in members:
                members[given.concept] += own
    if not chains:
        return []
    for listed in concepts:
        if not members[listed.id] and (described := _as_record(listed)):
            members[listed.id] = head.items(reader.read(described))

    known = [concept for concept, own in members.items() if own]
    if not known:
        return []
    sizes = np.array([len(members[concept]) for concept in known])

    unlinked = [event for chain in chains for event in chain]
    if len(unlinked) + sizes.sum() > head.block_size:
        members = {concept: own[:: -(-len(own) // _WITNESSES) or 1] for concept, own in members.items()}
    linked = [event for own in members.values() for event in own]
    chances = _chances(
        head, unlinked, linked, {document: number for number, document in enumerate(oldest_first(documents))}
    )
    widths = [len(members[concept]) for concept in known]
    columns = list(_stretches(widths))
    by_concept = np.add.reduceat(chances, [own.start for own in columns], 1) / widths
    refused: dict[tuple[str, str], set[str]] = {}
    for proposal in rejected:
        refused.setdefault((proposal.document, proposal.event), set()).add(proposal.concept)

    proposals = []
    for chain, rows in zip(chains, _stretches([len(chain) for chain in chains]), strict=True):
        record = chain[0].document.record
        name = record.id or ""
        # Giving two chains one concept would join them, against a finished layer.
        taken = {other.concept for other in record.event_chains if "event_coreference" in record.layers}
        barred = taken.union(*(refused.get((name, event.id), ()) for event in chain))
        allowed = [number for number, concept in enumerate(known) if concept not in barred]
        if not allowed:
            continue
        choice = Choice(by_concept[rows].mean(0)[allowed], sizes[allowed])
        scores = concept_chances(choice, head.tuning("en" if chain[0].article.is_english else "nl"))
        for best in np.argsort(-scores, kind="stable")[:SHOWN]:
            concept, block = known[allowed[best]], chances[rows, columns[allowed[best]]]
            row, column = divmod(int(block.argmax()), block.shape[1])
            reasons = chain[row].reasons(members[concept][column])
            proposals.append(ConceptProposal(name, chain[0].id, concept, round(float(scores[best]), 4), reasons))
    return proposals


def _stretches(sizes: Sequence[int]) -> Iterator[slice]:
    return (slice(end - size, end) for size, end in zip(sizes, np.cumsum(sizes).tolist(), strict=True))


def _chances(
    head: ConceptHead, rows: Sequence[Occurrence], columns: Sequence[Occurrence], order: dict[Document, int]
) -> NDArray[np.float32]:
    width = min(len(columns), max(head.block_size - len(rows), head.block_size // 2))
    height = head.block_size - width
    chances = np.empty((len(rows), len(columns)), np.float32)
    for top in range(0, len(rows), height):
        for left in range(0, len(columns), width):
            down, across = rows[top : top + height], columns[left : left + width]
            items = sorted([*down, *across], key=lambda item: (order.get(item.document, -1), item.core))
            place = {item: number for number, item in enumerate(items)}
            block = np.ix_([place[item] for item in down], [place[item] for item in across])
            chances[top : top + height, left : left + width] = head.judge(items).chances[block]
    return chances


def _as_record(concept: Concept) -> Record | None:
    """A concept that has no events yet is read as a text of its own, whose first content word is the action."""
    text = ". ".join(filter(None, (concept.label, concept.description)))[:500]
    action = next((token for token in tokenize(text) if is_content_word(fold(token.of(text)))), None)
    return Record(text, events=(Event(concept.id, action, (action,)),)) if action else None
