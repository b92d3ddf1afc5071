"""What an import would do. Nothing is stored."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from corpus.errors import UserError
from corpus.models import Project
from corpus.people import check_user_name
from corpus.record import CURATED, Layer, Record
from exchange.importing.report import LeftAlone
from exchange.importing.rules import Owners, another_text, check_cluster_size, is_annotated
from exchange.layers.inventory import CHOICES, FoundName
from exchange.layers.mapping import Kind, Meaning
from exchange.sources import Found, Reading

_SAMPLES = 5
_SAMPLE_LENGTH = 240
_CHECKED_AT_ONCE = 200


@dataclass
class PreviewSample:
    id: str | None
    title: str | None
    source: str | None
    published: str | None
    cluster: str | None
    beginning: str


@dataclass
class ImportPreview:
    """`documents` counts those that the project does not have yet. `choices` has what each kind of name can mean."""

    documents: int = 0
    annotators: dict[str, int] = field(default_factory=Counter)
    finished: dict[Layer, int] = field(default_factory=Counter)
    events: int = 0
    mentions: int = 0
    chains: int = 0
    formats: list[str] = field(default_factory=list)
    samples: list[PreviewSample] = field(default_factory=list)
    found: list[FoundName] = field(default_factory=list)
    choices: dict[Kind, tuple[Meaning, ...]] = field(default_factory=dict)
    left_alone: list[LeftAlone] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def preview(
    found: Iterator[Found], reading: Reading, *, project: Project | None, annotator: str | None
) -> ImportPreview:
    result = ImportPreview(choices=CHOICES)
    texts: dict[str | None, int] = {}
    waiting: list[Found] = []
    owners, cluster_sizes = Owners(annotator), Counter[str]()
    try:
        for each in found:
            record = each.record
            with reading.checking(each.place):
                if record.id not in texts:
                    texts[record.id] = hash(record.text)
                    waiting.append(each)
                    _add_document(result, record)
                    if record.cluster:
                        cluster_sizes[record.cluster] += 1
                        check_cluster_size(record.cluster, cluster_sizes[record.cluster])
                elif texts[record.id] != hash(record.text):
                    raise another_text(record)
                if is_annotated(record):
                    _add_annotation(result, record, owners.name_for(each))
            if len(waiting) >= _CHECKED_AT_ONCE:
                _compare(waiting, project, reading, result)
        _compare(waiting, project, reading, result)
        reading.refuse_problems()
    except UserError as error:
        result.problems = str(error).split("\n")
    result.formats, result.found = list(reading.formats), reading.inventory.names()
    result.left_alone = reading.report.left_alone
    return result


def _add_document(result: ImportPreview, record: Record) -> None:
    result.documents += 1
    if len(result.samples) < _SAMPLES:
        details = record.id, record.title, record.source, record.published, record.cluster
        result.samples.append(PreviewSample(*details, record.text[:_SAMPLE_LENGTH]))


def _add_annotation(result: ImportPreview, record: Record, owner: str) -> None:
    if owner != CURATED:
        check_user_name(owner)
    result.annotators[owner] += 1
    for layer in record.layers:
        result.finished[layer] += 1
    result.events += len(record.events)
    result.mentions += len(record.mentions)
    result.chains += len(record.entity_chains) + len(record.event_chains)


def _compare(waiting: list[Found], project: Project | None, reading: Reading, result: ImportPreview) -> None:
    keys = [each.record.id for each in waiting]
    stored = dict(project.documents.filter(key__in=keys).values_list("key", "text")) if project else {}
    for each in waiting:
        if (key := each.record.id or "") in stored:
            result.documents -= 1
            reading.leave("documents that were already there", key)
            with reading.checking(each.place):
                if stored[key] != each.record.text:
                    raise another_text(each.record, stored[key])
    waiting.clear()
