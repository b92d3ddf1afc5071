"""Escaping, which differs between feature values and sentence texts."""

import re

_CONTROLS = {"\t": "t", "\n": "n", "\r": "r", "\f": "f", "\b": "b"}
_BY_LETTER = {letter: character for character, letter in _CONTROLS.items()}
_RESERVED = re.compile(r"[\\\[\]|_;*\t\n\r]|->")
_IN_TEXT = re.compile("[\\\\\t\r\f\b]")
_ESCAPED = re.compile(r"\\(.)", re.DOTALL)
_JAVA_ESCAPED = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)


def escape_value(value: str) -> str:
    return _RESERVED.sub(_escaped, value)


def escape_text(text: str) -> str:
    return _IN_TEXT.sub(_escaped, text)


def unescape(written: str) -> str:
    return _ESCAPED.sub(_unescaped, written) if "\\" in written else written


def unescape_java(written: str) -> str:
    """Up to version 3.1, sentence texts were Java strings."""
    halves = _JAVA_ESCAPED.sub(_unescaped, written)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def split(written: str, separator: str) -> list[str]:
    """At every separator that is not escaped."""
    if "\\" not in written:
        return written.split(separator)
    pieces, start = [], 0
    for match in re.finditer(rf"\\.|({re.escape(separator)})", written):
        if match[1]:
            pieces.append(written[start : match.start()])
            start = match.end()
    return [*pieces, written[start:]]


def _escaped(match: re.Match[str]) -> str:
    return "\\" + _CONTROLS.get(match[0], match[0])


def _unescaped(match: re.Match[str]) -> str:
    return chr(int(match[1][1:], 16)) if len(match[1]) > 1 else _BY_LETTER.get(match[1], match[1])
