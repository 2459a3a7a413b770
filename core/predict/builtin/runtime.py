"""Runs the exported network on one sentence and returns its probabilities."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from core.predict.builtin import archive
from core.predict.builtin.encoder import Encoder, open_session
from core.predict.builtin.labels import OFFER_FEATURES, SLOTS, Offers, offers, word_features
from core.predict.builtin.vocabulary import CAPACITY, END, UNKNOWN, Vocabulary

_STOP = 0.5
"""A word's stack ends when its end is this likely."""


class Reading(NamedTuple):
    """What the first stage makes of a sentence. Row 0 stands for the sentence itself.

    Attributes:
        arcs: for each word, the log-probability of each head.
        tags: for each word, the scores of UPOS tags, features and lemma rules, end to end.
        deprels: for each word and head, the scores of the relations.
    """

    vectors: np.ndarray
    arcs: np.ndarray
    tags: np.ndarray
    deprels: np.ndarray


class Evoked(NamedTuple):
    """A label on a word, counted from 1, with the likeliest labels for that place."""

    word: int
    label: str
    probability: float
    alternatives: tuple[str, ...]


class Links(NamedTuple):
    """Scores for the nodes, after row 0 for the sentence. Pairs are indexed [target, source].

    Attributes:
        parents: the log-probability that the source is the target's parent.
        edges: the probability of an edge, be it the parent's or a re-entrancy.
        roles: the probability of each role, given an edge.
        values: for each node, the score of each attribute value against its absence.
    """

    parents: np.ndarray
    edges: np.ndarray
    roles: np.ndarray
    values: np.ndarray


def softmax(scores: np.ndarray) -> np.ndarray:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(powers / powers.sum(-1, keepdims=True))


def padded(arrays: Sequence[np.ndarray]) -> np.ndarray:
    """The arrays stacked, each filled up with zeros."""
    shape = np.max([array.shape for array in arrays], axis=0)
    result = np.zeros((len(arrays), *shape), arrays[0].dtype)
    for row, array in zip(result, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return result


def word_offers(words: Sequence[str], encoder: Encoder) -> list[Offers]:
    return [offers(words, index, encoder.is_word) for index in range(len(words))]


def offer_rows(offered: Sequence[Offers], vocabulary: Vocabulary) -> np.ndarray:
    """For each word and offer, the label's own row and the rows of its features."""
    tables = ([(vocabulary.identity(k), *rows) for k, rows in own.items()] for own in offered)
    return padded([np.array(table or [(0,) * (1 + OFFER_FEATURES)], np.int64) for table in tables])


class Runtime:
    def __init__(self, members: Mapping[str, bytes]) -> None:
        self.encoder = Encoder(members[archive.ENCODER], members[archive.TOKENIZER])
        self.vocabulary = Vocabulary(**json.loads(members[archive.VOCABULARY]))
        self._words, self._concepts, self._edges = (
            open_session(members[f"{stage}.onnx"]) for stage in archive.STAGES
        )

    def read(self, words: Sequence[str], style: str) -> Reading:
        inputs = {
            "vectors": self.encoder(words)[None],
            "features": np.array([[word_features(word) for word in ("", *words)]], np.int64),
            "style": np.array([archive.STYLES[style]], np.int64),
        }
        return Reading(*(output[0] for output in self._words.run(None, inputs)))

    def evoke(self, words: Sequence[str], reading: Reading) -> list[Evoked]:
        """Every word's stack of labels, in order. There is always at least one label."""
        vocabulary, offered = self.vocabulary, word_offers(words, self.encoder)
        rows = offer_rows(offered, vocabulary)
        stacks: list[list[Evoked]] = [[] for _ in words]
        active = list(range(len(words)))
        for slot in range(SLOTS):
            earlier = [[node.label for node in stacks[word][::-1]] or [""] for word in active]
            inputs = {
                "words": reading.vectors[1:][active],
                "stacks": np.array([[*map(vocabulary.rows, own)] for own in earlier], np.int64),
                "offers": rows[active],
            }
            chances = softmax(self._concepts.run(None, inputs)[0])
            going = chances[:, END] < _STOP
            going[chances[:, END].argmin()] |= slot == 0
            active = [word for word, goes in zip(active, going, strict=True) if goes]
            for word, row in zip(active, chances[going], strict=True):
                stacks[word].append(self._best(word + 1, row, offered[word]))
            if not active:
                break
        return [node for stack in stacks for node in stack]

    def _best(self, word: int, chances: np.ndarray, offered: Offers) -> Evoked:
        """A label that is both common and on offer has the sum of the two chances."""
        common = self.vocabulary.concepts
        totals = dict(zip(offered, chances[CAPACITY["concepts"] :].tolist(), strict=False))
        for place in np.argsort(-chances[UNKNOWN + 1 : len(common)])[:6] + UNKNOWN + 1:
            totals[common[place]] = totals.get(common[place], 0.0) + float(chances[place])
        best, *others = sorted(totals, key=lambda label: -totals[label])
        return Evoked(word, best, totals[best], tuple(others))

    def link(self, reading: Reading, nodes: Sequence[Evoked]) -> Links:
        labels = ["", *(node.label for node in nodes)]
        inputs = {
            "words": reading.vectors[None],
            "arcs": reading.arcs[None],
            "places": np.array([[0, *(node.word for node in nodes)]], np.int64),
            "labels": np.array([[*map(self.vocabulary.rows, labels)]], np.int64),
        }
        parents, edges, roles, values = (output[0] for output in self._edges.run(None, inputs))
        roles = softmax(roles[..., : len(self.vocabulary.roles)])
        return Links(parents, (1 + np.tanh(edges / 2)) / 2, roles, values)
