from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventgraph.extraction.ilp import Choice, best_choices

choice_lists = st.lists(
    st.builds(Choice, st.integers(-20, 100).map(lambda n: n / 100), st.sets(st.integers(0, 6), min_size=1, max_size=3)),
    max_size=8,
)


def is_feasible(choices):
    claims = [claim for choice in choices for claim in choice.claims]
    return len(claims) == len(set(claims))


@given(choice_lists)
def test_the_ilp_matches_brute_force(choices):
    subsets = (subset for size in range(len(choices) + 1) for subset in combinations(choices, size))
    best = max(sum(choice.gain for choice in subset) for subset in subsets if is_feasible(subset))
    taken = [choices[index] for index in best_choices(choices)]
    assert is_feasible(taken)
    assert sum(choice.gain for choice in taken) == pytest.approx(best)


def test_two_lesser_choices_beat_the_best_single_one():
    assert best_choices([Choice(0.4, "a"), Choice(0.6, "ab"), Choice(0.4, "b")]) == [0, 2]
