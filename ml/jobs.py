"""The handlers of the jobs that make suggestions."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Q

from clusters.models import Cluster
from corpus.job_running import Run
from corpus.models import Document, Project, User
from events.models import Annotation
from exchange.exporting import in_parts
from ml.learning.versions import choice_of
from ml.live import ready_reader
from ml.suggesting import suggest_concepts_for, suggest_for
from workflow.annotations import lock_annotation
from workflow.blindness import is_withheld
from workflow.models import Assignment
from workflow.store.loading import cluster_of, load_record, with_documents


def suggest(run: Run, *, annotation: int) -> None:
    project = run.job.project
    found = with_documents(Annotation.objects.filter(pk=annotation)).first()
    if found and project and not is_withheld(found):
        suggest_for(found, load_record(found), project=project, choice=choice_of(project))


def suggest_concepts(run: Run, *, cluster: int, annotator: int | None) -> None:
    if found := Cluster.objects.select_related("project").filter(pk=cluster).first():
        suggest_concepts_for(found, User.objects.get(pk=annotator) if annotator else None)


def preannotate(run: Run, *, cluster: int | None) -> dict[str, int]:
    """Suggestions for everyone that a document is assigned to, or else for its curated version."""
    project = run.job.project
    assert project is not None
    documents = project.documents.filter(membership__cluster=cluster) if cluster else project.documents.all()
    total, encoder = documents.count(), ready_reader().encoder
    done = suggestions = 0
    for part in in_parts(documents):
        choice = choice_of(project)
        # Encoding them together batches by length; the heads then find each in the cache.
        for document, _ in zip(part, encoder.encode_all(each.text for each in part), strict=True):
            run.report(done / max(total, done + 1))
            for annotation in _open_to_suggestions(document, project):
                suggestions += suggest_for(annotation, load_record(annotation), project=project, choice=choice)
            done += 1
    return {"documents": done, "suggestions": suggestions}


def _open_to_suggestions(document: Document, project: Project) -> Iterator[Annotation]:
    document.project = project
    cluster = cluster_of(document)
    assignments = Assignment.objects.filter(
        Q(document=document) | Q(cluster=cluster) if cluster else Q(document=document)
    )
    people: list[User | None] = [assignment.annotator for assignment in assignments.select_related("annotator")]
    for annotator in people or [None]:
        with transaction.atomic():
            annotation = lock_annotation(document=document, annotator=annotator)
        if not is_withheld(annotation):
            yield annotation
