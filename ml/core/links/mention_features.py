"""The table of a document's mentions. In a pair, the first is the possible antecedent."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log, log1p

import torch

from corpus.dutch.function_words import ARTICLES, PREPOSITIONS, RELATIVES
from corpus.dutch.verbs import COPULAS
from corpus.proposals import Reason
from corpus.record import Mention
from ml.core.documents import Document
from ml.core.links.article import Article, article_of, is_content_word
from ml.core.links.occurrence import quote
from ml.core.links.space import Space
from ml.core.links.table import Table, both, column, columns, cosines, distances, overlap, same, shared, trigrams

_PRONOUNS = {
    word: kind
    for kind, words in {
        "I": "ik mij me mijn mijne mezelf i my myself",
        "we": "wij we ons onze us our",
        "you": "jij je jou jouw u uw jullie gij ge you your",
        "he": "hij hem ie he him himself",
        "his": "zijn z'n zijne diens his its",
        "she or they": "zij ze",
        "her": "haar hare she her",
        "they": "hen hun hunne they them their",
        "it": "het 't dit deze it this",
        "self": "zich zichzelf elkaar",
        "which": "die dat wie wat welke waar waarvan waarin waarop waarmee waarbij who which that whose",
        "there": "er daar hier there",
    }.items()
    for word in words.split()
}
_KINDS = tuple(dict.fromkeys(_PRONOUNS.values()))
_POINTING = frozenset(("deze", "dit", "die", "dat", "beide", "this", "that", "these", "those"))
_AFTER_HEAD = PREPOSITIONS | RELATIVES | {",", "(", ":"}
_EQUATING = COPULAS | {"als", "tot", "genaamd", "oftewel", "as", "is", "was"}
_LONGEST = 30


@dataclass(frozen=True, eq=False)
class Phrase:
    """A mention in its article."""

    document: Document
    article: Article
    mention: Mention

    @property
    def id(self) -> str:
        return self.mention.id

    @cached_property
    def tokens(self) -> list[int]:
        """Without the marks at either end."""
        tokens = self.article.tokens_of(self.mention.span)[:_LONGEST]
        words = [token for token in tokens if self.article.words[token][0].isalnum()] or [tokens[0]]
        return list(range(words[0], words[-1] + 1))

    @cached_property
    def words(self) -> list[str]:
        return [self.article.words[token] for token in self.tokens]

    @cached_property
    def pronoun(self) -> str | None:
        return _PRONOUNS.get(self.words[0]) if len(self.words) == 1 else None

    @cached_property
    def core(self) -> list[int]:
        """Up to the first preposition, comma or clause that follows a content word."""
        for count, word in enumerate(self.words):
            if word in _AFTER_HEAD and any(map(is_content_word, self.words[:count])):
                return self.tokens[:count]
        return self.tokens

    @cached_property
    def head(self) -> int:
        return next((token for token in reversed(self.core) if self.article.is_content[token]), self.core[-1])

    @property
    def lemma(self) -> str:
        return " ".join(self.words)

    def parts(self, tokens: Sequence[int]) -> list[str]:
        """Content words, with hyphenated ones taken apart and a plural or possessive s dropped."""
        words = (self.article.words[token] for token in tokens if self.article.is_content[token])
        return [part.removesuffix("'s").removesuffix("s") for word in words for part in word.split("-") if part]

    def names(self, tokens: Sequence[int]) -> set[str]:
        return set(self.parts([token for token in tokens if not self.article.tokens[token].of(self.text).islower()]))

    @property
    def text(self) -> str:
        return self.article.text

    def reasons(self, other: "Phrase") -> tuple[Reason, ...]:
        theirs = set(other.parts(other.core))
        if alike := [token for token in self.core if theirs.intersection(self.parts([token]))]:
            words = self.article.span_of(range(alike[0], alike[-1] + 1))
            return (Reason("wording", quote(self.text, words), self.id),)
        return (Reason("context", quote(self.text, self.mention.span), self.id),)


def phrases(document: Document) -> list[Phrase]:
    """The document's mentions in reading order, each before those inside it."""
    article = article_of(document)
    ordered = sorted(document.record.mentions, key=lambda mention: (mention.span.start, -mention.span.end))
    return [Phrase(document, article, mention) for mention in ordered]


def mention_table(mentions: Sequence[Phrase], space: Space) -> Table:
    document, article = mentions[0].document, mentions[0].article
    heads = space.means(document, [article.tokens[each.head] for each in mentions])
    wholes = space.means(document, [article.span_of(range(each.core[0], each.core[-1] + 1)) for each in mentions])
    pairs = _wording_pairs(mentions) | _position_pairs(mentions, article)
    for layer in range(heads.shape[1]):
        pairs[f"heads, layer {layer}"] = cosines(heads[:, layer])
        pairs[f"wholes, layer {layer}"] = cosines(wholes[:, layer])
    items = columns([_describe(each, article) for each in mentions]) | {
        "inside another": pairs["contains"].triu(1).any(0),
        "around another": pairs["contains"].triu(1).any(1),
        "head repeated": pairs["same head"].sum(1).clamp(max=8).log1p(),
    }
    return Table.of((heads + wholes) / 2, items, pairs)


def _wording_pairs(mentions: Sequence[Phrase]) -> dict[str, torch.Tensor]:
    cores = [each.parts(each.core) for each in mentions]
    heads = [core[-1] if core else None for core in cores]
    head_bags = [[head] if head else [] for head in heads]
    head_in = shared(head_bags, [set(core) for core in cores])
    endings = shared(head_bags, [{head[cut:] for cut in range(2, len(head) - 2)} if head else () for head in heads])
    names = [each.names(each.core) for each in mentions]
    initials = [
        {
            "".join(word[0] for word in each.parts(each.core)),
            "".join(each.article.words[token][0] for token in each.core if token in each.article.names),
        }
        for each in mentions
    ]
    short = shared(
        [{"".join(filter(str.isalpha, "".join(each.words[-4:]))), *each.words} for each in mentions], initials
    )
    numbers = [{word for word in core if any(map(str.isdigit, word))} for core in cores]
    roles = [each.mention.role for each in mentions]
    subtypes = [None if each.mention.subtype == "nominal" else each.mention.subtype for each in mentions]
    pairs = {
        "same words": same([None if each.pronoun else " ".join(each.words) for each in mentions]),
        "same but for the article": same(
            [None if each.pronoun else " ".join(w for w in each.words if w not in ARTICLES) for each in mentions]
        ),
        "same core": same([" ".join(core) or None for core in cores]),
        "same head": same(heads),
        "same pronoun": same([each.pronoun for each in mentions]),
        "first head in the second": head_in,
        "second head in the first": head_in.T,
        "head ends the other": (endings + endings.T).clamp(max=1),
        "initials": (short + short.T).clamp(max=1) * both([len("".join(core)) > 1 for core in cores]),
        "letters": overlap([trigrams(" ".join(core)) if core else () for core in cores]),
        "letters of the heads": overlap([trigrams(head) if head else () for head in heads]),
        "both have names": both(names),
        "same numbers": overlap(numbers),
        "both have numbers": both(numbers),
        "other role": both(roles) & ~same(roles),
        "other subtype": both(subtypes) & ~same(subtypes),
    }
    for name, bags in {
        "core": [set(core) for core in cores],
        "names": names,
        "words": [set(each.parts(each.tokens)) for each in mentions],
    }.items():
        common = shared(bags)
        share = common / common.diagonal().clamp(min=1)
        pairs[f"{name} of the second in the first"], pairs[f"{name} of the first in the second"] = share, share.T
    return pairs


def _position_pairs(mentions: Sequence[Phrase], article: Article) -> dict[str, torch.Tensor]:
    starts, ends = column([[each.tokens[0], each.tokens[-1]] for each in mentions]).T
    gap = starts - ends[:, None] - 1
    apart = distances([article.sentence_number(each.mention.span.start) for each in mentions])
    after = [article.words[each.tokens[-1] + 1 : each.tokens[-1] + 3] for each in mentions]
    before = [article.words[max(each.tokens[0] - 2, 0) : each.tokens[0]] for each in mentions]
    contains = ends[:, None] >= ends
    close = (gap >= 0) & (apart == 0)
    return {
        "contains": contains,
        "same start": same(starts.tolist()),
        "same end": same(ends.tolist()),
        "same head token": same([each.head for each in mentions]),
        "adjacent": close & (gap == 0),
        "after a comma": close & (gap == 1) & column([words[:1] == [","] for words in after]).bool()[:, None],
        "in brackets": close & (gap == 1) & column([words[:1] == ["("] for words in after]).bool()[:, None],
        "equated after the first": close * (-gap.abs() / 4).exp() * column([_equates(w) for w in after])[:, None],
        "equated before the second": close * (-gap.abs() / 8).exp() * column([_equates(w) for w in before]),
        "same sentence": apart == 0,
        "next sentence": apart == 1,
        "sentences apart": apart.clamp(max=30).log1p(),
        "tokens apart": gap.clamp(0, 500).log1p(),
        "mentions apart": distances(range(len(mentions))).clamp(max=60).log1p(),
    }


def _equates(words: list[str]) -> bool:
    return not _EQUATING.isdisjoint(words)


def _describe(phrase: Phrase, article: Article) -> dict[str, float]:
    first, head = phrase.words[0], article.words[phrase.head]
    sentence = article.sentence_around(phrase.tokens[0])
    before = article.words[sentence.start : phrase.tokens[0]]
    return {f"pronoun {kind}": phrase.pronoun == kind for kind in _KINDS} | {
        "english": article.is_english,
        "pronoun": phrase.pronoun is not None,
        "definite": not phrase.pronoun and first in ("de", "het", "the"),
        "neuter": first in ("het", "dit", "dat"),
        "indefinite": first in ("een", "a", "an"),
        "pointed at": not phrase.pronoun and first in _POINTING,
        "name": phrase.head in article.names,
        "starts with a name": phrase.tokens[0] in article.names,
        "plural": phrase.head not in article.names and head.endswith(("en", "s")) and not phrase.pronoun,
        "conjunction": "en" in phrase.words or "and" in phrase.words,
        "length": log(len(phrase.tokens)),
        "goes on after its head": len(phrase.core) < len(phrase.tokens),
        "first sentence": article.sentence_number(phrase.mention.span.start) == 0,
        "place in the sentence": log1p(len(before)),
        "after a preposition": bool(before) and before[-1] in PREPOSITIONS,
        "after a quotation mark": not {'"', "“", "„", "‘", "`", "'"}.isdisjoint(before),
        "human": phrase.mention.role == "human",
        "time": phrase.mention.role == "time",
    }
