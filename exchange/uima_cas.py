"""Reading UIMA CAS, as XMI with its type system and as JSON. cassis turns UTF-16 units into code points."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from posixpath import basename, dirname
from typing import Any

import msgspec

from corpus.errors import UserError
from corpus.limits import MAX_RECORD_BYTES
from corpus.record import Record, Span
from exchange.archives import Entry
from exchange.layers.found import Layered, Mark, Relation, Slot, check_size
from exchange.sources import FoundLayers, Source

TYPE_SYSTEM = "TypeSystem.xml"
_DKPRO = "de.tudarmstadt.ukp.dkpro.core.api"
SENTENCE = f"{_DKPRO}.segmentation.type.Sentence"
# The tools' own bookkeeping: not anybody's annotation.
_BOOKKEEPING = re.compile(
    rf"{_DKPRO}\.(metadata\.|segmentation\.type\.(Token|Sentence|Paragraph|Heading|Div)$)"
    r"|uima\.tcas\.DocumentAnnotation|de\.tudarmstadt\.ukp\.(clarin\.webanno|inception)\..*type\.(CASMetadata|\w+Definition)"
    r"|org\.dkpro\.core\.api\.(xml|pdf)\."
)
_STRUCTURAL = ("sofa", "begin", "end", "Governor", "Dependent", "next", "referenceRelation")


class _WithTypes(msgspec.Struct):
    types: msgspec.Raw = msgspec.field(name="%TYPES", default=msgspec.Raw(b"{}"))


def first_type_system(entries: Iterable[Entry]) -> Entry | None:
    # A folder may hold thousands of other XML files.
    for entry in sorted(entries, key=lambda each: "type" not in basename(each.path).lower())[:10]:
        with entry.open() as file:
            if b"<typeSystemDescription" in file.read(4096):
                return entry
    return None


def read_xmi(source: Source) -> Iterator[FoundLayers]:
    from cassis import load_cas_from_xmi

    content = source.entry.read(MAX_RECORD_BYTES)
    types = _find_type_system(source)
    type_system = _load_type_system(types.read(MAX_RECORD_BYTES), types.name) if types else _common_type_system()
    with _as_refusal(source.name):
        layered = _layered(load_cas_from_xmi(_without_doctype(content), type_system), source)
    yield FoundLayers(layered, source.name)


def read_json(source: Source) -> Iterator[FoundLayers]:
    from cassis import load_cas_from_json

    content = source.entry.read(MAX_RECORD_BYTES)
    with _as_refusal(source.name):
        text = content.decode("utf-8-sig")
        types = _json_type_system(bytes(msgspec.json.decode(text, type=_WithTypes).types))
        layered = _layered(load_cas_from_json(text, types, merge_typesystem=False), source)
    yield FoundLayers(layered, source.name)


def _find_type_system(source: Source) -> Entry | None:
    """The nearest: beside the file, or in a folder above it."""
    folder = source.entry.path
    while folder:
        folder = dirname(folder)
        if found := first_type_system(source.folder.xml_files.get(folder, [])):
            return found
    return None


def _load_type_system(content: bytes, name: str) -> Any:
    with _as_refusal(name):
        return _parse_type_system(content)


@lru_cache(maxsize=2)
def _parse_type_system(content: bytes) -> Any:
    """A project's export repeats the same one for every document and annotator."""
    from cassis import load_typesystem

    with warnings.catch_warnings(action="ignore"):
        return load_typesystem(_without_doctype(content))


@lru_cache(maxsize=8)
def _json_type_system(types: bytes) -> Any:
    """Each file brings its types along, and building them takes longer than reading the rest."""
    from cassis import load_cas_from_json

    return load_cas_from_json(f'{{"%TYPES": {types.decode()}, "%VIEWS": {{}}}}').typesystem


@cache
def _common_type_system() -> Any:
    from cassis import load_dkpro_core_typesystem

    return load_dkpro_core_typesystem()


def _without_doctype(content: bytes) -> io.BytesIO:
    """Entities can only be declared in a DOCTYPE, which comes before the first element."""
    from defusedxml import DTDForbidden
    from defusedxml.ElementTree import iterparse

    try:
        next(iterparse(io.BytesIO(content), events=["start"], forbid_dtd=True))
    except DTDForbidden:
        raise UserError("XML with a DOCTYPE or entities is not read") from None
    return io.BytesIO(content)


@contextmanager
def _as_refusal(name: str) -> Iterator[None]:
    from cassis.typesystem import TypeNotFoundError

    try:
        with warnings.catch_warnings():
            # cassis only warns of an offset that is outside the text or inside a character.
            warnings.filterwarnings("error", "Not mapping")
            yield
    except UserError as error:
        raise type(error)(f"{name}: {error}") from None
    except TypeNotFoundError as error:
        raise UserError(
            f"{name}: {error.message} An XMI file needs its type system: put {TYPE_SYSTEM} beside it, "
            "or upload the two together"
        ) from None
    except Exception as error:  # cassis passes on whatever a damaged file makes it raise.
        raise UserError(f"{name}: not a UIMA CAS that can be read ({type(error).__name__}: {error})") from None


def _layered(cas: Any, source: Source) -> Layered:
    text = cas.sofa_string or ""
    if re.search("[\0\ud800-\udfff]", text):
        raise UserError("the text contains a NUL character or half of a character, which cannot be stored")
    annotations = list(cas.select_all_annotations())
    check_size(characters=len(text))
    sentences = tuple(Span(each.begin, each.end) for each in annotations if each.type.name == SENTENCE)
    marks: dict[int, Mark] = {}
    relations = []

    def mark_of(annotation: Any) -> Mark:
        if (mark := marks.get(id(annotation))) is None:
            span = Span(annotation.begin, annotation.end)
            if not 0 <= span.start <= span.end <= len(text):
                raise UserError(f"a {annotation.type.short_name} at {list(span)} is outside the text")
            mark = marks[id(annotation)] = Mark(annotation.type.short_name, (span,))
        return mark

    for each in annotations:
        if _BOOKKEEPING.match(each.type.name):
            continue
        features, slots = _features(each)
        if hasattr(each, "Governor") and each.Governor is not None and each.Dependent is not None:
            is_dependency = ".dependency." in each.type.name
            layer = "Dependency" if is_dependency else each.type.short_name
            relations.append(Relation(layer, mark_of(each.Governor), mark_of(each.Dependent), features))
            continue
        mark = mark_of(each)
        mark.features = features
        mark.slots = [Slot(feature, role, mark_of(filler)) for feature, role, filler in slots]
        if hasattr(each, "next") and hasattr(each, "referenceType"):
            mark.usual = "entity_in_chain"
            if each.next is not None:
                label = [("referenceRelation", each.referenceRelation)] if each.referenceRelation else []
                relations.append(Relation(f"{mark.layer} chain", mark, mark_of(each.next), label, "identity"))
    given = tuple(sorted(span for span in sentences if span.start < span.end)) or None
    return Layered(Record(text, id=source.stem, sentences=given), list(marks.values()), relations)


def _features(annotation: Any) -> tuple[list[tuple[str, str]], list[tuple[str, str | None, Any]]]:
    features, slots = [], []
    for feature in annotation.type.all_features:
        if feature.name in _STRUCTURAL or (value := getattr(annotation, feature.name)) is None:
            continue
        name = feature.name.removesuffix("_")
        for item in (value.elements or ()) if hasattr(value, "elements") else [value]:
            if isinstance(item, str | int | float):
                written = str(item).lower() if isinstance(item, bool) else str(item)
                if re.search("[\0\ud800-\udfff]", written):
                    raise UserError(f"a value of {name} contains a NUL character or half of a character")
                features += [(name, written)] if written else []
            elif hasattr(filler := getattr(item, "target", item), "begin"):
                slots.append((name, getattr(item, "role", None), filler))
    return features, slots
