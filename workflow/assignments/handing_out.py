"""Handing out clusters, and documents that have none."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from clusters.models import Cluster, ClusterMember
from clusters.splits import give_splits
from corpus.errors import TooLarge, UserError
from corpus.models import Document, Project, Role, User
from corpus.projects import lock_project
from events.models import Annotation
from workflow.assignments.progress import articles_in, progress_of
from workflow.assignments.spreading import Task, spread
from workflow.blindness import mark_work
from workflow.models import Assignment

MAX_AT_ONCE = 1000

# A cluster's id and None, or None and a document's id.
Subject = tuple[int | None, int | None]


@dataclass(frozen=True)
class HandedOut:
    """`skipped` counts what all these people had already."""

    assignments: list[Assignment]
    skipped: int


def waiting_clusters(project: Project) -> QuerySet[Cluster]:
    """Those that nobody has and that are not gold yet; the approved ones first."""
    to_do = ClusterMember.objects.filter(~_is_gold("document"), cluster=OuterRef("pk"), document__duplicate_of=None)
    return Cluster.objects.filter(Exists(to_do), project=project, assignments=None).order_by("-approved", "pk")


def waiting_documents(project: Project) -> QuerySet[Document]:
    """Likewise, those without a cluster."""
    loose = Document.objects.filter(project=project, membership=None, duplicate_of=None, assignments=None)
    return loose.filter(~_is_gold("pk")).order_by("pk")


def all_waiting(project: Project) -> tuple[list[int], list[int]]:
    """Clusters and documents, up to just past what can be handed out at once."""
    return (
        list(waiting_clusters(project).values_list("pk", flat=True)[: MAX_AT_ONCE + 1]),
        list(waiting_documents(project).values_list("pk", flat=True)[: MAX_AT_ONCE + 1]),
    )


def find_annotators(project: Project, names: Collection[str]) -> list[User]:
    members = project.memberships.exclude(role=Role.READER).filter(user__username__in=names).select_related("user")
    found = [member.user for member in members]
    if missing := set(names) - {user.username for user in found}:
        raise UserError(f"{min(missing)!r} is not an annotator, curator or admin of this project")
    return found


@transaction.atomic
def hand_out(
    *,
    project: Project,
    annotators: Sequence[User],
    clusters: Collection[int] = (),
    documents: Collection[int] = (),
    double_share: float = 0,
    blind: bool | None = None,
) -> HandedOut:
    """What somebody has already gets one more person. With `blind` None, test and doubled work is blind."""
    if not (clusters or documents):
        raise UserError("there is nothing to hand out")
    if len(clusters) + len(documents) > MAX_AT_ONCE:
        raise TooLarge(f"at most {MAX_AT_ONCE} clusters and documents can be handed out at once")
    if len(annotators) < (2 if double_share else 1):
        raise UserError("work that is done twice needs two people" if annotators else "name at least one person")
    lock_project(project)
    splits = _settle_splits(project, set(clusters), set(documents))
    earlier = list(project.assignments.all())
    holders: defaultdict[Subject, set[int]] = defaultdict(set)
    for each in earlier:
        holders[each.cluster_id, each.document_id].add(each.annotator_id)
    articles = articles_in(list(clusters))
    tasks = [Task(len(articles[cluster]) if cluster else 1, frozenset(holders[cluster, pk])) for cluster, pk in splits]
    given = spread(
        tasks,
        loads=_loads(project, annotators, earlier),
        earlier_pairs=Counter(pair for people in holders.values() for pair in combinations(sorted(people), 2)),
        double_share=double_share,
        seed=len(earlier),
    )

    new, blind_subjects = [], set()
    for (subject, split), task, people in zip(splits.items(), tasks, given, strict=True):
        is_blind = (split == "test" or len(task.holders) + len(people) > 1) if blind is None else blind
        if people and is_blind:
            blind_subjects.add(subject)
        new += [
            Assignment(project=project, annotator_id=pk, cluster_id=subject[0], document_id=subject[1], blind=is_blind)
            for pk in people
        ]
    Assignment.objects.bulk_create(new)
    joined = [each.pk for each in earlier if (each.cluster_id, each.document_id) in blind_subjects]
    Assignment.objects.filter(pk__in=joined).update(blind=True)
    mark_work(Assignment.objects.filter(Q(cluster__in=clusters) | Q(document__in=documents)), project=project)
    return HandedOut(new, skipped=given.count(()))


def hand_out_all(
    *, project: Project, annotators: Sequence[User], double_share: float, blind: bool | None
) -> list[Assignment]:
    """All that waits, in as many rounds as that takes."""
    given: list[Assignment] = []
    while True:
        clusters, documents = all_waiting(project)
        if given and not (clusters or documents):
            return given
        clusters = clusters[:MAX_AT_ONCE]
        given += hand_out(
            project=project,
            annotators=annotators,
            clusters=clusters,
            documents=documents[: MAX_AT_ONCE - len(clusters)],
            double_share=double_share,
            blind=blind,
        ).assignments


def _settle_splits(project: Project, clusters: set[int], documents: set[int]) -> dict[Subject, str | None]:
    found = list(Cluster.objects.filter(project=project, pk__in=clusters).order_by("pk"))
    if missing := clusters - {cluster.pk for cluster in found}:
        raise UserError(f"this project has no cluster {min(missing)}")
    loose = Document.objects.filter(project=project, pk__in=documents, membership=None).order_by("pk")
    of_documents = dict(loose.values_list("pk", "split"))
    if missing := documents - of_documents.keys():
        raise UserError(f"document {min(missing)} is not in this project, or is in a cluster and goes with that")
    if refusals := give_splits(project.pk, found):
        raise refusals[0]
    splits: dict[Subject, str | None] = {(cluster.pk, None): cluster.split for cluster in found}
    return splits | {(None, pk): split for pk, split in of_documents.items()}


def _loads(project: Project, annotators: Sequence[User], earlier: Sequence[Assignment]) -> dict[int, int]:
    loads = dict.fromkeys((user.pk for user in annotators), 0)
    unfinished = [each for each in earlier if each.annotator_id in loads and not each.finished_at]
    for progress in progress_of(unfinished, project=project):
        loads[progress.assignment.annotator_id] += sum(not all(article.passes) for article in progress.articles)
    return loads


def _is_gold(document: str) -> Exists:
    return Exists(Annotation.objects.filter(document=OuterRef(document), annotator=None, approved=True))
