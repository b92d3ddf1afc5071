"""The steps in which an annotation or a knowledge base is edited. The editor's reducer mirrors their effect."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from corpus.record import GroupLayer, Layer, LinkType, Prominence, Realis, Role, Sentiment, Span, Subtype

LinkLayer = Literal["entity_coreference", "event_coreference"]


def _snake_case(name: str) -> str:
    return "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in name).lstrip("_")


class _Step(Struct, frozen=True, tag_field="type", tag=_snake_case, forbid_unknown_fields=True):
    pass


class AddEvent(_Step, frozen=True):
    id: str
    span: Span
    action: tuple[Span, ...] | UnsetType | None = UNSET
    prominence: Prominence | UnsetType | None = UNSET
    sentiment: Sentiment | UnsetType | None = UNSET
    realis: Realis | UnsetType | None = UNSET


class UpdateEvent(_Step, frozen=True):
    """Changes what is given; null unsets. A mention that is this event moves with it."""

    id: str
    span: Span | UnsetType = UNSET
    action: tuple[Span, ...] | UnsetType | None = UNSET
    prominence: Prominence | UnsetType | None = UNSET
    sentiment: Sentiment | UnsetType | None = UNSET
    realis: Realis | UnsetType | None = UNSET


class DeleteEvent(_Step, frozen=True):
    """Its arguments go too, unless another event, a chain or a link holds them."""

    id: str


class AddMention(_Step, frozen=True):
    id: str
    span: Span
    role: Role | UnsetType | None = UNSET
    subtype: Subtype | UnsetType | None = UNSET
    event: str | UnsetType | None = UNSET


class UpdateMention(_Step, frozen=True):
    """Changes what is given; null unsets. A new role drops a subtype that it does not have."""

    id: str
    span: Span | UnsetType = UNSET
    role: Role | UnsetType | None = UNSET
    subtype: Subtype | UnsetType | None = UNSET
    event: str | UnsetType | None = UNSET


class DeleteMention(_Step, frozen=True):
    id: str


class AttachArgument(_Step, frozen=True):
    event: str
    mention: str


class DetachArgument(_Step, frozen=True):
    event: str
    mention: str


class Join(_Step, frozen=True):
    """Makes one chain or complex event of the members and of the groups that they are in."""

    layer: GroupLayer
    members: tuple[str, ...]


class SplitOff(_Step, frozen=True):
    """Takes the members out of their groups. Two or more form a new group."""

    layer: GroupLayer
    members: tuple[str, ...]


class LabelComplexEvent(_Step, frozen=True):
    event: str
    label: str | None


class SetConcept(_Step, frozen=True):
    """Points the event's chain at a concept. Two chains with one concept become one chain."""

    event: str
    concept: str | None


class AddLink(_Step, frozen=True):
    """Replaces any link between the two chains. Part and whole events come to share a complex event."""

    layer: LinkLayer
    source: str
    target: str
    link: LinkType


class RemoveLink(_Step, frozen=True):
    layer: LinkLayer
    source: str
    target: str


class FinishLayers(_Step, frozen=True):
    layers: tuple[Layer, ...]


class ReopenLayers(_Step, frozen=True):
    layers: tuple[Layer, ...]


class SetNote(_Step, frozen=True):
    """Adds the note, or rewrites the one with this id."""

    id: str
    text: str
    span: Span | UnsetType | None = UNSET


class DeleteNote(_Step, frozen=True):
    id: str


class DismissHint(_Step, frozen=True):
    hint: str


RecordStep = (
    AddEvent
    | UpdateEvent
    | DeleteEvent
    | AddMention
    | UpdateMention
    | DeleteMention
    | AttachArgument
    | DetachArgument
    | Join
    | SplitOff
    | LabelComplexEvent
    | SetConcept
    | AddLink
    | RemoveLink
    | FinishLayers
    | ReopenLayers
    | SetNote
    | DeleteNote
    | DismissHint
)


class AcceptSuggestion(_Step, frozen=True):
    """Takes the suggestion's own steps, with origin `accepted`."""

    suggestion: int


class RejectSuggestion(_Step, frozen=True):
    suggestion: int


SimpleStep = RecordStep | AcceptSuggestion | RejectSuggestion


class Together(_Step, frozen=True):
    """Several steps that are checked, and undone, as one."""

    steps: tuple[SimpleStep, ...]


class Undo(_Step, frozen=True):
    """`of` names a change, as `KEY:INDEX` of the edit that made it. Without it, the latest is undone."""

    of: str | UnsetType = UNSET


class Redo(_Step, frozen=True):
    """`of` names the change that an undo made. Without it, the latest undo is taken back."""

    of: str | UnsetType = UNSET


class Restore(_Step, frozen=True):
    """Brings back the annotation as it was at this version, as a new change that can be undone."""

    version: int


AnnotationStep = SimpleStep | Together | Undo | Redo | Restore


class AddConcept(_Step, frozen=True):
    id: str
    label: str | UnsetType | None = UNSET
    description: str | UnsetType | None = UNSET
    parent: str | UnsetType | None = UNSET


class UpdateConcept(_Step, frozen=True):
    id: str
    label: str | UnsetType | None = UNSET
    description: str | UnsetType | None = UNSET
    parent: str | UnsetType | None = UNSET


class DeleteConcept(_Step, frozen=True):
    """Its chains lose their concept, and its parts go to its parent."""

    id: str


class MergeConcepts(_Step, frozen=True):
    """The source's chains and parts go to the target, and the source is deleted."""

    source: str
    target: str


class InDocument(_Step, frozen=True):
    """A step in the owner's annotation of one of the cluster's documents, named by the number in its `href`."""

    document: Annotated[int, Meta(ge=0, le=2**53)]
    step: SimpleStep


TaxonomyStep = AddConcept | UpdateConcept | DeleteConcept | MergeConcepts


class TogetherInCluster(_Step, frozen=True, tag="together"):
    """Several steps that are checked, and undone, as one."""

    steps: tuple[TaxonomyStep | InDocument, ...]


KnowledgeBaseStep = TaxonomyStep | InDocument | TogetherInCluster | Undo | Redo
