"""Merging and approving for a page that waits: on the spot when there is little, and else by a job."""

from typing import Literal

from django.db.models import Count, QuerySet, Sum
from django.db.models.functions import Length

from corpus.errors import UserError
from corpus.job_running import Run
from corpus.jobs import enqueue
from corpus.models import Document, Job, User
from corpus.progress import part_of
from workflow.adjudication.deciding import approve
from workflow.adjudication.merging import ConceptMerge, merge, merge_articles, unmerged
from workflow.adjudication.reading import Scope, find_scope
from workflow.adjudication.summaries import load_summaries, stored_summaries

Task = Literal["merge", "approve"]

# What a request takes on itself.
MOST_DOCUMENTS = 12
MOST_CHARACTERS = 40_000


def start(task: Task, *, scope: Scope, by: User) -> Job | None:
    """None when it is done already."""
    if task == "merge" and _merged_on_the_spot(scope, by):
        return None
    if task == "approve" and _is_little(scope.documents):
        approve(scope=scope, by=by)
        return None
    cluster = scope.cluster.pk if scope.cluster else None
    subject = f"{task}:cluster:{cluster}" if cluster else f"{task}:document:{scope.document}"
    arguments = {"task": task, "cluster": cluster, "document": scope.document}
    return enqueue("adjudicate", arguments, project=scope.project, by=by, subject=subject)


def adjudicate(run: Run, *, task: Task, cluster: int | None, document: int | None) -> None:
    project, by = run.job.project, run.job.created_by
    if project is None or by is None:
        raise UserError("whoever asked for this is no longer there")
    scope = find_scope(project, cluster=cluster, document=document)
    (merge if task == "merge" else approve)(scope=scope, by=by, progress=part_of(run.report, 0, 0.9))
    # Now, so that no request has to.
    load_summaries(scope, part_of(run.report, 0.9, 0.1))


def _merged_on_the_spot(scope: Scope, by: User) -> bool:
    """By what is left to do, not by the cluster's size: a page merges each time that it is opened."""
    stored = stored_summaries(scope)
    if not _is_little(Document.objects.filter(pk__in=unmerged(stored))):
        return False
    summaries = merge_articles(scope, stored, by)
    if scope.cluster:
        concepts = ConceptMerge(scope.cluster, summaries)
        if len(concepts.parts) > 1:
            return False
        concepts.write(by)
    return True


def _is_little(documents: QuerySet[Document]) -> bool:
    size = documents.aggregate(documents=Count("pk"), characters=Sum(Length("text"), default=0))
    return bool(size["documents"] <= MOST_DOCUMENTS and size["characters"] <= MOST_CHARACTERS)
