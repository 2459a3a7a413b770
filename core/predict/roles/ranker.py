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
_CAUTION = 0.75
_FEWEST = 3


class Question(NamedTuple):
    """One decision about a draft.

    Attributes:
        default: the draft's own answer; empty if it has none.
        case: the default with the very words and construction.
        groups: the kinds of case that this is. An answer is possible if the same correction was
            once made in one of them.
        words: the ids of the tree words concerned.
        allows: a further test that a possible answer must pass.
        sentence: in training, the sentence's words.
    """

    part: Part
    default: str
    case: str
    groups: tuple[str, ...]
    features: list[str]
    words: tuple[int, ...]
    allows: Callable[[str], bool] = bool
    sentence: tuple[str, ...] = ()


class Answer(NamedTuple):
    """A correction, its lead over the default, the features that weighed most, and its rivals."""

    label: str
    margin: float
    features: tuple[str, ...]
    rivals: tuple[str, ...]


@dataclass(frozen=True)
class Ranker:
    """A fitted SVM, and the corrections that it may make.

    Attributes:
        keys, weights: one weight per pair of a feature and an answer, sorted by the pair's hash.
        corrections: for each group, its corrections, each with the number of cases that had it.
        settled: the cases that were mostly corrected in one way, with that correction.
    """

    keys: np.ndarray
    weights: np.ndarray
    corrections: Mapping[str, Mapping[str, int]]
    settled: Mapping[str, str]

    def possible(self, question: Question) -> list[str]:
        """The default, then the other possible answers."""
        seen = [label for group in question.groups for label in self.corrections.get(group, ())]
        seen += [self.settled[question.case]] if question.case in self.settled else []
        return list(dict.fromkeys([question.default, *filter(question.allows, seen)]))

    def correct(self, question: Question, least: float) -> Answer | None:
        """The best answer, if its lead over the default is enough.

        Any lead will do to repeat a correction in its own case. To carry it to another takes
        several cases that had it and a lead of `least`, and more the fewer they are.
        """
        labels = self.possible(question)
        if len(labels) == 1:
            return None
        keys = _keys(question, labels)
        places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        terms = np.where(self.keys[places] == keys, self.weights[places], 0)
        scores = terms.sum(axis=1, dtype=np.float32)
        best, *others = (i for i in np.argsort(-scores, kind="stable") if labels[i])
        label, margin = labels[best], float(scores[best] - scores[0])
        if question.default and self.settled.get(question.case) != label:
            cases = max(self.corrections.get(group, {}).get(label, 0) for group in question.groups)
            if cases < _FEWEST or margin <= least + _CAUTION / cases**0.5:
                return None
        weighty = np.argsort(terms[0, :-1] - terms[best, :-1], kind="stable")[:3]
        features = tuple(question.features[index] for index in weighty)
        return Answer(label, margin, features, tuple(labels[index] for index in others[:3]))


def fit(answered: Sequence[tuple[Question, str]]) -> Ranker:
    """Each right answer should outscore each of its rivals by a margin."""
    made: dict[str, Counter[str]] = defaultdict(Counter)
    by_case: dict[str, Counter[str]] = defaultdict(Counter)
    counted = set()
    for question, right in answered:
        by_case[question.case][right] += 1
        if right != question.default and by_case[question.case][right] == 1:
            for group in question.groups:
                # One unusual sentence is one piece of evidence, however long it is.
                made[group][right] += (group, right, question.sentence) not in counted
                counted.add((group, right, question.sentence))
    settled = {
        question.case: right
        for question, right in answered
        if right != question.default
        if 2 * by_case[question.case][right] > by_case[question.case].total()
    }
    corrections = {group: dict(counts.most_common(_RIVALS)) for group, counts in made.items()}
    blank = Ranker(np.zeros(1, np.uint32), np.zeros(1, np.float16), corrections, settled)
    rows = []
    for question, right in answered:
        if rivals := [label for label in blank.possible(question) if label and label != right]:
            keys = _keys(question, [right, *rivals])
            rows.append(np.hstack([np.broadcast_to(keys[0], keys[1:].shape), keys[1:]]))
    return Ranker(*_solve(rows), corrections, settled) if rows else blank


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
    felt[0] = True  # A look-up needs one key at least.
    return keys[felt], weights[felt].astype(np.float16)


def _keys(question: Question, labels: list[str]) -> np.ndarray:
    """A row of hashes per answer. The last says whether it is the default, whatever its label."""
    features = np.array([crc32(f.encode()) for f in question.features] + [0], np.uint32)
    answers = np.array([crc32(label.encode()) for label in labels], np.uint32)
    keys = features[None, :] * np.uint32(2654435761) + answers[:, None]
    keys[:, -1] = [label == question.default for label in labels]
    return keys
