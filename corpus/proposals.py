"""What a model proposes for a record. The workflow stores these as suggestions."""

from dataclasses import dataclass
from typing import Literal

from corpus.record import GroupLayer


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a link is proposed. `text` quotes the article; `item` is the event or mention quoted, if it is one."""

    kind: Literal["context", "action", "time", "place", "participant", "wording"]
    text: str
    item: str | None = None


@dataclass(frozen=True, slots=True)
class LinkProposal:
    """These events or mentions, each with the group that it is in now, belong in one group."""

    layer: GroupLayer
    members: tuple[str, ...]
    score: float
    reasons: tuple[Reason, ...] = ()


@dataclass(frozen=True, slots=True)
class ConceptProposal:
    """The chain of `event`, in the record with id `document`, is about `concept`."""

    document: str
    event: str
    concept: str
    score: float
    reasons: tuple[Reason, ...] = ()
