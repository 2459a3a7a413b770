"""A linear SVM that ranks the possible answers to a question. Only fitting needs scikit-learn."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from zlib import crc32

import numpy as np

from core.model import Part

_RIVALS = 8
_COST = 0.03


class Question(NamedTuple):
    """One decision about a draft.

    Attributes:
        default: the draft's own answer; empty if it has none.
        groups: the kinds of case that this is. An answer is possible if the same correction was
            once made in one of them.
        words: the ids of the tree words concerned.
        allows: a further test that a possible answer must pass.
    """

    part: Part
    default: str
    groups: tuple[str, ...]
    features: list[str]
    words: tuple[int, ...]
    allows: Callable[[str], bool] = bool


class Answer(NamedTuple):
    """A correction, its lead over the default, the features that weighed most, and its rivals."""

    label: str
    margin: float
    features: tuple[str, ...]
    rivals: tuple[str, ...]


@dataclass(frozen=True)
class Ranker:
    """Attributes:
    keys, weights: one weight per pair of a feature and an answer, sorted by the pair's hash.
    corrections: for each group, the corrections made in it, commonest first.
    cases: for each such group, how many cases were seen.
    """

    keys: np.ndarray
    weights: np.ndarray
    corrections: Mapping[str, Sequence[str]]
    cases: Mapping[str, int]

    def correct(self, question: Question, least: float, caution: float) -> Answer | None:
        """The best answer, if it leads the default by `least`, and by more after few cases."""
        labels = _possible(question, self.corrections)
        if labels == [question.default] or not len(self.keys):
            return None
        keys = _keys(question, labels)
        places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        terms = np.where(self.keys[places] == keys, self.weights[places], 0)
        scores = terms.sum(axis=1, dtype=np.float32)
        order = [i for i in np.argsort(-scores, kind="stable") if labels[i]]
        best, cases = order[0], max(self.cases.get(group, 0) for group in question.groups)
        margin = float(scores[best] - scores[0])
        if question.default and margin <= least + caution / cases**0.5:
            return None
        weighty = np.argsort(terms[0, :-1] - terms[best, :-1], kind="stable")[:3]
        features = tuple(question.features[index] for index in weighty)
        return Answer(labels[best], margin, features, tuple(labels[i] for i in order[1:4]))


def fit(answered: Sequence[tuple[Question, str]]) -> Ranker:
    """Each right answer should outscore each of its rivals by a margin."""
    made: dict[str, Counter[str]] = defaultdict(Counter)
    cases: Counter[str] = Counter()
    for question, right in answered:
        cases.update(question.groups)
        for group in question.groups if right != question.default else ():
            made[group][right] += 1
    corrections = {
        group: [label for label, _ in counts.most_common(_RIVALS)] for group, counts in made.items()
    }
    rows = []
    for question, right in answered:
        rivals = [label for label in _possible(question, corrections) if label and label != right]
        if rivals:
            keys = _keys(question, [right, *rivals])
            rows.append(np.hstack([np.broadcast_to(keys[0], keys[1:].shape), keys[1:]]))
    keys, weights = _solve(rows) if rows else (np.zeros(0, np.uint32), np.zeros(0, np.float16))
    return Ranker(keys, weights, corrections, {group: cases[group] for group in corrections})


def _solve(blocks: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """In each row of a block, the first half of the keys should outweigh the second."""
    from scipy.sparse import csr_matrix, vstack
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVC

    keys, columns = np.unique(np.concatenate([b.ravel() for b in blocks]), return_inverse=True)
    halves = np.repeat([b.shape[1] // 2 for b in blocks], [len(b) for b in blocks])
    values = np.repeat(np.tile([1.0, -1.0], len(halves)), np.repeat(halves, 2))
    starts = np.concatenate([[0], np.cumsum(2 * halves)])
    matrix = csr_matrix((values, columns, starts), (len(halves), len(keys)))
    matrix.sum_duplicates()
    # The solver wants two classes; an empty row gives it the second and changes nothing.
    matrix = vstack([matrix, csr_matrix((1, len(keys)))], format="csr")
    svm = LinearSVC(C=_COST, dual=True, fit_intercept=False, tol=0.05, max_iter=40, random_state=0)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        weights = svm.fit(matrix, [1] * len(halves) + [0]).coef_[0]
    felt = np.abs(weights) > 0.002
    return keys[felt], weights[felt].astype(np.float16)


def _possible(question: Question, corrections: Mapping[str, Sequence[str]]) -> list[str]:
    """The default, then the other possible answers."""
    seen = (label for group in question.groups for label in corrections.get(group, ()))
    return list(dict.fromkeys([question.default, *filter(question.allows, seen)]))


def _keys(question: Question, labels: list[str]) -> np.ndarray:
    """A row of hashes per answer. The last says whether it is the default, whatever its label."""
    features = np.array([crc32(f.encode()) for f in question.features] + [0], np.uint32)
    answers = np.array([crc32(label.encode()) for label in labels], np.uint32)
    keys = features[None, :] * np.uint32(2654435761) + answers[:, None]
    keys[:, -1] = [label == question.default for label in labels]
    return keys
