"""How far assignments are, read from the layers that their annotations have finished."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from django.db.models import Q

from clusters.models import ClusterMember
from corpus.batches import batches
from corpus.models import Project
from events.models import Annotation
from workflow.models import Assignment
from workflow.passes import PASSES, passes_done

State = Literal["new", "started", "sent_back", "finished"]

_AT_ONCE = 200


class Article(NamedTuple):
    """One person's work on one document."""

    document: int
    passes: tuple[bool, ...]
    started: bool = False
    changed_at: datetime | None = None


@dataclass(frozen=True)
class Progress:
    assignment: Assignment
    articles: list[Article]

    @property
    def passes_left(self) -> int:
        return sum(article.passes.count(False) for article in self.articles)

    @property
    def by_pass(self) -> list[int]:
        """How many articles have finished each pass that is due."""
        due = len(PASSES) if self.assignment.cluster_id else len(self.articles[0].passes)
        return [sum(article.passes[place] for article in self.articles) for place in range(due)]

    @property
    def state(self) -> State:
        """A new article or a reopened layer makes a finished assignment unfinished again."""
        if self.assignment.finished_at and self.passes_left <= self.assignment.passes_left:
            return "finished"
        if self.assignment.note:
            return "sent_back"
        return "started" if any(article.started for article in self.articles) else "new"

    @property
    def changed_at(self) -> datetime | None:
        return max((article.changed_at for article in self.articles if article.changed_at), default=None)


def progress_of(assignments: Sequence[Assignment], *, project: Project) -> Iterator[Progress]:
    for part in batches(assignments, _AT_ONCE):
        yield from _progress_of(part, project)


def articles_in(clusters: Sequence[int]) -> defaultdict[int, list[int]]:
    """The documents to annotate in each cluster. A reprint is not among them."""
    members = ClusterMember.objects.filter(cluster__in=clusters, document__duplicate_of=None)
    articles = defaultdict(list)
    for cluster, document in members.order_by("document_id").values_list("cluster", "document"):
        articles[cluster].append(document)
    return articles


def _progress_of(assignments: Sequence[Assignment], project: Project) -> Iterator[Progress]:
    clusters = [each.cluster_id for each in assignments if each.cluster_id]
    articles = articles_in(clusters)
    annotations = Annotation.objects.filter(
        Q(document__in=ClusterMember.objects.filter(cluster__in=clusters).values("document"))
        | Q(document__in=[each.document_id for each in assignments if each.document_id]),
        version__gt=0,
    )
    work = {row[:2]: row[2:] for row in annotations.values_list("document", "annotator", "layers", "changed_at")}

    def article(document: int, assignment: Assignment) -> Article:
        found = work.get((document, assignment.annotator_id))
        layers, changed_at = found or ((), None)
        passes = passes_done(layers, in_cluster=bool(assignment.cluster_id), complex_events=project.complex_events)
        return Article(document, passes, found is not None, changed_at)

    for assignment in assignments:
        documents = [assignment.document_id] if assignment.document_id else articles[assignment.cluster_id or 0]
        yield Progress(assignment, [article(document, assignment) for document in documents])
