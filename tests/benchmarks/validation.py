"""`validate` against the official validator's findings, and its speed.

python -m tests.benchmarks.validation DATA [--show CHECK]

DATA holds validator-findings.tsv and umr/{czech,chinese,latin}. A finding counts as found if we
report the same check on the same line of the same file. Level 1 (layout) is left out.
"""

import argparse
import csv
import subprocess
import sys
import time
from bisect import bisect_right
from collections import Counter
from pathlib import Path

from core.check.file import validate_text
from core.check.sentence import check_sentence
from core.formats.document import Document
from core.formats.files import read_text
from core.formats.load import load
from core.lexicon.lexicon import Lexicon

LAYOUT = {
    "trailing-whitespace", "unicode-normalization", "non-unix-newline", "invalid-line",
    "misplaced-comment", "extra-empty-line", "missing-empty-line", "too-few-blocks",
    "too-many-blocks",
}  # fmt: skip


def compare(data):
    """Counters of (file, line, check): the official findings, and ours where it looked too.

    It skips a sentence with a block or line error, so ours in those cannot be judged.
    """
    with (data / "validator-findings.tsv").open(encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    findings = [(row["file"], int(row["line"]), row["check"]) for row in rows]
    ours = Counter()
    for name in sorted({file for file, _, _ in findings}):
        path = data / "umr" / name.partition("_")[0] / name
        document = load(path)
        starts = document.first_lines()
        skipped = {
            bisect_right(starts, line)
            for file, line, check in findings
            if file == name and check in ("too-few-blocks", "invalid-line")
        }
        for problem in validate_text(read_text(path), Lexicon(document.lang)):
            if problem.check not in LAYOUT and bisect_right(starts, problem.line) not in skipped:
                ours[name, problem.line, problem.check] += 1
    return Counter(finding for finding in findings if finding[2] not in LAYOUT), ours


def report_agreement(data, show):
    official, ours = compare(data)
    print(f"{'distinct (file, line, check)':32}{'official':>9}{'ours':>7}{'both':>7}")
    for check in sorted({key[2] for key in official + ours}):
        theirs, mine = ({key for key in side if key[2] == check} for side in (official, ours))
        print(f"{check:32}{len(theirs):9}{len(mine):7}{len(theirs & mine):7}")
    both, paired = official.keys() & ours.keys(), (official & ours).total()
    found = sum(official[key] for key in both)
    print(f"rows found: {found} of {official.total()} = {found / official.total():.1%}")
    print(
        f"distinct: recall {len(both) / len(official):.1%}, precision {len(both) / len(ours):.1%}"
    )
    print(
        f"one to one: recall {paired / official.total():.1%}, precision {paired / ours.total():.1%}"
    )
    for side, keys in (("missed", official - ours), ("extra", ours - official)):
        for name, line, check in sorted(key for key in keys if key[2] in show):
            text = read_text(data / "umr" / name.partition("_")[0] / name).split("\n")[line - 1]
            print(side, check, f"{name}:{line}", text.strip())


def report_speed(data):
    folder = data / "umr" / "czech"
    documents = [load(path) for path in sorted(folder.glob("*.umr"))]
    count, lexicon = sum(map(len, documents)), Lexicon("cs")
    texts = [read_text(document.path) for document in documents]
    started = time.process_time()
    for text in texts:
        validate_text(text, lexicon)
    print(f"one core: {count / (time.process_time() - started):,.0f} sentences per CPU second")
    command = [sys.executable, str(Path(__file__).parents[2] / "main.py"), "validate", "--json"]
    started = time.perf_counter()
    subprocess.run([*command, str(folder)], capture_output=True, check=False)
    print(f"the command: {count / (time.perf_counter() - started):,.0f} of {count:,} per second")

    document = load(data / "umr" / "chinese" / "chinese_umr-0025.umr")
    lexicon, last = Lexicon("zh"), len(document) - 1
    started = time.process_time()
    check_sentence(document, last, lexicon)
    print(f"first check of sentence {last + 1:,}: {(time.process_time() - started) * 1000:.0f} ms")
    times = []
    for index in range(last, last - 200, -1):
        edited = Document((*document.entries[:-1], document.entries[-1]))
        edited[index]  # The window has read the sentence that it shows.
        started = time.process_time()
        check_sentence(edited, index, lexicon)
        times.append((time.process_time() - started) * 1000)
    print(f"check after an edit: median {sorted(times)[100]:.2f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--show", nargs="+", default=[], metavar="CHECK", help="list differences")
    args = parser.parse_args()
    report_agreement(args.data, args.show)
    if not args.show:
        report_speed(args.data)
