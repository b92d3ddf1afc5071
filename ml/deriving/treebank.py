"""Reading UD Dutch into passages whose trees are over our own tokens."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, groupby, islice
from pathlib import Path
from typing import NamedTuple

from corpus.record import Record, Span
from corpus.tokens import tokenize
from ml.core.spans.syntax.parser import Parse
from ml.core.spans.syntax.tree import RELATIONS, ROOT, TAGS

# A text can be a lone headline or a whole article, and the encoder reads a word differently in each.
_PASSAGE_SENTENCES = (1, 1, 1, 2, 6, 1, 1, 16)
_HEADLINE_WORDS = range(3, 13)
_NOT_IN_HEADLINES = ("punct", "cc", "conj", "advcl", "acl", "acl:relcl", "parataxis", "ccomp")
_VERB_FORMS = {"pv": "FINITE", "vd": "PARTICIPLE", "inf": "INFINITIVE"}
_PRONOUN_TYPES = {"pers": "PERSONAL", "bez": "POSSESSIVE", "betr": "RELATIVE", "refl": "REFLEXIVE", "pr": "REFLEXIVE"}


class _Sentence(NamedTuple):
    source: str
    text: str
    rows: list[list[str]]


@dataclass(frozen=True)
class Passage:
    """One parse for each of the record's sentences."""

    record: Record
    parses: list[Parse]
    is_news: bool
    held_out: bool


def read_treebanks(folder: Path) -> Iterator[Passage]:
    """A third of Alpino's articles, chosen by their names, are held out."""
    sizes = cycle(_PASSAGE_SENTENCES)
    for path in sorted(folder.glob("*.conllu")):
        is_news = "alpino" in path.name
        blocks = path.read_text(encoding="utf-8").strip().split("\n\n")
        for source, sentences in groupby(map(_sentence, blocks), lambda sentence: sentence.source):
            held_out = is_news and zlib.crc32(source.encode()) % 3 == 0
            while chosen := list(islice(sentences, next(sizes))):
                yield _passage(chosen, " ", is_news=is_news, held_out=held_out)
                for number, sentence in enumerate(() if held_out else chosen):
                    if headline := _as_headline(sentence):
                        # Half of them stand alone, and half above the sentence that they were made of.
                        yield _passage([headline, sentence][: 1 + number % 2], "\n\n", is_news=False, held_out=False)


def _passage(sentences: list[_Sentence], gap: str, *, is_news: bool, held_out: bool) -> Passage:
    spans: list[Span] = []
    for sentence in sentences:
        start = spans[-1].end + len(gap) if spans else 0
        spans.append(Span(start, start + len(sentence.text)))
    record = Record(gap.join(sentence.text for sentence in sentences), language="nl", sentences=tuple(spans))
    return Passage(record, [_parse(sentence) for sentence in sentences], is_news, held_out)


def _sentence(block: str) -> _Sentence:
    comments = dict(re.findall(r"^# (\w+) = (.*)$", block, re.MULTILINE))
    rows = [line.split("\t") for line in block.splitlines() if re.match(r"\d+\t", line)]
    return _Sentence(re.split(r"\\|\.p\.", comments["sent_id"])[0], comments["text"], rows)


def _as_headline(sentence: _Sentence) -> _Sentence | None:
    """The main clause without articles and auxiliaries, as in "Man aangehouden na overval": the trees have few such."""
    by_id = {row[0]: row for row in sentence.rows}
    root = next(row for row in sentence.rows if row[7] == "root")
    is_participle = "VerbForm=Part" in root[5]

    def stays(row: list[str]) -> bool:
        if row is root:
            return True
        is_helper = is_participle and row[3] == "AUX" and row[2] in ("zijn", "worden", "hebben")
        return not (is_helper or row[7] in _NOT_IN_HEADLINES or row[4].startswith("LID")) and stays(by_id[row[6]])

    kept = [row for row in sentence.rows if stays(row)]
    subject = next((row for row in kept if row[6] == root[0] and row[7].startswith("nsubj")), None)
    if root[3] != "VERB" or subject is None or subject[3] == "PRON" or len(kept) not in _HEADLINE_WORDS:
        return None
    if any(row[6] == root[0] for row in kept[: kept.index(subject)]) or kept.index(subject) > kept.index(root):
        return None
    if is_participle and any(row[6] == root[0] and row[7] == "obj" for row in kept):
        return None
    numbers = {"0": "0"} | {row[0]: str(number) for number, row in enumerate(kept, 1)}
    rows = [[numbers[row[0]], *row[1:6], numbers[row[6]], row[7]] for row in kept]
    rows[0][1] = rows[0][1][0].upper() + rows[0][1][1:]
    return _Sentence(sentence.source, " ".join(row[1] for row in rows), rows)


def _parse(sentence: _Sentence) -> Parse:
    spans: list[Span] = []
    for row in sentence.rows:
        start = sentence.text.index(row[1], spans[-1].end if spans else 0)
        spans.append(Span(start, start + len(row[1])))
    return _over_tokens(sentence.rows, spans, tokenize(sentence.text))


def _over_tokens(rows: list[list[str]], spans: list[Span], tokens: list[Span]) -> Parse:
    """Where the treebank has one word for several tokens, the longest stands for it and the others hang from that."""
    heads = [int(row[6]) - 1 for row in rows]

    def depth(word: int) -> int:
        return 0 if word == ROOT else 1 + depth(heads[word])

    token_of = [
        max((index for index, token in enumerate(tokens) if token.overlaps(span)), key=lambda i: _size(tokens[i]))
        for span in spans
    ]
    parse = Parse([], [], [])
    for index, token in enumerate(tokens):
        word = min((word for word, span in enumerate(spans) if span.overlaps(token)), key=depth)
        tag, relation = _tag(rows[word][3], rows[word][4].split("|")), rows[word][7]
        head = ROOT if heads[word] == ROOT else token_of[heads[word]]
        if token_of[word] != index and tag != "PUNCT":
            head, relation = token_of[word], "fixed"
        parse.tags.append(TAGS.index(tag))
        parse.heads.append(ROOT if head == index else head)
        parse.relations.append(RELATIONS.index(relation if relation in RELATIONS else relation.partition(":")[0]))
    return parse


def _size(span: Span) -> int:
    return span.end - span.start


def _tag(universal: str, detail: list[str]) -> str:
    if universal == "VERB":
        if "nom" in detail:
            return "VERB_AS_NOUN"
        return "VERB_AS_ADJ" if "prenom" in detail else _VERB_FORMS.get(detail[1], "VERB_AS_ADJ")
    if universal == "PRON":
        return _PRONOUN_TYPES.get(detail[1], "PRON")
    return universal if universal in TAGS else "X"
