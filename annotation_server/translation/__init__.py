"""Messages in the language of the request.

A refusal is worded where it arises, in English, by code that may run in a command, in a worker or without Django, and a
job's failure is stored as that text. So a message is translated on its way out, by finding its sentence in a table.
"""

import re
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from django.utils.translation import get_language

from annotation_server.translation.dutch import SENTENCES, TERMS

State = TypeVar("State", bound=Any)

_GAPS = {"{}": "(.+?)", "{term}": f"({'|'.join(TERMS)})", "{message}": "(.+)"}
_GAP = re.compile(f"({'|'.join(map(re.escape, _GAPS))})")
# A message can quote its input, and matching a long one would take long.
_LONGEST = 1000


def translated(message: str) -> str:
    """One that is not in the table stays English."""
    return _in_dutch(message) if get_language() == "nl" and len(message) <= _LONGEST else message


def with_error_translated(state: State) -> State:
    """For a dataclass whose `error` is a job's."""
    return replace(state, error=translated(state.error)) if state.error else state


def _in_dutch(message: str) -> str:
    for pattern, english in _patterns():
        if found := pattern.fullmatch(message):
            return SENTENCES[english].format(*map(_filling, _GAP.findall(english), found.groups()))
    return message


def _filling(gap: str, words: str) -> str:
    return TERMS[words] if gap == "{term}" else _in_dutch(words) if gap == "{message}" else words


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    """Those with the most words of their own first."""
    return [
        (re.compile("".join(_GAPS.get(part) or re.escape(part) for part in _GAP.split(english)), re.DOTALL), english)
        for english in sorted(SENTENCES, key=lambda english: -len(_GAP.sub("", english)))
    ]
