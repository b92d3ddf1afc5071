"""Writing. Words are cut where an annotation starts or ends inside them, so that no sub-tokens are needed."""

from collections.abc import Iterable, Iterator

from corpus.record import Record
from exchange.bundles import write_bundle
from exchange.layers.found import Mark
from exchange.layers.from_record import LINK_TYPE, RELATION_LAYERS, SPAN_LAYERS, from_record, link_type, type_name
from exchange.losses import Losses
from exchange.offsets import Utf16
from exchange.tokenised import Tokens
from exchange.uima_cas import TYPE_SYSTEM
from exchange.webanno_tsv.syntax import escape_text, escape_value
from exchange.xmi_writing import type_system_xml


def _columns(layer: str) -> list[str]:
    slots = SPAN_LAYERS[layer].slots.items()
    pairs = ((f"ROLE_{type_name(layer)}:{slot}_{link_type(layer, slot)}", type_name(filler)) for slot, filler in slots)
    return [*SPAN_LAYERS[layer].features, *(column for pair in pairs for column in pair)] or [""]


_COLUMNS = {layer: _columns(layer) for layer in SPAN_LAYERS} | {
    layer: [LINK_TYPE, f"BT_{type_name(base)}"] for layer, base in RELATION_LAYERS.items()
}
_HEADER = "#FORMAT=WebAnno TSV 3.3\n" + "".join(
    f"#T_{'SP' if layer in SPAN_LAYERS else 'RL'}={type_name(layer)}|{'|'.join(columns)}\n"
    for layer, columns in _COLUMNS.items()
)
_BLANKS = {layer: "_\t" * len(columns) for layer, columns in _COLUMNS.items()}
_BLANK = "".join(_BLANKS.values())


def write(records: Iterable[Record], losses: Losses) -> Iterator[bytes]:
    return write_bundle(records, losses, _write_one, {TYPE_SYSTEM: type_system_xml()})


def _write_one(record: Record, losses: Losses) -> dict[str, bytes]:
    if losses.skips_for_bulk(record):
        return {}
    layered, text = from_record(record), record.text
    tokens = Tokens(record, (mark.hull for mark in layered.marks))
    if not (sentences := tokens.sentences()):
        losses.count("documents without a single word", record.id)
        return {}
    addresses = [f"{number}-{row}" for number, rows in enumerate(sentences, 1) for row in range(1, len(rows) + 1)]
    placed = {mark: rows for mark in layered.marks if (rows := tokens.within(mark.hull, losses))}
    ids = {mark: number for number, mark in enumerate(placed, 1)}
    targets = {mark: f"{addresses[rows[0]]}[{ids[mark]}]" for mark, rows in placed.items()}
    stacked: dict[int, dict[str, list[list[str]]]] = {}
    for mark, rows in placed.items():
        pieces = _pieces(mark, f"[{ids[mark]}]", targets)
        for row in rows:
            stacked.setdefault(row, {}).setdefault(mark.layer, []).append(pieces)
    for each in layered.relations:
        if each.source in placed and each.target in placed:
            source = f"{addresses[placed[each.source][0]]}[{ids[each.source]}_{ids[each.target]}]"
            stacked[placed[each.target][0]].setdefault(each.layer, []).append([each.features[0][1], source])
    to_units = Utf16(text).to_units
    lines, end, cells, previous = [_HEADER], 0, _BLANK, None
    for rows in sentences:
        start = tokens.spans[rows[0]].start
        gap, end = text[end:start], tokens.spans[rows[-1]].end
        losses.count(
            "white space between sentences", record.id, gap != ("\n" if rows[0] else "").ljust(len(gap))[: len(gap)]
        )
        lines += ("", *(f"#Text={escape_text(line)}" for line in text[start:end].split("\n")))
        for row in rows:
            first, last = tokens.spans[row]
            if (here := stacked.get(row)) != previous:
                cells, previous = _cells(here) if here else _BLANK, here
            lines.append(f"{addresses[row]}\t{to_units(first)}-{to_units(last)}\t{text[first:last]}\t{cells}")
        cells, previous = _BLANK, None
    losses.count("white space between sentences", record.id, end < len(text))
    return {".tsv": "\n".join([*lines, ""]).encode()}


def _pieces(mark: Mark, key: str, targets: dict[Mark, str]) -> list[str]:
    layer, values = SPAN_LAYERS[mark.layer], dict(mark.features)
    pieces = [(escape_value(values[name]) if name in values else "*") + key for name in layer.features]
    for feature in layer.slots:
        slots = [slot for slot in mark.slots if slot.feature == feature and slot.filler in targets]
        roles = ";".join(slot.role or "*" for slot in slots) or "_"
        pieces += (roles + key, ";".join(targets[slot.filler] for slot in slots) or "*")
    return pieces or ["*" + key]


def _cells(stacked: dict[str, list[list[str]]]) -> str:
    return "".join(
        "".join("|".join(column) + "\t" for column in zip(*stacked[layer], strict=True)) if layer in stacked else blank
        for layer, blank in _BLANKS.items()
    )
