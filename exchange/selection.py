"""An export: which records, in which format, and what that could not hold."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

import msgspec
from django.db.models import QuerySet

from corpus.errors import UserError
from corpus.job_running import Run
from corpus.jobs import enqueue
from corpus.models import Document, Job, Membership, Project, User
from corpus.progress import Progress, no_progress
from corpus.record import CURATED, Layer, Record
from events.models import Annotation
from exchange import scratch
from exchange.exporting import Annotators, project_records
from exchange.formats import WRITERS, FormatName
from exchange.importing.report import LeftAlone
from exchange.losses import Losses
from workflow.access import annotator_asked_for, annotators_visible_to, clusters_visible_to, documents_visible_to

Chains = Literal["all", "events", "entities"]


class ExportRequest(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An empty filter lets all through. `finished` names layers that a version must all have finished."""

    format: FormatName = "jsonl"
    clusters: tuple[str, ...] = ()
    annotators: tuple[str, ...] = ()
    finished: tuple[Layer, ...] = ()
    chains: Chains = "all"


@dataclass
class ExportResult:
    stored: str
    name: str
    records: int
    losses: list[LeftAlone]


@dataclass
class Export:
    """`member` limits it to what that person may see. The filters are checked at once; `chunks` does the work."""

    project: Project
    request: ExportRequest
    member: Membership | None = None
    losses: Losses = field(default_factory=Losses)
    records: int = 0

    def __post_init__(self) -> None:
        self.writer = WRITERS[self.request.format]
        self.file_name = self.project.name + self.writer.suffix
        if self.request.chains != "all" and not self.writer.has_chains:
            raise UserError("only CoNLL-2012 and CorefUD can be limited to the chains of events or of entities")
        self._annotators = self._asked_annotators()
        self._documents = self._asked_documents()

    def chunks(self, progress: Progress = no_progress) -> Iterator[bytes]:
        return self.writer.write(self._records(progress), self.losses)

    def _records(self, progress: Progress) -> Iterator[Record]:
        total, done, last = self._documents.count(), 0, None
        for record in project_records(
            self.project, annotators=self._annotators, documents=self._documents, by_cluster=self.writer.by_cluster
        ):
            done, last = done + (record.id != last), record.id
            progress(done / max(total, done))
            is_asked = record.annotator is not None or not self.request.annotators
            if is_asked and set(self.request.finished) <= set(record.layers):
                self.records += 1
                yield _with_only(record, self.request.chains)

    def _asked_annotators(self) -> Annotators:
        if not self.request.annotators:
            return annotators_visible_to(self.member) if self.member else None
        if self.member:
            return [annotator_asked_for(self.member, name) for name in self.request.annotators]
        people = User.objects.filter(annotations__document__project=self.project, username__in=self.request.annotators)
        known: dict[str, User | None] = {CURATED: None, **{user.username: user for user in people.distinct()}}
        _check_known("annotator", self.request.annotators, set(known))
        return [known[name] for name in self.request.annotators]

    def _asked_documents(self) -> QuerySet[Document]:
        documents = documents_visible_to(self.member) if self.member else self.project.documents.all()
        if not self.request.clusters:
            return documents
        visible = clusters_visible_to(self.member) if self.member else self.project.clusters.all()
        clusters = dict(visible.filter(name__in=self.request.clusters).values_list("name", "pk"))
        _check_known("cluster", self.request.clusters, set(clusters))
        return documents.filter(membership__cluster__in=clusters.values())


def annotators_to_export(member: Membership) -> list[str]:
    if annotators_visible_to(member) is not None:
        return [member.user.username]
    started = Annotation.objects.filter(document__project=member.project_id, version__gt=0)
    return sorted(name or CURATED for name in started.values_list("annotator__username", flat=True).distinct())


def start_export(*, member: Membership, request: ExportRequest) -> Job:
    Export(member.project, request, member)
    return enqueue("export", {"request": msgspec.to_builtins(request)}, project=member.project, by=member.user)


def run_export(run: Run, *, request: dict) -> ExportResult:
    member = Membership.objects.filter(project=run.job.project, user=run.job.created_by).first()
    if member is None:
        raise UserError("whoever asked for this export is no longer a member of the project")
    export = Export(member.project, msgspec.convert(request, ExportRequest), member)
    stored = scratch.keep_chunks(export.chunks(run.report))
    return ExportResult(stored, export.file_name, export.records, export.losses.entries)


def _check_known(what: str, asked: tuple[str, ...], known: set[str]) -> None:
    if unknown := [name for name in asked if name not in known]:
        raise UserError(f"this project has no {what} {unknown[0]!r}")


def _with_only(record: Record, chains: Chains) -> Record:
    if chains == "entities":
        mentions = tuple(replace(mention, event=None) for mention in record.mentions)
        return replace(record, mentions=mentions, events=(), event_chains=(), event_links=(), complex_events=())
    if chains == "events":
        events = tuple(replace(event, arguments=()) for event in record.events)
        return replace(record, events=events, mentions=(), entity_chains=(), entity_links=())
    return record
