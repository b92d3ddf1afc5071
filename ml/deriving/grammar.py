"""Training the grammar: the parser on UD Dutch, and the kinds of nouns and eventness on word lists and corpora."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import torch
from torch import Tensor

from corpus.names.words import FIRST_NAMES
from ml.core.documents import Document
from ml.core.spans.locating import top_word
from ml.core.spans.syntax.analysis import Sentence, parse, sentence_at, unparsed_sentences
from ml.core.spans.syntax.eventness import Examples
from ml.core.spans.syntax.kinds import listed_kind, name_vectors
from ml.core.spans.syntax.lexicon import sections
from ml.core.spans.syntax.parser import Parser
from ml.core.spans.syntax.tree import NAME_KINDS, Kind, Word
from ml.deriving.treebank import Passage

# The list of nouns was drawn up from those that the treebanks have this often, so one that it lacks is a thing.
_REVIEWED = 3
_MOST_OF_ONE_WORD = 6
_NAME_TYPES: dict[str | None, Kind] = {
    "per": "person_name",
    "org": "organisation_name",
    "loc": "place_name",
    "location": "place_name",
    "pro": "other_name",
    "named": "other_name",
}

Kinds = dict[Word, Kind]


def gold_sentences(passage: Passage, document: Document) -> list[Sentence]:
    """None for a passage with a sentence so long that the heads take it in pieces."""
    sentences = unparsed_sentences(document)
    if len(sentences) != len(passage.parses):
        return []
    for sentence, tree in zip(sentences, passage.parses, strict=True):
        sentence.take(tree)
    return sentences


def parsed_sentences(document: Document, parser: Parser) -> list[Sentence]:
    sentences = unparsed_sentences(document)
    parse(sentences, parser)
    return sentences


def _nouns(sentences: Iterable[Sentence]) -> Iterator[Word]:
    words = (word for sentence in sentences for word in sentence.words)
    return (word for word in words if word.is_noun and word.relation not in ("flat", "fixed"))


def listed_kinds(sentences: Sequence[Sentence], treebank: Sequence[Sentence]) -> Kinds:
    counts = Counter(word.lemma for word in _nouns(treebank))
    names = {name: kind for kind in NAME_KINDS for name in sections("names", "ml.deriving")[kind]}
    kinds: Kinds = {}
    for word in _nouns(sentences):
        listed = listed_kind(word)
        if word.tag == "NOUN" and (listed or counts[word.lemma] >= _REVIEWED):
            kinds[word] = listed or "thing"
        elif word.tag == "PROPN" and (word.form in names or word.form in FIRST_NAMES):
            kinds[word] = names.get(word.form, "person_name")
    return kinds


def annotated_kinds(document: Document, sentences: Sequence[Sentence]) -> Kinds:
    """From a record's typed names, the roles of its mentions and its nominal actions."""
    record = document.record
    labels = [
        *((mention.span, mention.role, mention.subtype or mention.role) for mention in record.mentions),
        *((name.span, None, name.type) for name in record.names or ()),
        *((event.action[0], "event", None) for event in record.events if event.action and "extents" in record.layers),
    ]
    common: dict[str | None, Kind] = {"human": "human", "nonhuman": "thing", "location": "place", "event": "event"}
    kinds: Kinds = {}
    for span, role, name_type in labels:
        if sentence := sentence_at(sentences, span):
            word = top_word(sentence.within(span))
            kind = {"PROPN": _NAME_TYPES.get(name_type), "NOUN": common.get(role)}.get(word.tag)
            kinds |= {word: kind} if kind else {}
    return kinds


def kind_examples(sentences: Iterable[Sentence], kinds: Kinds) -> list[tuple[Tensor, Kind]]:
    """A few of each word, since the point is to guess words that were never seen."""
    by_lemma: dict[str, list[tuple[Tensor, Kind]]] = defaultdict(list)
    for sentence in sentences:
        vectors = name_vectors(sentence.words, sentence.vectors)
        for word in sentence.words:
            if word in kinds:
                by_lemma[word.lemma].append((vectors[word.index].clone(), kinds[word]))
    return [each for found in by_lemma.values() for each in found[:: -(-len(found) // _MOST_OF_ONE_WORD)]]


def noun_examples(treebank: Sequence[Sentence]) -> Examples:
    """The treebank's nouns by the word list. A verb that is used as a noun is an event, and a name is none."""
    by_tag: dict[str, Kind] = {"VERB_AS_NOUN": "event", "PROPN": "other_name"}
    kinds = {word: by_tag[word.tag] for sentence in treebank for word in sentence.words if word.tag in by_tag}
    vectors, labels = zip(*kind_examples(treebank, kinds | listed_kinds(treebank, treebank)), strict=True)
    return torch.stack(vectors), torch.tensor([label == "event" for label in labels])


def action_examples(documents: Iterable[Document]) -> Examples:
    """The words of the sentences that have an action."""
    vectors, is_action = [], []
    for document in documents:
        fragments = [fragment for event in document.record.events for fragment in event.action]
        for sentence in unparsed_sentences(document):
            if marked := sentence.within(*fragments):
                vectors.append(sentence.vectors)
                is_action += [word in marked for word in sentence.words]
    return torch.cat(vectors), torch.tensor(is_action)
