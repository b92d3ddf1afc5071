"""An invented news archive with the statistics of a real one, for measuring speed. It says nothing about quality.

Words and names follow Zipf's law, stories run from one article to hundreds, and one article in twenty is a reprint.
"""

import json
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corpus.names.words import FIRST_NAMES, KNOWN_NAMES

_WORDS = 400
_VOCABULARY = 500_000
_COMMONEST = "de van het een en in is dat op te voor met zijn niet aan er om ook als bij door werd naar uit heeft over"
_ONSETS = "b d g h k l m n p r s t v w z st sch br kl dr"
_RHYMES = "aan eer en er ing oor ijk uit el and ond ie oe ens acht ëel"
_SOURCES = [f"Krant {letter}" for letter in "ABCDEFGHIJKL"]


class _Writer:
    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        syllables = np.array([onset + rhyme for onset in _ONSETS.split() for rhyme in _RHYMES.split()], object)
        parts = self.random.choice(syllables, (3, _VOCABULARY))
        invented = parts[0] + parts[1] + np.where(np.arange(_VOCABULARY) > 3000, parts[2], "")
        self.words = np.concatenate([np.array(_COMMONEST.split(), object), invented])
        self.places = np.array([name.title() for name in sorted(KNOWN_NAMES)], object)
        self.first_names = np.array([name.title() for name in sorted(FIRST_NAMES)], object)

    def zipf(self, items: NDArray[np.object_], count: int) -> NDArray[np.object_]:
        return items[(len(items) ** self.random.random(count)).astype(int) - 1]

    def story(self, length: int) -> Iterator[str]:
        own_words = self.words[self.random.integers(300, 60_000, 80)]
        surnames = [word.title() for word in self.words[self.random.integers(3000, 100_000, 10)]]
        people = [f"{self.random.choice(self.first_names)} {surname}" for surname in surnames[:6]]
        own_names = self.random.permutation(np.array([*people, *surnames, *self.zipf(self.places, 3)], object))
        words = None
        for _ in range(length):
            if words is not None and self.random.random() < 0.06:
                words[self.random.integers(0, _WORDS, 12)] = self.zipf(self.words, 12)
            else:
                words = self.zipf(self.words, _WORDS)
                for items, count in ((own_words, 50), (own_names, 20), (self.places, 6)):
                    words[self.random.integers(0, _WORDS, count)] = self.zipf(items, count)
            sentences = [" ".join(words[start : start + 16]) for start in range(8, _WORDS, 16)]
            headline, *body = (line[0].upper() + line[1:] for line in (" ".join(words[:8]), *sentences))
            yield f"{headline}\n{'. '.join(body)}."


def write_archive(path: Path, articles: int) -> None:
    writer = _Writer(seed=0)
    written = 0
    with path.open("w", encoding="utf-8") as file:
        while written < articles:
            start = date(2024, 1, 1) + timedelta(int(writer.random.integers(730)))
            for text in writer.story(min(int(writer.random.zipf(1.7)), 300, articles - written)):
                record = {
                    "id": f"a{written}",
                    "title": text.partition("\n")[0],
                    "source": writer.random.choice(_SOURCES),
                    "published": str(start + timedelta(int(writer.random.exponential(4)))),
                    "text": text,
                }
                file.write(json.dumps(record, ensure_ascii=False) + "\n")
                written += 1
