"""The encoder, the cache and the lemmas, put together as this installation has them."""

from pathlib import Path

from corpus.lemmas import action_lemma
from ml.core.documents import Reader
from ml.core.encoder import Encoder
from ml.core.encoding import EncodingCache


def make_reader(*, encoder: str, home: Path) -> Reader:
    """Loads nothing yet: see `Encoder.load`."""
    return Reader(Encoder(encoder, EncodingCache(home / "encodings")), action_lemma)
