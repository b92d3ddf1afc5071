"""Each annotator's version of each document, and the curated one. Java-serialised entries are never opened."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from posixpath import basename, splitext
from unicodedata import normalize

import msgspec

from corpus.errors import TooLarge, UserError
from corpus.limits import MAX_RECORD_BYTES
from corpus.progress import Progress
from corpus.record import CURATED, Record
from corpus.validation import validate
from exchange.archives import Entry
from exchange.inception.knowledge import KnowledgeBases, Vocabulary
from exchange.layers.found import Layered
from exchange.reading import at_place
from exchange.sources import Found, Reading

DESCRIPTION = re.compile(r"exportedproject[-0-9]*\.json")
_INITIAL = "INITIAL_CAS"
_ONLY_SERIALISED = (
    "its annotations are only there as Java-serialised .ser files, which are never read because that can run code. "
    "In the project's settings, under Export, make a backup archive with Secondary format set to "
    "UIMA CAS XMI (XML 1.0), or else WebAnno TSV 3"
)

# The one document in an entry, with the name of the file that it was in, which may be inside the entry.
ReadOne = Callable[[Entry], tuple[str, Layered] | None]


class _State(msgspec.Struct):
    name: str
    user: str = ""
    state: str | None = None


class _Description(msgspec.Struct):
    source_documents: list[_State] | None = None
    annotation_documents: list[_State] | None = None
    knowledge_bases: list[Vocabulary] | None = None


@dataclass
class _Document:
    """`users` has each user's state; `serialised` names those whose work is there as .ser."""

    source: Entry | None = None
    initial: Entry | None = None
    annotated: list[Entry] = field(default_factory=list)
    curated: list[Entry] = field(default_factory=list)
    serialised: set[str] = field(default_factory=set)
    users: dict[str, str | None] = field(default_factory=dict)
    state: str | None = None

    def user_of(self, *names: str) -> str:
        """A file's name can have digits or an underscore after the user's."""
        fits = [user for user in self.users for name in names if re.fullmatch(rf"{re.escape(user)}_?[-0-9]*", name)]
        return max(fits, key=len, default=re.sub(r"(?<=.)_?-?[0-9]{12,}$", "", names[0]))


def read_project(
    description: Entry,
    entries: dict[str, Entry],
    reading: Reading,
    read_one: ReadOne,
    progress: Progress,
) -> Iterator[Found]:
    """`entries` are by their paths from the project's top."""
    try:
        described = msgspec.json.decode(description.read(MAX_RECORD_BYTES), type=_Description)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise UserError(f"{description.name}: not the description of a project: {error}") from None
    documents = _documents(described, entries)
    has_readable = any(not _is_bare(entry) for each in documents.values() for entry in (*each.annotated, *each.curated))
    if not has_readable and any(each.serialised for each in documents.values()):
        raise UserError(f"{description.name.removesuffix(basename(description.path))[:-1]}: {_ONLY_SERIALISED}")
    turtles = {path[3:-4]: entry for path, entry in entries.items() if re.fullmatch(r"kb/.+\.ttl", path)}
    knowledge = KnowledgeBases(turtles, described.knowledge_bases or [], reading)
    stems = Counter(map(_stem, documents))
    for done, (name, document) in enumerate(documents.items()):
        progress(done / len(documents))
        with reading.checking():
            versions = _versions(name, name if stems[_stem(name)] > 1 else _stem(name), document, reading, read_one)
            records = knowledge.complete(_records(versions, reading))
            with at_place(f"{description.name}, {name}"):
                for record in records:
                    validate(record)
            yield from (Found(record, description.name, f"{description.name}, {name}") for record in records)
    knowledge.count_unused()


def _documents(described: _Description, entries: dict[str, Entry]) -> dict[str, _Document]:
    documents: dict[str, _Document] = defaultdict(_Document)
    for each in described.source_documents or ():
        documents[_composed(each.name)].state = each.state
    for each in described.annotation_documents or ():
        documents[_composed(each.name)].users[each.user] = each.state
    for path, entry in entries.items():
        match _composed(path).split("/"):
            case ["source", name]:
                documents[name].source = entry
            case ["annotation_ser", name, file] if not file.startswith(_INITIAL):
                documents[name].serialised.add(splitext(file)[0])
            case ["curation_ser", name, _]:
                documents[name].serialised.add(CURATED)
            case ["annotation", name, file] if file.startswith(_INITIAL):
                documents[name].initial = entry
            case ["annotation", name, file] if not file.startswith(("CURATION_USER", "CORRECTION_USER")):
                documents[name].annotated.append(entry)
            case ["curation", name, _]:
                documents[name].curated.append(entry)
    return dict(sorted(documents.items()))


def _composed(name: str) -> str:
    """Unpacking on macOS takes the accents in file names apart, and not those in the description."""
    return normalize("NFC", name)


def _stem(name: str) -> str:
    return re.sub(r"(?<=.)\.[A-Za-z][A-Za-z0-9]{1,5}$", "", name)


def _is_bare(entry: Entry) -> bool:
    return entry.suffix in (".txt", ".ser", ".bin")


def _versions(
    name: str, key: str, document: _Document, reading: Reading, read_one: ReadOne
) -> list[tuple[str, Layered]]:
    """Each with its place. They share one text, if any of the files has it exactly."""
    versions: dict[str | None, tuple[str, Layered]] = {}
    for entry in (*document.annotated, *document.curated):
        if _is_bare(entry) or not (found := read_one(entry)):
            reading.leave("versions in a format that holds no annotations, or cannot be read", entry.path)
            continue
        inner, layered = found
        user = CURATED if entry in document.curated else document.user_of(inner, basename(entry.stem))
        if user == _INITIAL:
            document.initial = entry
            continue
        is_finished = (
            document.state == "CURATION_FINISHED" if user == CURATED else document.users.get(user) == "FINISHED"
        )
        layered.record = replace(layered.record, annotator=user, approved=is_finished if user == CURATED else None)
        layered.finished = None if is_finished else ()
        if versions.setdefault(user, (entry.name, layered))[1] is not layered:
            reading.leave("second files of one annotator for one document", entry.path)
    for user in sorted(document.serialised - versions.keys()):
        reading.leave("versions whose annotations are only there as .ser", f"{name} by {user}")
    if not versions:
        originals = ((each.name, _as_uploaded(each, read_one)) for each in (document.source, document.initial) if each)
        if not (original := next(((place, found[1]) for place, found in originals if found), None)):
            reading.leave("documents of which the project has no file that can be read", name)
            return []
        # Whatever it was uploaded with, nobody has looked at it in this project.
        original[1].record, original[1].finished = replace(original[1].record, annotator=CURATED, approved=False), ()
        versions[None] = original
    all_versions = [layered for _, layered in versions.values()]
    texts = [each.record.text for each in all_versions if each.exact_text]
    source = document.source
    if not texts and source and source.suffix == ".txt" and (plain := _as_uploaded(source, read_one)):
        texts = [plain[1].record.text]
    for layered in all_versions:
        layered.record = replace(layered.record, id=key)
        for text in texts[:1]:
            layered.adopt_text(text)
    return list(versions.values())


def _as_uploaded(entry: Entry, read_one: ReadOne) -> tuple[str, Layered] | None:
    """An upload can be in any encoding or format that the other tool took, which must not keep the project out."""
    try:
        return read_one(entry)
    except TooLarge:
        raise
    except UserError:
        return None


def _records(versions: list[tuple[str, Layered]], reading: Reading) -> list[Record]:
    """A version of which nothing is mapped makes no annotation: it would keep out an import with a better mapping."""
    records = []
    for place, layered in versions:
        with at_place(place):
            records.append(reading.record_of(layered))
        if records[-1].text != records[0].text:
            raise UserError(f"{place}: its text is not that of {versions[0][0]}")
    annotated = [record for record in records if record.events or record.mentions or record.notes]
    return annotated or [replace(record, annotator=None, approved=None) for record in records[:1]]
