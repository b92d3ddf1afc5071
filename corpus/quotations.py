"""Direct speech: the stretches between quotation marks."""

import re

from corpus.record import Span

_MARK = re.compile(r""",,|''|["“”„«»'‘’‚]|\n[^\S\n]*+\n|\u2029""")
_SINGLE = frozenset("'‘’‚")
_ONLY_OPENING = frozenset((",,", "„", "‚"))
_ELISION = re.compile(r"(?:[stnk]|\d\d)\b")


def find_quotations(text: str) -> list[Span]:
    """The outermost ones, with their marks. A mark's place tells whether it opens: newspapers mix up the shapes."""
    quotations = []
    opening: re.Match[str] | None = None
    for mark in _MARK.finditer(text):
        if mark[0].isspace():
            # Speech of several paragraphs is closed only in the last.
            if opening and opening[0] not in _SINGLE and text[mark.end() : mark.end() + len(opening[0])] == opening[0]:
                quotations.append(Span(opening.start(), mark.start()))
            opening = None
        elif opening and (opening[0] in _SINGLE) != (mark[0] in _SINGLE):
            continue
        elif _opens(text, mark):
            opening = mark
        elif opening and _closes(text, mark):
            quotations.append(Span(opening.start(), mark.end()))
            opening = None
    return quotations


def _opens(text: str, mark: re.Match[str]) -> bool:
    before, after = text[mark.start() - 1 : mark.start()], text[mark.end() : mark.end() + 1]
    if before.strip() not in ("", "(", "[", ":") or (mark[0] in _SINGLE and _ELISION.match(text, mark.end())):
        return False
    return mark[0] in _ONLY_OPENING or mark[0] == "«" or bool(after.strip())


def _closes(text: str, mark: re.Match[str]) -> bool:
    return mark[0] not in _ONLY_OPENING and not text[mark.end() : mark.end() + 1].isalnum()
