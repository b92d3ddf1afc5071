"""Rebuilding the grammar and the six span heads of the starter from the corpora."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean

import torch

from corpus.progress import Progress, part_of
from corpus.record import Layer, Record
from exchange.jsonl import read_records
from ml.core.documents import Document, Reader
from ml.core.heads import Card, Head, save_head
from ml.core.model import run_heads
from ml.core.registry import head_type
from ml.core.spans.scores import has_same_events
from ml.core.spans.syntax.analysis import GRAMMAR_FILE, Grammar, Sentence, analyse
from ml.core.spans.syntax.eventness import fit_eventness
from ml.core.spans.syntax.kinds import fit_kinds
from ml.core.spans.syntax.parser import Parser, fit_parser
from ml.core.training import card_of, finished, score_head
from ml.deriving.examples import read_examples
from ml.deriving.grammar import (
    Kinds,
    action_examples,
    annotated_kinds,
    gold_sentences,
    kind_examples,
    listed_kinds,
    noun_examples,
    parsed_sentences,
)
from ml.deriving.labelling import by_the_guidelines, subjects_and_objects
from ml.deriving.openboek import read_openboek
from ml.deriving.treebank import Passage, read_treebanks

DATA = Path(__file__).parent.parent / "data"
HELD_OUT_CLUSTERS = ("bekerfinale", "fabriekssluiting", "fraudeproces", "vermissing")
LAYERS: tuple[Layer, ...] = ("extents", "actions", "prominence", "sentiment", "realis", "arguments")
_SEED = 0


def dutch_clusters(*, held_out: bool) -> list[Record]:
    paths = sorted((DATA / "dutch").glob("*.jsonl"))
    return [record for path in paths if (path.stem in HELD_OUT_CLUSTERS) == held_out for record in read_records(path)]


@dataclass(frozen=True)
class Treebank:
    """A passage, encoded, and its sentences with their gold trees."""

    passage: Passage
    document: Document
    gold: list[Sentence]

    def labelled(self, label: Callable[[Record, Sequence[Sentence]], Record]) -> Document:
        return self.document.with_record(label(self.passage.record, self.gold))


def encoded_treebanks(reader: Reader, corpora: Path) -> list[Treebank]:
    passages = list(read_treebanks(corpora / "ud-dutch"))
    pairs = zip(passages, reader.read_all(passage.record for passage in passages), strict=True)
    return [Treebank(*pair, gold) for pair in pairs if (gold := gold_sentences(*pair))]


def rebuild_span_heads(reader: Reader, corpora: Path, folder: Path, progress: Progress) -> dict[Layer, Card]:
    treebanks = encoded_treebanks(reader, corpora)
    parser = train_parser(treebanks, part_of(progress, 0.2, 0.5))
    grammar = complete_grammar(parser, treebanks, reader, corpora)
    folder.mkdir(parents=True, exist_ok=True)
    grammar.save(folder / GRAMMAR_FILE, encoder=reader.encoder.name)
    reader = replace(reader, grammar=folder / GRAMMAR_FILE)
    return train_heads(grammar, treebanks, reader, folder, part_of(progress, 0.75, 0.25))


def train_parser(treebanks: Iterable[Treebank], progress: Progress) -> Parser:
    """News counts double: most of the trees are from Wikipedia."""
    examples = [
        (sentence.reading, parse)
        for each in treebanks
        if not each.passage.held_out
        for sentence, parse in zip(each.gold, each.passage.parses, strict=True)
        for _ in range(1 + each.passage.is_news)
    ]
    return fit_parser(examples, seed=_SEED, progress=progress)


def complete_grammar(parser: Parser, treebanks: Iterable[Treebank], reader: Reader, corpora: Path) -> Grammar:
    trees = [sentence for each in treebanks if not each.passage.held_out for sentence in each.gold]
    others = [
        *read_openboek(corpora / "openboek"),
        *read_records(corpora / "meantime-nl" / "leads-train.jsonl"),
        *dutch_clusters(held_out=False),
    ]
    sentences = list(trees)
    kinds: Kinds = {}
    for document in reader.read_all(others):
        parsed = parsed_sentences(document, parser)
        sentences += parsed
        kinds |= annotated_kinds(document, parsed)
    kinds |= listed_kinds(sentences, trees)
    english = (
        (record for part in ("train", "dev") for record in read_records(corpora / corpus / f"{part}.jsonl"))
        for corpus in ("ecbplus", "hieve")
    )
    teachers = [*(action_examples(reader.read_all(records)) for records in english), noun_examples(trees)]
    eventness = fit_eventness(teachers, dutch=torch.cat([each.vectors for each in trees[::10]]), seed=_SEED)
    return Grammar(parser, fit_kinds(kind_examples(sentences, kinds), seed=_SEED), eventness)


def train_heads(
    grammar: Grammar, treebanks: Sequence[Treebank], reader: Reader, folder: Path, progress: Progress
) -> dict[Layer, Card]:
    def read(records: Iterable[Record]) -> list[Document]:
        return list(reader.read_all(records))

    treebanks = [replace(each, document=replace(each.document, grammar=reader.grammar)) for each in treebanks]
    grammar.describe_words([sentence for each in treebanks for sentence in each.gold])
    train = [
        *(each.labelled(by_the_guidelines) for each in treebanks if not each.passage.held_out),
        *read([*dutch_clusters(held_out=False), *read_examples(DATA / "training-sentences.txt")]),
    ]
    dev = read(dutch_clusters(held_out=True))
    heads = {
        layer: head_type(layer).fit(
            finished(train, layer),
            dev,
            start=None,
            seed=_SEED,
            progress=part_of(progress, number / len(LAYERS), 1 / len(LAYERS)),
        )
        for number, layer in enumerate(LAYERS)
    }
    news = [each for each in treebanks if each.passage.held_out]
    further = _further_figures(heads, news, read(read_records(DATA / "guideline-sentences.jsonl")))
    cards = {}
    for layer, head in heads.items():
        card = card_of(head, dev, documents=len(finished(train, layer)))
        cards[layer] = replace(card, figures=card.figures | further.get(layer, {}))
        save_head(head, cards[layer], folder)
    return cards


def _further_figures(
    heads: dict[Layer, Head], news: Sequence[Treebank], sentences: Sequence[Document]
) -> dict[Layer, dict[str, float]]:
    """On data that set nothing in the heads: the held-out part of Alpino, and the sentences on the guidelines."""
    derived = [each.labelled(by_the_guidelines) for each in news]
    verbs = [each.labelled(subjects_and_objects) for each in news]
    found = run_heads({layer: heads[layer] for layer in LAYERS[:2]}, sentences)
    right = (has_same_events(gold.record, own) for gold, own in zip(sentences, found, strict=True))
    return {
        "extents": {
            "alpino_f1": score_head(heads["extents"], derived)["f1"],
            "alpino_parser_las": _attachment_score(news),
            "guideline_sentences_right": round(100 * mean(right), 2),
        },
        "actions": {"alpino_f1": score_head(heads["actions"], derived)["f1"]},
        "arguments": {
            "alpino_f1": score_head(heads["arguments"], derived)["f1"],
            "alpino_subject_object_recall": score_head(heads["arguments"], verbs)["span_recall"],
        },
    }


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
