"""The loop that fine-tunes an encoder-decoder checkpoint on pairs of texts."""

import argparse
import math
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM, DataCollatorForSeq2Seq

from core.errors import InputError
from core.predict.generator import load_tokenizer, loading
from core.progress import Progress

STATE = "training-state.pt"
_SAVE_EVERY = 600  # seconds
_POOL = 50  # so many batches are sorted by length together, which saves padding
_WARM_UP = 0.05


class Trainer:
    """AdamW, with the learning rate rising over the first steps and then falling to zero.

    Order and dropout follow from the seed and the step, and one file holds the weights with the
    optimiser, so a run that was stopped or killed ends as one that was not.
    """

    def __init__(
        self, base: Path, args: argparse.Namespace, pairs: list[tuple[str, str]], resuming: bool
    ):
        self._args, self._folder = args, args.output
        self._device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
        torch.manual_seed(args.seed)
        with loading(base):
            self._tokenizer = load_tokenizer(base)
            self._model = AutoModelForSeq2SeqLM.from_pretrained(
                base, local_files_only=True, trust_remote_code=False, dtype=torch.float32
            ).to(self._device)
        self.longest = min(
            args.max_tokens, getattr(self._model.config, "max_position_embeddings", math.inf)
        )
        encoded = (self._tokenizer(source, text_target=target) for source, target in pairs)
        self._examples = [
            {"input_ids": e["input_ids"], "labels": e["labels"]}
            for e in encoded
            if max(len(e["input_ids"]), len(e["labels"])) <= self.longest
        ]
        self.too_long = len(pairs) - len(self._examples)
        if not self._examples:
            raise InputError(f"every example has over {self.longest} tokens", args.data[0])
        self._per_epoch = math.ceil(len(self._examples) / args.batch_size)
        self.step, self.steps, self._seconds = 0, self._per_epoch * args.epochs, 0.0
        self._optimizer = torch.optim.AdamW(self._model.parameters(), weight_decay=0, fused=True)
        if not resuming:
            (self._folder / STATE).unlink(missing_ok=True)
        elif (self._folder / STATE).is_file():
            with loading(self._folder):
                state = torch.load(self._folder / STATE, self._device, weights_only=True)
                self._model.load_state_dict(state["model"])
                self._optimizer.load_state_dict(state["optimizer"])
                self.step, self._seconds = state["step"], state["seconds"]
        elif (self._folder / "config.json").is_file():
            raise InputError(f"has no {STATE} to go on from; use --restart", self._folder)

    def train(self, describe: Callable[..., None], progress: Progress) -> None:
        """Until the last step or the time limit. `describe` hears of each save."""
        collate = DataCollatorForSeq2Seq(self._tokenizer)
        started = saved = time.monotonic()
        deadline = started + 60 * (self._args.minutes or math.inf)
        # T5 overflows in float16, so only bfloat16 will do.
        halved = torch.cuda.is_available() and torch.cuda.is_bf16_supported()
        batches: list[list[dict[str, list[int]]]] = []
        self._model.train()
        while self.step < self.steps:
            began = time.process_time()
            epoch, index = divmod(self.step, self._per_epoch)
            batches = batches if batches and index else self._batches(epoch)
            torch.manual_seed(self._args.seed + self.step)
            with torch.autocast("cuda" if halved else "cpu", torch.bfloat16, enabled=halved):
                loss = self._model(**collate(batches[index]).to(self._device), use_cache=False).loss
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self._model.parameters(), 1.0)
            rising = (self.step + 1) / (_WARM_UP * self.steps)
            rate = self._args.learning_rate * min(rising, 1 - self.step / self.steps)
            self._optimizer.param_groups[0]["lr"] = rate
            self._optimizer.step()
            self._optimizer.zero_grad()
            self.step += 1
            self._seconds += time.process_time() - began
            progress(self.step, self.steps, f"Epoch {epoch + 1}, loss {loss.item():.3f}, step")
            if time.monotonic() > deadline:
                break
            if time.monotonic() - saved > _SAVE_EVERY:
                self._save(describe)
                saved = time.monotonic()
        self._save(describe)

    def _batches(self, epoch: int) -> list[list[dict[str, list[int]]]]:
        chance, size = random.Random(f"{self._args.seed} {epoch}"), self._args.batch_size
        shuffled = chance.sample(self._examples, len(self._examples))
        batches = []
        for start in range(0, len(shuffled), size * _POOL):
            pool = sorted(shuffled[start : start + size * _POOL], key=lambda e: len(e["labels"]))
            batches += [pool[first : first + size] for first in range(0, len(pool), size)]
        chance.shuffle(batches)
        return batches

    def _save(self, describe: Callable[..., None]) -> None:
        """Each file replaces its predecessor whole, the state first."""
        state = {
            "model": self._model.state_dict(),
            "optimizer": self._optimizer.state_dict(),
            "step": self.step,
            "seconds": self._seconds,
        }
        with tempfile.TemporaryDirectory(dir=self._folder, prefix=".") as name:
            scratch = Path(name)
            torch.save(state, scratch / STATE)
            self._model.save_pretrained(scratch)
            self._tokenizer.save_pretrained(scratch)
            for path in sorted(scratch.iterdir(), key=lambda path: path.name != STATE):
                path.replace(self._folder / path.name)
        describe(
            examples=len(self._examples),
            step=self.step,
            steps=self.steps,
            cpu_seconds=round(self._seconds),
        )
