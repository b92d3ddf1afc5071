"""A short, seeded run of the fuzzer."""

import pytest

from tests.exchange.fuzzing import seeds, try_damaged


@pytest.mark.parametrize("name", seeds())
def test_a_damaged_file_is_read_or_refused_and_never_crashes(name):
    assert {try_damaged(name, seed) for seed in range(60)} == {True, False}
