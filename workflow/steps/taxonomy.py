"""What one step does to a knowledge base's concepts. Pure; the chains that point at them follow elsewhere."""

from dataclasses import replace

from corpus.errors import UserError
from corpus.record import Concept, Origin
from workflow.steps.items import find, given, swapped
from workflow.steps.types import AddConcept, DeleteConcept, TaxonomyStep, UpdateConcept


def apply_taxonomy_step(concepts: tuple[Concept, ...], step: TaxonomyStep) -> tuple[Concept, ...]:
    if isinstance(step, AddConcept):
        if any(concept.id == step.id for concept in concepts):
            raise UserError(f"there already is a concept {step.id}")
        return (*concepts, Concept(**given(step)))
    if isinstance(step, UpdateConcept):
        old = find(concepts, step.id, "concept")
        return swapped(concepts, old, taken_over(replace(old, **given(step)), "edited"))
    if isinstance(step, DeleteConcept):
        old = find(concepts, step.id, "concept")
        return _remove(concepts, old, heir=old.parent)
    source, target = find(concepts, step.source, "concept"), find(concepts, step.target, "concept")
    if source is target:
        raise UserError("a concept cannot be merged with itself")
    if source.id in {ancestor.id for ancestor in with_ancestors({each.id: each for each in concepts}, {target.id})}:
        concepts = swapped(concepts, target, replace(target, parent=source.parent))
    return _remove(concepts, source, heir=target.id)


def is_predicted(concept: Concept) -> bool:
    """`predict` marks the concept, since the chain that it links to it can be a person's."""
    return (concept.extra or {}).get("origin") == "model"


def taken_over(concept: Concept, origin: Origin) -> Concept:
    """A predicted concept gets this origin. Any other stays as it is."""
    return replace(concept, extra=(concept.extra or {}) | {"origin": origin}) if is_predicted(concept) else concept


def with_ancestors(concepts: dict[str, Concept], ids: set[str]) -> list[Concept]:
    """In the order of their ids."""
    found: dict[str, Concept] = {}
    for start in ids:
        current: str | None = start
        while current is not None and current not in found:
            found[current] = concepts[current]
            current = concepts[current].parent
    return [found[identifier] for identifier in sorted(found)]


def _remove(concepts: tuple[Concept, ...], old: Concept, *, heir: str | None) -> tuple[Concept, ...]:
    return tuple(replace(each, parent=heir) if each.parent == old.id else each for each in concepts if each is not old)
