"""The document's language, and where its missing trees come from."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QActionGroup

from core.formats.conllu import sentence_of
from core.formats.document import Entry
from core.language import name_of
from core.model import Tree
from core.predict import parsing
from gui import dialogs
from gui.language_choice import ask_language
from gui.widgets import Button, button, tip, without_options
from gui.window import Window

ORDER = 54
_MENU = "Tools/Trees"


def install(window: Window) -> None:
    Parsing(window)


class Parsing:
    def __init__(self, window: Window):
        self.window, self.desk, self.editor = window, window.desk, window.desk.editor
        add = self.desk.actions.add
        self.desk.actions.separate("Tools")
        add("tools.language", "Language…", "Tools", self.choose_language)
        add("tools.stanza-download", "Download Stanza's model…", _MENU, self.download)
        add(
            "tools.stanza-folder",
            "Use a folder of Stanza models…",
            _MENU,
            self.choose_folder,
            always=True,
        )
        add(
            "tools.stanza-usual",
            "Use the downloaded Stanza models",
            _MENU,
            partial(self._set, "stanza_models", ""),
            always=True,
        )
        self.desk.actions.separate(_MENU)
        group = QActionGroup(window)
        for name, text in (
            ("auto", "Stanza where installed, else the built-in parser"),
            ("builtin", "Only the built-in English parser"),
            ("stanza", "Only Stanza"),
        ):
            chosen = self.desk.predictions.setup.parser == name
            group.addAction(
                add(
                    f"tools.parser-{name}",
                    text,
                    _MENU,
                    partial(self._set, "parser", name),
                    always=True,
                    checked=chosen,
                )
            )
        self.language = button("", self.choose_language)
        self.language.setToolTip(
            tip("The language chooses word lists, lexicon and parser. Click to change it.")
        )
        window.workspace.words.bar.insertWidget(4, self.language)
        window.workspace.tree.why_no_tree = self._why_no_tree
        self.editor.changed.connect(
            lambda: self.language.setText(
                name_of(self.editor.options.lang or "Choose the language…")
            )
        )
        self.editor.opened.connect(self._tokenise)

    def _set(self, key: str, value: str) -> None:
        self.desk.settings.set(key, value)
        self._start_over()

    def _start_over(self) -> None:
        self.desk.predictions.forget()
        self._tokenise()

    def _readiness(self) -> parsing.Readiness:
        setup = self.desk.predictions.setup
        return parsing.readiness(self.editor.options.lang, setup.parser, setup.stanza_models)

    def choose_language(self) -> None:
        def chosen(code: str) -> None:
            self.editor.lang = code
            self.window.opening.remember()
            self.editor.refresh()

        ask_language(self.desk, chosen)

    def choose_folder(self) -> None:
        if folder := dialogs.folder_to_open(self.window, "A folder of Stanza models", Path.home()):
            self._set("stanza_models", str(folder))

    def _why_no_tree(self) -> tuple[str, list[Button]] | None:
        ready = self._readiness()
        if ready.parser:
            return None
        buttons: list[Button] = [
            ("Attach trees from a CoNLL-U file…", self.window.opening.choose_trees)
        ]
        if not self.editor.options.lang:
            buttons.insert(0, ("Choose the language…", self.choose_language))
        else:
            buttons.append(("Use a folder of Stanza models…", self.choose_folder))
        if ready.downloadable:
            buttons.insert(0, ("Download Stanza's model…", self.download))
        return f"This sentence has no tree. {without_options(ready.problem)}", buttons

    def download(self) -> None:
        lang, ready = self.editor.options.lang, self._readiness()
        if not lang or not ready.downloadable:
            dialogs.tell(
                self.window, without_options(ready.problem) or "The model is installed already."
            )
            return
        question = (
            f"Download Stanza's model for {name_of(lang)} from its makers' pages on github.com and "
            "huggingface.co? It takes a few hundred MB, and then works offline. Nothing of your "
            "work is sent."
        )
        if dialogs.ask(self.window, question, "Download"):
            from core.predict.stanza_download import download

            self.desk.jobs.run_apart("Downloading", download, (lang,), lambda _: self._start_over())

    def _tokenise(self) -> None:
        """Stanza knows where this language's words begin and end, so untouched text goes to it."""
        session, document = self.editor.session, self.editor.document
        if (
            not session
            or session.done
            or document.format != "text"
            or self._readiness().parser != "stanza"
        ):
            return
        predictions, lang = self.desk.predictions, self.editor.options.lang
        how = lang, "stanza", predictions.setup.stanza_models

        def done(trees: list[Tree]) -> None:
            if self.editor.document is document:
                entries = [Entry.of(sentence_of(tree, n)) for n, tree in enumerate(trees, 1)]
                self.editor.replace_entries(
                    "Split and parse with Stanza", entries, self.editor.index
                )

        self.desk.jobs.run(
            "Parsing",
            lambda progress: predictions.worker.call(
                parsing.parse_text, "\n".join(s.text for s in document), *how, progress=progress
            ),
            done,
            worker=predictions.worker,
        )
