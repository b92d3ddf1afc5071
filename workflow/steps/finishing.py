"""Keeping "finished" true: a new item reopens the layers that depend on it, for that item alone."""

from collections.abc import Iterable
from dataclasses import replace

from corpus.record import Layer, Record, Reopened


def finish(record: Record, layers: Iterable[Layer]) -> Record:
    wanted = dict.fromkeys(layers)
    return replace(
        record,
        layers=(*record.layers, *(layer for layer in wanted if layer not in record.layers)),
        reopened=tuple(entry for entry in record.reopened if entry.layer not in wanted),
    )


def reopen(record: Record, layers: Iterable[Layer]) -> Record:
    wanted = set(layers)
    return replace(
        record,
        layers=tuple(layer for layer in record.layers if layer not in wanted),
        reopened=tuple(entry for entry in record.reopened if entry.layer not in wanted),
    )


def reopen_for(record: Record, item: str, layers: Iterable[Layer]) -> Record:
    once_finished = {*record.layers, *(entry.layer for entry in record.reopened)}
    entries = [Reopened(layer, item) for layer in layers if layer in once_finished]
    if not entries:
        return record
    opened = {entry.layer for entry in entries}
    return replace(
        record,
        layers=tuple(layer for layer in record.layers if layer not in opened),
        reopened=(*record.reopened, *(entry for entry in entries if entry not in record.reopened)),
    )


def settle(record: Record, item: str, layers: Iterable[Layer]) -> Record:
    """The item needs no more work in these layers. A layer that waited for nothing else is finished again."""
    wanted = list(layers)
    settled = {entry.layer for entry in record.reopened if entry.item == item and entry.layer in wanted}
    if not settled:
        return record
    rest = tuple(entry for entry in record.reopened if entry.item != item or entry.layer not in settled)
    done = settled - {entry.layer for entry in rest}
    return replace(record, reopened=rest, layers=(*record.layers, *(layer for layer in wanted if layer in done)))
