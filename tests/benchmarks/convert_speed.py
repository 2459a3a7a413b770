"""The whole `convert` process against a process that only runs `conllu.parse` on the same file.

python -m tests.benchmarks.convert_speed FILE.conllu [--runs 7]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MAIN = Path(__file__).resolve().parents[2] / "main.py"
PARSE = "import sys, conllu; conllu.parse(open(sys.argv[1], encoding='utf-8').read())"


def seconds(cache, *arguments):
    """Wall-clock and CPU time, that of worker processes included."""
    before, started = os.times(), time.perf_counter()
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True, env=environment)
    wall, after = time.perf_counter() - started, os.times()
    return wall, sum(after[2:4]) - sum(before[2:4])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--runs", type=int, default=7)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        convert = (str(MAIN), "convert", args.file, "-o", str(Path(folder) / "out.umr"))
        parse = ("-c", PARSE, args.file)
        runs = [(seconds(folder, *parse), seconds(folder, *convert)) for _ in range(args.runs + 1)]
        del runs[0]  # It compiles the modules, as installing does.
    for index, clock in enumerate(("wall", "CPU")):
        peer, ours = (statistics.median(run[side][index] for run in runs) for side in (0, 1))
        print(f"{clock:5} conllu.parse {peer:.2f} s, convert {ours:.2f} s, ratio {ours / peer:.2f}")


if __name__ == "__main__":
    main()
