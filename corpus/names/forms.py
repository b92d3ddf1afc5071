"""The forms that one name takes in a text."""

import re
from collections.abc import Iterable

from corpus.names.words import INSTITUTIONS, KNOWN_NAMES

_POSSESSIVE = re.compile(r"\s?['’]s?\Z")
_ARTICLE = re.compile(r"\A(?:de|het|een|the) ")
_LONGEST_NAME = 8


def full_forms(names: Iterable[str]) -> list[str]:
    """Each name of one text in its fullest form: "Bart De Wever" for "De Wever" and for "De Wevers".

    A short form is the end of a longer name, or its initials. Where two names fit, the first in the text wins.
    """
    forms = [_ARTICLE.sub("", _POSSESSIVE.sub("", " ".join(name.split()))) for name in names]
    written: dict[str, str] = {}
    for form in forms:
        if written.setdefault(form.lower(), form).isupper():
            written[form.lower()] = form
    longer: dict[str, str] = {}
    for key, form in written.items():
        words = key.split()
        if 1 < len(words) <= _LONGEST_NAME:
            if words[-2] not in ("van", "voor", "of") or words[0] not in INSTITUTIONS:
                for at in range(1, len(words)):
                    longer.setdefault(" ".join(words[at:]), key)
            longer.setdefault("".join(word[0] for word in form.split() if word[0].isupper()).lower(), key)

    def fullest(key: str) -> str:
        if key not in longer and key.endswith("s") and (key[:-1] in written or key[:-1] in longer):
            key = key[:-1]
        while key in longer and key not in KNOWN_NAMES and len(longer[key]) > len(key):
            key = longer[key]
        return written[key]

    return [fullest(form.lower()) for form in forms]
