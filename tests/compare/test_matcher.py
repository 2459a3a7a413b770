import random
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from core.compare import matcher
from core.compare.assignment import assign
from core.compare.matcher import match
from core.compare.triples import facts
from tests.compare.graphs import random_graph


def shared_triples(left, right, mapping, credit):
    ours = [(mapping.get(node), label) for node, label in left.labels]
    ours += [(mapping.get(source), role, mapping.get(end)) for source, role, end in left.edges]
    shared = Counter(ours) & Counter([*right.labels, *right.edges])
    return shared.total() + sum(credit.get(pair, 0) for pair in mapping.items())


def triples(chance, size):
    return facts(random_graph(chance, size)).triples()


def test_assignment_is_the_heaviest_and_its_prices_prove_it():
    chance = random.Random(0)
    for _ in range(300):
        shape = chance.randint(1, 8), chance.randint(1, 8)
        gains = np.array([chance.choice([0, 0, 1, 1.5, 2, 3]) for _ in range(np.prod(shape))])
        gains = gains.reshape(shape)
        rows = [{j: gain for j, gain in enumerate(row) if gain} for row in gains]
        columns, prices = assign(rows, shape[1])
        taken = [(i, j) for i, j in enumerate(columns) if j >= 0]
        best = gains[linear_sum_assignment(gains, maximize=True)].sum()
        assert len({j for _, j in taken}) == len(taken)
        assert sum(gains[pair] for pair in taken) == best
        assert min(prices) >= 0
        assert sum(prices) + np.maximum(gains - prices, 0).max(axis=1).sum() == best


@pytest.mark.parametrize("graded", [False, True])
def test_no_mapping_is_better(graded):
    chance = random.Random(1)
    for _ in range(120):
        left, right = triples(chance, chance.randint(1, 5)), triples(chance, chance.randint(1, 5))
        credit = {
            (i, j): chance.randint(1, 95) / 100
            for i, concept in left.labels[: left.nodes]
            for j, other in right.labels[: right.nodes]
            if graded and concept != other and chance.random() < 0.5
        }
        mappings = (dict(enumerate(order)) for order in permutations(range(5)))
        best = max(shared_triples(left, right, mapping, credit) for mapping in mappings)
        found = match(left, right, credit)
        assert found.matched == found.bound == pytest.approx(best)
        assert shared_triples(left, right, found.mapping, credit) == pytest.approx(best)


def test_the_search_and_the_integer_program_agree(monkeypatch):
    chance = random.Random(2)
    pairs = [(triples(chance, 13), triples(chance, 13)) for _ in range(15)]
    searched = [match(*pair)[1:] for pair in pairs]
    monkeypatch.setattr(matcher, "_PATIENCE", 0)
    assert [match(*pair)[1:] for pair in pairs] == searched


def test_out_of_time_the_bounds_hold_the_best_score():
    chance = random.Random(3)
    left, right = triples(chance, 18), triples(chance, 18)
    hurried = match(left, right, time_limit=-1)
    assert hurried.matched < hurried.bound
    assert hurried.matched <= match(left, right).matched <= hurried.bound
    assert shared_triples(left, right, hurried.mapping, {}) == hurried.matched
