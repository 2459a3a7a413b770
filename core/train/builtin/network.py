"""The trained part of the model, in three stages that are exported one by one.

`Words` reads the encoder's vectors and parses them to UD. `Concepts` writes each word's stack of
labels, one label a step. `Edges` reads all the chosen labels, then links them and gives them
attributes. Position 0 of both words and nodes stands for the sentence, and heads the root.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from core.predict.builtin.labels import FEATURES, SLOTS
from core.predict.builtin.vocabulary import CAPACITY, Vocabulary

WIDTH = 384
NEVER = -1e4
"""The score of what is ruled out."""
_ROW = 64
_PAIR = 96
_DROPOUT = 0.3


def _drop(module: nn.Module, x: Tensor, rate: float = _DROPOUT) -> Tensor:
    """Dropout with one mask a sentence, which suits recurrent layers and costs little."""
    if not module.training:
        return x
    return x * functional.dropout(x.new_ones(x.shape[0], *[1] * (x.dim() - 2), x.shape[-1]), rate)


def _forget(module: nn.Module, rows: Tensor, rate: float) -> Tensor:
    """Hides some labels' own rows, so that the network also learns to do without them."""
    if not module.training:
        return rows
    kept = torch.rand(rows.shape[:-1], device=rows.device) > rate
    return torch.cat([rows[..., :1] * kept[..., None], rows[..., 1:]], -1)


def _table(rows: int, width: int) -> nn.Embedding:
    """Rows start at zero, so that one which training never reaches means nothing."""
    return nn.Embedding.from_pretrained(torch.zeros(rows, width), freeze=False, padding_idx=0)


def pick(x: Tensor, places: Tensor) -> Tensor:
    """For each sentence, the vectors at these places."""
    return x.gather(1, places[..., None].expand(-1, -1, x.shape[-1]))


def _offsets(places: Tensor, limit: int) -> Tensor:
    """The clipped distance of each pair, from 1; 0 where the second is the sentence itself."""
    distance = (places[:, None, :] - places[:, :, None]).clamp(-limit, limit) + limit + 1
    return distance * (places[:, None, :] > 0)


def _places(mask: Tensor) -> Tensor:
    return torch.ones_like(mask, dtype=torch.long).cumsum(1) - 1


def _allowed(mask: Tensor) -> Tensor:
    """0 where the second may head the first, else NEVER."""
    places = _places(mask)
    return NEVER * (~mask[:, None, :] | (places[:, :, None] == places[:, None, :])).float()


class Context(nn.Module):
    """A residual bidirectional LSTM whose backward pass skips the padding."""

    def __init__(self) -> None:
        super().__init__()
        self.onward = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True)
        self.backward = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True)
        self.norm = nn.LayerNorm(WIDTH)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        mirror = (mask.long().sum(1, keepdim=True) - 1 - _places(mask)).clamp(min=0)
        seen = _drop(self, x)
        both = [self.onward(seen)[0], pick(self.backward(pick(seen, mirror))[0], mirror)]
        return self.norm(x + 3 * torch.cat(both, -1))


class Relation(nn.Module):
    """Labels the pairs of a dependent and a head: the given ones, or else all."""

    def __init__(self, width: int, labels: int) -> None:
        super().__init__()
        self.dependent, self.head = nn.Linear(WIDTH, 2 * width), nn.Linear(WIDTH, 2 * width)
        self.out = nn.Linear(width, labels)

    def forward(self, x: Tensor, pairs: tuple[Tensor, ...] | None, extra: Tensor | int) -> Tensor:
        if pairs is None:
            dependent, head = self.dependent(x)[:, :, None], self.head(x)[:, None]
        else:
            dependent, head = self.dependent(x[pairs[:2]]), self.head(x[pairs[0], pairs[2]])
        (a, b), (c, d) = dependent.chunk(2, -1), head.chunk(2, -1)
        return self.out(_drop(self, torch.relu(a + c + b * d + extra), 0.2))


class Words(nn.Module):
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.read, self.norm = nn.Linear(inputs, WIDTH), nn.LayerNorm(WIDTH)
        self.features, self.shape = _table(FEATURES, 32), nn.Linear(32, WIDTH)
        self.layers = nn.ModuleList(Context() for _ in range(3))
        self.tags = nn.Linear(WIDTH, CAPACITY["upos"] + CAPACITY["feats"] + CAPACITY["lemmas"])
        self.ends, self.bilinear = nn.Linear(WIDTH, 384), nn.Linear(192, 192)
        self.deprels = Relation(96, CAPACITY["deprels"])
        self.governor, self.style = nn.Linear(WIDTH, WIDTH), _table(3, WIDTH)

    def keep_syntax(self) -> None:
        """Stops the parser from learning. Without trees it would only forget."""
        self.requires_grad_(False)
        for module in (self.layers[2], self.governor, self.style):
            module.requires_grad_(True)

    def syntax(self, vectors: Tensor, features: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """The words in context, and the log-probabilities of their heads."""
        x = self.read(_drop(self, vectors, 0.15))
        if self.training:  # whole words are hidden, so that their context is read too
            x = x * (torch.rand_like(x[..., :1]) > 0.04)
        x = self.norm(x + self.shape(self.features(features).sum(-2)))
        x = self.layers[1](self.layers[0](x, mask), mask)
        dependent, head = torch.relu(self.ends(_drop(self, x, 0.2))).chunk(2, -1)
        scores = self.bilinear(dependent) @ head.transpose(1, 2) / 6
        return x, (scores + _allowed(mask)).log_softmax(-1)

    def meaning(self, x: Tensor, arcs: Tensor, mask: Tensor, style: Tensor) -> Tensor:
        """The words as the graph's stages see them: with their governors, in a style."""
        governors = self.governor(_drop(self, arcs.detach().exp() @ x))
        return self.layers[2](x + governors + self.style(style)[:, None], mask)

    def forward(self, vectors: Tensor, features: Tensor, style: Tensor) -> tuple[Tensor, ...]:
        mask = features[..., 0] >= 0
        x, arcs = self.syntax(vectors, features, mask)
        return self.meaning(x, arcs, mask, style), arcs, self.tags(x), self.deprels(x, None, 0)


class Concepts(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.rows, self.slots = _table(FEATURES + CAPACITY["known"], _ROW), _table(SLOTS + 1, WIDTH)
        self.word, self.earlier = nn.Linear(WIDTH, WIDTH), nn.Linear(2 * _ROW, WIDTH)
        self.hidden, self.query = nn.Linear(WIDTH, 192), nn.Linear(WIDTH, _ROW)
        self.common = nn.Linear(192, CAPACITY["concepts"])

    def forward(self, words: Tensor, stacks: Tensor, offers: Tensor) -> Tensor:
        """Scores the common labels, then the offers, for a list of unfinished stacks.

        A stack holds the rows of its labels, last first, and then empty rows.
        """
        labels = self.rows(_forget(self, stacks, 0.1)).sum(-2)
        earlier = self.earlier(torch.cat([labels[:, 0], labels.sum(1)], -1))
        slot = self.slots((stacks[..., 1] > 0).long().sum(1))
        state = _drop(self, torch.relu(self.word(_drop(self, words)) + earlier + slot), 0.15)
        offered = self.rows(_forget(self, offers, 0.15)).sum(-2)
        copied = (offered * self.query(state)[:, None]).sum(-1)
        common = self.common(functional.gelu(self.hidden(state)))
        return torch.cat([common, copied + NEVER * (offers[..., 1] == 0).float()], -1)


class Edges(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.rows, self.label = _table(FEATURES + CAPACITY["known"], _ROW), nn.Linear(_ROW, WIDTH)
        self.word, self.norm = nn.Linear(WIDTH, WIDTH), nn.LayerNorm(WIDTH)
        self.context = Context()
        self.ends, self.bilinear = nn.Linear(WIDTH, 384), nn.Linear(192, 384)
        self.sides, self.syntax = nn.Linear(WIDTH, 2 * _PAIR), nn.Linear(5, _PAIR)
        self.word_offsets, self.node_offsets = _table(26, _PAIR), _table(14, _PAIR)
        self.pair_scores, self.pair_roles = nn.Linear(_PAIR, 2), nn.Linear(_PAIR, 192)
        self.roles = Relation(192, CAPACITY["roles"])
        self.attributes = nn.Sequential(
            nn.Linear(WIDTH, 192), nn.ReLU(), nn.Linear(192, CAPACITY["values"])
        )

    def forward(
        self, words: Tensor, arcs: Tensor, places: Tensor, labels: Tensor,
        pairs: tuple[Tensor, ...] | None = None,
    ) -> tuple[Tensor, ...]:  # fmt: skip
        """For each node and possible source: whether it is the node's parent (log-probability),
        whether there is an edge at all (logit), and its role. Then each node's attributes.
        """
        mask = (places > 0) | (_places(places) == 0)
        label = self.label(self.rows(_forget(self, labels, 0.12)).sum(-2))
        x = self.norm(self.word(_drop(self, pick(words, places), 0.2)) + label)
        x = _drop(self, self.context(x, mask), 0.25)
        up = arcs.detach().exp()
        paths = (up, up @ up, up @ up.transpose(1, 2))
        up, twice, sisters = (pick(pick(p, places).transpose(1, 2), places) for p in paths)
        syntax = torch.stack([up, twice, sisters, up.transpose(1, 2), twice.transpose(1, 2)], -1)
        left, right = self.sides(x).chunk(2, -1)
        pair = torch.relu(
            left[:, :, None] + right[:, None] + self.syntax(3 * syntax)
            + self.word_offsets(_offsets(places, 12))
            + self.node_offsets(_offsets(_places(places), 6))
        )  # fmt: skip
        target, source = torch.relu(self.ends(x)).chunk(2, -1)
        local, allowed = self.pair_scores(pair), _allowed(mask)
        parent, edge = (
            query @ source.transpose(1, 2) / 8 + local[..., index] + allowed
            for index, query in enumerate(self.bilinear(target).chunk(2, -1))
        )
        roles = self.roles(x, pairs, self.pair_roles(pair if pairs is None else pair[pairs]))
        return parent.log_softmax(-1), edge - 3, roles, self.attributes(x)


class Network(nn.Module):
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.words, self.concepts, self.edges = Words(inputs), Concepts(), Edges()

    def open_outputs(self, old: Vocabulary, new: Vocabulary) -> None:
        """Resets the outputs of added labels, which learnt to stay silent while they were spare."""
        layers = {
            "concepts": self.concepts.common,
            "roles": self.edges.roles.out,
            "values": self.edges.attributes[-1],
            "deprels": self.words.deprels.out,
        }
        for name, layer in layers.items():
            added = slice(len(getattr(old, name)), len(getattr(new, name)))
            layer.weight.data[added] = 0.0
            layer.bias.data[added] = -3.0
