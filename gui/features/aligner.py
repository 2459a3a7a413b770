"""Adding missing alignments, and confirming guesses."""

from dataclasses import replace

from core.editing.aligning import add_alignments, with_alignments
from core.editing.graph_edits import confirm
from core.formats.document import Entry
from gui.window import Window

ORDER = 40


def install(window: Window) -> None:
    desk, editor = window.desk, window.desk.editor

    def align_sentence() -> None:
        before = editor.sentence
        graph = add_alignments(desk.drafts.with_tree(before)).graph
        count = sum(
            bool(words)
            for var, words in graph.alignment.items()
            if var not in before.graph.alignment
        )
        editor.edit("Add alignments", replace, graph=graph)
        desk.say(
            f"Aligned {count} nodes. These are guesses until you confirm or accept them."
            if count
            else "Found no missing alignment."
        )

    def align_document() -> None:
        session, before = editor.session, editor.document.entries

        def done(after: list[Entry]) -> None:
            aligned = {old: new for old, new in zip(before, after, strict=True) if old != new}
            if editor.session is session:  # What was edited meanwhile stays as it is.
                entries = [aligned.get(entry, entry) for entry in editor.document.entries]
                editor.replace_entries("Add alignments", entries, editor.index)
                desk.say(f"Added alignments to {len(aligned):,} sentences, as guesses.")

        desk.jobs.run_apart("Aligning", with_alignments, (before,), done)

    add = desk.actions.add
    add(
        "align.sentence", "Add the missing alignments", "Graph/Alignments", align_sentence, "Ctrl+L"
    )
    add(
        "align.document",
        "Add the missing alignments in every sentence",
        "Graph/Alignments",
        align_document,
    )
    add(
        "graph.confirm",
        "Confirm all guesses",
        "Graph",
        lambda: editor.edit("Confirm", confirm, editor.sentence.graph.guessed),
    )
