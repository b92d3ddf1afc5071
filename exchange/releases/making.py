"""Making a release: its archive is written in full, and only then does the release exist."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from hashlib import file_digest, sha256
from itertools import groupby
from tempfile import TemporaryFile
from typing import IO
from uuid import uuid4

import msgspec
from django.core.files import File
from django.db import transaction
from django.utils import timezone

from corpus.batches import batches
from corpus.errors import Conflict, UserError
from corpus.job_running import Run
from corpus.models import Project
from corpus.progress import Progress, part_of
from corpus.projects import lock_project
from corpus.record import CURATED, Record, Split
from exchange.exporting import project_records
from exchange.models import Release, ReleasedSplit
from exchange.releases.agreement import card_agreement
from exchange.releases.card import LABELLED, SPLITS, DataCard, Tally, readme
from exchange.releases.choosing import REASONS, Candidate, choose_splits, choose_versions
from exchange.releases.contents import CARD, CHECKSUMS, LEFT_OUT, README, released_json
from exchange.releases.requests import ReleaseRequest, check_request
from exchange.writing import zipped
from workflow.agreement.report import AgreementTally
from workflow.cluster_index import NameFinder, current_index

_AT_ONCE = 500


def make_release(run: Run, *, project: Project, request: ReleaseRequest, finder: NameFinder) -> Release:
    check_request(project, request)
    _check_not_empty(choose_versions(project, request.layers))
    # Imported clusters have never been searched for near-duplicates.
    current_index(project=project, finder=finder, progress=part_of(run.report, 0, 0.3))
    candidates = choose_versions(project, request.layers)
    choose_splits(project, candidates)
    with ExitStack() as stack:
        sides: dict[Split, IO[bytes]] = {split: stack.enter_context(TemporaryFile()) for split in SPLITS}
        card = _write_records(project, request, candidates, sides, part_of(run.report, 0.3, 0.6))
        _check_not_empty(candidates)
        archive = stack.enter_context(TemporaryFile())
        archive.writelines(zipped(_files(card, candidates, sides)))
        release = Release(project=project, name=request.name, created_by=run.job.created_by, size=archive.tell())
        release.card, release.sha256 = msgspec.to_builtins(card), _checksum(archive)
        release.archive.save(f"{uuid4().hex}.zip", File(archive), save=False)
    try:
        _publish(run, release, request, [each for each in candidates.values() if not each.reason])
    except BaseException:
        release.archive.delete(save=False)
        raise
    return release


def _check_not_empty(candidates: dict[str, Candidate]) -> None:
    if all(each.reason for each in candidates.values()):
        reasons = Counter(REASONS[each.reason] for each in candidates.values() if each.reason)
        why = "; ".join(f"{count} because {reason}" for reason, count in reasons.items())
        raise UserError(f"the release would be empty. Left out: {why}" if why else "the project has no documents")


def _write_records(
    project: Project,
    request: ReleaseRequest,
    candidates: dict[str, Candidate],
    sides: dict[Split, IO[bytes]],
    progress: Progress,
) -> DataCard:
    tally, agreement = Tally(), AgreementTally()
    waiting = {key: each for key, each in candidates.items() if not each.reason}
    for done, (key, together) in enumerate(groupby(project_records(project), lambda record: record.id)):
        progress(min(done / len(candidates), 1))
        if key in waiting and (record := _chosen(versions := list(together), waiting[key], request)):
            assert record.split is not None
            del waiting[key]
            sides[record.split].write(msgspec.json.encode(released_json(record, with_text=request.with_text)) + b"\n")
            tally.add(record, record.split)
            agreement.add(versions)
    # People go on working while a release is made.
    for each in waiting.values():
        each.reason = "unfinished"
    return DataCard(
        project=project.name,
        name=request.name,
        created_at=timezone.now().isoformat(timespec="seconds"),
        layers=request.layers,
        with_text=request.with_text,
        splits=tally.splits(),
        versions=dict(tally.versions),
        statistics=tally.statistics(),
        assistance=tally.assistance(),
        assisted_share=tally.assisted_share(),
        agreement=card_agreement(agreement.report(intervals=False)),
        left_out=dict(Counter(each.reason for each in candidates.values() if each.reason)),
    )


def _chosen(versions: list[Record], candidate: Candidate, request: ReleaseRequest) -> Record | None:
    for record in versions:
        if record.annotator == candidate.annotator and set(request.layers) <= set(record.layers):
            return replace(record, split=candidate.split, blind=_is_blind(record, versions))
    return None


def _is_blind(record: Record, versions: list[Record]) -> bool | None:
    """A curated version is, if all that it was made from is and it holds nothing of a model's."""
    sources = [each for each in versions if each.annotator != CURATED]
    if record.annotator != CURATED or record.blind is not None or not sources:
        return record.blind
    is_manual = all(item.origin == "manual" for part in LABELLED for item in getattr(record, part))
    return is_manual and all(each.blind for each in sources)


def _files(
    card: DataCard, candidates: dict[str, Candidate], sides: dict[Split, IO[bytes]]
) -> Iterator[tuple[str, bytes | IO[bytes]]]:
    left_out = [{"id": each.key, "reason": REASONS[each.reason]} for each in candidates.values() if each.reason]
    files: dict[str, bytes | IO[bytes]] = {
        README: readme(card).encode(),
        CARD: msgspec.json.format(msgspec.json.encode(card)),
        LEFT_OUT: msgspec.json.format(msgspec.json.encode(left_out)),
        **{f"{split}.jsonl": file for split, file in sides.items()},
    }
    yield from files.items()
    yield CHECKSUMS, "".join(f"{_checksum(content)}  {name}\n" for name, content in files.items()).encode()


def _checksum(content: bytes | IO[bytes]) -> str:
    if isinstance(content, bytes):
        return sha256(content).hexdigest()
    content.seek(0)
    return file_digest(content, "sha256").hexdigest()  # type: ignore[call-overload]


@transaction.atomic
def _publish(run: Run, release: Release, request: ReleaseRequest, released: list[Candidate]) -> None:
    project = release.project
    lock_project(project)
    check_request(project, request)
    run.confirm()
    earlier = dict(ReleasedSplit.objects.filter(project=project).values_list("key", "split"))
    if any(earlier.get(each.key, each.split) != each.split for each in released):
        raise Conflict("another release has meanwhile put documents in other splits; make this one again")
    for split in SPLITS:
        keys = [each.key for each in released if each.split == split and each.key not in earlier]
        for part in batches(keys, _AT_ONCE):
            ReleasedSplit.objects.bulk_create(ReleasedSplit(project=project, key=key, split=split) for key in part)
            # With this, the clusters that these documents are put in later are bound to the same side.
            project.documents.filter(key__in=part, split=None).update(split=split)
    release.save()
