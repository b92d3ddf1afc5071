"""Where several partitions of the same items differ, as few questions: does this block belong with that one?"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

Signature = tuple[Hashable, ...]
"""An item's group in each version; None where a version has no say."""


@dataclass(eq=False)
class Block:
    """Items that every version keeps together.

    `joins` has, for each version with a say, the largest block of the group that it puts this one in, or None if
    this is that block. Following one version's joins gives that version's partition.
    """

    signature: Signature
    members: list[int]
    joins: dict[int, "Block | None"] = field(default_factory=dict)

    @property
    def disputed(self) -> bool:
        return len(set(self.joins.values())) > 1


def blocks_of(signatures: Sequence[Signature]) -> list[Block]:
    """The largest first. An item that some versions lack goes with the largest block that the others put it in."""
    alike: dict[Signature, list[int]] = defaultdict(list)
    for item, signature in enumerate(signatures):
        if signature.count(None) < len(signature):
            alike[signature].append(item)
    blocks: list[Block] = []
    in_group: dict[tuple[int, Hashable], list[Block]] = defaultdict(list)
    for signature in sorted(alike, key=lambda each: (each.count(None), -len(alike[each]))):
        groups = _groups(signature)
        # Signatures differ, so only one with a gap can fit in another's block.
        others = in_group[groups[0]] if None in signature else ()
        if block := next((each for each in others if all(each.signature[at] == group for at, group in groups)), None):
            block.members = sorted(block.members + alike[signature])
            continue
        blocks.append(block := Block(signature, alike[signature]))
        for group in groups:
            in_group[group].append(block)

    for block in blocks:
        joins = {version: in_group[version, group][0] for version, group in _groups(block.signature)}
        proposed = [other for other in joins.values() if other is not block]
        for version, other in joins.items():
            if other is not block:
                block.joins[version] = other
            # A version that lacks the other block has not said that the two are apart.
            elif not proposed or any(each.signature[version] is not None for each in proposed):
                block.joins[version] = None
    return blocks


def _groups(signature: Signature) -> list[tuple[int, Hashable]]:
    return [(version, group) for version, group in enumerate(signature) if group is not None]
