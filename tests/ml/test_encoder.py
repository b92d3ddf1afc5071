from itertools import pairwise

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from corpus.errors import UserError
from corpus.record import Span
from ml.core import download
from ml.core.encoder import Encoder, windows
from ml.core.encoding import EncodingCache
from tests.records import span_of

SHORT = "De politie sloot maandag de brug af."
LONG = "Een vrachtschip ramde gisteren de spoorbrug bij Zevenvoorde. " * 30


def exact(name, cache=None):
    return Encoder(name, cache, device=torch.device("cpu"), dtype=torch.float32)


@given(st.integers(1, 20_000))
def test_windows_keep_every_subword_once_and_fit_the_encoder(length):
    found = windows(length)
    assert (found[0].keep_start, found[-1].keep_stop) == (0, length)
    assert all(own.start <= own.keep_start < own.keep_stop <= own.stop <= own.start + 510 for own in found)
    for left, right in pairwise(found):
        assert left.keep_stop == right.keep_start
        assert min(left.stop - left.keep_stop, right.keep_start - right.start) >= 30


def test_a_text_is_encoded_the_same_alone_and_in_a_batch(tiny_encoder):
    together = list(exact(tiny_encoder).encode_all([SHORT, LONG, "Brug dicht"]))
    for text, encoding in zip([SHORT, LONG], together, strict=False):
        torch.testing.assert_close(encoding.states, exact(tiny_encoder).encode(text).states, atol=5e-3, rtol=0)
    assert together[1].ends[-1] == len(LONG.rstrip())


def test_spans_find_their_subwords_in_code_points(tiny_encoder):
    text = "😀 De  brug\r\nis dicht"
    encoding = exact(tiny_encoder).encode(text)
    first, past = encoding.ranges([span_of(text, "brug"), Span(4, 6)])
    assert text[encoding.starts[first[0]] : encoding.ends[past[0] - 1]] == "brug"
    assert past[1] - first[1] == 1


def test_running_out_of_memory_means_smaller_batches(tiny_encoder, monkeypatch):
    encoder = exact(tiny_encoder)
    forward = encoder._forward

    def small_device(sequences):
        if len(sequences) > 2:
            raise torch.OutOfMemoryError
        return forward(sequences)

    monkeypatch.setattr(encoder, "_forward", small_device)
    texts = [f"{SHORT} {number}" for number in range(9)]
    for found, expected in zip(encoder.encode_all(texts), exact(tiny_encoder).encode_all(texts), strict=True):
        torch.testing.assert_close(found.states, expected.states, atol=5e-3, rtol=0)


def test_a_cached_text_needs_no_encoder_and_another_encoder_does_not_get_it(tiny_encoder, tmp_path):
    first = exact(tiny_encoder, EncodingCache(tmp_path)).encode(SHORT)
    later = exact(tiny_encoder, EncodingCache(tmp_path))
    assert torch.equal(later.encode(SHORT).states, first.states)
    assert "network" not in vars(later)
    with pytest.raises(UserError, match="/no/such/encoder"):
        exact("/no/such/encoder", EncodingCache(tmp_path)).encode(SHORT)


def test_a_damaged_cache_file_is_encoded_again(tiny_encoder, tmp_path):
    first = exact(tiny_encoder, EncodingCache(tmp_path)).encode(SHORT)
    next(tmp_path.iterdir()).write_bytes(b"half")
    assert torch.equal(exact(tiny_encoder, EncodingCache(tmp_path)).encode(SHORT).states, first.states)


def test_the_cache_stays_under_its_cap(tiny_encoder, tmp_path):
    encoder = exact(tiny_encoder, EncodingCache(tmp_path, disk_bytes=30_000, memory_bytes=0))
    for number in range(20):
        encoder.encode(f"{SHORT} {number}")
        assert 0 < sum(file.stat().st_size for file in tmp_path.iterdir()) <= 30_000


def test_an_encoder_on_disk_makes_no_request(tiny_encoder, monkeypatch):
    monkeypatch.setattr(download, "try_to_load_from_cache", lambda name, file: f"{tiny_encoder}/{file}")
    monkeypatch.setattr(download, "list_repo_files", lambda name: pytest.fail("asked the hub"))
    assert len(exact("someone/encoder").encode(SHORT).states)
