"""A short, seeded run of the fuzzer."""

import pytest

from corpus.errors import UserError
from tests.exchange.fuzzing import seeds, try_damaged


@pytest.mark.parametrize("name", seeds())
def test_a_damaged_file_is_read_or_refused_and_never_crashes(name):
    assert {try_damaged(name, seed) for seed in range(60)} == {True, False}


def test_a_refusal_that_quotes_a_nul_or_half_a_surrogate_pair_can_be_stored():
    assert str(UserError("niet geldig: \ud800\0")).encode() == b"niet geldig: \\ud800\\0"
