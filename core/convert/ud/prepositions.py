"""Which numbered role a preposition marks with each English roleset: "look for" takes :ARG1.

`core.convert.ud.derive` counts the table from PropBank's examples (CC BY-SA 4.0).
"""

from functools import cache, lru_cache

from core.lexicon.sorted_lines import rows_starting
from core.paths import RESOURCES

TABLE = RESOURCES / "languages" / "en-prepositions.tsv"


@cache
def _data() -> bytes:
    return TABLE.read_bytes()


@lru_cache(maxsize=8192)
def numbers_by_preposition(roleset: str) -> dict[str, int]:
    """The prepositions seen with a roleset, each with the number of the role that it marks."""
    row = next(rows_starting(_data(), roleset + "\t"), [roleset])
    return {item[:-2]: int(item[-1]) for item in row[1:]}
