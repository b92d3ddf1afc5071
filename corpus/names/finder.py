"""Finds runs of capitalised words, and decides which of them are names.

A capital inside a sentence is evidence of a name. One that opens a sentence, or stands in a headline where every word
has one, proves nothing: there the word lists decide, and how the rest of the text writes the word.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from corpus.names.words import (
    COMMON_WORDS,
    FIRST_NAMES,
    FUNCTION_WORDS,
    INSTITUTIONS,
    KNOWN_NAMES,
    NOT_NAMES,
    ORIGINS,
    SURNAMES_WITH_DE,
)
from corpus.record import Name, Span

_CAPITAL = "[A-ZÀ-ÖØ-Þ" + "".join(c for c in map(chr, range(0x100, 0x250)) if c.isupper()) + "]"
_LETTERS = r"[\w\u0300-\u036f]*+"
# A compound keeps only its name: "N-VA-voorzitter" gives N-VA, while Sint-Joost-ten-Node and Kim Jong-un stay whole.
_JOINT = rf"(?:[-&'’]|-(?:[a-z]{{2,3}}-){{1,2}})(?={_CAPITAL})|-(?=\d|(?:un|il|in|moon)\b)"
_ABBREVIATED = rf"\.(?>{_CAPITAL}\.)*+(?:{_CAPITAL}{_LETTERS})?|(?<=S)t\.(?= {_CAPITAL})"
_REST = rf"(?:{_ABBREVIATED}|{_LETTERS}(?>(?:{_JOINT}){_LETTERS})*+)"
_WORD = _CAPITAL + _REST
# A capital after a number, as in 8GB or 20°C, opens no name. It can go on with one: iPhone 3G.
_RUN = re.compile(rf"{_CAPITAL}(?<![\d°A-Z].){_REST}(?>[ \xa0]\d?{_WORD})*+")
# An age, a surname, or a verb whose subject is one person.
_AFTER_NAME = re.compile(
    r" \(\d\d?\)|,? van de[rn] | (?:zei|zegt|verklaarde|vertelde|ontkent|ontkende|overleed|benadrukte)\b"
)
_PREFIX = re.compile(
    r"(?<![\w'’])(?:[Vv]an (?:der|den|['’]t) |(?<=\w )Van de |['’][st][- ]|(?:al|el)-|d['’]|[a-z]{1,3})\Z"
)
_OPENING = re.compile(r"""(?:\A|[\n\r.!?:…|•]|\s[-–—]\s|[“„‘«]|(?<!\w)["'`])[\s"'`“”„‘’«»()\[*–—-]*\Z""")
_PARTICLE_AFTER_NAME = re.compile(rf" (de|van|el|al) ({_WORD})")
_IN_DATE = re.compile(r"(?<=\d[-/])\w{3}[-/]\d")
_LOWER_WORD = re.compile(r"(?<!\S)[a-zà-ÿ]{5}")
_COMMON_ENDING = re.compile(r"...(?:ingen|heid|heden|lijke?|ische?|[aei]tie|ties|isten|teit|ende|aars?|sters?|eurs?)\Z")
_SURE_PARTICLES = frozenset(
    {"van der", "van den", "van 't", "van ’t", "vanden", "ter", "ten", "den", "der", "von", "von der", "de la", "da"}
    | {"di", "du", "del", "della", "dos", "le", "la", "el", "bin", "ibn", "&", "aan den", "op den", "of the"}
)
_LOOSE_PARTICLES = frozenset({"van", "de", "van de", "van het", "te", "op de", "in 't", "al"})
_INSTITUTION_PARTICLES = frozenset({"van", "van de", "van het", "voor", "voor de", "voor het", "op", "aan de"})
_OPENING_PARTICLES = frozenset({"de", "van", "den", "ten", "ter", "het", "the", "al"})
_LOOK_BACK = 12
_HEADLINE_LENGTH = 200


class _Run(NamedTuple):
    start: int
    end: int
    words: list[str]  # in lower case


class _Evidence:
    """What one text shows about its own words."""

    def __init__(self, text: str, opening: list[_Run]) -> None:
        self.name_words: Counter[str] = Counter()
        self.pairs: set[tuple[str, str]] = set()
        self.opening_pairs = {(run.words[0], run.words[1]) for run in opening if len(run.words) > 1}
        self._text = text
        self._plain: set[str] | None = None

    def learn(self, names: list[_Run]) -> None:
        for name in names:
            self.name_words.update(name.words)
            if len(name.words) > 1:
                self.pairs.update(pairwise(name.words))
            particle = _PARTICLE_AFTER_NAME.match(self._text, name.end)
            if particle and name.words[-1] in FIRST_NAMES:
                self.pairs.add((particle[1], particle[2].lower()))

    def is_name(self, word: str) -> bool:
        return word in self.name_words or word in KNOWN_NAMES or word in ORIGINS

    def is_common(self, word: str) -> bool:
        if word in COMMON_WORDS:
            return True
        if word in FIRST_NAMES or word in INSTITUTIONS or self.is_name(word):
            return False
        if self._plain is None:
            self._plain = set(self._text.split())
        return word in self._plain or _COMMON_ENDING.search(word) is not None


def find_names(text: str) -> list[Name]:
    """In the order of the text, without overlaps. The rules do not tell a person from a place, so none has a type."""
    sure: list[_Run] = []
    opening: list[_Run] = []
    shouted: list[_Run] = []
    headlines = _capitalised_lines(text)
    headline = next(headlines, None)
    for match in _RUN.finditer(text):
        start, end = match.span()
        while headline and headline.end <= start:
            headline = next(headlines, None)
        if _IN_DATE.match(text, start):
            continue
        run = _Run(start, end, match[0].replace("İ", "I").lower().split())  # "İ" grows when lowered
        if headline and headline.start <= start:
            shouted.append(run)
        elif "." in match[0]:
            first, *rest = _sentences_of(run)
            (opening if _opens_sentence(text, start) else sure).append(first)
            opening += rest
        else:
            (opening if _opens_sentence(text, start) else sure).append(run)
    evidence = _Evidence(text, opening)
    evidence.learn(sure)
    opened = [_opening_name(text, run, evidence) for run in opening if len(run.words) > 1]
    evidence.learn(opened)
    opened += [run for run in opening if len(run.words) == 1 and _is_lone_name(text, run, evidence)]
    runs = [part for run in sure + opened for part in _without_titles(run)]
    runs += [part for run in shouted for part in _headline_names(run, evidence)]
    return [Name(span) for span in _joined(text, sorted(runs), evidence)]


def _capitalised_lines(text: str) -> Iterator[Span]:
    """Lines in Title Case or in CAPITALS."""
    start = 0
    for line in text.split("\n"):
        if len(line) < _HEADLINE_LENGTH and not _LOWER_WORD.search(line):
            initials = [word[0] for word in line.split() if word[0].isalpha()]
            capitals = sum(map(str.isupper, initials))
            if capitals >= 3 and capitals >= 0.75 * len(initials) and not line.rstrip().endswith("."):
                yield Span(start, start + len(line))
        start += len(line) + 1


def _opens_sentence(text: str, start: int) -> bool:
    if start > 1 and text[start - 1] == " " and text[start - 2].isalnum():
        return False
    return _OPENING.search(text, max(0, start - _LOOK_BACK), start) is not None


def _cut(run: _Run, cuts: list[int]) -> Iterator[_Run]:
    """The parts of a run, with a cut before each of the given words. One character parts a word from the next."""
    start = run.start
    for first, last in pairwise([0, *cuts, len(run.words)]):
        words = run.words[first:last]
        end = start + sum(map(len, words)) + len(words) - 1
        yield _Run(start, end, words)
        start = end + 1


def _sentences_of(run: _Run) -> Iterator[_Run]:
    """An initial can end a sentence: "... tegen Salah A. De rechter ..."."""
    cuts = [
        at
        for at, (before, word) in enumerate(pairwise(run.words), start=1)
        if before.endswith(".") and (word in FUNCTION_WORDS or word in COMMON_WORDS)
        if word not in _OPENING_PARTICLES or at == len(run.words) - 1
    ]
    return _cut(run, cuts)


def _opening_name(text: str, run: _Run, evidence: _Evidence) -> _Run:
    """The name in a run of several words that opens a sentence."""
    first = run.words[0]
    if first in _OPENING_PARTICLES:
        whole = _opens_with_particle(text, run, evidence)
    else:
        whole = first not in FUNCTION_WORDS and not evidence.is_common(first)
    return run if whole else _Run(run.start + len(first) + 1, run.end, run.words[1:])


def _opens_with_particle(text: str, run: _Run, evidence: _Evidence) -> bool:
    """Tells "De Wever zei" from "De Kamer stemde"."""
    first, second = run.words[:2]
    if (first, second) in evidence.pairs:
        return True
    if second in KNOWN_NAMES or second in ORIGINS or text[run.start : run.end].split()[1].isupper():
        return False
    return first in ("van", "den", "ten", "ter") or (first == "de" and second in SURNAMES_WITH_DE)


def _is_lone_name(text: str, run: _Run, evidence: _Evidence) -> bool:
    """For the single word that opens a sentence."""
    word = run.words[0]
    if word in FUNCTION_WORDS or word in COMMON_WORDS:
        return False
    if evidence.is_name(word) or evidence.is_name(word.removesuffix("s")) or word in FIRST_NAMES:
        return True
    has_inner_capital = not text[run.start + 1 : run.end].islower() and not word.startswith("ij")
    return has_inner_capital or _AFTER_NAME.match(text, run.end) is not None


def _without_titles(run: _Run) -> Iterator[_Run]:
    """Parts "Apple CEO Steve Jobs" and "Duitse Lufthansa"."""
    words = run.words
    cuts = {cut for at, word in enumerate(words) if word in NOT_NAMES for cut in (at, at + 1)}
    if len(words) > 1 and (words[0] in COMMON_WORDS or (words[0] in ORIGINS and _stands_alone(words[1]))):
        cuts.add(1)
    for part in _cut(run, sorted(cuts - {0, len(words)})) if cuts else (run,):
        word = part.words[0]
        is_title = word in COMMON_WORDS and len(words) > 1
        if len(part.words) > 1 or not (is_title or word in NOT_NAMES or word in FUNCTION_WORDS or len(word) < 2):
            yield part


def _stands_alone(word: str) -> bool:
    return word in KNOWN_NAMES or word in FIRST_NAMES or word in COMMON_WORDS


def _headline_names(run: _Run, evidence: _Evidence) -> Iterator[_Run]:
    """Where every word has a capital, the names are those that the body or the lists know."""
    words = run.words
    cuts = [
        at
        for at, pair in enumerate(pairwise(words), start=1)
        if pair not in evidence.pairs and (pair[0] not in FIRST_NAMES or pair[1] in FUNCTION_WORDS)
    ]
    for part in _cut(run, cuts):
        word = part.words[0]
        if len(part.words) > 1 or (evidence.is_name(word) and word not in FUNCTION_WORDS and word not in NOT_NAMES):
            yield part


def _joined(text: str, runs: list[_Run], evidence: _Evidence) -> list[Span]:
    """Joins runs across particles, and gives a name the small letters that it starts with: iPhone, 's-Gravenzande."""
    spans: list[Span] = []
    before = None
    for run in runs:
        if before and run.start - before.end <= _LOOK_BACK and _belong_together(text, before, run, evidence):
            spans[-1] = Span(spans[-1].start, run.end)
        else:
            prefix = _PREFIX.search(text, max(before.end if before else 0, run.start - _LOOK_BACK), run.start)
            spans.append(Span(prefix.start() if prefix else run.start, run.end))
        before = run
    return spans


def _belong_together(text: str, left: _Run, right: _Run, evidence: _Evidence) -> bool:
    gap = text[left.end : right.start]
    if gap in (" al-", " el-", " d'", " d’"):
        return left.words[-1] not in KNOWN_NAMES
    if gap[:1] != " " or gap[-1] != " ":
        return False
    particle, last = gap[1:-1], left.words[-1]
    if particle in _SURE_PARTICLES or (last in INSTITUTIONS and particle in _INSTITUTION_PARTICLES):
        return True
    if particle not in _LOOSE_PARTICLES or right.words[0] in ORIGINS or text[right.start : right.end].isupper():
        return False
    # "Frank de Boer" is one name, "Steve Jobs van Apple" two.
    if last in FIRST_NAMES or last == "van" or last.endswith("."):
        return True
    is_unknown_first_name = (
        len(left.words) == 1
        and last not in KNOWN_NAMES
        and last not in ORIGINS
        and text[left.start : left.end].istitle()
    )
    surname = right.words[0]
    if not is_unknown_first_name or surname in KNOWN_NAMES or surname in FIRST_NAMES:
        return False
    if (particle.split()[0], surname) in evidence.opening_pairs:
        return True
    # News gives a first name once. "De" is more often an article: "toen de Alida de Lindebrug ramde".
    is_particle = particle == "van" or (particle == "de" and surname in SURNAMES_WITH_DE)
    return is_particle and evidence.name_words[last] == 1 and len(right.words) == 1
