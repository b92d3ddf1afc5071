"""Sentence boundaries in news text. Only full stops and line breaks are looked at, which is what makes it fast."""

import re
from functools import cached_property
from itertools import pairwise

from corpus.dutch.abbreviations import BEFORE_NUMBER, IN_NAMES, LEADING, TRAILING
from corpus.dutch.function_words import (
    ARTICLES,
    COORDINATORS,
    PREPOSITIONS,
    SENTENCE_OPENERS,
)
from corpus.record import Span

_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_EMOJI = "\u2600-\u27bf\U0001f000-\U0001faff\ufe0f\u200d"
_CANDIDATE = re.compile(
    rf"""
    [.!?…{_BREAKS}]
    (?> (?<=[.!?…]) (?P<tail> [.!?…"'”’»)\]]*+ (?>[ ]?[{_EMOJI}]++)?+ (?>(?:[‘“«]|[ ](?:''|["”’»]))(?!\S))?+ ) )?+
    (?P<gap> \s*+ )
    (?= (?P<opening> (?>[-–—•*«][ ]|,,[ ]?|['‘’][stnk][ -]|[("'“”‘’„«\[`]){{0,4}}+ )
        (?P<word> (?>\w[\w-]{{0,24}}+)?+ ) )
    """,
    re.VERBOSE,
)
_ABBREVIATIONS = LEADING | TRAILING | BEFORE_NUMBER
_NEVER_LAST = ARTICLES | COORDINATORS
_SELDOM_LAST = PREPOSITIONS - {"aan", "af", "op", "uit", "in", "door", "over", "om", "voor", "achter", "binnen"}
_LIST_ITEM = re.compile(r"[-–—•*][ \t]|\d{1,2}[.)][ \t]")
# After an initial, "De Smet" goes on with the name and "De rechter" starts a sentence.
_SURNAME = re.compile(r"(?:De|Van|Te[nr]?)\s(?:de[nr]?\s|het\s)?[A-Z]")
_LONGEST_WORD = 24
_WRAP_WIDTHS = range(30, 133)


def split_sentences(text: str) -> list[Span]:
    """Sentences without the white space around them. A headline or a list item is a sentence; a wrapped line is not."""
    sentences = []
    layout = _Layout(text)
    start = len(text) - len(text.lstrip())
    for match in _CANDIDATE.finditer(text, start):
        tail, gap, opening, word = match.groups()
        if tail is None:
            end = start + len(text[start : match.start()].rstrip()) if layout.ends_sentence(match) else start
        elif _ends_sentence(text, start, match, tail, gap, opening, word) or layout.ends_after_stop(match, gap):
            end = match.start(2)
        else:
            continue
        if end > start:
            sentences.append(Span(start, end))
            start = match.end()
    if (end := len(text.rstrip())) > start:
        sentences.append(Span(start, end))
    return sentences


def _ends_sentence(text: str, start: int, match: re.Match[str], tail: str, gap: str, opening: str, word: str) -> bool:
    stop = match.start()
    if not gap:
        # A space lost in copying: "gesloten.De politie".
        return word.istitle() and word.lower() in SENTENCE_OPENERS and text[max(stop - 3, 0) : stop].islower()
    if _starts_in_lower_case(opening, word):
        return False
    if not word:
        return text[match.end() : match.end() + 1] not in ",;:.)"
    if tail and tail[-1] in ")]" and text[stop - 1 : stop] in "([":
        return False
    if text[stop] != ".":
        return True
    if tail:
        return True
    before = _last_word(text, start, stop)
    if before in IN_NAMES:
        return False
    lowered = before.lower()
    if len(before) > 2 and lowered not in _ABBREVIATIONS and "." not in before:
        return True
    if before.isdigit():
        return stop - len(before) > start  # "1. Inleiding" is one sentence
    return _ends_after_short_word(before, word, is_surname=bool(_SURNAME.match(text, match.end())))


def _starts_in_lower_case(opening: str, word: str) -> bool:
    """Not so "iPhone" or "'s avonds"."""
    return word[:1].islower() and not word[1:2].isupper() and not opening[1:2].isalpha()


def _ends_after_short_word(before: str, word: str, *, is_surname: bool) -> bool:
    lowered = before.lower()
    opens = word.lower() in SENTENCE_OPENERS
    if lowered in LEADING and not (before.isupper() and before.isalpha()):
        return False
    if lowered in BEFORE_NUMBER and word[0].isdigit():
        return False
    if lowered in TRAILING:
        return opens or (lowered in ("enz", "etc", "jl") and not word[0].isdigit())
    parts = before.replace("-", "").split(".")
    if len(parts) > 1 and all(part.lower() in LEADING for part in parts):
        return False  # "prof.dr.ir."
    if before == "X":
        return True  # The platform, far more often than an initial.
    if all(part.isalpha() and (len(part) == 1 or part in ("Th", "Ph", "Chr", "IJ")) for part in parts):
        if before[0].isupper():
            return opens and not is_surname
        return opens or (len(parts) == 1 and lowered != "v" and word[0].isupper() and word != "Chr")
    return True


def _last_word(text: str, start: int, end: int) -> str:
    words = text[max(start, end - _LONGEST_WORD) : end].rsplit(None, 1)
    return words[-1].lstrip("(\"'“‘„[") if words else ""


class _Layout:
    """Tells a line break that the writer meant from one that wrapping made."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def wrap_width(self) -> int | None:
        lines = [line.strip() for line in self.text.splitlines()]
        wrapped = sorted(len(line) for line, following in pairwise(lines) if line and following[:1].islower())
        if wrapped and (width := wrapped[len(wrapped) * 3 // 4]) in _WRAP_WIDTHS:
            return width
        return None

    @cached_property
    def _starts_with_headline(self) -> bool:
        """A headline drops its first article. In a text with empty lines, it would be followed by one."""
        lines = self.text.strip().splitlines()
        return all(lines) and lines[0].split()[0].lower() not in SENTENCE_OPENERS

    def ends_after_stop(self, match: re.Match[str], gap: str) -> bool:
        if gap == " " or not (breaks := _count_breaks(gap)):
            return False
        return breaks > 1 or (
            self.wrap_width is None and _last_word(self.text, 0, match.start()).lower() not in LEADING
        )

    def ends_sentence(self, match: re.Match[str]) -> bool:
        text, position, word = self.text, match.start(), match["word"]
        if _count_breaks(match[0]) > 1 or _LIST_ITEM.match(text, match.end()):
            return True
        last = _last_word(text, 0, position)
        if _starts_in_lower_case(match["opening"], word):
            return False
        if last.endswith((",", "-", "\u00ad")) or last in _NEVER_LAST or last in _SELDOM_LAST:
            return False
        line = text[max(position - _WRAP_WIDTHS.stop, 0) : position + 1].splitlines()[-1].strip()
        opens = word.lower() in SENTENCE_OPENERS
        if self.wrap_width is None:
            return opens or last not in PREPOSITIONS or position <= len(line)
        if position == len(line) and self._starts_with_headline:
            return True
        is_full = len(line) + len(word) + 1 >= self.wrap_width * 0.85
        return not is_full or (opens and last[:1].islower() and not match["opening"] and word.lower() != "van")


def _count_breaks(space: str) -> int:
    return len((space + ".").splitlines()) - 1 + ("\u2029" in space)
