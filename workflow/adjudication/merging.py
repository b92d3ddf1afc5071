"""Putting what the annotators agree on into the curated version. Doing so again adds only what is new."""

from collections.abc import Mapping, Sequence
from hashlib import sha256

from django.db import transaction

from clusters.models import Cluster
from corpus.batches import batches
from corpus.models import Document, User
from corpus.progress import Progress, no_progress, part_of
from events.models import Annotation
from workflow.adjudication.concepts import Steps, concepts_are_due, in_parts
from workflow.adjudication.reading import MERGE, Case, Scope, concept_changes, load_cases, standing
from workflow.adjudication.summaries import Summary, follow_links, load_concepts, stored_summaries, summarise
from workflow.adjudication.writing import (
    DOCUMENTS_AT_ONCE,
    lock_concepts,
    locked_cases,
    note_concepts_seen,
    note_merged,
    write,
    write_concepts,
)
from workflow.models import Adjudication, Basis, Ruling


def merge(*, scope: Scope, by: User, progress: Progress = no_progress) -> None:
    summaries = merge_articles(scope, stored_summaries(scope), by, part_of(progress, 0, 0.8))
    if scope.cluster:
        ConceptMerge(scope.cluster, summaries).write(by, part_of(progress, 0.8, 0.2))


def unmerged(stored: Mapping[int, Summary | None]) -> list[int]:
    return [pk for pk, summary in stored.items() if summary is None or summary.needs_merging]


def merge_articles(
    scope: Scope, stored: Mapping[int, Summary | None], by: User, progress: Progress = no_progress
) -> dict[int, Summary]:
    """Takes the stored summaries, and returns them as they are afterwards."""
    summaries = dict(stored)
    for part in batches(unmerged(stored), DOCUMENTS_AT_ONCE, progress):
        summaries |= summarise(merge_documents(list(scope.documents.filter(pk__in=part)), by))
    return {pk: summary for pk, summary in summaries.items() if summary}


@transaction.atomic
def merge_documents(documents: Sequence[Document], by: User) -> list[Case]:
    found = locked_cases(documents)
    cases = [case for _, case in found]
    if not (due := [(curated, case) for curated, case in found if case.needs_merging]):
        return cases
    for curated, case in due:
        _merge_document(curated, case, by)
    return load_cases(documents, before=cases)


def _merge_document(curated: Annotation, case: Case, by: User) -> None:
    article, is_first = case.article, case.row is None
    if is_first:
        row = Adjudication(document=case.document, by_hand=0 if curated.approved else curated.version)
        Adjudication.objects.bulk_create(
            [row], update_conflicts=True, unique_fields=["document"], update_fields=["by_hand"]
        )
    # Gold that was imported as such is taken as it is.
    if not (is_first and curated.approved) and (merged := article.merged()) != article.curated:
        write(curated, case, merged, {"type": "merge"}, by, Ruling(key=MERGE) if is_first else None)
        Annotation.with_hidden.filter(pk=curated.pk).update(approved=False)
    note_merged(case, as_seen=is_first or not (curated.approved or article.has_changed))


class ConceptMerge:
    """Made once for each state of the annotators' work, so that what the curator takes out on the board stays out.

    An answer that is given afterwards can bring a chain along, so its article is merged again.
    """

    def __init__(self, cluster: Cluster, summaries: Mapping[int, Summary]) -> None:
        self._cluster, self._summaries = cluster, summaries
        digests = [summary.digest for summary in summaries.values()]
        versions = [source for summary in summaries.values() for source in summary.sources]
        self._key = MERGE + sha256(repr((versions, concepts_are_due(digests))).encode()).hexdigest()[:24]
        self._marks = Ruling.objects.filter(change__in=concept_changes(cluster), key=self._key)
        self._earlier_marks = self._marks.count()
        self._is_approved = all(digest.approved for digest in digests)
        is_gold = self._is_approved and not any(summary.has_changed for summary in summaries.values())
        self.parts = [] if is_gold else self._parts()

    def write(self, by: User, progress: Progress = no_progress) -> None:
        if not self._is_approved or not Basis.objects.filter(knowledge_base__cluster=self._cluster).exists():
            note_concepts_seen(self._cluster)
        for done, steps in enumerate(self.parts, 1):
            progress(done / len(self.parts))
            with transaction.atomic():
                knowledge_base = lock_concepts(self._cluster)
                if self._marks.count() > self._earlier_marks:
                    return
                # Only the last part says that it is done, so a merge that was cut short goes on the next time.
                ruling = Ruling(key=self._key if done == len(self.parts) else MERGE)
                write_concepts(knowledge_base, steps, by, ruling)
                follow_links(ruling.change, steps)

    def _parts(self) -> list[Steps]:
        answered = None
        if marks := [ruling.pk for ruling in standing(concept_changes(self._cluster)) if ruling.key == self._key]:
            later = Ruling.objects.filter(pk__gt=marks[-1], change__annotation__document__in=self._summaries)
            if not (answered := set(later.values_list("change__annotation__document", flat=True))):
                return []
        parts = in_parts(load_concepts(self._cluster, self._summaries).merged(only=answered))
        # With nothing to add, an empty edit says that it is done.
        return parts or ([[]] if any(summary.digest.used for summary in self._summaries.values()) else [])
