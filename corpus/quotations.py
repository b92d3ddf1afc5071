"""Direct speech: the stretches between quotation marks."""

import re

from corpus.record import Span

_MARK = re.compile(r""",,|(?:''|‘‘|’’)(?![stnk]\b)|["“”„«»'‘’‚`‹›]|\n[^\S\n]*+\n|\u2029""")
_SINGLE = frozenset("'‘’‚`‹›")
_ONLY_OPENING = frozenset((",,", "„", "‚"))
_BEFORE_OPENING = frozenset("([:–—\"“„«'‘`")
_AFTER_CLOSING = re.compile(r"\s|\Z|[,;:!?)\]]|\.(?!\.)")
_ELISION = re.compile(r"['‘’`](?:[stnkmr]|ie|ns|\d\d)\b")
_POSSESSIVE = re.compile(r"(?<=[sxz])['’] \w")


def find_quotations(text: str) -> list[Span]:
    """The outermost ones, with their marks. A mark's place tells whether it opens: newspapers mix up the shapes."""
    quotations: list[Span] = []
    singles: list[re.Match[str]] = []
    doubles: list[re.Match[str]] = []
    # Where speech began, should a closing mark turn up without an opening one: at 't Regent', or before Kees' auto.
    doubted: int | None = None

    def add(start: int, end: int) -> None:
        while quotations and quotations[-1].start >= start:
            quotations.pop()
        for marks in (singles, doubles):
            while marks and marks[-1].start() >= start:
                marks.pop()
        quotations.append(Span(start, end))

    for mark in _MARK.finditer(text):
        own = singles if mark[0] in _SINGLE else doubles
        if mark[0].isspace():
            # Speech of several paragraphs is closed only in the last.
            opening = min(singles + doubles, key=re.Match.start, default=None)
            if opening and text.startswith(opening[0], mark.end()):
                add(opening.start(), mark.start())
            singles, doubles, doubted = [], [], None
        elif _opens(text, mark):
            is_new = _starts_sentence(text, mark.start())
            if own is doubles or not _ELISION.match(text, mark.start()):
                # Speech within speech starts inside a sentence. Otherwise the earlier mark was never closed.
                if is_new:
                    own.clear()
                own.append(mark)
                doubted = None
            elif is_new and not singles and not doubles:
                doubted = mark.start()
        elif _closes(text, mark):
            may_be_possessive = bool(_POSSESSIVE.match(text, mark.start()))
            if mark[0] in ("''", "’’") and len(singles) > 1:
                add(singles[-2].start(), mark.end())
            elif own:
                add(start := own[-1].start(), mark.end())
                doubted = start if may_be_possessive and not singles and not doubles else None
            elif own is singles and doubted is not None and not may_be_possessive:
                add(doubted, mark.end())
                doubted = None
    return quotations


def _starts_sentence(text: str, position: int) -> bool:
    before = text[max(position - 4, 0) : position]
    return "\n" in before[-1:] or before.rstrip()[-1:] in ("", ".", "!", "?")


def _opens(text: str, mark: re.Match[str]) -> bool:
    before = text[mark.start() - 1 : mark.start()].strip()
    if before and before not in _BEFORE_OPENING:
        return False
    return mark[0] in _ONLY_OPENING or mark[0] == "«" or not _AFTER_CLOSING.match(text, mark.end())


def _closes(text: str, mark: re.Match[str]) -> bool:
    return mark[0] not in _ONLY_OPENING and not text[mark.end() : mark.end() + 1].isalnum()
