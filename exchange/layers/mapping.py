"""A mapping: what each layer, feature and tag of a file means in our scheme."""

from typing import Literal

import msgspec

from corpus.errors import UserError
from corpus.record import Layer

SpanMeaning = Literal[
    "event", "action", "mention", "complex_event", "note", "same_event", "event_in_chain", "entity_in_chain"
]
RoleMeaning = Literal[
    "time",
    "location",
    "human",
    "human.per",
    "human.org",
    "human.loc",
    "human.nominal",
    "nonhuman",
    "nonhuman.named",
    "nonhuman.nominal",
]
PropertyMeaning = Literal[
    "prominence.main",
    "prominence.background",
    "sentiment.positive",
    "sentiment.negative",
    "sentiment.neutral",
    "sentiment.conflict",
    "realis.positive",
    "realis.negative",
    "subtype.named",
    "subtype.nominal",
    "origin.accepted",
    "origin.edited",
]
LinkMeaning = Literal["identity", "part_whole", "whole_part", "type_token", "token_type", "by_ends"]
SlotMeaning = Literal["action", "argument", "member", "is_event"]
FeatureMeaning = Literal["tags", "concept", "label", "note"]
Meaning = Literal[SpanMeaning, RoleMeaning, PropertyMeaning, LinkMeaning, SlotMeaning, FeatureMeaning]

# What a name in a file can stand on: a layer, one of its features, or a value of that feature.
Kind = Literal["span", "relation", "feature", "slot", "span_tag", "relation_tag", "slot_role"]


class MappingRule(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """For a layer, for one of its features, or for one tag of that feature. A null `to` leaves it out."""

    layer: str
    feature: str | None = None
    tag: str | None = None
    to: Meaning | None


class LayerMapping(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What no rule names gets the proposed meaning. Without `finished`, a document's own layers count as such."""

    rules: tuple[MappingRule, ...] = ()
    finished: tuple[Layer, ...] | None = None


def parse_mapping(content: bytes | str) -> LayerMapping:
    try:
        return msgspec.json.decode(content, type=LayerMapping)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise UserError(f"the mapping is not valid: {error}") from None
