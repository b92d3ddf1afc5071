"""The first half of mapping: each mark, slot and relation of a document gets its meanings."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, get_args

from corpus.record import SUBTYPES, Role, Subtype
from exchange.layers.found import Layered, Mark, Relation
from exchange.layers.inventory import Inventory
from exchange.layers.mapping import LinkMeaning, Meaning, RoleMeaning

_ROLES = frozenset(get_args(RoleMeaning))
_LINKS = frozenset(get_args(LinkMeaning))
# Where a mark's layer and tags disagree on what it is, the first of these wins.
_KINDS: tuple[Meaning, ...] = (
    "complex_event",
    "action",
    "event",
    "event_in_chain",
    "entity_in_chain",
    "mention",
    "same_event",
    "note",
)


@dataclass(slots=True, eq=False)
class Meant:
    """A mark with what the mapping says of it. `unmapped` has the features and values that it says nothing of."""

    mark: Mark
    words: str
    meanings: list[Meaning] = field(default_factory=list)
    values: list[tuple[Meaning, str, str]] = field(default_factory=list)
    unmapped: list[tuple[str, str]] = field(default_factory=list)
    kind: Meaning | None = None

    def value(self, meaning: Meaning) -> str | None:
        return next((value for means, _, value in self.values if means == meaning), None)

    def choice(self, name: str) -> str | None:
        """The chosen prominence, sentiment, realis or origin."""
        return next((each[len(name) + 1 :] for each in self.meanings if each.startswith(name)), None)


class Tie(NamedTuple):
    """A slot or a relation. `name` is what the report calls it."""

    source: Meant
    target: Meant
    kind: Meaning | None
    meanings: list[Meaning]
    name: str


def interpret(layered: Layered, inventory: Inventory) -> tuple[list[Meant], list[Tie]]:
    """The marks come in the order of the text."""
    text = layered.record.text
    in_order = sorted(layered.marks, key=lambda mark: (mark.hull.start, -mark.hull.end))
    meant = {mark: _mark(mark, text, inventory) for mark in in_order}
    ties = []
    for mark, host in meant.items():
        for feature, role, filler, usual in mark.slots:
            words = meant[filler].words
            of_slot = inventory.meaning("slot", mark.layer, feature, example=words, usual=usual)
            of_role = inventory.meaning("slot_role", mark.layer, feature, role, example=words) if role else None
            if role and not of_role and of_slot:
                host.unmapped.append((feature, role))
            meanings = [meaning for meaning in (of_role, of_slot) if meaning]
            ties.append(Tie(host, meant[filler], _tie_kind(meanings), meanings, f"{mark.layer}.{feature}"))
    ties += (_relation(each, meant[each.source], meant[each.target], inventory) for each in layered.relations)
    return list(meant.values()), ties


def role_of(meanings: list[Meaning]) -> tuple[Role | None, Subtype | None]:
    """The first role among them, with the first subtype that fits it."""
    parts = [meaning.partition(".") for meaning in meanings if meaning in _ROLES or meaning.startswith("subtype")]
    role: Any = next((name for name, _, _ in parts if name != "subtype"), None)
    subtypes: list[Any] = [subtype for name, _, subtype in parts if subtype and name in (role, "subtype")]
    return role, next((subtype for subtype in subtypes if role is None or subtype in SUBTYPES[role]), None)


def _mark(mark: Mark, text: str, inventory: Inventory) -> Meant:
    start, end = mark.hull
    meant = Meant(mark, text[start : min(end, start + 60)])
    of_layer = inventory.meaning("span", mark.layer, example=meant.words, usual=mark.usual)
    for feature, value in mark.features:
        meaning = inventory.meaning("feature", mark.layer, feature, example=value)
        if meaning and meaning != "tags":
            meant.values.append((meaning, feature, value))
        elif meaning and (of_tag := inventory.meaning("span_tag", mark.layer, feature, value, example=meant.words)):
            meant.meanings.append(of_tag)
        else:
            meant.unmapped.append((feature, value))
    # A role on a layer that only points at events, such as INCEpTION's named entities, makes no argument.
    has_role = of_layer != "same_event" and not _ROLES.isdisjoint([of_layer, *meant.meanings])
    if of_layer:
        meant.meanings.append(of_layer)
    if start < end:
        kinds = {*meant.meanings, "mention" if has_role else None}
        meant.kind = next((kind for kind in _KINDS if kind in kinds), None)
        if meant.kind is None and any(each.startswith("prominence") for each in meant.meanings):
            meant.kind = "event"
    return meant


def _relation(relation: Relation, source: Meant, target: Meant, inventory: Inventory) -> Tie:
    layer, words = relation.layer, f"{source.words[:28]} → {target.words[:28]}"
    of_layer = inventory.meaning("relation", layer, example=words, usual=relation.usual)
    tags: dict[str, Meaning | None] = {}
    for feature, value in relation.features:
        if inventory.meaning("feature", layer, feature, example=value) == "tags":
            tags[value] = inventory.meaning("relation_tag", layer, feature, value, example=words)
        else:
            target.unmapped.append((f"{layer}.{feature}", value))
    # A type that we do not know, such as bridging, must not pass for the layer's usual identity.
    meanings = [meaning for meaning in (tags.values() if tags else [of_layer]) if meaning]
    return Tie(source, target, _tie_kind(meanings), meanings, layer)


def _tie_kind(meanings: list[Meaning]) -> Meaning | None:
    if not meanings:
        return None
    return meanings[0] if meanings[0] in _LINKS or meanings[0] in ("action", "member", "is_event") else "argument"
