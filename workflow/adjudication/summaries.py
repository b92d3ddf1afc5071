"""Each article's state in adjudication, stored until one of its versions changes. A cluster is read through these."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import msgspec

from clusters.models import Cluster
from coreference.models import Concept
from corpus.batches import batches
from corpus.models import Document
from corpus.progress import Progress, no_progress
from corpus.record import Record
from workflow.adjudication.concepts import Concepts, Steps
from workflow.adjudication.digest import Digest
from workflow.adjudication.reading import (
    Case,
    Scope,
    answers,
    concept_changes,
    load_cases,
    stamps_around_an_edit,
    stamps_of,
    standing,
)
from workflow.models import Adjudication, Change, StoredSummary
from workflow.steps.types import InDocument, SetConcept
from workflow.store.concepts import load_taxonomies

_AT_ONCE = 50


class Summary(msgspec.Struct, frozen=True):
    """`sources` has the id and version of each annotator's annotation, and `people` each annotator's id."""

    digest: Digest
    sources: list[tuple[int, int]]
    people: dict[str, int | None]
    needs_merging: bool
    has_changed: bool


_decoder = msgspec.msgpack.Decoder(Summary)


def stored_summaries(scope: Scope) -> dict[int, Summary | None]:
    """By document, in order. None where it is missing or out of date."""
    stamps = stamps_of(scope.documents)
    stored = StoredSummary.objects.filter(document__in=stamps).values_list("document", "stamp", "content")
    valid = {pk: _decoder.decode(content) for pk, stamp, content in stored if stamp == stamps[pk]}
    return {pk: valid.get(pk) for pk in sorted(stamps)}


def load_summaries(scope: Scope, progress: Progress = no_progress) -> dict[int, Summary]:
    summaries = stored_summaries(scope)
    for part in batches([pk for pk, summary in summaries.items() if summary is None], _AT_ONCE, progress):
        summaries |= summarise(load_cases(scope.documents.filter(pk__in=part)))
    return {pk: summary for pk, summary in summaries.items() if summary}


def summarise(cases: Sequence[Case]) -> dict[int, Summary]:
    """Stores the summaries, and the counts of open questions."""
    summaries, rows = {}, []
    for case in cases:
        summaries[case.document.pk] = summary = Summary(
            Digest.of(case.document.pk, case.article),
            sources=[(source.pk, source.version) for source in case.sources],
            people={source.owner: source.annotator_id for source in case.sources},
            needs_merging=case.needs_merging,
            has_changed=bool(case.changed_by),
        )
        rows.append(StoredSummary(document=case.document, stamp=case.stamp, content=msgspec.msgpack.encode(summary)))
        if case.row and case.row.open != summary.digest.open:
            Adjudication.objects.filter(pk=case.row.pk).update(open=summary.digest.open)
    _store(rows)
    return summaries


def follow_links(change: Change, steps: Steps) -> None:
    """Keeps the summaries up with this edit of a concept merge, which spares aligning its articles once more."""
    links: dict[int, dict[str, str]] = defaultdict(dict)
    for step in steps:
        if isinstance(step, InDocument) and isinstance(step.step, SetConcept) and step.step.concept:
            links[step.document][step.step.event] = step.step.concept
    stamps = stamps_around_an_edit(list(change.effects.values_list("annotation__document", flat=True)))
    rows = []
    for row in StoredSummary.objects.filter(document__in=stamps):
        before, now = stamps[row.pk]
        if row.stamp == before:
            summary = _decoder.decode(row.content)
            summary = msgspec.structs.replace(summary, digest=summary.digest.with_links(links[row.pk]))
            rows.append(StoredSummary(pk=row.pk, stamp=now, content=msgspec.msgpack.encode(summary)))
    _store(rows)


def _store(rows: list[StoredSummary]) -> None:
    StoredSummary.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["document"], update_fields=["stamp", "content"]
    )


def load_concepts(cluster: Cluster, summaries: Mapping[int, Summary]) -> Concepts:
    taxonomies = load_taxonomies(Concept.objects.filter(knowledge_base__cluster=cluster))
    people = {name: pk for summary in summaries.values() for name, pk in summary.people.items()}
    texts = Document.objects.filter(pk__in=summaries).values_list("pk", "text", "key", "title", "source", "sentences")
    return Concepts(
        {pk: summary.digest for pk, summary in summaries.items() if summary.sources},
        {
            pk: Record(text, key, title, source, sentences=sentences)
            for pk, text, key, title, source, sentences in texts
        },
        {name: taxonomies[cluster.pk, pk].concepts for name, pk in people.items()},
        taxonomies[cluster.pk, None].concepts,
        answers(standing(concept_changes(cluster))),
    )
