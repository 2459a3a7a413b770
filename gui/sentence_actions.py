"""Undo, moving between sentences, and a sentence's status and note."""

from core.editing.status_edits import set_note, set_status
from core.model import Status
from gui.desk import Desk


def add_sentence_actions(desk: Desk) -> None:
    editor, add = desk.editor, desk.actions.add

    def mark(status: Status) -> bool:
        change = editor.edit if status is Status.ACCEPTED else editor.edit_stored
        return change(f"Mark as {status}", set_status, status, desk.settings.get("annotator", ""))

    def accept() -> None:
        number, following = editor.index + 1, editor.neighbour(1)
        if mark(Status.ACCEPTED):
            desk.say(f"Accepted sentence {number}{', the last' if following is None else ''}.")
            editor.go_to(following)

    def flag() -> None:
        flagged = editor.stored.status == Status.FLAGGED
        mark(
            (Status.IN_PROGRESS if editor.stored.graph else Status.DRAFT)
            if flagged
            else Status.FLAGGED
        )

    def note() -> None:
        old = editor.stored.meta.get("note", "")

        def done(text: str) -> None:
            if text.split() != old.split():
                editor.edit_stored("Note", set_note, text)

        desk.picker.ask("Note on this sentence", done, text=old)

    def go_to() -> None:
        def done(text: str) -> None:
            wanted = text.strip()
            entries = enumerate(editor.document.entries)
            by_id = (
                n
                for n, e in entries
                if wanted in (e.source or e.tree) and e.header.sent_id == wanted
            )
            index = int(wanted[:9]) - 1 if wanted.isdecimal() else next(by_id, -1)
            if 0 <= index < len(editor.document):
                editor.go_to(index)
            else:
                desk.say(f"There is no sentence {wanted}.", refusal=True)

        desk.picker.ask(f"Go to a sentence: 1 to {len(editor.document):,}, or its sent_id", done)

    def sign() -> None:
        prompt = "Your name, which is written on the sentences that you accept"
        desk.picker.ask(
            prompt,
            lambda name: desk.settings.set("annotator", name.strip()),
            text=desk.settings.get("annotator", ""),
        )

    add("edit.undo", "Undo", "Edit", editor.undo, "Ctrl+Z", icon="undo", always=True)
    add("edit.redo", "Redo", "Edit", editor.redo, "Ctrl+Shift+Z Ctrl+Y", icon="redo", always=True)
    desk.actions.separate("Edit")
    menu = "Sentence"
    add(
        "sentence.accept", "Accept and go to the next", menu, accept, "A Ctrl+Return", icon="accept"
    )
    add("sentence.flag", "Flag or unflag", menu, flag, "F", icon="flag")
    add("sentence.reopen", "Mark as in progress", menu, lambda: mark(Status.IN_PROGRESS))
    add("sentence.note", "Note…", menu, note, "N", icon="note")
    add("sentence.sign", "Annotator's name…", menu, sign, always=True)
    desk.actions.separate(menu)
    add(
        "sentence.next",
        "Next sentence",
        menu,
        lambda: editor.go_to(editor.neighbour(1)),
        "PgDown Alt+Down",
        icon="next",
    )
    add(
        "sentence.previous",
        "Previous sentence",
        menu,
        lambda: editor.go_to(editor.neighbour(-1)),
        "PgUp Alt+Up",
        icon="previous",
    )
    add("sentence.go-to", "Go to sentence…", menu, go_to, "Ctrl+G")
    desk.actions.separate(menu)
