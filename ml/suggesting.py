"""From a model's proposals to the suggestions of an annotation or of a cluster."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q

from clusters.models import Cluster
from corpus.models import Project, User
from corpus.proposals import ConceptProposal, LinkProposal
from corpus.record import LAYERS, Layer, Record
from events.models import Annotation
from ml.core.model import Model
from ml.learning.versions import choice_of
from ml.live import live_model
from ml.models import ModelChoice
from ml.proposing import span_proposals
from workflow.blindness import is_blind_cluster
from workflow.models import Suggestion, SuggestionState
from workflow.steps.types import RecordStep, SetConcept
from workflow.store.concepts import load_taxonomy
from workflow.store.loading import load_records, with_documents
from workflow.suggestions import Proposal, rejected_links, replace_suggestions

_WITHIN_A_DOCUMENT: list[Layer] = [layer for layer in LAYERS if layer != "concepts"]


def propose(
    model: Model,
    record: Record,
    layers: Sequence[Layer],
    *,
    decided: Sequence[tuple[RecordStep, ...]] = (),
    rejected: Sequence[LinkProposal] = (),
) -> list[Proposal]:
    links = model.suggest_links(record, layers=layers, rejected=rejected)
    return [*span_proposals(model, record, layers, decided=decided), *map(Proposal.of_link, links)]


def suggest_for(annotation: Annotation, record: Record, *, project: Project, choice: ModelChoice) -> int:
    """Returns how many there are. If an edit came in between, that edit's own job makes them."""
    switched_off = {*choice.silenced, *(() if project.complex_events else ["complex_events"])}
    layers = [layer for layer in _WITHIN_A_DOCUMENT if layer not in record.layers and layer not in switched_off]
    proposals = []
    if layers:
        # What an uploaded prediction offers is not offered a second time.
        uploaded = Q(batch__isnull=False, state=SuggestionState.PENDING)
        decided = Suggestion.objects.filter(Q(decided_by__isnull=False) | uploaded, annotation=annotation)
        proposals = propose(
            live_model(choice),
            record,
            layers,
            decided=list(decided.values_list("steps", flat=True)),
            rejected=rejected_links(annotation),
        )
    replace_suggestions(annotation=annotation, layers=_WITHIN_A_DOCUMENT, proposals=proposals, model=choice.live_name)
    return len(proposals)


def suggest_concepts_for(cluster: Cluster, annotator: User | None) -> None:
    choice = choice_of(cluster.project)
    if "concepts" in choice.silenced or is_blind_cluster(cluster=cluster, annotator=annotator):
        return
    theirs = Annotation.objects.filter(document__membership__cluster=cluster, annotator=annotator, version__gt=0)
    annotations = list(with_documents(theirs).order_by("document"))
    concepts = load_taxonomy(cluster_id=cluster.pk, annotator_id=annotator.pk if annotator else None).concepts
    rejections = Suggestion.objects.filter(annotation__in=theirs, layer="concepts", state=SuggestionState.REJECTED)
    rejected = [
        ConceptProposal(document, step.event, step.concept, 0)
        for document, steps in rejections.values_list("annotation__document__key", "steps")
        for step in steps
        if isinstance(step, SetConcept) and step.concept
    ]
    proposed: dict[str, list[Proposal]] = defaultdict(list)
    if concepts:
        records = load_records(annotations)
        for each in live_model(choice).suggest_concepts(records, list(concepts.values()), rejected=rejected):
            proposed[each.document].append(Proposal.of_concept(each))
    for annotation in annotations:
        proposals = proposed[annotation.document.key]
        replace_suggestions(annotation=annotation, layers=["concepts"], proposals=proposals, model=choice.live_name)
