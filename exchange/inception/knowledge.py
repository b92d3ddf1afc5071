"""A project's knowledge bases. Each becomes a cluster, as in ENCORE, and a concept keeps its IRI as its id."""

import logging
import re
from dataclasses import replace

import msgspec

from corpus.errors import UserError
from corpus.limits import MAX_ID_LENGTH, MAX_RECORD_BYTES
from corpus.record import Concept, Record
from exchange.archives import Entry
from exchange.layers.graphs import closing_cycles
from exchange.sources import Reading
from workflow.steps.taxonomy import with_ancestors

_RDF, _RDFS = "http://www.w3.org/1999/02/22-rdf-syntax-ns#", "http://www.w3.org/2000/01/rdf-schema#"
# Past this size a knowledge base is a general one, such as a thesaurus, and only what is linked to is of use.
_MOST_UNUSED_CONCEPTS = 2_000


class Vocabulary(msgspec.Struct):
    """Which properties a knowledge base uses, as the project's JSON says."""

    name: str = ""
    label_iri: str | None = None
    description_iri: str | None = None
    subclass_iri: str | None = None
    type_iri: str | None = None
    property_type_iri: str | None = None
    default_language: str | None = None


class KnowledgeBases:
    def __init__(self, files: dict[str, Entry], vocabularies: list[Vocabulary], reading: Reading) -> None:
        by_name = {_plain(each.name): each for each in vocabularies}
        self._reading = reading
        self._concepts = {
            name: _read(entry, by_name.get(_plain(name), Vocabulary())) for name, entry in sorted(files.items())
        }
        self._homes = {key: name for name, concepts in self._concepts.items() for key in concepts}
        self._given_whole: set[tuple[str, str | None]] = set()

    def complete(self, versions: list[Record]) -> list[Record]:
        """The versions of one document, in the cluster of the first concept that they link to, and with labels."""
        linked = (self._homes.get(concept.id) for record in versions for concept in record.concepts)
        if (home := next(filter(None, linked), None)) is None:
            return versions
        return [replace(record, cluster=home, concepts=self._concepts_of(record, home)) for record in versions]

    def count_unused(self) -> None:
        given = {name for name, _ in self._given_whole}
        for name, concepts in self._concepts.items():
            if concepts and name not in given and len(concepts) <= _MOST_UNUSED_CONCEPTS:
                self._reading.leave("concepts of a knowledge base that no event is linked to", name, len(concepts))
            elif name not in given and concepts:
                self._reading.leave("large knowledge bases, of which only the linked concepts were taken", name)

    def _concepts_of(self, record: Record, home: str) -> tuple[Concept, ...]:
        concepts = {concept.id: concept for concept in record.concepts}
        for key in [key for key in concepts if key in self._homes]:
            concepts |= {each.id: each for each in with_ancestors(self._concepts[self._homes[key]], {key})}
        whole, owner = self._concepts[home], (home, record.annotator)
        if concepts and owner not in self._given_whole and len(whole) <= _MOST_UNUSED_CONCEPTS:
            self._given_whole.add(owner)
            concepts |= whole
        return tuple(concepts.values())


def _read(entry: Entry, vocabulary: Vocabulary) -> dict[str, Concept]:
    from rdflib import Graph, Literal, URIRef

    # rdflib logs a warning for every odd IRI or literal.
    logging.getLogger("rdflib").setLevel(logging.ERROR)
    content = entry.read(MAX_RECORD_BYTES)
    try:
        graph = Graph().parse(data=content, format="turtle", publicID="urn:knowledge-base:")
    except Exception as error:  # rdflib's parser raises errors of many kinds.
        raise UserError(f"{entry.name}: not valid Turtle: {str(error)[:200]}") from None
    is_a, label = URIRef(vocabulary.type_iri or f"{_RDF}type"), URIRef(vocabulary.label_iri or f"{_RDFS}label")
    description = URIRef(vocabulary.description_iri or f"{_RDFS}comment")
    subclass = URIRef(vocabulary.subclass_iri or f"{_RDFS}subClassOf")
    properties = set(graph.subjects(is_a, URIRef(vocabulary.property_type_iri or f"{_RDF}Property")))
    labelled = {each for each in graph.subjects(label) if isinstance(each, URIRef) and len(each) <= MAX_ID_LENGTH}
    subjects = {each for each in labelled - properties if _is_storable(each)}

    def text(subject: URIRef, predicate: URIRef) -> str | None:
        found = (each for each in graph.objects(subject, predicate) if isinstance(each, Literal) and _is_storable(each))
        preferred = {"nl": 0, vocabulary.default_language: 1, None: 2}
        return min(((preferred.get(each.language, 3), str(each)) for each in found), default=(0, None))[1]

    def parent(subject: URIRef) -> str | None:
        above = (*graph.objects(subject, subclass), *graph.objects(subject, is_a))
        return next((str(each) for each in above if each in subjects), None)

    parents = {str(each): parent(each) for each in subjects}
    closing = closing_cycles(sorted((key, above) for key, above in parents.items() if above))
    parents |= dict.fromkeys(key for key, _ in closing)
    return {
        str(each): Concept(str(each), text(each, label), text(each, description), parents[str(each)])
        for each in sorted(subjects)
    }


def _is_storable(text: str) -> bool:
    return not re.search("[\0\ud800-\udfff]", text)


def _plain(name: str) -> str:
    """A file's name is the knowledge base's, without what file systems dislike."""
    return "".join(filter(str.isalnum, name))
