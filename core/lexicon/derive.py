"""Rebuilds the shipped table: `python -m core.lexicon.derive PROPBANK UMR_TRAIN_FOLDER`."""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from core.lexicon import english
from core.lexicon.propbank import read_propbank
from core.lexicon.roleset import Alias, Roleset
from core.lexicon.sorted_lines import sorted_lines
from core.model.labels import without_sense
from core.paths import RESOURCES

_WORDS = re.compile(r"^Words:(.*)", re.MULTILINE)
_SENSE = re.compile(r"/\s*([a-z][a-z-]*-\d{2,3})(?=[\s)])")
_MINECRAFT = re.compile(r"\s*[<\[]\s*(Builder|Architect)")
_LEAST_ATTESTED = 2
"""A sense that PropBank lacks must occur in this many sentences; a single use is often a typo."""


def _sentences(folder: Path) -> Iterator[tuple[str, bool, set[str]]]:
    """Each sentence's words, whether it is from a Minecraft dialogue, and its senses."""
    for path in sorted(folder.glob("*.umr")):
        text = path.read_text(encoding="utf-8")
        blocks = [(line[1], b) for b in text.split("#" * 80) if (line := _WORDS.search(b))]
        chat = any(_MINECRAFT.match(words) for words, _ in blocks)
        for words, block in blocks:
            yield " ".join(words.split()), chat, set(_SENSE.findall(block))


def counted(rolesets: Iterable[Roleset], folder: Path) -> list[Roleset]:
    """The rolesets with their frequencies, and the senses that only the corpus has."""
    uses = {(words, chat, id) for words, chat, ids in _sentences(folder) for id in ids}
    counts = Counter((id, chat) for _, chat, id in uses)
    table = {roleset.id: roleset for roleset in rolesets}
    for id, _ in counts:
        if id not in table and counts[id, False] + counts[id, True] >= _LEAST_ATTESTED:
            table[id] = Roleset(id, aliases=(Alias(without_sense(id)),))
    return [r._replace(prose=counts[id, False], chat=counts[id, True]) for id, r in table.items()]


def _likelihood(lemma: str, roleset: Roleset) -> tuple[object, ...]:
    """Prose outranks chat, whose senses are those of one building game."""
    named = without_sense(roleset.id) == lemma
    abstract = roleset.id.endswith(("-91", "-92"))
    return (abstract, not named, -roleset.prose, not roleset.roles, -roleset.chat, roleset.id)


def write_table(rolesets: Iterable[Roleset], folder: Path) -> None:
    rows, by_lemma = [], defaultdict(list)
    for roleset in rolesets:
        if without_sense(roleset.id) == roleset.id:  # make.LV and the like are no senses
            continue
        rows.append(english.encode(roleset))
        for lemma in roleset.lemmas:
            by_lemma[lemma].append(roleset)
    index = [
        [lemma, " ".join(s.id for s in sorted(senses, key=lambda s: _likelihood(lemma, s)))]
        for lemma, senses in by_lemma.items()
    ]
    (folder / english.ROLESETS).write_bytes(sorted_lines(rows))
    (folder / english.ALIASES).write_bytes(sorted_lines(index))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("propbank", type=Path, help="the propbank-frames zip archive or folder")
    parser.add_argument("corpus", type=Path, help="a folder of English .umr training files")
    args = parser.parse_args()
    write_table(counted(read_propbank(args.propbank), args.corpus), RESOURCES / "lexicon")
