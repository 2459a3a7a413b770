"""Turns examples into tensors, and a batch of them into a loss."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from core.model.labels import without_sense
from core.predict.builtin.encoder import Encoder
from core.predict.builtin.labels import ATTRIBUTES, word_features
from core.predict.builtin.runtime import offer_rows, padded, word_offers
from core.predict.builtin.vocabulary import CAPACITY, END, UNKNOWN, Vocabulary, lemma_rule
from core.train.builtin.corpus import Example
from core.train.builtin.network import NEVER, Network

_IGNORED = -100
_TAGS = ("upos", "feats", "lemmas")
Arrays = dict[str, np.ndarray]


class Losses:
    """Computes losses. Each example's arrays are made when it is first met, and kept."""

    def __init__(self, network: Network, encoder: Encoder, vocabulary: Vocabulary) -> None:
        self.network, self.encoder, self.vocabulary = network, encoder, vocabulary
        self._arrays: dict[Example, Arrays] = {}
        roles = [value.split(" ")[0] for value in vocabulary.values]
        roles += [""] * (CAPACITY["values"] - len(roles))
        self._groups = torch.tensor([[float(r == name) for name in ATTRIBUTES] for r in roles])

    def __call__(self, batch: Sequence[Example]) -> dict[str, Tensor]:
        """The summed losses of examples of one kind."""
        for example in batch:
            if example not in self._arrays:
                self._arrays[example] = self._prepare(example)
        arrays = [self._arrays[example] for example in batch]
        device = self.network.words.read.weight.device
        data = {
            key: torch.from_numpy(padded([a[key] for a in arrays])).to(device) for key in arrays[0]
        }
        mask = data["features"][..., 0] > 0
        x, arcs = self.network.words.syntax(data["vectors"].float(), data["features"], mask)
        if batch[0].tree:
            return self._tree_losses(data, x, arcs)
        words = self.network.words.meaning(x, arcs, mask, data["style"][:, 0])
        concepts = self._concept_loss(data, words)
        return {"concepts": concepts, **self._edge_losses(data, words, arcs)}

    def _prepare(self, example: Example) -> Arrays:
        lists: dict[str, Any] = {"features": [word_features(w) for w in ("", *example.words)]}
        if example.tree:
            lists |= self._tree_targets(example)
        else:
            lists |= self._concept_targets(example) | self._edge_targets(example)
        arrays = {key: np.asarray(value) for key, value in lists.items()}
        return {**arrays, "vectors": self.encoder(example.words).astype(np.float16, copy=False)}

    def _tree_targets(self, example: Example) -> dict[str, Any]:
        assert example.tree
        rows = []
        for word in example.tree.words:
            rule = lemma_rule(word.form, word.lemma) if word.lemma != "_" else ""
            labels = (word.deprel, word.upos, word.feats, rule)
            places = (
                self.vocabulary.index[name].get(label, _IGNORED)
                for name, label in zip(("deprels", *_TAGS), labels, strict=True)
            )
            rows.append((word.id, word.head, *places))
        return {"tree": rows}

    def _tree_losses(self, data: dict[str, Tensor], x: Tensor, arcs: Tensor) -> dict[str, Tensor]:
        sentences, rows = _listed(data["tree"])
        pairs = (sentences, rows[:, 0], rows[:, 1])
        scores = self.network.words.tags(x[pairs[:2]]).split([CAPACITY[t] for t in _TAGS], -1)
        tags = [_entropy(score, rows[:, 3 + i]) for i, score in enumerate(scores)]
        return {
            "heads": -arcs[pairs].sum(),
            "deprels": _entropy(self.network.words.deprels(x, pairs, 0), rows[:, 2]),
            "tags": torch.stack(tags).sum() / 2,
        }

    def _concept_targets(self, example: Example) -> dict[str, Any]:
        """One row per step of each word's stack: the word, and the right output.

        What can be copied must be, or the network writes a common word for one that it never saw.
        """
        assert example.graph
        vocabulary, steps, stacks = self.vocabulary, [], []
        offers = word_offers(example.words, self.encoder)
        for word, offered in enumerate(offers):
            labels = [node.label for node in example.graph.nodes if node.word == word]
            if example.spans:  # PropBank tells which sense, but not whether UMR would use one
                labels = [label for label in labels if label]
                offers[word] = {k: v for k, v in offered.items() if without_sense(k) != k}
            for slot, label in enumerate(labels if example.spans else [*labels, ""]):
                if label in offers[word]:
                    output = CAPACITY["concepts"] + list(offers[word]).index(label)
                elif example.spans:
                    continue
                else:
                    output = vocabulary.index["concepts"].get(label, UNKNOWN) if label else END
                steps.append((word + 1, output))
                stacks.append(np.array([vocabulary.rows(x) for x in labels[:slot][::-1] or [""]]))
        empty = np.array([vocabulary.rows("")])
        return {
            "steps": steps or [(0, 0)],
            "stacks": padded(stacks or [empty]).astype(np.int32),
            "offers": offer_rows(offers, vocabulary).astype(np.int32),
            "style": [example.style],
        }

    def _concept_loss(self, data: dict[str, Tensor], words: Tensor) -> Tensor:
        sentences, steps = _listed(data["steps"])
        scores = self.network.concepts(
            words[sentences, steps[:, 0]],
            data["stacks"][data["steps"][..., 0] > 0],
            data["offers"][sentences, steps[:, 0] - 1],
        )
        if "spans" in data:
            outputs = torch.arange(scores.shape[1], device=scores.device)
            scores = scores + NEVER * (outputs < CAPACITY["concepts"])
        return _entropy(scores, steps[:, 1])

    def _edge_targets(self, example: Example) -> dict[str, Any]:
        assert example.graph
        (nodes, links, top), index = example.graph, self.vocabulary.index
        parents, edges = np.zeros((2, len(nodes) + 1, len(nodes) + 1), bool)
        parents[top + 1, 0] = True
        for link in links:
            parents[link.target + 1, link.source + 1] |= link.defines
            edges[link.target + 1, link.source + 1] = True
        values = np.zeros((len(nodes) + 1, CAPACITY["values"]), bool)
        for number, node in enumerate(nodes, 1):
            places = (index["values"].get(f"{role} {value}") for role, value in node.attributes)
            values[number, [place for place in places if place is not None]] = True
        roles = [(k.target + 1, k.source + 1, index["roles"].get(k.role, _IGNORED)) for k in links]
        targets = {
            "places": [0, *(node.word + 1 for node in nodes)],
            "labels": [self.vocabulary.rows(label) for label in ("", *(n.label for n in nodes))],
            "roles": roles or [(0, 0, 0)],
        }
        if example.spans:
            spans = (range(-1, 0), *example.spans)
            inside = [[word in span for word in range(-1, len(example.words))] for span in spans]
            return {**targets, "spans": inside}
        return {**targets, "parents": parents, "edges": edges, "values": values}

    def _edge_losses(
        self, data: dict[str, Tensor], words: Tensor, arcs: Tensor
    ) -> dict[str, Tensor]:
        places = data["places"]
        if "spans" in data:  # an argument is the word of its span that the parser attaches outside
            inside = data["spans"].float()
            outward = 2 - inside @ arcs.detach().exp().transpose(1, 2)
            places = (outward * inside).argmax(-1)
        sentences, rows = _listed(data["roles"])
        pairs = (sentences, rows[:, 0], rows[:, 1])
        parents, edges, roles, values = self.network.edges(
            words, arcs, places, data["labels"], pairs
        )
        losses = {"roles": _entropy(roles, rows[:, 2])}
        if "spans" in data:
            return losses
        real = places > 0
        losses["parents"] = -parents.masked_fill(~data["parents"], NEVER)[real].logsumexp(-1).sum()
        possible = real[:, :, None] & real[:, None, :]
        losses["edges"] = functional.binary_cross_entropy_with_logits(
            edges[possible], data["edges"][possible].float(), reduction="sum"
        ) / 2  # fmt: skip
        # An attribute's values compete with each other and with its absence, which scores 0.
        values = values[real].clamp(max=30)
        totals = (values.exp() @ self._groups.to(values.device)).log1p()
        losses["attributes"] = totals.sum() - values[data["values"][real]].sum()
        return losses


def _listed(table: Tensor) -> tuple[Tensor, Tensor]:
    """The rows that are no padding, each with the number of its sentence."""
    real = table[..., 0] > 0
    return real.nonzero()[:, 0], table[real]


def _entropy(scores: Tensor, targets: Tensor) -> Tensor:
    return functional.cross_entropy(scores, targets, ignore_index=_IGNORED, reduction="sum")
