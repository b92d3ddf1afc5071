"""Blind work gets no suggestions.

An assignment says whether suggestions are withheld from now on. `Annotation.blind` says how the work was made:
it is true only of work that has never had one.
"""

from django.db.models import Exists, OuterRef, Q, QuerySet

from clusters.models import Cluster, ClusterMember
from corpus.models import Project, User
from corpus.prepared import prepared
from events.models import Annotation
from workflow.models import Assignment, Suggestion
from workflow.passes import passes_done


def assignments_covering(*, document_id: int, annotator_id: int) -> QuerySet[Assignment]:
    cluster = ClusterMember.objects.filter(document=document_id).values("cluster")
    return Assignment.objects.filter(Q(document=document_id) | Q(cluster__in=cluster), annotator=annotator_id)


def assigned_blind(*, document_id: int, annotator_id: int | None) -> bool | None:
    """None when the document is not assigned to this person."""
    if annotator_id is None:
        return None
    return max(_blindness(document_id=document_id, annotator_id=annotator_id), default=None)


@prepared
def _blindness(*, document_id: int, annotator_id: int) -> QuerySet[Assignment, bool]:
    return assignments_covering(document_id=document_id, annotator_id=annotator_id).values_list("blind", flat=True)


def is_withheld(annotation: Annotation) -> bool:
    """Whether nothing that a model proposes may be shown with this annotation."""
    return bool(
        annotation.blind or assigned_blind(document_id=annotation.document_id, annotator_id=annotation.annotator_id)
    )


def is_blind_cluster(*, cluster: Cluster, annotator: User | None) -> bool:
    """For what a model proposes about a cluster as a whole, which would show beside each of its documents."""
    if annotator is None:
        return False
    return (
        Assignment.objects.filter(cluster=cluster, annotator=annotator, blind=True).exists()
        or Annotation.objects.filter(document__membership__cluster=cluster, annotator=annotator, blind=True).exists()
    )


def mark_work(assignments: QuerySet[Assignment], *, project: Project) -> None:
    """Brings the work that exists in line with these assignments, as far as that is true."""
    theirs = assignments.filter(annotator=OuterRef("annotator"))
    covering = theirs.filter(Q(document=OuterRef("document")) | Q(cluster=OuterRef("document__membership__cluster")))
    clustered = ClusterMember.objects.filter(cluster__in=assignments.values("cluster")).values("document")
    work = Annotation.objects.filter(Q(document__in=clustered) | Q(document__in=assignments.values("document")))

    # How imported work was made is for its record to say.
    unaided = work.filter(~Exists(Suggestion.with_hidden.filter(annotation=OuterRef("pk"))), batch=None)
    unaided.filter(Exists(covering.filter(blind=True))).update(blind=True)

    # What was completed blind stays so, and goes on without suggestions.
    seeing = work.filter(Exists(covering.filter(blind=False)), ~Exists(covering.filter(blind=True)), blind=True)
    incomplete = [
        pk
        for pk, layers, cluster in seeing.values_list("pk", "layers", "document__membership__cluster")
        if not all(passes_done(layers, in_cluster=bool(cluster), complex_events=project.complex_events))
    ]
    Annotation.objects.filter(pk__in=incomplete).update(blind=False)
