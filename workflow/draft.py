"""An annotation while one transaction edits it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from clusters.membership import current_cluster
from corpus.errors import UserError
from corpus.models import User
from corpus.record import Origin, Record
from corpus.validation import validate_annotation
from events.models import Annotation
from workflow.blindness import is_withheld
from workflow.models import Change, ChangeKind, Decision, Suggestion, SuggestionState
from workflow.steps.apply import apply_step
from workflow.steps.patches import Patch, difference, revert
from workflow.steps.types import AcceptSuggestion, RecordStep, RejectSuggestion, SimpleStep
from workflow.store.concepts import Taxonomy, load_taxonomy
from workflow.store.loading import load_locked
from workflow.store.saving import save_next_version
from workflow.suggestions import has_suggestions, note_finished_work, request_suggestions

_PARTS_THAT_MODELS_IGNORE = {"notes", "dismissed_hints"}


@dataclass(frozen=True)
class Signature:
    """Who made an edit, and the key by which it is known."""

    by: User | None
    key: str


class Draft:
    """Take steps, `log` each change, and `save` once. The caller has locked the annotation."""

    def __init__(self, annotation: Annotation, signature: Signature, *, taxonomy: Taxonomy | None = None) -> None:
        loaded = load_locked(annotation)
        self.annotation = annotation
        self.record = loaded.record
        self._signature = signature
        self._stored = loaded.rows
        self._finished_before = loaded.record.layers
        self._taxonomy = taxonomy or loaded.taxonomy
        self._knows_all_concepts = taxonomy is not None
        self._logged: Record = loaded.record
        self._decisions: dict[int, Decision] = {}
        self._changes: list[Change] = []

    @property
    def has_unlogged_work(self) -> bool:
        return self.record is not self._logged or bool(self._decisions)

    def take(self, step: SimpleStep) -> None:
        if isinstance(step, AcceptSuggestion):
            for proposed in self._decide(step.suggestion, SuggestionState.ACCEPTED).steps:
                self._apply(proposed, "accepted")
        elif isinstance(step, RejectSuggestion):
            self._decide(step.suggestion, SuggestionState.REJECTED)
        else:
            self._apply(step, "manual")

    def become(self, record: Record, *, made_from: Record) -> None:
        """For steps that were taken on another reading of this version. A patch tells untouched items by identity."""
        self._logged, self.record = made_from, record

    def revert(self, changes: Iterable[Change]) -> None:
        """Takes the changes back, in the order given."""
        for change in changes:
            self.record = revert(self.record, change.patch)
            for decision in change.decisions:
                self._set_state(decision.suggestion, decision.after, decision.before)

    def log(self, kind: ChangeKind, step: Any, *, reverts: Change | None = None, cause: Change | None = None) -> Change:
        """Checks and records what was done since the last call, as one change. `step` is its JSON."""
        validate_annotation(self.record)
        self._check_concepts()
        change = Change.objects.create(
            annotation=self.annotation,
            version=self.annotation.version + 1,
            key=self._signature.key,
            index=len(self._changes),
            kind=kind,
            step=step,
            patch=difference(self._logged, self.record),
            decisions=tuple(self._decisions.values()),
            reverts=reverts,
            cause=cause,
            by=self._signature.by,
        )
        self._changes.append(change)
        self._logged, self._decisions = self.record, {}
        return change

    def save(self, *, in_editor: bool) -> None:
        """From elsewhere hundreds can change at once, so only suggestions that are waiting already are refreshed."""
        if not self._changes:
            return
        save_next_version(self.annotation, self.record, stored=self._stored, concept_ids=self._taxonomy.row_ids)
        matters = any(change.decisions or _matters_to_models(change.patch) for change in self._changes)
        if matters and not self.annotation.blind and (in_editor or has_suggestions(self.annotation)):
            request_suggestions(annotation=self.annotation, by=self._signature.by)
        if set(self.record.layers) - set(self._finished_before):
            note_finished_work(self.annotation.document.project)

    def _apply(self, step: RecordStep, origin: Origin) -> None:
        complex_events = self.annotation.document.project.complex_events
        self.record = apply_step(self.record, step, origin=origin, complex_events=complex_events)

    def _decide(self, pk: int, state: SuggestionState) -> Suggestion:
        suggestion = Suggestion.objects.filter(annotation=self.annotation, pk=pk).first()
        if suggestion is None or is_withheld(self.annotation):
            raise UserError(f"there is no suggestion {pk}")
        if suggestion.state not in (SuggestionState.PENDING, SuggestionState.WITHDRAWN):
            raise UserError(f"suggestion {pk} has already been {suggestion.state}")
        self._set_state(pk, SuggestionState.PENDING, state)
        return suggestion

    def _set_state(self, pk: int, before: str, after: str) -> None:
        decided_by = None if after == SuggestionState.PENDING else self._signature.by
        Suggestion.with_hidden.filter(pk=pk).update(state=after, decided_by=decided_by)
        earlier = self._decisions.get(pk)
        self._decisions[pk] = Decision(pk, earlier.before if earlier else before, after)

    def _check_concepts(self) -> None:
        used = [chain.concept for chain in self.record.event_chains if chain.concept is not None]
        if not self._knows_all_concepts and set(used) - self._taxonomy.concepts.keys():
            cluster = current_cluster(self.annotation.document)
            if cluster is None:
                raise UserError("only a document in a cluster can have concepts")
            self._taxonomy = load_taxonomy(cluster_id=cluster, annotator_id=self.annotation.annotator_id)
            self._knows_all_concepts = True
        if unknown := set(used) - self._taxonomy.concepts.keys():
            raise UserError(f"this cluster has no concept {min(unknown)}")
        if len(set(used)) < len(used):
            raise UserError("two chains would have the same concept")


def _matters_to_models(patch: Patch) -> bool:
    return any(change.part not in _PARTS_THAT_MODELS_IGNORE for change in patch)
