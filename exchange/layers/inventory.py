"""The layers, features and tags that an import meets, each with its meaning and its count."""

from collections import Counter
from dataclasses import dataclass
from typing import get_args

from corpus.errors import TooLarge
from exchange.layers import mapping as meanings
from exchange.layers.mapping import Kind, LayerMapping, MappingRule, Meaning
from exchange.layers.proposal import propose

_MAX_NAMES = 5_000
# A feature with more values than this is free text, and listing them would help nobody.
_LISTED_TAGS = 40
_EXAMPLE_LENGTH = 60

_ROLES = get_args(meanings.RoleMeaning)
_SLOTS = (*get_args(meanings.SlotMeaning), *_ROLES)
_LINKS = (*get_args(meanings.LinkMeaning), *_SLOTS)
CHOICES: dict[Kind, tuple[Meaning, ...]] = {
    "span": (*get_args(meanings.SpanMeaning), *_ROLES),
    "relation": _LINKS,
    "feature": get_args(meanings.FeatureMeaning),
    "slot": _SLOTS,
    "span_tag": ("event", "action", "mention", *_ROLES, *get_args(meanings.PropertyMeaning)),
    "relation_tag": _LINKS,
    "slot_role": (*_SLOTS, "subtype.named", "subtype.nominal"),
}


@dataclass(slots=True)
class FoundName:
    kind: Kind
    layer: str
    feature: str | None
    tag: str | None
    to: Meaning | None
    example: str
    count: int = 0


class Inventory:
    def __init__(self, mapping: LayerMapping) -> None:
        self.finished = mapping.finished
        self._rules = {(rule.layer, rule.feature, rule.tag): rule.to for rule in mapping.rules}
        self._found: dict[tuple[Kind, str, str | None, str | None], FoundName] = {}
        self._tags: Counter[tuple[str, str | None]] = Counter()

    def meaning(
        self,
        kind: Kind,
        layer: str,
        feature: str | None = None,
        tag: str | None = None,
        *,
        example: str,
        usual: Meaning | None = None,
    ) -> Meaning | None:
        """Counts one more use of the name."""
        if (found := self._found.get((kind, layer, feature, tag))) is None:
            is_ruled = (layer, feature, tag) in self._rules
            to = self._rules[layer, feature, tag] if is_ruled else None
            to = to if is_ruled else propose(kind, layer, feature, tag, usual=usual, value=example)
            to = to if to in CHOICES[kind] else None
            if tag is not None:
                if self._tags[layer, feature] >= _LISTED_TAGS and to is None:
                    return None
                self._tags[layer, feature] += 1
            if len(self._found) >= _MAX_NAMES:
                raise TooLarge(f"there are more than the limit of {_MAX_NAMES:,} layers, features and tags")
            found = FoundName(kind, layer, feature, tag, to, example[:_EXAMPLE_LENGTH])
            self._found[kind, layer, feature, tag] = found
        found.count += 1
        return found.to

    def names(self) -> list[FoundName]:
        """Each layer followed by its features, and each feature by its tags."""
        return sorted(self._found.values(), key=lambda each: (each.layer, each.feature or "", each.tag or ""))


def mapping_of(names: list[FoundName], given: LayerMapping) -> LayerMapping:
    """The given mapping, with a rule for everything that was found."""
    rules = {(rule.layer, rule.feature, rule.tag): rule for rule in given.rules}
    for each in names:
        rule = MappingRule(layer=each.layer, feature=each.feature, tag=each.tag, to=each.to)
        rules.setdefault((each.layer, each.feature, each.tag), rule)
    return LayerMapping(tuple(rules.values()), given.finished)
