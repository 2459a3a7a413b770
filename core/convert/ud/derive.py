"""Writes the table of prepositions: `python -m core.convert.ud.derive PROPBANK_FRAMES`."""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from core.convert.ud.prepositions import TABLE
from core.convert.ud.wordlists import word_lists
from core.lexicon.propbank import read_propbank
from core.lexicon.sorted_lines import sorted_lines


def derive(frames: Path) -> bytes:
    """The table, from PropBank's frame files. A preposition counts if it mostly marks one role."""
    prepositions = word_lists("en").tables["adpositions"]
    rows = []
    for roleset in read_propbank(frames):
        seen: dict[str, Counter[str]] = defaultdict(Counter)
        for example in roleset.examples:
            for label, start, end in example.arguments:
                first = "".join(example.words[start : start + 1]).lower()
                if first in prepositions and end > start + 1:
                    seen[first][label.removeprefix("ARG")] += 1
        best = {word: labels.most_common(1)[0][0] for word, labels in sorted(seen.items())}
        if items := [f"{word} {n}" for word, n in best.items() if n in tuple("123456")]:
            rows.append([roleset.id, *items])
    return sorted_lines(rows)


if __name__ == "__main__":
    TABLE.write_bytes(derive(Path(sys.argv[1])))
