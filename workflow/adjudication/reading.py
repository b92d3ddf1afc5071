"""What there is to adjudicate, from the database."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b

from django.db.models import Exists, OuterRef, QuerySet

from clusters.models import Cluster
from corpus.batches import batches
from corpus.errors import NotFound, UserError
from corpus.models import Document, Project
from corpus.record import CURATED, Record
from corpus.rows import Row
from events.models import Annotation
from workflow.adjudication.article import Article
from workflow.adjudication.lineup import Version
from workflow.models import Adjudication, Basis, Change, Ruling
from workflow.steps.patches import revert
from workflow.store.loading import cluster_of, document_record, load_records, with_clusters, with_documents

MERGE = "merge"

_DOCUMENTS_AT_ONCE = 100
# Raise it when the same versions come to give another summary.
_SUMMARY_FORM = 2


@dataclass(frozen=True)
class Scope:
    """What is approved as a whole: a cluster, or a document that has none."""

    project: Project
    cluster: Cluster | None
    document: int | None

    @property
    def documents(self) -> QuerySet[Document]:
        """Those that someone has worked on."""
        own = {"membership__cluster": self.cluster} if self.cluster else {"pk": self.document}
        worked_on = Exists(Annotation.objects.filter(document=OuterRef("pk"), version__gt=0))
        return with_clusters(Document.objects.filter(worked_on, **own)).order_by("pk")


@dataclass(frozen=True)
class Case:
    """One document, with the annotators' versions as they were read. Without a `row` it has yet to be merged."""

    document: Document
    sources: list[Annotation]
    bases: dict[int, Basis]
    row: Adjudication | None
    article: Article
    stamp: str

    @property
    def changed_by(self) -> list[str]:
        return [each.owner for each in self.sources if self.row and each.version != self._basis(each).seen]

    @property
    def needs_merging(self) -> bool:
        return self.row is None or any(each.version != self._basis(each).merged for each in self.sources)

    def _basis(self, source: Annotation) -> Basis:
        return self.bases.get(source.pk) or Basis(seen=0, merged=0)


def find_scope(project: Project, *, cluster: int | None, document: int | None) -> Scope:
    if cluster is not None:
        if found := project.clusters.filter(pk=cluster).first():
            return Scope(project, found, None)
        raise NotFound("There is no such cluster.")
    if document is None:
        raise UserError("name a cluster or a document")
    if article := with_clusters(project.documents.filter(pk=document)).first():
        return Scope(project, cluster_of(article), document)
    raise NotFound("There is no such document.")


def load_cases(documents: Iterable[Document], *, before: Iterable[Case] = ()) -> list[Case]:
    """What has not changed since the cases `before` is neither read nor aligned again."""
    earlier = {case.document.pk: case for case in before}
    return [case for part in batches(list(documents), _DOCUMENTS_AT_ONCE) for case in _load_cases(part, earlier)]


def stamps_of(documents: Iterable[Document]) -> dict[int, str]:
    """For each document that has been worked on, a hash of all that its case is made from."""
    return {pk: _stamp(states) for pk, states in _states(documents).items()}


def stamps_around_an_edit(documents: Iterable[int]) -> dict[int, tuple[str, str]]:
    """Each stamp as it was one curated version ago, if nothing else has changed, and as it is now."""
    return {
        pk: (_stamp([(name, version - (name is None), *rest) for name, version, *rest in states]), _stamp(states))
        for pk, states in _states(documents).items()
    }


def _states(documents: Iterable[Document | int]) -> dict[int, list[Row]]:
    started = Annotation.objects.filter(document__in=documents, version__gt=0).order_by("pk")
    seen = ("basis__seen", "basis__merged", "document__adjudication__by_hand")
    states = defaultdict(list)
    for row in started.values_list("document", "annotator__username", "version", "pk", "approved", "layers", *seen):
        states[row[0]].append(row[1:])
    return states


def _stamp(states: list[Row]) -> str:
    return blake2b(repr((_SUMMARY_FORM, states)).encode(), digest_size=16).hexdigest()


def concept_changes(cluster: Cluster) -> QuerySet[Change]:
    return Change.objects.filter(knowledge_base__cluster=cluster, knowledge_base__annotator=None)


def standing(changes: QuerySet[Change]) -> list[Ruling]:
    """The rulings in these logs that have not been taken back, oldest first."""
    rulings = {ruling.pk: ruling for ruling in Ruling.objects.filter(change__in=changes)}
    if not rulings:
        return []
    # Each change flips the rulings that it makes, takes back or brings back.
    flips: dict[int, set[int]] = {}
    logs: dict[int | None, list[tuple[int, int]]] = defaultdict(list)
    holding: set[int] = set()
    rows = changes.order_by("pk").values_list("pk", "annotation", "version", "reverts", "step__type", "step__version")
    for pk, log, version, reverts, kind, restored in rows:
        flips[pk] = set(flips[reverts]) if reverts else {pk} & rulings.keys()
        for other in (other for other, at in logs[log] if at > restored) if kind == "restore" else ():
            flips[pk] ^= flips[other]
        logs[log].append((pk, version))
        holding ^= flips[pk]
    return [rulings[pk] for pk in sorted(holding)]


def answers(rulings: Iterable[Ruling]) -> dict[str, str]:
    return {ruling.key: ruling.choice for ruling in rulings}


def _load_cases(documents: Sequence[Document], before: Mapping[int, Case]) -> list[Case]:
    # Read first: after a change meanwhile, the stamp is too old and never too new.
    stamps = stamps_of(documents)
    started = with_documents(Annotation.objects.filter(document__in=documents, version__gt=0))
    annotations = sorted(started, key=lambda each: each.owner)
    work = defaultdict(list)
    for annotation, record in zip(annotations, _records(annotations, before.values()), strict=True):
        work[annotation.document_id].append((annotation, record))
    bases = {basis.annotation_id or 0: basis for basis in Basis.objects.filter(annotation__in=annotations)}
    rows = Adjudication.objects.in_bulk([document.pk for document in documents])
    return [
        _case(each, work[each.pk], bases, rows.get(each.pk), stamps.get(each.pk, ""), before.get(each.pk))
        for each in documents
    ]


def _records(annotations: Sequence[Annotation], before: Iterable[Case]) -> list[Record]:
    records = {
        (source.pk, source.version): version.record
        for case in before
        for source, version in zip(case.sources, case.article.lineup.versions, strict=False)
    }
    unread = [each for each in annotations if (each.pk, each.version) not in records]
    records |= {(each.pk, each.version): record for each, record in zip(unread, load_records(unread), strict=True)}
    return [records[each.pk, each.version] for each in annotations]


def _case(
    document: Document,
    work: list[tuple[Annotation, Record]],
    bases: dict[int, Basis],
    row: Adjudication | None,
    stamp: str,
    before: Case | None,
) -> Case:
    sources = [(annotation, record) for annotation, record in work if annotation.annotator_id]
    blank = Annotation(), document_record(document, annotator=CURATED)
    own, curated = next((each for each in work if not each[0].annotator_id), blank)
    rulings = answers(standing(own.changes.all())) if row and own.pk else {}
    if row and MERGE not in rulings and Ruling.objects.filter(change__annotation=own.pk or 0, key=MERGE).exists():
        # The merge was undone in the editor.
        row = None
    seen = {each.pk: bases[each.pk].seen if row and each.pk in bases else 0 for each, _ in sources}
    earlier = [(each, record, seen[each.pk]) for each, record in sources if 0 < seen[each.pk] < each.version]
    if sources and (by_hand := row.by_hand if row else 0 if own.approved else own.version):
        earlier.append((own, curated, by_hand))
    versions = [Version(record) for _, record in sources]
    versions += [Version(_as_it_was(*each), earlier=True) for each in earlier]
    known = {at for at, (each, _) in enumerate(sources) if seen[each.pk] == each.version}
    known.update(range(len(sources), len(versions)))
    has_newcomer = row is not None and not all(seen.values())
    is_approved = bool(own.approved) and not has_newcomer
    like = before.article if before else None
    article = Article(versions, curated, rulings, approved=is_approved, known=known, like=like)
    return Case(document, [annotation for annotation, _ in sources], bases, row, article, stamp)


def _as_it_was(annotation: Annotation, record: Record, version: int) -> Record:
    later = annotation.changes.filter(version__gt=version, version__lte=annotation.version).order_by("-pk")
    for patch in later.values_list("patch", flat=True):
        record = revert(record, patch)
    return record
