"""A project's stored index, and what comes with making it: names by a model, and marks on near-duplicates."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from tempfile import TemporaryFile
from uuid import uuid4

import numpy as np
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet

from clusters.index import Index, build_index
from clusters.models import ClusterMember, StoredIndex
from clusters.terms import Article, Ints
from corpus.batches import batches
from corpus.errors import UserError
from corpus.models import Document, Project
from corpus.names import find_names, full_forms
from corpus.progress import Progress, part_of
from corpus.record import Name
from events.models import Annotation

ARTICLE_COLUMNS = ("pk", "text", "names", "published_on", "source")

_AT_ONCE = 500
_NAMED_AT_ONCE = 16


@dataclass(frozen=True)
class NameFinder:
    """`model` is empty for the rules, which every import has applied already."""

    model: str = ""
    find: Callable[[str], list[Name]] = find_names


def article_of(pk: int, text: str, names: Sequence[Name], published: date | None, source: str | None) -> Article:
    return Article(pk, text, full_forms(name.span.of(text) for name in names), published, source)


def stored_index(project: Project) -> Index | None:
    """As it was last made, so perhaps without the newest documents."""
    name = StoredIndex.objects.filter(project=project).values_list("file", flat=True).first()
    # The file can be gone when another job has just replaced it.
    with suppress(FileNotFoundError):
        return _load(name) if name else None
    return None


def current_index(*, project: Project, finder: NameFinder, progress: Progress) -> Index:
    """Makes it anew if the documents or the name finder have changed, and then marks the new copies."""
    documents = Document.objects.filter(project=project)
    keys = list(documents.order_by("pk").values_list("pk", flat=True))
    if not keys:
        raise UserError("The project has no articles yet. Import some first.")
    old = stored_index(project)
    same_finder = finder.model == (old.name_model if old else "")
    if old and same_finder and np.array_equal(old.keys, keys):
        return old
    known = set(old.keys.tolist()) if old else set()
    if finder.model or not same_finder:
        unnamed = [pk for pk in keys if not same_finder or pk not in known]
        _find_names(documents, unnamed, finder, part_of(progress, 0, 0.8))
        progress = part_of(progress, 0.8, 0.2)
    articles = _articles(documents, keys, _standings(project, known), part_of(progress, 0, 0.5))
    index = replace(build_index(articles, part_of(progress, 0.55, 0.4)), name_model=finder.model)
    _mark_copies(documents, index, known)
    _store(index, project)
    return index


def marked_originals(project: Project, index: Index) -> Ints:
    """For each row, the row of its original as the documents have it: an import or the admin may overrule the index."""
    documents = Document.objects.filter(project=project)
    rows = {pk: row for row, pk in enumerate(index.keys.tolist())}
    marks = list(documents.values_list("pk", "key", "duplicate_of"))
    by_key = {key: rows[pk] for pk, key, _ in marks if pk in rows}
    originals = np.arange(len(rows))
    for pk, _, duplicate_of in marks:
        if pk in rows and duplicate_of in by_key:
            originals[rows[pk]] = by_key[duplicate_of]
    return originals


def _store(index: Index, project: Project) -> None:
    old = StoredIndex.objects.filter(project=project).first()
    with TemporaryFile() as file:
        index.save(file)
        StoredIndex(project=project).file.save(f"{uuid4().hex}.npz", File(file))
    if old:
        old.file.delete(save=False)


@lru_cache(maxsize=2)
def _load(name: str) -> Index:
    with default_storage.open(name) as stored:
        return Index.load(stored)


def _articles(
    documents: QuerySet[Document], keys: list[int], standings: dict[int, int], progress: Progress
) -> Iterator[Article]:
    # One query each: an open cursor would keep SQLite's writers waiting.
    for batch in batches(keys, _AT_ONCE, progress):
        for row in documents.filter(pk__in=batch).order_by("pk").values_list(*ARTICLE_COLUMNS):
            yield replace(article_of(*row), standing=standings.get(row[0], 0))


def _standings(project: Project, known: set[int]) -> dict[int, int]:
    """An original stays one. Among new articles, one that people have worked on goes before one in a cluster."""
    clustered = ClusterMember.objects.filter(cluster__project=project).values_list("document", flat=True)
    annotated = Annotation.objects.filter(document__project=project, version__gt=0).values_list("document", flat=True)
    copies = Document.objects.filter(project=project).exclude(duplicate_of=None).values_list("pk", flat=True)
    return (
        dict.fromkeys(clustered, 1) | dict.fromkeys(annotated, 2) | dict.fromkeys(known, 3) | dict.fromkeys(copies, -1)
    )


def _find_names(documents: QuerySet[Document], keys: list[int], finder: NameFinder, progress: Progress) -> None:
    for batch in batches(keys, _NAMED_AT_ONCE, progress):
        found = list(documents.filter(pk__in=batch, names_given=False).only("text"))
        for document in found:
            document.names = tuple(finder.find(document.text))
        Document.with_hidden.bulk_update(found, ["names"])


def _mark_copies(documents: QuerySet[Document], index: Index, known: set[int]) -> None:
    """Only of new articles, so a mark that the admin took away stays away."""
    rows = np.flatnonzero(index.originals != np.arange(len(index.keys)))
    originals = dict(zip(index.keys[rows].tolist(), index.keys[index.originals[rows]].tolist(), strict=True))
    for batch in batches([pk for pk in originals if pk not in known], _AT_ONCE):
        unmarked = documents.filter(duplicate_of=None)
        keys = dict(unmarked.filter(pk__in=[originals[pk] for pk in batch]).values_list("pk", "key"))
        with transaction.atomic():
            for pk in batch:
                Document.with_hidden.filter(pk=pk, duplicate_of=None).update(duplicate_of=keys.get(originals[pk]))
