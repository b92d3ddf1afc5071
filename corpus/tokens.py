"""Words, numbers and marks, found by one regular expression that never backtracks."""

import re
import unicodedata

from corpus.dutch.abbreviations import LEADING
from corpus.record import Span

SOFT_HYPHEN = "\u00ad"
_COMBINING = (
    "".join(chr(point) for point in range(0x300, 0x1E00) if unicodedata.category(chr(point)).startswith("M"))
    + "\u20d0-\u20ff\ufe00-\ufe0f\ufe20-\ufe2f"
)
_INSIDE_WORD = rf"[\w{_COMBINING}{SOFT_HYPHEN}\u200c\u2060]"
_EMOJI_MODIFIERS = rf"[{_COMBINING}\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*+"
_JOINER = r"(?:[-\u2010\u2011'’&@]|(?<=\d)[.,:/](?=\d)|\.(?=(?:nl|be|com|org|net|eu)\b))"
_SHORT_FORMS = "|".join(sorted(word for word in LEADING if "." not in word))

# A group that repeats possessively must be atomic: in Debian 12's Python 3.11.2, a failed round moves the match's end.
_TOKEN = re.compile(
    rf"""
      (?:https?://|www\.)(?>[.,;:!?]{{0,3}}+[^\s.,;:!?<>"'“”‘’()\[\]])++
    | (?=\w{{1,6}}\.)(?:(?>[^\W\d_]\.){{2,}}+|(?i:{_SHORT_FORMS})\.(?!\w))
    | \w{_INSIDE_WORD}*+(?>{_JOINER}\w{_INSIDE_WORD}*+)*+
    | ['’][stnk](?=[\s-])(?:-\w{_INSIDE_WORD}*+)?
    | \.{{2,}}+
    | [\U0001f1e6-\U0001f1ff]{{2}}
    | [^\s{SOFT_HYPHEN}\u200b-\u200f\u2060\ufeff]{_EMOJI_MODIFIERS}(?>\u200d[^\s\w]{_EMOJI_MODIFIERS})*+
    """,
    re.VERBOSE,
)


def tokenize(text: str, within: Span | None = None) -> list[Span]:
    """The tokens of the text, or of one stretch of it. An accent or a joined emoji is never cut from its base."""
    start, end = within or (0, len(text))
    return [Span(*match.span()) for match in _TOKEN.finditer(text, start, end)]


def fold(word: str) -> str:
    """The form under which a word is looked up: lower case, composed accents, no soft hyphens."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", word.replace(SOFT_HYPHEN, "").replace("’", "'")).lower()
