"""Writing UIMA CAS XMI. cassis describes the types; its object for each annotation would triple an export's time."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any
from xml.sax.saxutils import quoteattr

from corpus.record import Record, Span
from exchange.bundles import write_bundle
from exchange.layers.from_record import LINK_TYPE, RELATION_LAYERS, SPAN_LAYERS, from_record, link_type, type_name
from exchange.losses import Losses
from exchange.offsets import Utf16
from exchange.uima_cas import SENTENCE, TYPE_SYSTEM
from exchange.writing import without_control_characters

_STRING = "uima.cas.String"
_OPENING = (
    """<?xml version='1.0' encoding='UTF-8'?>\n"""
    '<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore" '
    'xmlns:type="http:///de/tudarmstadt/ukp/dkpro/core/api/segmentation/type.ecore" '
    'xmlns:custom="http:///webanno/custom.ecore" xmi:version="2.0"><cas:NULL xmi:id="0"/>'
)


def write(records: Iterable[Record], losses: Losses) -> Iterator[bytes]:
    return write_bundle(records, losses, _write_one, {TYPE_SYSTEM: type_system_xml()})


def type_system_xml() -> bytes:
    return str(_our_type_system().to_xml()).encode()


@cache
def _our_type_system() -> Any:
    from cassis import TypeSystem

    system = TypeSystem()
    system.create_type(SENTENCE)
    types = {layer: system.create_type(type_name(layer)) for layer in (*SPAN_LAYERS, *RELATION_LAYERS)}
    for layer, declared in SPAN_LAYERS.items():
        for feature in declared.features:
            system.create_feature(types[layer], feature, _STRING)
        for slot, filler in declared.slots.items():
            link = system.create_type(link_type(layer, slot), "uima.cas.TOP")
            system.create_feature(link, "role", _STRING)
            system.create_feature(link, "target", types[filler])
            system.create_feature(types[layer], slot, "uima.cas.FSArray", link, multipleReferencesAllowed=False)
    for layer, base in RELATION_LAYERS.items():
        system.create_feature(types[layer], "Dependent", types[base])
        system.create_feature(types[layer], "Governor", types[base])
        system.create_feature(types[layer], LINK_TYPE, _STRING)
    return system


def _write_one(record: Record, losses: Losses) -> dict[str, bytes]:
    layered, offsets, sentences = from_record(record), Utf16(record.text), record.sentences or ()
    # The text is 1. The annotations follow, and then the links of their slots, which the view does not list.
    ids = {mark: number for number, mark in enumerate(layered.marks, 2 + len(sentences))}
    first_link = 2 + len(sentences) + len(ids) + len(layered.relations)
    annotations: list[str] = []
    links: list[str] = []

    def quoted(text: str) -> str:
        return quoteattr(without_control_characters(text, record.id, losses))

    def add(tag: str, span: Span, features: Iterable[tuple[str, str]] = (), references: str = "") -> None:
        place = f'begin="{offsets.to_units(span.start)}" end="{offsets.to_units(span.end)}"'
        values = "".join(f" {name}={quoted(value)}" for name, value in features)
        annotations.append(f'<{tag} xmi:id="{2 + len(annotations)}" sofa="1" {place}{values}{references}/>')

    for sentence in sentences:
        add("type:Sentence", sentence)
    for mark in layered.marks:
        filled: dict[str, list[str]] = {}
        for slot in mark.slots:
            number, tag = first_link + len(links), link_type(mark.layer, slot.feature).rpartition(".")[2]
            links.append(f'<custom:{tag} xmi:id="{number}" role="{slot.role}" target="{ids[slot.filler]}"/>')
            filled.setdefault(slot.feature, []).append(str(number))
        slots = "".join(f' {feature}="{" ".join(numbers)}"' for feature, numbers in filled.items())
        add(f"custom:{mark.layer}", mark.hull, mark.features, slots)
    for each in layered.relations:
        ends = f' Dependent="{ids[each.target]}" Governor="{ids[each.source]}"'
        add(f"custom:{each.layer}", each.target.hull, each.features, ends)
    members = " ".join(map(str, range(2, first_link)))
    closing = (
        f'<cas:Sofa xmi:id="1" sofaNum="1" sofaID="_InitialView" mimeType="text" sofaString={quoted(record.text)}/>'
        f'<cas:View sofa="1" members="{members}"/></xmi:XMI>'
    )
    return {".xmi": "".join([_OPENING, *annotations, *links, closing]).encode()}
