"""The prediction pane's choice of model, with what each model may need."""

from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QTimer
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from core.editing.graph_edits import start_from
from core.editing.history import Step
from core.errors import TriptychError
from core.predict import hub, registry
from core.predict.drafting import with_translation
from core.predict.proposals import learn_from
from gui import dialogs
from gui.drafts import Source
from gui.drawing.picture import shortened
from gui.jobs import Job
from gui.widgets import Button, Line, button, literal, menu_button, row, tip
from gui.window import Window

ORDER = 55
_MENU = "Tools/Prediction"
_TITLES = {choice.name: choice.title for choice in registry.CHOICES}
_ROLES: dict[str, Literal["numbered", "generic"]] = {"numbered": "numbered", "generic": "generic"}


def install(window: Window) -> None:
    Predictors(window)


class Predictors:
    def __init__(self, window: Window):
        self.window, self.desk = window, window.desk
        self.editor, self.predictions = self.desk.editor, self.desk.predictions
        self._add_actions()
        pane = window.workspace.predicted
        pane.remedies = self._remedies
        self.chooser = menu_button("", self._fill)
        pane.add_to_header(self.chooser)
        self.translation, self.correct = Line(""), button("Correct…", self.correct_translation)
        lemmas = button("Use own lemmas", self._use_lemmas)
        lemmas.setToolTip(tip("Start from this graph, with the sentence's own lemmas as concepts."))
        self._translation_row = QWidget()
        self._translation_row.setLayout(row(self.translation, self.correct, lemmas, margin=4))
        pane.body.insertWidget(1, self._translation_row)
        self._learning: Job | None = None
        self._learn_soon = QTimer(window, singleShot=True, interval=1500)
        self._learn_soon.timeout.connect(lambda: self._learn())
        self.editor.changed.connect(lambda: self._show())
        self.editor.opened.connect(lambda: self._opened())
        self.editor.stepped.connect(lambda step: self._notice_gold(step))
        self._show()

    def _add_actions(self) -> None:
        add, settings = self.desk.actions.add, self.desk.settings
        self._choices = QActionGroup(self.window)
        for choice in registry.CHOICES:
            if choice.name != "seq2seq":
                action = add(
                    f"predict.{choice.name}",
                    choice.title,
                    _MENU,
                    partial(self.choose, choice.name),
                    checked=False,
                )
                action.setToolTip(tip(f"Needs: {choice.needs}"))
                action.setData(choice.name)
                self._choices.addAction(action)
        add("predict.folder", "A model or checkpoint in a folder…", _MENU, self._choose_folder)
        add("predict.hub", "A T5 or BART checkpoint by hub name…", _MENU, self._choose_hub)
        add("predict.file", "A parser's output from a file…", _MENU, self._choose_file)
        self.desk.actions.separate(_MENU)
        add(
            "predict.lemmas",
            "Start from it with the sentence's own lemmas",
            _MENU,
            self._use_lemmas,
        )
        add("predict.translator", "Translation model…", _MENU, self._choose_translator)
        add("predict.english", "Parse translations with…", _MENU, self._choose_english)
        add(
            "predict.encoder",
            "Download the encoder that aligns translations…",
            _MENU,
            self._download_encoder,
        )
        add("predict.forget", "Forget what was learned from corrections…", _MENU, self._forget)
        self.editor.roles = _ROLES.get(settings.get("roles", ""))
        self.editor.style = "partial" if settings.get("style", "") == "partial" else "full"
        group, menu = QActionGroup(self.window), "Tools/Style of drafts"
        for name, text in (
            ("", "Numbered roles where the language has a lexicon"),
            ("numbered", "Numbered roles (:ARG0, :ARG1…)"),
            ("generic", "Generic roles (:actor, :undergoer…)"),
        ):
            chosen = (self.editor.roles or "") == name
            group.addAction(
                add(
                    f"drafts.roles-{name or 'usual'}",
                    text,
                    menu,
                    partial(self._set_roles, name),
                    always=True,
                    checked=chosen,
                )
            )
        self.desk.actions.separate(menu)
        text = "Partial: as in the release's conversions from AMR"
        add(
            "drafts.partial",
            text,
            menu,
            self._toggle_style,
            always=True,
            checked=self.editor.style == "partial",
        )

    def _set_roles(self, name: str) -> None:
        self.desk.settings.set("roles", name)
        self.editor.roles = _ROLES.get(name)
        self.editor.refresh()

    def _toggle_style(self) -> None:
        self.editor.style = "partial" if self.editor.style == "full" else "full"
        self.desk.settings.set("style", self.editor.style)
        self.editor.refresh()

    def _fill(self, menu: QMenu) -> None:
        menu.addActions(self.desk.actions.menu(_MENU).actions())

    def _show(self) -> None:
        model, drafts = self.predictions.model, self.desk.drafts
        title = literal(_TITLES.get(model) or Path(model).name)
        if self.chooser.text() != (text := f"{shortened(title, 24)} ▾"):
            self.chooser.setText(text)
            for action in self._choices.actions():
                action.setChecked(action.data() == model)
        self.chooser.setVisible(not drafts.stand_ins and not drafts.hidden)
        draft = drafts.draft(Source.PREDICTED)
        self._translation_row.setVisible(bool(draft and draft.translation))
        self.translation.show_text(f"“{draft.translation}”" if draft and draft.translation else "")

    @property
    def _setting(self) -> str:
        """Each language has its own model: what suits Navajo does not suit English."""
        return f"model/{self.editor.options.lang or ''}"

    def choose(self, model: str) -> None:
        if not Path(model).is_file():  # A parser's output fits one document only.
            self.desk.settings.set(self._setting, model)
        self.predictions.choose(model)
        self._learn()

    def _opened(self) -> None:
        if (model := self.desk.settings.get(self._setting, "builtin")) != self.predictions.model:
            self.predictions.choose(model)
        self._learn_soon.start()

    def _choose_folder(self) -> None:
        if folder := dialogs.folder_to_open(self.window, "A model's folder", Path.home()):
            self.choose(str(folder))

    def _choose_hub(self) -> None:
        self.desk.picker.ask(
            "The checkpoint's name, as owner/model",
            lambda name: self.choose(name.strip()) if name.strip() else None,
        )

    def _choose_file(self) -> None:
        start = (self.editor.document.path or Path.home() / "x").parent
        if path := dialogs.file_to_open(
            self.window, "A parser's output", start, "Graphs (*.umr *.amr *.penman *.txt)"
        ):
            self.choose(str(path))

    def _ask_setting(self, key: str, prompt: str, default: str = "") -> None:
        def done(text: str) -> None:
            self.desk.settings.set(key, text.strip() or default)
            self.predictions.forget()

        self.desk.picker.ask(prompt, done, text=self.desk.settings.get(key, default))

    def _choose_translator(self) -> None:
        self._ask_setting(
            "translator", "A translation model's folder or hub name; empty for Opus-MT"
        )

    def _choose_english(self) -> None:
        self._ask_setting(
            "english_model",
            "merged, builtin, roles, or a model's folder or hub name",
            registry.USUAL.english,
        )

    def _remedies(self, error: TriptychError) -> list[Button]:
        if self.desk.drafts.stand_ins or self.desk.drafts.hidden:
            return []
        lang, model = self.editor.options.lang, self.predictions.model
        if isinstance(error, hub.NeedsDownload):
            typed: list[Button] = [("Type a translation…", self.correct_translation)]
            return [
                ("Download it…", partial(self._download, error.name)),
                *(typed if model == "translate" else ()),
            ]
        if not lang:
            return [("Choose the language…", self.desk.actions["tools.language"].trigger)]
        if lang != "en" and model == "builtin":
            names = ("translate", "roles") if self.desk.drafts.parsed.tree else ("translate",)
            return [(_TITLES[name], partial(self.choose, name)) for name in names]
        return [
            ("Try again", self.predictions.forget),
            ("Choose another model…", self.chooser.showMenu),
        ]

    def _download(self, name: str) -> None:
        question = f"Download {name} from huggingface.co? Nothing of your work is sent."
        if dialogs.ask(self.window, question, "Download"):
            self.desk.jobs.run_apart(
                "Downloading", hub.download, (name,), lambda _: self._restart()
            )

    def _download_encoder(self) -> None:
        from core.predict.translate import ENCODER

        self._download(ENCODER)

    def _restart(self) -> None:
        self.predictions.worker.stop()
        self.predictions.forget()

    def correct_translation(self) -> None:
        draft = self.desk.drafts.draft(Source.PREDICTED)
        self.desk.picker.ask(
            "The English translation, which is kept with the sentence and parsed again",
            lambda text: self.editor.edit_stored("Correct the translation", with_translation, text),
            text=(draft and draft.translation) or "",
        )

    def _use_lemmas(self) -> None:
        from core.predict.projection import with_source_lemmas

        draft = self.desk.drafts.draft(Source.PREDICTED)
        if draft and draft.translation and draft.graph:
            graph = with_source_lemmas(draft, self.editor.sentence.number).graph
            self.editor.edit("Start from a draft", start_from, graph)
        else:
            self.desk.say(
                "This is for a prediction that was made from a translation.", refusal=True
            )

    def _notice_gold(self, step: Step) -> None:
        entries = (
            entry for splice in step.splices[:50] for entry in (*splice.old[:5], *splice.new[:5])
        )
        if self.predictions.model == "roles" and any(not e.sentence.why_not_gold for e in entries):
            self._learn_soon.start()

    def _learn(self) -> None:
        """Retrain the role labeller on the document's gold sentences, if it is the one in use."""
        session, jobs = self.editor.session, self.desk.jobs
        if self.predictions.model != "roles" or not session:
            return
        if self._learning in jobs.running:
            self._learn_soon.start()
            return
        name = str((session.path or session.document.path or Path("pasted")).with_suffix(""))
        entries = session.document.entries
        nearby = entries[max(0, self.editor.index - 3000) : self.editor.index + 3000]
        args = name, nearby, self.editor.options, self.predictions.setup
        self._learning = jobs.run_apart(
            "Learning from your corrections", learn_from, args, self._learned
        )

    def _learned(self, count: int) -> None:
        if count:
            self.desk.say(f"Learned from {count:,} finished sentences.")
            self.predictions.forget()

    def _forget(self) -> None:
        question = "Forget what was learned for this language? Your documents stay as they are."
        if dialogs.ask(self.window, question, "Forget"):
            from core.predict.roles import forget

            forget(self.editor.options.lang)
            self.predictions.forget()
