from itertools import combinations
from random import Random

import pytest

from eventgraph.extraction.ilp import best_choices
from eventgraph.extraction.presolve import Choice, Program


def random_problem(random, events, roles):
    choices = []
    for _ in range(events):
        event = len(choices)
        choices.append(Choice(random.uniform(-0.8, 0.6), random.sample(range(5), random.randint(1, 2))))
        for _ in range(random.randint(0, roles)):
            choices.append(Choice(random.uniform(-0.2, 0.6), random.sample(range(4), random.randint(0, 2)), event))
    scale = random.choice([0.02, 0.4])
    return choices, {
        pair: random.gauss(0, scale) for pair in combinations(range(len(choices)), 2) if random.random() < 0.4
    }


def is_feasible(choices, taken):
    claims = [(choices[index].needs, claim) for index in taken for claim in choices[index].claims]
    return len(claims) == len(set(claims)) and all(choices[index].needs in (None, *taken) for index in taken)


def value(choices, pairs, taken):
    return sum(choices[index].gain for index in taken) + sum(
        gain for pair, gain in pairs.items() if set(pair) <= set(taken)
    )


@pytest.mark.parametrize("with_presolve", [True, False])
def test_the_ilp_matches_brute_force(with_presolve, monkeypatch):
    if not with_presolve:
        monkeypatch.setattr(Program, "presolve", lambda program: None)
    random = Random(0)
    for _ in range(250):
        choices, pairs = random_problem(random, random.randint(1, 3), 3)
        worlds = (world for size in range(len(choices) + 1) for world in combinations(range(len(choices)), size))
        best = max(value(choices, pairs, world) for world in worlds if is_feasible(choices, world))
        taken, timeouts = best_choices(choices, pairs)
        assert (is_feasible(choices, taken), timeouts) == (True, 0)
        assert value(choices, pairs, taken) == pytest.approx(best, abs=1e-6)


def test_a_time_out_keeps_a_feasible_answer_and_is_counted():
    choices, pairs = random_problem(Random(1), 30, 3)
    taken, timeouts = best_choices(choices, {pair: abs(gain) for pair, gain in pairs.items()}, seconds=0)
    assert timeouts == 1
    assert taken
    assert is_feasible(choices, taken)
