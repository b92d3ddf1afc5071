"""How far adjudication is, read from stored counts alone: for a project's clusters, and for one cluster's articles."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Literal

from django.db.models import Case, Count, F, Min, Q, QuerySet, Sum, TextField, Value, When
from django.db.models.functions import Coalesce

from coreference.models import KnowledgeBase
from corpus.models import Project
from corpus.record import Layer
from events.models import Annotation
from workflow.adjudication.reading import Scope
from workflow.assignments.progress import progress_of

State = Literal["changed", "started", "waiting", "approved"]

_STATES: tuple[State, ...] = ("changed", "started", "waiting", "approved")
_CLUSTER = "document__membership__cluster"
_CURATED = Q(annotator=None)
_CHANGED = ~_CURATED & Q(document__adjudication__isnull=False) & (Q(basis=None) | Q(version__gt=F("basis__seen")))


@dataclass(frozen=True)
class CurationRow:
    """A cluster, or a document that has none. `at_work` names those who have not finished their assignment."""

    cluster: int | None
    document: int
    name: str
    state: State
    documents: int
    open: int
    annotators: list[str]
    at_work: list[str]


@dataclass(frozen=True)
class CurationList:
    """`changed` counts those in which an annotator has changed something since the curator looked."""

    count: int
    changed: int
    results: list[CurationRow]


@dataclass(frozen=True)
class CurationArticle:
    number: int
    title: str
    annotators: list[str]
    changed_by: list[str]
    open: int
    approved: bool
    layers: tuple[Layer, ...]


@dataclass(frozen=True)
class CurationOverview:
    cluster: int | None
    name: str
    articles: list[CurationArticle]
    concepts_changed_by: list[str]


def curation_list(project: Project, *, offset: int, limit: int) -> CurationList:
    """What needs the curator most comes first."""
    rows = _subjects(project)
    page = list(rows.order_by("state", "first")[offset : offset + limit])
    clusters, loose = [row[_CLUSTER] for row in page if row[_CLUSTER]], [row["loose"] for row in page if row["loose"]]
    annotators, at_work = defaultdict(set), defaultdict(set)
    work = _work(project).filter(~_CURATED, Q(**{f"{_CLUSTER}__in": clusters}) | Q(document__in=loose))
    for cluster, document, name in work.values_list(_CLUSTER, "document", "annotator__username"):
        annotators[cluster, None if cluster else document].add(name)
    assigned = project.assignments.filter(Q(cluster__in=clusters) | Q(document__in=loose)).select_related("annotator")
    for progress in progress_of(list(assigned), project=project):
        if progress.state != "finished" and (progress.passes_left or progress.state == "sent_back"):
            assignment = progress.assignment
            at_work[assignment.cluster_id, assignment.document_id].add(assignment.annotator.username)
    results = [
        CurationRow(
            cluster=row[_CLUSTER],
            document=row["first"],
            name=row["name"],
            state=_STATES[row["state"]],
            documents=row["documents"],
            open=row["open"],
            annotators=sorted(annotators[row[_CLUSTER], row["loose"]]),
            at_work=sorted(at_work[row[_CLUSTER], row["loose"]]),
        )
        for row in page
    ]
    return CurationList(rows.count(), rows.filter(state=0).count(), results)


def curation_overview(scope: Scope) -> CurationOverview:
    rows = list(
        scope.documents.values_list("pk", Coalesce("title", F("key"), output_field=TextField()), "adjudication__open")
    )
    work = Annotation.objects.filter(document__in=[row[0] for row in rows], version__gt=0).order_by(
        "annotator__username"
    )
    names: dict[int, list[str]] = defaultdict(list)
    changed_by: dict[int, list[str]] = defaultdict(list)
    for found, wanted in ((names, ~_CURATED), (changed_by, _CHANGED)):
        for document, name in work.filter(wanted).values_list("document", "annotator__username"):
            found[document].append(name)
    curated: dict[int, Any] = {
        pk: rest for pk, *rest in work.filter(_CURATED).values_list("document", "approved", "layers")
    }
    articles = [
        CurationArticle(pk, title, names[pk], changed_by[pk], count or 0, bool(approved), layers)
        for pk, title, count in rows
        for approved, layers in [curated.get(pk, (False, ()))]
    ]
    if scope.cluster is None:
        return CurationOverview(None, articles[0].title if articles else "", articles, [])
    changed = _changed_concepts(scope.project).filter(cluster=scope.cluster)
    concepts_changed_by = sorted(changed.values_list("annotator__username", flat=True))
    return CurationOverview(scope.cluster.pk, scope.cluster.name, articles, concepts_changed_by)


def _work(project: Project) -> QuerySet[Annotation]:
    return Annotation.objects.filter(document__project=project, version__gt=0)


def _changed_concepts(project: Project) -> QuerySet[KnowledgeBase]:
    return KnowledgeBase.objects.filter(cluster__project=project, version__gt=F("basis__seen"))


def _subjects(project: Project) -> QuerySet[Any, Any]:
    changed = _CHANGED | Q(**{f"{_CLUSTER}__in": _changed_concepts(project).values("cluster")})
    grouped = (
        _work(project).annotate(loose=Case(When(Q(**{_CLUSTER: None}), then="document"))).values(_CLUSTER, "loose")
    )
    counted = grouped.annotate(
        first=Min("document"),
        name=Min(Coalesce(f"{_CLUSTER}__name", "document__title", "document__key", output_field=TextField())),
        documents=Count("document", distinct=True),
        approved_ones=Count("pk", filter=_CURATED & Q(approved=True)),
        merged=Count("document__adjudication"),
        changes=Count("pk", filter=changed),
        open=Sum("document__adjudication__open", filter=_CURATED, default=0),
    )
    rules = (Q(changes__gt=0), "changed"), (Q(approved_ones=F("documents")), "approved"), (Q(merged__gt=0), "started")
    states = (When(rule, then=Value(_STATES.index(state))) for rule, state in rules)
    return counted.annotate(state=Case(*states, default=Value(_STATES.index("waiting"))))
