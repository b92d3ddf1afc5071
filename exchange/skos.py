"""Knowledge bases as SKOS in Turtle: a concept scheme for each cluster and annotator."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from urllib.parse import quote

import msgspec

from corpus.record import Concept, Record
from exchange.losses import Losses

_PREFIXES = "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"
_IRI = re.compile(r'(https?://|urn:)[^\x00-\x20<>"{}|^`\\]+')


def write(records: Iterable[Record], losses: Losses) -> Iterator[bytes]:
    """The records must come cluster by cluster."""
    yield _PREFIXES.encode()
    for cluster, together in groupby(records, lambda record: record.cluster):
        by_annotator: dict[str, dict[str, Concept]] = {}
        for record in together:
            losses.count_all(record, "concept links")
            for concept in record.concepts:
                by_annotator.setdefault(record.annotator or "", {})[concept.id] = concept
        for annotator, concepts in by_annotator.items():
            yield "".join(_scheme(cluster or "", annotator, concepts)).encode()


def _scheme(cluster: str, annotator: str, concepts: dict[str, Concept]) -> Iterator[str]:
    scheme = f"urn:samenloop:{quote(cluster, safe='')}:{quote(annotator, safe='')}"

    def name(key: str) -> str:
        return f"<{scheme}:{quote(key, safe='')}>"

    yield f"\n<{scheme}> a skos:ConceptScheme ;\n    skos:prefLabel {_literal(f'{cluster} ({annotator})')} .\n"
    for key, concept in sorted(concepts.items()):
        statements = {
            "inScheme": f"<{scheme}>",
            "notation": _literal(key),
            "prefLabel": concept.label and _literal(concept.label),
            "definition": concept.description and _literal(concept.description),
            "broader": concept.parent and name(concept.parent),
            "topConceptOf": None if concept.parent else f"<{scheme}>",
            # A concept that came from another knowledge base has its IRI there as its id.
            "exactMatch": f"<{key}>" if _IRI.fullmatch(key) else None,
        }
        said = "".join(f" ;\n    skos:{verb} {value}" for verb, value in statements.items() if value)
        yield f"\n{name(key)} a skos:Concept{said} .\n"


def _literal(text: str) -> str:
    """Every JSON string is a Turtle string."""
    return msgspec.json.encode(text).decode()
