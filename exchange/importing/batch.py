"""The hidden phase of an import: it begins, and is then published or discarded."""

import time

from django.db import IntegrityError, transaction
from django.db.models import Exists, Min, OuterRef, QuerySet

from clusters.models import Cluster, ClusterMember
from coreference.models import Concept
from corpus.job_running import Run, recover_dead_jobs
from corpus.models import Document, Import, JobState, Project
from events.models import Annotation
from workflow.models import EventTerm, Suggestion
from workflow.store.tables import TABLES

# Small enough that people who are saving hardly wait for one transaction.
_DISCARD_AT_ONCE = 100
_NO_WORK = {
    "version": 0,
    **dict.fromkeys(("layers", "reopened", "dismissed_hints"), ()),
    **dict.fromkeys(("approved", "blind", "extra")),
}


def begin(*, project: Project, name: str, run: Run) -> Import:
    """Waits for the project's running import, and clears away one that was left half-way."""
    while True:
        recover_dead_jobs()
        other = Import.objects.filter(project=project, published=False).select_related("job").first()
        if other is None:
            try:
                with transaction.atomic():
                    return Import.objects.create(project=project, name=name, job=run.job)
            except IntegrityError:
                continue
        if other.job and other.job != run.job and other.job.state == JobState.RUNNING:
            run.report(0)
            time.sleep(0.2)
        else:
            discard(other)


def publish(batch: Import, *, run: Run) -> None:
    run.confirm()
    Import.objects.filter(pk=batch.pk).update(published=True)


def discard(batch: Import) -> None:
    _delete(Suggestion.with_hidden.filter(batch=batch))
    annotations = Annotation.with_hidden.filter(batch=batch)
    # These held suggestions before this import gave them content.
    taken_over = annotations.filter(Exists(Suggestion.with_hidden.filter(annotation=OuterRef("pk"))))
    for pk in list(taken_over.values_list("pk", flat=True)):
        with transaction.atomic():
            for table in TABLES:
                table.model._default_manager.filter(annotation=pk).delete()
            EventTerm.objects.filter(annotation=pk).delete()
            # The import that brought its predictions is what lets its annotator see the document.
            earlier = Suggestion.objects.filter(annotation=pk).aggregate(first=Min("batch"))["first"]
            annotations.filter(pk=pk).update(batch=earlier, **_NO_WORK)
    _delete(annotations)
    Concept.with_hidden.filter(batch=batch).delete()
    for model in (ClusterMember, Document, Cluster):
        _delete(model.with_hidden.filter(batch=batch))
    batch.delete()


def _delete(rows: QuerySet) -> None:
    while ids := list(rows.values_list("pk", flat=True)[:_DISCARD_AT_ONCE]):
        rows.filter(pk__in=ids).only("pk").delete()
