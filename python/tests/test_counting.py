"""Counts, lists and samples. The reference values are those of OEIS A001230 and A070030."""

from collections import Counter

import pytest

import destrier
from destrier import count, list_tours, sample


def test_counts_are_whole_numbers():
    assert (count("6x6"), count(6, distinct=True), count(5)) == (9862, 1245, 0)
    assert [count((3, n), cross_check=True) for n in (10, 12, 14)] == [16, 176, 1536]


def test_a_count_may_have_more_digits_than_python_parses():
    assert count((3, 10_000)) > 10**4300


def test_a_count_by_a_measure_agrees_with_the_list():
    for distinct in [False, True]:
        tours = list_tours("3x12", distinct=distinct)
        assert (tours.complete, tours.count) == (True, 176)
        assert count("3x12", by="turns", distinct=distinct) == Counter(it.turns for it in tours)


def test_a_list_says_whether_it_is_whole_and_is_saved_with_its_proof():
    some = list_tours("3x12", limit=5)
    assert (len(some), some.complete, some.certified) == (5, False, False)
    best = list_tours("5x6", optimal="turns", output="best")
    assert (best.complete, best.certified, best[0].turns) == (True, True, 28)
    assert destrier.read("best") == best.tours
    assert destrier.check("best").verified


def test_a_sample_repeats_with_its_seed():
    assert sample(6, 5, seed=1) == sample(6, 5, seed=1) != sample(6, 5, seed=2)
    assert set(sample("5x6", 200)) == set(list_tours("5x6"))
    assert sample(5) == []


def test_a_count_at_a_limit_is_no_number():
    with pytest.raises(destrier.Stopped, match="time limit"):
        count(8, time_limit=0.05)
    with pytest.raises(destrier.Stopped, match="time limit"):
        sample(8, time_limit=0.05)
