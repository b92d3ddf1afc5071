"""The data card: what is in a release, as figures and as the README that comes with it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import get_args

import msgspec

from corpus.record import Layer, Record, Split
from exchange.releases.choosing import REASONS, LeftOutReason
from exchange.releases.contents import features, shape
from workflow.dashboard.statistics import CorpusStatistics, concepts_in, count_record, summarise

SPLITS: tuple[Split, ...] = get_args(Split)
LABELLED = ("events", "mentions", "entity_chains", "entity_links", "event_chains", "event_links", "complex_events")


class SplitFigures(msgspec.Struct):
    documents: int
    clusters: int
    tokens: int
    events: int
    mentions: int
    blind_documents: int


class OriginCounts(msgspec.Struct):
    """How many items were made without a suggestion, accepted from a model, or accepted and then edited."""

    manual: int
    accepted: int
    edited: int


class CardAgreement(msgspec.Struct):
    """One measure of one layer for two annotators, over the released documents that both have finished it in."""

    annotators: list[str]
    work: str
    layer: Layer
    measure: str
    value: float
    documents: int


class DataCard(msgspec.Struct):
    project: str
    name: str
    created_at: str
    layers: tuple[Layer, ...]
    with_text: bool
    splits: dict[Split, SplitFigures]
    versions: dict[str, int]
    statistics: CorpusStatistics
    assistance: dict[str, OriginCounts]
    assisted_share: float | None
    agreement: list[CardAgreement]
    left_out: dict[LeftOutReason, int]


class Tally:
    def __init__(self) -> None:
        self.versions: Counter[str] = Counter()
        self._counts: dict[Split, Counter[str]] = {split: Counter() for split in SPLITS}
        self._clusters: dict[Split, set[str | None]] = {split: set() for split in SPLITS}
        self._concepts: Counter[tuple[str | None, str | None, str]] = Counter()
        self._origins: dict[str, Counter[str]] = {part: Counter() for part in LABELLED}

    def add(self, record: Record, split: Split) -> None:
        self.versions[record.annotator or ""] += 1
        sizes = {"all events": len(record.events), "mentions": len(record.mentions), "blind": int(bool(record.blind))}
        self._counts[split].update(count_record(record))
        self._counts[split].update(sizes)
        self._clusters[split].add(record.cluster)
        self._concepts.update((record.cluster, record.annotator, concept) for concept in concepts_in(record))
        for part, origins in self._origins.items():
            origins.update(item.origin for item in getattr(record, part))

    def splits(self) -> dict[Split, SplitFigures]:
        return {
            split: SplitFigures(
                counts["documents"],
                len(self._clusters[split] - {None}),
                *(counts[name] for name in ("tokens", "all events", "mentions", "blind")),
            )
            for split, counts in self._counts.items()
        }

    def statistics(self) -> CorpusStatistics:
        return summarise(sum(self._counts.values(), Counter()), self._concepts.values())

    def assistance(self) -> dict[str, OriginCounts]:
        counted = ((part, origins) for part, origins in self._origins.items() if origins)
        return {
            part: OriginCounts(origins["manual"], origins["accepted"], origins["edited"]) for part, origins in counted
        }

    def assisted_share(self) -> float | None:
        origins = sum(self._origins.values(), Counter())
        return 1 - origins["manual"] / origins.total() if origins else None


def readme(card: DataCard) -> str:
    files = [{"split": split, "path": f"{split}.jsonl"} for split in SPLITS if card.splits[split].documents]
    header = {
        "configs": [{"config_name": "default", "data_files": files}],
        "dataset_info": {"features": features(shape(with_text=card.with_text))},
    }
    # JSON is YAML too.
    lines = (f"{key}: {msgspec.json.encode(value).decode()}" for key, value in header.items())
    return "\n".join(["---", *lines, "---", *_body(card), ""])


def _body(card: DataCard) -> Iterator[str]:
    statistics = card.statistics
    yield f"\n# {card.project}, release {card.name}\n"
    yield (
        f"Events and coreference by the ENCORE scheme, released with Samenloop on {card.created_at[:10]}. "
        f"Every document has finished these layers: {', '.join(card.layers)}. "
        "A record's `layers` lists all that it has finished; only there does the lack of a label mean no. "
        "Spans are half-open and count code points. `SHA256SUMS` has the checksums, and `card.json` these figures."
    )
    if not card.with_text:
        yield "\nTexts and titles are left out. `text_sha256` is the hash of the UTF-8 text that offsets count in."
    yield "\n## Splits\n"
    yield "A cluster is on one side, and so are near-duplicates. A document keeps its side in later releases."
    rows = ([split, *msgspec.structs.astuple(figures)] for split, figures in card.splits.items())
    yield _table(["Split", "Documents", "Clusters", "Tokens", "Events", "Mentions", "Annotated blind"], rows)
    yield "\n## Statistics\n\nEach figure counts the documents that have finished its layer."
    yield _table(["Layer", "Finished in"], ([*each] for each in statistics.finished.items()))
    labels = ([name, label, count] for name, counts in statistics.labels.items() for label, count in counts.items())
    yield _table(["Property", "Label", "Count"], labels)
    groups = {
        name: getattr(statistics, name) for name in ("entity_chains", "event_chains", "complex_events", "concepts")
    }
    rows = ([name, each.chains, each.singletons, each.mean_length] for name, each in groups.items())
    yield _table(["Groups", "Of two or more", "Singletons", "Mean size"], rows)
    yield "\nA concept's size is its number of documents. Its id holds within one cluster and annotator."
    yield "\n## Whose labels\n\nThe approved curated version of a document is taken, or else its only version."
    yield _table(["Version", "Documents"], ([*each] for each in card.versions.items()))
    if card.assisted_share is not None:
        yield f"\n{card.assisted_share:.1%} of the items began as a model's suggestion."
        rows = ([part, *msgspec.structs.astuple(counts)] for part, counts in card.assistance.items())
        yield _table(["Items", "Without a suggestion", "Accepted", "Accepted and edited"], rows)
    yield "\n## Agreement\n"
    if card.agreement:
        yield "Between the annotators' own versions of the released documents. Kappa and alpha run up to 1."
        rows = ([" and ".join(each.annotators), *msgspec.structs.astuple(each)[1:]] for each in card.agreement)
        yield _table(["Annotators", "Work", "Layer", "Measure", "Value", "Documents"], rows)
    else:
        yield "Not measured: no two annotators have finished a layer of the same released document."
    yield "\n## Left out\n\n`left-out.json` names each document." if card.left_out else "\nNo document was left out."
    if card.left_out:
        yield _table(["Reason", "Documents"], ([REASONS[reason], count] for reason, count in card.left_out.items()))


def _table(header: list[str], rows: Iterable[list]) -> str:
    def written(value: object) -> str:
        if isinstance(value, int | float):
            return f"{round(value, 2):,}"
        return "" if value is None else "".join(f"\\{each}" if each in "\\|<>[]*`" else each for each in str(value))

    lines = [header, ["---"] * len(header), *([written(value) for value in row] for row in rows)]
    return "".join(f"\n| {' | '.join(line)} |" for line in lines)
