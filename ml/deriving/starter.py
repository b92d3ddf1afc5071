"""Rebuilding the grammar and the six span heads of the starter from the corpora."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from corpus.record import Layer, Record
from exchange.jsonl import read_records
from ml.core.documents import Document, Reader
from ml.core.download import Progress
from ml.core.heads import Card, save_head
from ml.core.registry import ENTRIES, head_type
from ml.core.spans.syntax.analysis import GRAMMAR_FILE, Grammar, Sentence, analyse
from ml.core.spans.syntax.kinds import fit_kinds
from ml.core.spans.syntax.parser import Parser, fit_parser
from ml.core.training import finished, part_of, score_baseline, score_head
from ml.deriving.examples import read_examples
from ml.deriving.grammar import annotated_kinds, gold_sentences, kind_examples, listed_kinds, parsed_sentences
from ml.deriving.labelling import by_the_guidelines, subjects_and_objects
from ml.deriving.openboek import read_openboek
from ml.deriving.treebank import Passage, read_treebanks

DATA = Path(__file__).parent.parent / "data"
HELD_OUT_CLUSTERS = ("bekerfinale", "fabriekssluiting", "fraudeproces", "vermissing")
LAYERS: tuple[Layer, ...] = ("extents", "actions", "prominence", "sentiment", "realis", "arguments")
_PARSER_EPOCHS = 20
_SEED = 0


def dutch_clusters(*, held_out: bool) -> list[Record]:
    paths = sorted((DATA / "dutch").glob("*.jsonl"))
    return [record for path in paths if (path.stem in HELD_OUT_CLUSTERS) == held_out for record in read_records(path)]


@dataclass(frozen=True, eq=False)
class Treebank:
    """A passage, encoded, and its sentences with their gold trees."""

    passage: Passage
    document: Document
    gold: list[Sentence]


def encoded_treebanks(reader: Reader, corpora: Path) -> list[Treebank]:
    passages = list(read_treebanks(corpora / "ud-dutch"))
    pairs = zip(passages, reader.read_all(passage.record for passage in passages), strict=True)
    return [Treebank(*pair, gold) for pair in pairs if (gold := gold_sentences(*pair))]


def rebuild_span_heads(reader: Reader, corpora: Path, folder: Path, progress: Progress) -> dict[Layer, Card]:
    treebanks = encoded_treebanks(reader, corpora)
    parser = train_parser(treebanks, part_of(progress, 0.2, 0.5))
    grammar = complete_grammar(parser, treebanks, reader, corpora)
    folder.mkdir(parents=True, exist_ok=True)
    grammar.save(folder / GRAMMAR_FILE.name, encoder=reader.encoder.name)
    return train_heads(grammar, treebanks, reader, folder, part_of(progress, 0.75, 0.25))


def train_parser(treebanks: Iterable[Treebank], progress: Progress) -> Parser:
    """News counts double: most of the trees are from Wikipedia."""
    examples = [
        (sentence.vectors, parse)
        for each in treebanks
        if not each.passage.held_out
        for sentence, parse in zip(each.gold, each.passage.parses, strict=True)
        for _ in range(1 + each.passage.is_news)
    ]
    return fit_parser(examples, epochs=_PARSER_EPOCHS, seed=_SEED, progress=progress)


def complete_grammar(parser: Parser, treebanks: Iterable[Treebank], reader: Reader, corpora: Path) -> Grammar:
    trees = [sentence for each in treebanks if not each.passage.held_out for sentence in each.gold]
    others = [
        *read_openboek(corpora / "openboek"),
        *read_records(corpora / "meantime-nl" / "leads-train.jsonl"),
        *dutch_clusters(held_out=False),
    ]
    sentences, kinds = list(trees), {}
    for document in reader.read_all(others):
        parsed = parsed_sentences(document, parser)
        sentences += parsed
        kinds |= annotated_kinds(document, parsed)
    kinds |= listed_kinds(sentences, trees)
    return Grammar(parser, fit_kinds(kind_examples(sentences, kinds), seed=_SEED))


def train_heads(
    grammar: Grammar,
    treebanks: Sequence[Treebank],
    reader: Reader,
    folder: Path,
    progress: Progress,
    layers: Sequence[Layer] = LAYERS,
) -> dict[Layer, Card]:
    def analysed(documents: Iterable[Document]) -> list[Document]:
        for document in (documents := list(documents)):
            analyse(document, grammar)
        return documents

    for sentence in (sentence for each in treebanks for sentence in each.gold):
        grammar.kinds.assign(sentence.words, sentence.vectors)
    analysed(each.document for each in treebanks)
    derived = {each: each.document.with_record(by_the_guidelines(each.passage.record, each.gold)) for each in treebanks}
    held_out = [each for each in treebanks if each.passage.held_out]
    clusters, dev = (analysed(reader.read_all(dutch_clusters(held_out=part))) for part in (False, True))
    examples = list(read_examples(DATA / "training-sentences.txt"))
    train = [
        *(document for each, document in derived.items() if not each.passage.held_out),
        *clusters,
        *analysed(reader.read_all(examples)),
    ]
    cards = {}
    for number, layer in enumerate(layers):
        share = part_of(progress, number / len(layers), 1 / len(layers))
        head = head_type(layer).fit(finished(train, layer), dev, start=None, seed=_SEED, progress=share)
        figures, main = score_head(head, dev), ENTRIES[layer].main_figure
        if news := finished((derived[each] for each in held_out), layer):
            figures[f"alpino_{main}"] = score_head(head, news)[main]
        if layer == "arguments":
            verbs = [
                each.document.with_record(subjects_and_objects(each.passage.record, each.gold)) for each in held_out
            ]
            figures["alpino_subject_object_recall"] = score_head(head, verbs)["span_recall"]
            figures["alpino_parser_las"] = _attachment_score(held_out)
        baseline = score_baseline(layer, dev)[main]
        card = Card(reader.encoder.name, head.settings, figures[main], baseline, len(finished(train, layer)), figures)
        save_head(head, card, folder)
        cards[layer] = card
    return cards


def _attachment_score(treebanks: Iterable[Treebank]) -> float:
    """The share of words, punctuation aside, with the right head and relation."""
    right = (
        (one.relation, one.head and one.head.index) == (other.relation, other.head and other.head.index)
        for each in treebanks
        for gold, parsed in zip(each.gold, analyse(each.document), strict=True)
        for one, other in zip(gold.words, parsed.words, strict=True)
        if one.tag != "PUNCT"
    )
    return round(100 * mean(right), 2)
