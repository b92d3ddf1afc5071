"""Adjudicating one document. Pure: every method gives a new curated record, which is stored elsewhere."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from corpus.errors import Conflict
from corpus.record import LAYERS, PROPERTIES, Layer, Record, Span
from workflow.adjudication.lineup import Curated, Lineup, Slot, Version
from workflow.adjudication.linking import Joining, linking_points
from workflow.adjudication.points import MentionSpan, Point, span_points
from workflow.adjudication.questions import KEEP, Dispute, Reading
from workflow.steps.finishing import finish, reopen_for

GONE = "This question is no longer there: an annotator or another curator has changed something."

_EVENT_LAYERS = tuple(layer for layer in LAYERS if layer not in ("extents", "entity_coreference"))


class Article:
    """`rulings` has the answer to each question that has one. Once `approved`, only a later change is open.

    `known` has the places of the versions that have been merged before. If `like` has the same versions, they are not
    aligned again.
    """

    def __init__(
        self,
        versions: Sequence[Version],
        curated: Record,
        rulings: Mapping[str, str],
        *,
        approved: bool = False,
        known: Collection[int] = (),
        like: "Article | None" = None,
    ) -> None:
        self.lineup: Lineup = Lineup(versions) if like is None or like.lineup.versions != versions else like.lineup
        self.curated = curated
        self.rulings = dict(rulings)
        self.approved = approved
        self._known = known
        self._like = like if like and like.lineup is self.lineup else None

    @cached_property
    def points(self) -> list[Point]:
        if self._like:
            return self._like.points
        found = [*span_points(self.lineup), *linking_points(self.lineup)] if self.lineup.versions else []
        return [point for point in found if point.readings.said]

    @property
    def has_changed(self) -> bool:
        """Whether something that the curator has seen is no longer said."""
        has_past = any(version.earlier for version in self.lineup.versions)
        return has_past and any(point.readings.changed for point in self.points)

    def merged(self) -> Record:
        """With all that the annotators agree on, and that no earlier merge has dealt with."""
        curated = Curated(self.lineup, self.curated, known=self._known)
        for point in self.points:
            point.merge(curated, only_added=False)
        return curated.record

    def disputes(self) -> list[Dispute]:
        """Each event with what belongs to it, in the order of the text, and then the links layer by layer."""
        return [self._dispute(point) for point in sorted(self._disputed(), key=_order)]

    def open_points(self) -> list[Point]:
        return [point for point in self._disputed() if self._is_open(point)]

    def unsettled_events(self) -> set[str]:
        """The curated events whose chain, or whose very place in the record, may yet change."""
        slots = [
            slot
            for point in self.open_points()
            if point.layer == "extents" or (point.layer == "event_coreference" and isinstance(point, Joining))
            for slot in point.slots
        ]
        return set(Curated(self.lineup, self.curated).ids(slots)) if slots else set()

    def ruled(self, key: str, choice: str) -> Record:
        point = next((point for point in self._disputed() if point.readings.key == key), None)
        if point is None:
            raise Conflict(GONE)
        curated = Curated(self.lineup, self.curated)
        if choice != KEEP:
            point.apply(curated, point.readings.chosen(choice, can_be_both=point.can_be_both))
        if curated.added:
            for each in self.points:
                each.merge(curated, only_added=True)
                if isinstance(each, MentionSpan) and (ruling := self.rulings.get(each.readings.key, KEEP)) != KEEP:
                    each.follow_event(curated, each.readings.chosen(ruling, can_be_both=True))
        return curated.record

    def finished(self) -> Record:
        """With the layers that an annotator has finished, except for items that nobody has looked at in them."""
        versions = [version for version in self.lineup.versions if not version.earlier]
        layers = [
            layer
            for layer in dict.fromkeys(layer for version in versions for layer in version.record.layers)
            if layer not in self.curated.layers
        ]
        record, curated = finish(self.curated, layers), Curated(self.lineup, self.curated)
        slots = curated.slots_by_id(self.lineup.events)
        linked = {event for chain in record.event_chains if chain.concept for event in chain.events}
        for event in record.events:
            values = {"actions": event.action, "concepts": event.id in linked}
            values |= {layer: getattr(event, layer) for layer in PROPERTIES}
            unset = [layer for layer in _EVENT_LAYERS if layer in layers and not values.get(layer)]
            record = reopen_for(record, event.id, self._unseen(slots.get(event.id), unset, by_hand=values))
        if "entity_coreference" in layers:
            for mention, slot in curated.slots_by_id(self.lineup.mentions).items():
                record = reopen_for(record, mention, self._unseen(slot, ["entity_coreference"], by_hand={}))
        return record

    def _unseen(self, slot: Slot | None, layers: Sequence[Layer], *, by_hand: Mapping[str, object]) -> list[Layer]:
        """The curator who added an event is taken to have seen to its links, but not to a value that is unset."""
        if slot is None:
            return [layer for layer in layers if layer in by_hand]
        holders = [(self.lineup.versions[at], item.id) for at, item in slot.items.items()]
        return [layer for layer in layers if not any(version.has_done(layer, item) for version, item in holders)]

    def _disputed(self) -> list[Point]:
        if not (disputed := [point for point in self.points if point.readings.disputed]):
            return []
        curated = Curated(self.lineup, self.curated)
        return [point for point in disputed if point.is_possible(curated)]

    def _is_open(self, point: Point) -> bool:
        return point.readings.key not in self.rulings and (point.readings.changed or not self.approved)

    def _dispute(self, point: Point) -> Dispute:
        readings = point.readings
        return Dispute(
            key=readings.key,
            kind=point.kind,
            layer=point.layer,
            subject=point.subject,
            within=point.within,
            choices=readings.choices(lambda each: Reading(nothing=True) if each is None else point.show(each)),
            others=readings.others(can_be_both=point.can_be_both),
            changed=readings.changed,
            ruling=self.rulings.get(readings.key),
            open=self._is_open(point),
        )


def _order(point: Point) -> tuple[int, bool, int, int]:
    if point.kind in ("group", "link"):
        return LAYERS.index(point.layer), point.kind == "link", 0, 0
    span: Span = point.within or point.slots[0].first.span
    return 0, False, span.start, -span.end
