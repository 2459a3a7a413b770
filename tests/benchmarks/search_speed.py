"""CPU time of searching, counting and renumbering, on a long file made by repeating one.

python -m tests.benchmarks.search_speed FILE [SENTENCES...]
"""

import re
import sys
import time
from pathlib import Path

from core.editing.sentence_edits import insert_sentence
from core.formats.document import Document, Entry
from core.formats.load import load
from core.search.finder import find
from core.search.overview import tally
from core.search.query import parse_query

QUERIES = ("zebra", "ladder", "status:flagged", "(pick-* :ARG1 pear)", "(* :ARG0 *)")


def repeated(document, size):
    """The sentences over and over, numbered through."""
    entries = []
    while len(entries) < size:
        offset = len(entries)
        for entry in document.entries:
            source = re.sub(
                r"\b(s|snt)(\d+)", lambda m, by=offset: f"{m[1]}{int(m[2]) + by}", entry.source
            )
            entries.append(Entry(source, len(entries) + 1))
    return Document(tuple(entries[:size]))


def timed(name, work):
    started = time.process_time()
    result = work()
    print(f"  {name:24}{time.process_time() - started:7.2f} s  {result:,}")


def main(path, sizes):
    for size in sizes:
        document = repeated(load(path), size)
        print(f"{size:,} sentences")
        for text in QUERIES:
            timed(text, lambda d=document, t=text: sum(1 for _ in find(d, parse_query(t))))
        timed("progress count", lambda d=document: tally(d.entries).total())
        timed("insert at the start", lambda d=document: len(insert_sentence(d, 0, "A").entries))


if __name__ == "__main__":
    main(Path(sys.argv[1]), [int(size) for size in sys.argv[2:]] or [20_000, 200_000])
