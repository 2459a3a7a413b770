"""Fits the confidences on sentences that the network was not trained on."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from core.align import align
from core.compare.diff import Verdict, diff
from core.convert import ud
from core.model import Draft, Graph, Options, Part, Sentence
from core.predict.builtin import BuiltinPredictor
from core.predict.builtin.confidence import COMPLETED, features
from core.train.builtin.anchors import modernised
from core.train.builtin.corpus import style_of

_LEAST_CASES = 20


def verdicts(graph: Graph, sentence: Sentence) -> Mapping[Part, bool]:
    """Whether each part of a prediction is in the sentence's own graph."""
    gold = align(replace(sentence, graph=modernised(sentence.graph)))
    return {part: verdict is Verdict.SAME for part, verdict in diff(graph, gold).left.items()}


def fit(cases: Sequence[tuple[Sequence[float], bool]]) -> list[float]:
    """Logistic regression, pulled gently towards taking the first feature as it is."""
    x, y = np.array([row for row, _ in cases]), np.array([right for _, right in cases])
    prior = np.eye(x.shape[1])[0]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores, pull = x @ weights, weights - prior
        value = -log_expit(np.where(y, scores, -scores)).sum() + pull @ pull
        return value, x.T @ (expit(scores) - y) + 2 * pull

    return [round(float(weight), 4) for weight in minimize(loss, prior, jac=True).x]


def calibrate(
    predictor: BuiltinPredictor, held_out: Sequence[Sentence], finished: Sequence[Sentence]
) -> dict[str, list[float]]:
    """Weights for each kind of part that has enough cases.

    The attributes that rules add are not learnt, so all fully annotated sentences can test them.
    """
    cases = defaultdict(list)
    for sentence in held_out:
        graph, beliefs, _ = predictor.beliefs(sentence, style_of(sentence))[0]
        for part, right in verdicts(graph, sentence).items():
            cases[beliefs[part].kind].append((features(beliefs[part]), right))
    for sentence in finished:
        for role, right in _completions(predictor, sentence):
            cases[role].append(([1.0], right))
    return {kind: fit(own) for kind, own in sorted(cases.items()) if len(own) >= _LEAST_CASES}


def _completions(predictor: BuiltinPredictor, sentence: Sentence) -> Iterator[tuple[str, bool]]:
    """For each aspect, modal strength and number in the graph, whether the rules find it again."""
    gold = align(sentence)
    sentence = replace(sentence, tree=predictor.parse([sentence.words])[0])
    bare = ud.partial_graph(gold)
    again = ud.complete(sentence, Draft(bare), Options("en")).graph
    for var in gold.concepts:
        for role in COMPLETED:
            if gold.value(var, role) and again.value(var, role) and not bare.value(var, role):
                yield role, gold.value(var, role) == again.value(var, role)
