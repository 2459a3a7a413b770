"""Every feature's speed, through the window and the command line, as the tables of docs/speed.md.

    python -m tests.benchmarks.speed DATA [window] [huge] [commands] [peers]

DATA is the folder of public corpora. Run it on a quiet machine; `window` and `huge` need Linux.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from core.formats.load import load
from tests.benchmarks.search_speed import repeated

ROOT = Path(__file__).resolve().parents[2]


class Bench:
    def __init__(self, data, folder):
        self.data, self.folder = data, folder
        # An installed program has its bytecode, so the timed ones may write theirs.
        self.env = {
            **os.environ,
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        }

    def python(self, *arguments):
        with tempfile.TemporaryDirectory(dir=self.folder) as home:
            env = {**self.env, "TRIPTYCH_HOME": home}
            done = subprocess.run(
                [sys.executable, *map(str, arguments)],
                cwd=ROOT,
                env=env,
                capture_output=True,
                text=True,
            )
        assert done.returncode in (0, 1) and "Traceback" not in done.stderr, done.stderr
        return done.stdout

    def graphs(self, size):
        """English prose from the development files, repeated and numbered through."""
        path = self.folder / f"english_{size}.umr"
        if not path.exists():
            files = [
                load(file)
                for file in sorted(self.data.glob("umr/english/dev/*"))
                if file.stem < "english_umr-0232"
            ]
            entries = [
                e._replace(source=e.source.rstrip() + "\n\n\n")
                for d in files
                for e in d.entries
                if e.sentence.words
            ]
            document = repeated(replace(files[0], entries=tuple(entries), head="", tail=""), size)
            path.write_bytes(
                b"".join(replace(document, entries=document.entries[:size]).umr_bytes())
            )
        return path

    def trees(self, size):
        trees = load(self.data / "ud/en_pud-ud-test.conllu").treebank.trees
        path = self.folder / f"en_pud-{size}.conllu"
        path.write_text("".join((trees * (size // len(trees) + 1))[:size]), encoding="utf-8")
        return path

    def window_figures(self, path, rounds):
        started = time.time()
        result = json.loads(self.python("-m", "tests.benchmarks.window", path, rounds))
        return {"start, s": round(result.pop("first sentence at") - started, 2), **result}

    def window_table(self, inputs, starts):
        self.window_figures(self.trees(10), 0)
        columns = {}
        for name, (path, rounds) in inputs.items():
            columns[name] = self.window_figures(path, rounds)
            times = [self.window_figures(path, 0)["start, s"] for _ in range(starts)]
            columns[name]["start, s"] = statistics.median([columns[name]["start, s"], *times])
        rows = dict.fromkeys(key for column in columns.values() for key in column)
        table(
            ["", *columns],
            [[row, *(column.get(row, "") for column in columns.values())] for row in rows],
        )

    def window(self):
        inputs = {
            "1,000 graphs": (self.graphs(1000), 60),
            "10,000 graphs": (self.graphs(10_000), 60),
            "1,000 trees": (self.trees(1000), 60),
            "10,000 trees": (self.trees(10_000), 60),
        }
        self.window_table(inputs, 4)

    def huge(self):
        """The size of the whole public release, its largest graph, and a long day's work."""
        many, czech = self.folder / "many", sorted(self.data.glob("umr/czech/*"))
        many.mkdir()
        for number in range(7000):
            (many / f"czech_{number:04}.umr").symlink_to(czech[number % len(czech)])
        largest = max(
            (e for file in czech for e in load(file).entries), key=lambda e: e.source.count(" / ")
        )
        (large := self.folder / "czech_largest.umr").write_text(
            largest.source * 30, encoding="utf-8"
        )
        inputs = {
            "200,000 graphs": (self.graphs(200_000), 20),
            "7,000 files": (many, 20),
            f"{len(largest.sentence.graph.concepts)} nodes": (large, 20),
            "5,000 changes": (self.graphs(10_000), 5000),
        }
        self.window_table(inputs, 0)
        started = time.perf_counter()
        self.python("main.py", "search", "voda", many)
        print(f"`search` in 7,000 files: {time.perf_counter() - started:.1f} s\n")

    def commands(self):
        out, rows = self.folder / "out", []
        for name, kind, arguments in (
            ("parse", self.trees, []),
            ("convert", self.trees, []),
            ("convert --to deep", self.trees, []),
            ("predict", self.trees, []),
            ("predict --model merged", self.trees, []),
            ("align", self.graphs, []),
            ("validate", self.graphs, []),
            ("score", self.graphs, [None]),
            ("export --format penman", self.graphs, []),
            ("export --format html", self.graphs, []),
            ("resave", self.graphs, ["-o", out]),
            ("search water", self.graphs, []),
        ):
            times = []
            for size in (1, 100, 1000):
                path, started = kind(size), time.perf_counter()
                self.python(
                    "main.py", *name.split(), path, *(argument or path for argument in arguments)
                )
                times.append(f"{time.perf_counter() - started:.2f}")
            rows.append([f"`{name}`", *times[1:]])  # The first run only warms the caches.
        table(["Seconds", "100 sentences", "1,000 sentences"], rows)

    def peers(self):
        for script, *arguments in (
            ("convert_speed", self.data / "ud/en_ewt-ud-dev.conllu"),
            ("scoring", "--data", self.data),
            ("validation", self.data),
            ("builtin_model", self.data, "speed"),
        ):
            print(self.python("-m", f"tests.benchmarks.{script}", *arguments), flush=True)


def table(head, rows):
    for row in (head, ["---"] * len(head), *rows):
        cells = (
            " / ".join(map(str, cell)) if isinstance(cell, list) else str(cell) for cell in row
        )
        print("| " + " | ".join(cells) + " |")
    print(flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["window", "huge", "commands", "peers"])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(args.data.resolve(), Path(folder))
        for part in args.parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
