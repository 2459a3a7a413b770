"""Splitting, merging, inserting, deleting and rewording sentences."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from core.editing import sentence_edits
from core.editing.sentence_edits import Outcome
from core.editing.suggestions import Suggestion
from gui.desk import Desk

if TYPE_CHECKING:
    from gui.window import Window

ORDER = 62


def install(window: "Window") -> None:
    desk = window.desk
    editor, add, menu = desk.editor, desk.actions.add, "Sentence"

    def edit_words() -> None:
        from gui.tier_dialog import TierDialog

        TierDialog(desk).open()

    def insert(offset: int) -> None:
        def done(text: str) -> None:
            _change(
                desk,
                "Insert a sentence",
                sentence_edits.insert_sentence,
                editor.index + offset,
                text,
            )

        desk.picker.ask("The new sentence's words, with a space between all tokens", done)

    def merge() -> None:
        _change(desk, "Merge sentences", sentence_edits.merge_sentences, editor.index)

    def delete() -> None:
        _change(
            desk, f"Delete snt{editor.stored.number}", sentence_edits.delete_sentence, editor.index
        )

    add("sentence.words", "Edit words, glosses and translation…", menu, edit_words, "W")
    desk.actions.separate(menu)
    add("sentence.split", "Split before a word…", menu, lambda: _split(desk))
    add("sentence.merge", "Merge with the next sentence", menu, merge)
    add("sentence.insert-before", "Insert a sentence before…", menu, lambda: insert(0))
    add("sentence.insert-after", "Insert a sentence after…", menu, lambda: insert(1))
    add("sentence.delete", "Delete this sentence", menu, delete)


def _split(desk: Desk) -> None:
    """Ask for the word that starts the new sentence; a picked word comes first."""
    words = desk.editor.stored.words
    starts = sorted(range(2, len(words) + 1), key=lambda n: n not in desk.selection.words[:1])
    offered = {
        f"{n}  {words[n - 1]}": " ".join(
            (*words[max(n - 4, 0) : n - 1], "‖", *words[n - 1 : n + 3])
        )
        for n in starts
    }

    def suggest(text: str) -> list[Suggestion]:
        return [Suggestion(*item) for item in offered.items() if text.lower() in item[0].lower()]

    def done(value: str) -> None:
        count = int(value.split()[0]) - 1 if value in offered else 0
        _change(desk, "Split a sentence", sentence_edits.split_sentence, desk.editor.index, count)

    desk.picker.ask("Which word starts the new sentence?", done, suggest)


def _change(desk: Desk, label: str, function: Callable[..., Outcome], *args: Any) -> None:
    """Renumbering a long file takes a while, so it runs in the background."""
    document = desk.editor.document

    def done(outcome: Outcome) -> None:
        if desk.editor.document.entries is not document.entries:
            desk.say(f"“{label}” was not done, since the document changed meanwhile.", refusal=True)
        elif desk.editor.replace_entries(label, outcome.entries, outcome.focus):
            desk.say(f"Done: {label}. {desk.actions.keys('edit.undo')} takes it back.")
            desk.notices.remove("sentences")
            if outcome.notes:
                desk.notices.post("sentences", " ".join(outcome.notes))

    desk.jobs.run(
        label, lambda progress: function(document, *args, progress), done,
        lambda error: desk.say(str(error), refusal=True),
    )  # fmt: skip
