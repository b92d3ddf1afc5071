"""From files, folders and archives to records. Nothing here knows the database."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from posixpath import basename, dirname, join

from corpus.errors import UserError
from corpus.progress import Progress
from corpus.record import Record
from corpus.validation import validate_document
from exchange import bundles, uima_cas
from exchange.archives import Entry, Folder, disk_entry, disk_folder, zip_folder
from exchange.formats import READERS, SUFFIXES, format_of
from exchange.inception.project import DESCRIPTION, read_project
from exchange.layers.found import Layered
from exchange.plain_text import whole_text
from exchange.releases.contents import DESCRIBING_FILES
from exchange.sources import Found, FoundLayers, Reading, Source

_COMPANIONS = (bundles.INDEX, bundles.LOSSES, "annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf")


def without_companions(paths: Sequence[Path]) -> list[Path]:
    """A wildcard also names the files that are read along with another: a brat text, a type system."""
    given, has_xmi = set(paths), any(path.suffix == ".xmi" for path in paths)

    def is_companion(path: Path) -> bool:
        if path.suffix == ".xml" and has_xmi and path.is_file():
            return uima_cas.first_type_system([disk_entry(path, path.name)]) is not None
        return (path.suffix == ".txt" and path.with_suffix(".ann") in given) or path.name in _COMPANIONS

    return [path for path in paths if not is_companion(path)] or list(paths)


def read_path(path: Path, reading: Reading, progress: Progress) -> Iterator[Found]:
    if path.is_dir():
        folder, above = disk_folder(path), path.resolve().parent / uima_cas.TYPE_SYSTEM
        if above.is_file() and any(entry.suffix == ".xmi" for entry in folder.entries.values()):
            folder.entries.setdefault(above.name, disk_entry(above, above.name))
        return read_files(folder, reading, progress, name=str(path))
    twin = {".txt": ".ann", ".ann": ".txt"}.get(path.suffix.lower())
    beside = [path.with_suffix(twin)] if twin else []
    entries = {each.name: disk_entry(each, each.name) for each in (path, *beside) if each.is_file()}
    if path.suffix.lower() in (".xmi", ".xml"):
        types = [*path.parent.glob("*.xml"), path.resolve().parent.parent / uima_cas.TYPE_SYSTEM]
        found = (disk_entry(each, each.name) for each in types if each.is_file())
        if nearest := uima_cas.first_type_system(found):
            entries[nearest.path] = nearest
    if path.name not in entries:
        raise UserError(f"{path}: not a file or a folder")
    return read_files(Folder(path.stem, entries), reading, progress, name=str(path))


def read_files(folder: Folder, reading: Reading, progress: Progress, *, name: str) -> Iterator[Found]:
    """After the first problem it gives nothing more, but reads on, and ends by refusing with all of them."""
    is_empty = True
    if len(folder.entries) == 1 and DESCRIPTION.fullmatch(min(folder.entries)):
        raise UserError(f"{name}: this file only describes a project; import the whole ZIP or folder that it is in")
    for found in _folder(folder, reading, progress):
        is_empty = False
        if not reading.problems:
            yield found
    reading.refuse_problems()
    if is_empty:
        why = "holds no documents" if reading.formats else f"found no file of a kind that can be read ({SUFFIXES})"
        raise UserError(f"{name}: {why}")


def _folder(folder: Folder, reading: Reading, progress: Progress) -> Iterator[Found]:
    projects = {dirname(path): entry for path, entry in folder.entries.items() if DESCRIPTION.fullmatch(basename(path))}
    inside: dict[str, dict[str, Entry]] = {top: {} for top in projects}
    loose = []
    for path, entry in folder.entries.items():
        top = _project_of(path, projects) if projects else None
        if top is None:
            loose.append(entry)
        else:
            inside[top][path.removeprefix(top).lstrip("/")] = entry
    total, done = max(sum(entry.size for entry in folder.entries.values()), 1), 0

    def part(size: int) -> Progress:
        nonlocal done
        start, done = done, done + size
        return lambda share: progress((start + share * size) / total)

    for top, description in projects.items():
        reading.formats["WebAnno or INCEpTION project"] += 1
        read_one, size = partial(_one_document, folder, reading), sum(each.size for each in inside[top].values())
        with reading.checking():
            for found in read_project(description, inside[top], reading, read_one, part(size)):
                yield replace(found, record=_in_cluster(found.record, folder.name, reading))
    with reading.checking(), bundles.open_index(folder) as index:
        for entry in loose:
            with reading.checking(entry.name):
                yield from _entry(entry, folder, index, reading, part(entry.size))


def _project_of(path: str, projects: dict[str, Entry]) -> str | None:
    while path:
        if (path := dirname(path)) in projects:
            return path
    return None


def _entry(entry: Entry, folder: Folder, index: bundles.Index, reading: Reading, progress: Progress) -> Iterator[Found]:
    progress(0)
    if entry.suffix == ".zip":
        with zip_folder(entry, inside=folder, budget=reading.budget) as archive:
            yield from (replace(found, file=entry.name) for found in _folder(archive, reading, progress))
        return
    if _is_no_document(entry, folder):
        return
    with entry.open() as file:
        source = Source(file, entry, folder, reading)
        if (name := format_of(source)) is None:
            if not (entry.suffix == ".xml" and uima_cas.first_type_system([entry])):
                reading.leave("files of a kind that cannot be read", entry.path)
            return
        reading.formats[name] += 1
        problems, is_empty = len(reading.problems), True
        for found in READERS[name](source):
            is_empty = False
            progress(min(file.tell() / max(entry.size, 1), 1))
            with reading.checking(found.place):
                if isinstance(found, FoundLayers):
                    index.complete(found.layered, entry)
                    record = reading.record_of(found.layered)
                    record = _in_cluster(record, basename(dirname(entry.path)) or folder.name, reading)
                else:
                    record = _in_cluster(found.record, None, reading)
                yield Found(record, entry.name, found.place)
    if is_empty and problems == len(reading.problems):
        raise UserError(f"{entry.name}: the file holds no documents")


def _is_no_document(entry: Entry, folder: Folder) -> bool:
    """What comes along with documents: our index, a brat text, a release's description and its empty splits."""
    name = basename(entry.path)
    if name in _COMPANIONS or (entry.suffix == ".txt" and folder.beside(entry, ".ann")):
        return True
    is_in_release = all(join(dirname(entry.path), each) in folder.entries for each in DESCRIBING_FILES)
    return is_in_release and (name in DESCRIBING_FILES or not entry.size)


def _in_cluster(record: Record, for_concepts: str | None, reading: Reading) -> Record:
    """A concept belongs to a cluster, and most formats know of none: then the folder is the cluster."""
    cluster = record.cluster or reading.options.cluster or (for_concepts if record.concepts else None)
    if cluster != record.cluster:
        validate_document(record := replace(record, cluster=cluster))
    return record


def _one_document(folder: Folder, reading: Reading, entry: Entry) -> tuple[str, Layered] | None:
    """For a project, in which each file is one version of one document."""
    if entry.suffix == ".zip":
        with zip_folder(entry, inside=folder, budget=reading.budget) as archive:
            return next(
                filter(None, (_one_document(archive, reading, each) for each in archive.entries.values())), None
            )
    with entry.open() as file:
        source = Source(file, entry, folder, reading)
        if (name := format_of(source)) == "text":
            return basename(entry.stem), Layered(Record(whole_text(source)))
        if name not in ("WebAnno TSV 3", "UIMA CAS XMI", "UIMA CAS JSON", "CoNLL-2012", "CorefUD"):
            return None
        documents = [each.layered for each in READERS[name](source) if isinstance(each, FoundLayers)]
        return (basename(entry.stem), documents[0]) if len(documents) == 1 else None
