"""Predicting and scoring files of records, with memory that does not grow with them."""

import hashlib
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Any

import msgspec

from corpus.errors import UserError
from corpus.progress import Progress
from corpus.record import Layer, Record
from exchange.jsonl import read_records, write_lines
from exchange.writing import write_file
from ml.core.registry import scorer

if TYPE_CHECKING:
    from ml.core.model import Model

_decoder = msgspec.json.Decoder(Record)


class _Shelf:
    """Numbered records in a temporary file."""

    def __init__(self) -> None:
        self._file = TemporaryFile()  # noqa: SIM115
        self._places: dict[int, tuple[int, int]] = {}

    def __len__(self) -> int:
        return len(self._places)

    def put(self, number: int, record: Record) -> None:
        self._places[number] = (self._file.seek(0, 2), self._file.write(msgspec.json.encode(record)))

    def get(self, number: int) -> Record:
        start, length = self._places[number]
        self._file.seek(start)
        return _decoder.decode(self._file.read(length))

    def close(self) -> None:
        self._file.close()


def predict_file(model: "Model", source: Path, target: Path, layers: Sequence[Layer], progress: Progress) -> int:
    """Reads the whole file first, so that a bad line is refused before any work. Returns the number of records."""
    with closing(_Shelf()) as given, closing(_Shelf()) as predicted:
        clusters: dict[Hashable, list[int]] = defaultdict(list)
        for number, record in enumerate(read_records(source)):
            given.put(number, record)
            clusters[record.cluster, record.annotator].append(number)
        order = [number for numbers in clusters.values() for number in numbers]
        for number, record in zip(order, model.predict(map(given.get, order), layers), strict=True):
            predicted.put(number, record)
            progress(len(predicted) / len(given))
        write_file(target, write_lines(map(predicted.get, range(len(predicted)))))
        return len(predicted)


def score_files(gold: Path, predicted: Path, layers: Iterable[Layer]) -> dict[Layer, dict[str, Any]]:
    """Figures for each of the layers that a gold record has finished."""
    with closing(_Shelf()) as keys, closing(_Shelf()) as responses:
        by_name: dict[Hashable, list[tuple[str | None, int]]] = defaultdict(list)
        for number, record in enumerate(read_records(predicted)):
            responses.put(number, record)
            by_name[_name(record)].append((record.annotator, number))
        finished: dict[Layer, list[int]] = {layer: [] for layer in layers}
        for number, record in enumerate(read_records(gold)):
            keys.put(number, record)
            for layer in finished.keys() & record.layers:
                finished[layer].append(number)

        def pair(number: int) -> tuple[Record, Record]:
            key = keys.get(number)
            called = f"record {key.id}" if key.id else f"record number {number + 1} (which has no id)"
            found = by_name.get(_name(key), [])
            if not found:
                raise UserError(f"{predicted} lacks {called} of {gold}")
            if len(found) > 1 and len(found := [entry for entry in found if entry[0] == key.annotator]) != 1:
                raise UserError(f"{predicted} has {called} more than once, and `annotator` does not say which to score")
            response = responses.get(found[0][1])
            if response.text != key.text:
                raise UserError(f"{called} has another text in {predicted} than in {gold}")
            return key, response

        return {
            layer: scorer(layer)(map(pair, numbers), layer) | {"documents": len(numbers)}
            for layer, numbers in finished.items()
            if numbers
        }


def _name(record: Record) -> Hashable:
    return record.id or hashlib.sha256(record.text.encode()).digest()
