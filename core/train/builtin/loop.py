"""The training loop. Each epoch has its own seed, so a resumed run equals an unbroken one."""

import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch

from core.train.builtin.corpus import Example
from core.train.builtin.losses import Losses

_BATCH_WORDS = 360
_LEAST_BATCHES = 16  # an epoch, so that a small corpus still gets enough steps
_WARM_UP = 0.03


class Schedule(NamedTuple):
    epochs: int
    rate: float
    seed: int


class Pool(NamedTuple):
    """Examples of one kind, and about how many of their words an epoch reads."""

    examples: Sequence[Example]
    words: int


def batches(pools: Sequence[Pool], epoch: int, seed: int) -> list[list[Example]]:
    """An epoch's batches, each of one kind and of sentences of like length."""
    size = min(_BATCH_WORDS, max(sum(pool.words for pool in pools) // _LEAST_BATCHES, 20))
    chance, result = random.Random(f"{seed} {epoch}"), []
    for examples, words in (pool for pool in pools if pool.examples):
        order = random.Random(seed).sample(examples, len(examples))
        count = max(1, round(len(order) * words / sum(len(e.words) for e in order)))
        chosen = [order[i % len(order)] for i in range(epoch * count, (epoch + 1) * count)]
        batch: list[Example] = []
        for example in sorted(chosen, key=lambda e: len(e.words) * chance.uniform(0.95, 1.05)):
            batch.append(example)
            if len(batch) * (len(example.words) + 1) >= size:
                result.append(batch)
                batch = []
        result += [batch] if batch else []
    chance.shuffle(result)
    return result


def _optimizer(network: torch.nn.Module) -> torch.optim.Optimizer:
    """Table rows start at zero and are seldom met, so they learn faster than the layers."""
    tables = [m.weight for m in network.modules() if isinstance(m, torch.nn.Embedding)]
    others = [p for p in network.parameters() if not any(p is table for table in tables)]
    groups = [
        {"params": tables, "pace": 3.0, "weight_decay": 0.01},
        {"params": [p for p in others if p.dim() > 1], "pace": 1.0, "weight_decay": 0.08},
        {"params": [p for p in others if p.dim() == 1], "pace": 1.0, "weight_decay": 0.0},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.99), eps=1e-7, fused=True)


def train(
    losses: Losses, pools: Sequence[Pool], schedule: Schedule, checkpoint: Path
) -> Iterator[str]:
    """Trains the network, from `checkpoint` if it exists, and yields a line after each epoch."""
    network = losses.network.to("cuda" if torch.cuda.is_available() else "cpu")
    optimizer, first = _optimizer(network), 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        first = state["epochs"]
        yield f"Resuming after epoch {first}."
    torch.set_flush_denormal(True)  # the moments of unused rows decay to slow, tiny numbers
    for epoch in range(first, schedule.epochs):
        network.train()
        torch.manual_seed(schedule.seed * 1000 + epoch)
        started, work = time.monotonic(), batches(pools, epoch, schedule.seed)
        totals: Counter[str] = Counter()
        for step, batch in enumerate(work):
            done = (epoch + (step + 0.5) / len(work)) / schedule.epochs
            for group in optimizer.param_groups:
                group["lr"] = schedule.rate * group["pace"] * min(done / _WARM_UP, 1 - done)
            parts = losses(batch)
            optimizer.zero_grad()
            (torch.stack(list(parts.values())).sum() / _BATCH_WORDS).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
            optimizer.step()
            totals.update({name: part.item() for name, part in parts.items()})
        state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
        torch.save({**state, "epochs": epoch + 1}, checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)
        summary = ", ".join(f"{name} {total:,.0f}" for name, total in sorted(totals.items()))
        seconds = time.monotonic() - started
        yield f"Epoch {epoch + 1} of {schedule.epochs}, {seconds:.0f} s. Losses: {summary}"
    torch.set_flush_denormal(False)
