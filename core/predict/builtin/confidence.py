"""Turns the network's raw probabilities into the chance that a part is right.

An edge is right only if both its nodes, its attachment and its role are, and a network is surer of
each than it should be. A logistic regression for each kind of part, fitted on held-out sentences,
corrects both.
"""

import math
from collections.abc import Mapping, Sequence

from core.predict.builtin.graphs import Belief

Calibration = Mapping[str, Sequence[float]]
"""The weights for each kind of part."""
COMPLETED = (":aspect", ":modal-strength", ":refer-number")
"""The attributes that rules add. Their one weight is the log-odds that the rule is right."""


def features(belief: Belief) -> list[float]:
    """The log-odds of all the choices together, then of each, then 1."""
    chances = (min(max(p, 1e-3), 1 - 1e-4) for p in (math.prod(belief.chances), *belief.chances))
    return [*(math.log(p / (1 - p)) for p in chances), 1.0]


def confidence(belief: Belief, calibration: Calibration) -> float:
    values = features(belief)
    weights = calibration.get(belief.kind, [1.0])
    return 1 / (1 + math.exp(-sum(w * x for w, x in zip(weights, values, strict=False))))


def completion_confidence(role: str, node: float, calibration: Calibration) -> float:
    """An attribute that a rule adds is right if its node is, and then as often as the rule."""
    return node / (1 + math.exp(-calibration.get(role, [0.0])[0]))
