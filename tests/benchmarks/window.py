"""Times the window, painting included, in a process of its own. `speed` runs it.

    python -m tests.benchmarks.window FILE [ROUNDS]

Prints JSON: seconds from the start of the process, and milliseconds per action.
"""

import json
import os
import random
import re
import statistics
import sys
import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path


def spread(times):
    ordered = sorted(times)
    return [
        round(1000 * value, 1)
        for value in (statistics.median(ordered), ordered[int(0.95 * len(ordered))])
    ]


def megabytes(field="VmRSS"):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) >> 10


class Bench:
    def __init__(self, app, window):
        self.app, self.window, self.desk, self.editor = app, window, window.desk, window.desk.editor

    def timed(self, action):
        start = time.perf_counter()
        action()
        self.app.processEvents()
        return time.perf_counter() - start

    def idle(self, seconds=0.0):
        """Let background work end. Returns the longest time for which the window did not answer."""
        longest, last = 0.0, time.perf_counter()
        end = last + seconds
        while last < end or self.desk.jobs.running:
            self.app.processEvents()
            time.sleep(0.002)
            now = time.perf_counter()
            longest, last = max(longest, now - last), now
        return longest

    def edit(self, rng):
        from core.editing import graph_edits as edits

        graph = self.editor.sentence.graph
        var = rng.choice([*graph.concepts]) if graph else None
        if var and rng.random() < 0.5:
            self.editor.edit("Rename", edits.set_concept, var, f"thing-{rng.randrange(99):02}")
        else:
            self.editor.edit("Add", edits.add_node, var, ":mod", "extra")

    def measure(self, rounds, folder):
        from core.formats.export import export_to

        rng, editor, result = random.Random(1), self.editor, {}
        result["stall while predicting"] = round(1000 * self.idle(0.5))
        moves, edits, keys = [], [], []
        editor.go_to(len(editor.document) // 2)
        result["stall after a jump"] = round(1000 * self.idle(0.5))
        pause = 0.15 if rounds <= 200 else 0
        for done in range(rounds):
            if done == rounds // 10:
                result["MB early"] = megabytes()
            moves.append(
                self.timed(lambda: editor.go_to((editor.index + 1) % len(editor.document)))
            )
            self.idle(pause) if pause else None
            edits.append(self.timed(lambda: self.edit(rng)))
            self.idle(pause) if pause else None
        result |= {"MB late": megabytes(), "show": spread(moves), "edit": spread(edits)}
        jumps = []
        for _ in range(min(rounds, 40)):  # Nothing about these sentences is prepared.
            index = rng.randrange(min(len(editor.document), 1000))
            jumps.append(self.timed(lambda index=index: editor.go_to(index)))
            self.idle(0.05)
        result["jump"] = spread(jumps)
        text = self.window.workspace.penman.text
        for _ in range(40):
            keys.append(self.timed(lambda: text.insertPlainText(" ")))
        result["keystroke"] = spread(keys)
        result["undo"] = spread([self.timed(editor.undo) for _ in range(min(rounds, 40))])
        self.idle(0.2)
        session, saves = editor.session, []
        session.save(folder / "saved.umr", force=True)
        for _ in range(3):
            self.edit(rng)
            self.idle(0.2)
            saves.append(self.timed(self.window.saving.save))
        result["save"] = round(statistics.median(saves), 3)
        search = self.window.workspace.sentences.search
        start = time.perf_counter()
        search.setText("water")
        result["stall while searching"] = round(1000 * self.idle(0.4))
        result["search"] = round(time.perf_counter() - start, 2)
        part = replace(editor.document, entries=editor.document.entries[:10_000])
        self.desk.jobs.run(
            "Exporting",
            lambda p: export_to(folder / "out.penman", part, "penman", True, p),
            lambda _: None,
        )
        result["stall while exporting"] = round(1000 * self.idle())
        result["MB peak"] = megabytes("VmHWM")
        return result


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    path, rounds = Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 60
    from gui.start import launch

    app, window = launch([path], None, None)
    window.resize(1920, 1080)
    app.processEvents()
    ticks = [time.time()]
    while not window.desk.editor.document:
        app.processEvents()
        time.sleep(0.001)
        ticks.append(time.time())
    app.processEvents()
    stall = max((after - before for before, after in pairwise(ticks)), default=0)
    result = {"first sentence at": time.time(), "stall while loading": round(1000 * stall)}
    assert window.desk.editor.lexicon.labels.roles
    if rounds:
        result |= Bench(app, window).measure(rounds, Path(os.environ["TRIPTYCH_HOME"]))
    print(json.dumps(result))
    window.shut_down(keep_journal=False)


if __name__ == "__main__":
    main()
