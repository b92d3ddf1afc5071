"""Label Studio's JSON export: tasks, each with the annotations of one or more people."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import msgspec

from corpus.errors import UserError
from corpus.record import Record, Span
from corpus.record_json import record_from_json
from exchange import json_files, jsonl
from exchange.articles import COLUMNS, find_columns, with_id, with_our_keys
from exchange.layers.found import Layered, Mark, Relation
from exchange.offsets import Utf16
from exchange.sources import FoundLayers, Source

BEGINNING = re.compile(
    r'"(completed_by|from_name|was_cancelled|total_annotations)"\s*:|\A\s*\[?\s*\{\s*("id"[^,]*,\s*)?"data"\s*:\s*\{'
)
_PLACE_KEYS = ("start", "end", "text")


class _Result(msgspec.Struct):
    id: str | int | None = None
    type: str = ""
    from_name: str = ""
    to_name: str = ""
    value: dict[str, Any] = {}
    from_id: str | int | None = None
    to_id: str | int | None = None
    direction: str = "right"
    labels: list[str] | None = None


class _Annotation(msgspec.Struct):
    result: list[_Result] = []
    completed_by: int | str | dict[str, Any] | None = None
    was_cancelled: bool = False


class _Task(msgspec.Struct):
    data: dict[str, Any]
    annotations: list[_Annotation] = []
    completions: list[_Annotation] = []
    predictions: list[Any] = []


def read(source: Source) -> Iterator[FoundLayers]:
    for number, written in json_files.objects(source):
        place = f"{source.name}, line {number}"
        with source.reading.checking(place):
            try:
                task = msgspec.convert(jsonl.decode(written), _Task)
            except msgspec.ValidationError as error:
                raise UserError(f"not a task of Label Studio's full JSON export: {error}") from None
            yield from (FoundLayers(layered, place) for layered in _versions(task, source))


def _versions(task: _Task, source: Source) -> list[Layered]:
    annotations = [*task.annotations, *task.completions]
    record = _document(task.data, [result for each in annotations for result in each.result], source)
    key, leave = record.id or "", source.reading.leave
    if task.predictions:
        leave("predictions", key, len(task.predictions))
    versions: dict[str | None, Layered] = {}
    for annotation in annotations:
        name = _annotator(annotation.completed_by)
        if annotation.was_cancelled:
            leave("annotations that were skipped in Label Studio", key)
            continue
        if name in versions:
            leave("earlier annotations of one task by the same person", key)
        versions[name] = _layered(replace(record, annotator=name), annotation.result, source)
    return list(versions.values()) or [Layered(record)]


def _document(data: dict[str, Any], results: list[_Result], source: Source) -> Record:
    """The project chose the key of the text. The results often name it, and the spans' own words must fit it."""
    texts = {key: value for key, value in data.items() if isinstance(value, str)}
    if not texts:
        raise UserError("the task has no text under `data`")
    names, keys = {result.to_name for result in results}, list(texts)
    usual = keys[columns["text"]] if "text" in (columns := find_columns(keys)) else None
    sample = next((each.value["text"] for each in results if "start" in each.value and "text" in each.value), "")
    key = max(keys, key=lambda each: (str(sample) in texts[each], each in names, each == usual, len(texts[each])))
    if re.fullmatch(r"(https?|s3|gs|azure-blob)://\S+|/data/\S+", texts[key]):
        raise UserError("the task has the address of its text, not the text; such tasks cannot be read")
    given = {name: value for name, value in data.items() if name != key} | {"text": texts[key]}
    details = with_our_keys(given, source.reading.leave)
    known = record_from_json({name: value for name, value in details.items() if name in COLUMNS})
    others = {name: value for name, value in details.items() if name not in COLUMNS}
    return with_id(replace(known, extra={"data": others} if others else None))


def _annotator(person: int | str | dict[str, Any] | None) -> str | None:
    if isinstance(person, dict):
        return str(person["email"]) if person.get("email") else _annotator(person.get("id"))
    return None if person is None else person if isinstance(person, str) else f"label-studio-{person}"


def _layered(record: Record, results: list[_Result], source: Source) -> Layered:
    layered = Layered(record)
    regions: dict[object, Mark] = {}
    in_text = [result for result in results if "start" in result.value]
    # The result with the labels comes first: it gives the region its layer.
    in_text.sort(key=lambda result: result.type != "labels")
    for result, span in zip(in_text, _spans(record.text, in_text), strict=True):
        key = id(result) if result.id is None else result.id
        mark = regions.setdefault(key, Mark(result.from_name or "labels", (span,)))
        for name, values in result.value.items():
            # A text area's lines stand where other results repeat the span's words.
            if isinstance(values, list) or name not in _PLACE_KEYS:
                feature = "labels" if name == "labels" else result.from_name
                mark.features += ((feature, value) for value in _flat(values))
    layered.marks = list(regions.values())
    for result in results:
        if result.type == "relation":
            if result.from_id not in regions or result.to_id not in regions:
                raise UserError(f"a relation joins {result.from_id} and {result.to_id}, which are not both regions")
            ends = [regions[result.from_id], regions[result.to_id]][:: -1 if result.direction == "left" else 1]
            for label in result.labels or [""]:
                features = [("labels", label)] if label else []
                layered.relations.append(Relation("relation", ends[0], ends[1], features, "by_ends"))
        elif "start" not in result.value:
            source.reading.leave(f"answers to {result.from_name} that are about the whole task", record.id or "")
    return layered


def _flat(values: object) -> list[str]:
    """A taxonomy's choice is a path."""
    items = values if isinstance(values, list) else [values]
    return [".".join(map(str, item)) if isinstance(item, list) else str(item) for item in items if item is not None]


def _spans(text: str, results: list[_Result]) -> list[Span]:
    """Current versions count code points; those of 2021 counted UTF-16 units."""
    given: list[tuple[Any, ...]] = [
        (result.value["start"], result.value.get("end"), result.value.get("text")) for result in results
    ]
    if not all(type(start) is int and type(end) is int for start, end, _ in given):
        raise UserError("its spans are not offsets in a text: only the Text tag can be read, not HyperText")
    misfit = None
    for convert in (int, Utf16(text).to_points):
        spans = [Span(convert(start), convert(end)) for start, end, _ in given]
        wrong = [each for each, span in zip(given, spans, strict=True) if not _fits(text, span, each[2])]
        if not wrong:
            return spans
        misfit = misfit or wrong[0]
    raise UserError(f"the span {misfit} does not fit the text, neither in code points nor in UTF-16 units")


def _fits(text: str, span: Span, words: object) -> bool:
    if not 0 <= span.start <= span.end <= len(text):
        return False
    # The editor writes a line break in a span's words as a backslash and an n.
    return not isinstance(words, str) or words in (span.of(text), re.sub("[\n\r]", r"\\n", span.of(text)))
