"""The converter, then the labeller that ships for the language, then the annotator's own."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from core.convert import ud
from core.errors import Unavailable
from core.formats.document import Entry
from core.language import name_of
from core.lexicon import english
from core.model import Draft, Evidence, Graph, Options, Sentence
from core.paths import RESOURCES, user_folder
from core.predict import folders
from core.predict.roles.labeller import Labeller
from core.predict.roles.questions import Questions, gold_of
from core.predict.roles.ranker import Question

Roles = Literal["numbered", "generic"]
MOST = 1000
"""Learning in the window takes only so many sentences, the latest, so that it takes seconds."""
_GENERIC = frozenset({":actor", ":undergoer", ":theme", ":experiencer", ":stimulus"})


@dataclass(frozen=True)
class Learned:
    """A labeller, with the language and the kind of roles of the graphs that it learned from."""

    labeller: Labeller
    lang: str | None
    roles: Roles

    @staticmethod
    def fit(sentences: Sequence[Sentence], options: Options) -> "Learned":
        """From sentences with trees and gold graphs. `options.roles` only breaks a tie."""
        options = replace(options, roles=roles_of((s.graph for s in sentences), options.roles))
        answered = (item for sentence in sentences for item in _remembered(sentence, options))
        source = f"{len(sentences):,} finished sentence{'s' * (len(sentences) != 1)}"
        return Learned(Labeller.fit(answered, source), options.lang, options.roles)

    def save(self, folder: Path) -> None:
        self.labeller.save(folder, lang=self.lang, roles=self.roles)

    @staticmethod
    def load(folder: Path) -> "Learned":
        description = folders.describe(folder)
        roles: Roles = "generic" if description.get("roles") == "generic" else "numbered"
        return Learned(Labeller.load(folder), description.get("lang"), roles)

    def draft(self, sentence: Sentence, options: Options) -> Draft:
        draft = start(sentence, replace(options, roles=self.roles))
        return self.labeller.refine(
            sentence, draft, options.lang, attributes=options.style == "full"
        )


class RolePredictor:
    """With no folder, it uses what `learn` has stored for each language."""

    def __init__(self, folder: Path | None = None):
        self._given = Learned.load(folder) if folder else None
        self._stored = cache(_stored)

    def predict(self, sentences: Sequence[Sentence], options: Options) -> list[Draft]:
        learned = self._given or self._stored(options.lang)
        if learned and learned.lang and options.lang not in (learned.lang, None):
            raise Unavailable(
                f"This role labeller learned {name_of(learned.lang)}, not "
                f"{name_of(options.lang or '')}. Train one with `triptych train roles`."
            )
        options = replace(options, lang=options.lang or (learned.lang if learned else None))
        drafts = [(learned.draft if learned else start)(s, options) for s in sentences]
        if options.lang != "en":  # Without a lexicon, the roles stay as they were learned.
            return drafts
        drafts = [with_framenet(draft) for draft in drafts]
        if learned and (learned.roles, options.roles) == ("numbered", "generic"):
            return [ud.generic_roles(draft, options.lang) for draft in drafts]
        return drafts


def home_of(lang: str | None) -> Path:
    """Where `learn` keeps a language's sentences and labeller."""
    return user_folder("roles") / "".join(c if c.isalnum() else "-" for c in lang or "und")


def _stored(lang: str | None) -> Learned | None:
    folder = home_of(lang)
    return Learned.load(folder) if (folder / folders.DESCRIPTION).is_file() else None


@cache
def _propbank() -> Labeller:
    return Labeller.load(RESOURCES / "roles" / "en")


def start(sentence: Sentence, options: Options) -> Draft:
    """The conversion; for English with PropBank's roles, refined by PropBank's examples."""
    draft = ud.convert(sentence, options)
    if (options.lang, options.roles) == ("en", "numbered"):
        return _propbank().refine(sentence, draft, "en", attributes=False)
    return draft


def answers(sentence: Sentence, options: Options) -> Iterator[tuple[str, Question, str]]:
    """What a gold sentence teaches. A partial conversion teaches nothing of attributes."""
    options = style_of(sentence, options)
    draft = start(sentence, options)
    gold = gold_of(sentence, draft.graph, with_attributes=options.style == "full")
    return Questions(sentence, draft, options.lang).answered(gold)


def _remembered(sentence: Sentence, options: Options) -> list[tuple[str, Question, str]]:
    """`answers`, which are most of the cost of learning again after one more sentence."""
    return _answers_of(Entry.of(sentence), options)


@lru_cache(maxsize=MOST + 100)
def _answers_of(entry: Entry, options: Options) -> list[tuple[str, Question, str]]:
    return [
        (task, question._replace(features=[*map(sys.intern, question.features)]), right)
        for task, question, right in answers(entry.sentence, options)
    ]


def style_of(sentence: Sentence, options: Options) -> Options:
    """The options under which the converter aims at this sentence's gold graph."""
    partial = sentence.meta.get("type") == "partial_conversion"
    return replace(options, style="partial") if partial else options


def roles_of(graphs: Iterable[Graph], otherwise: Roles) -> Roles:
    """Which roles the graphs mostly use. Abstract predicates have numbers either way."""
    balance = 0
    for graph in graphs:
        for var, role, _ in (edge.part for edge in graph.edges):
            if not graph.concepts[var].endswith(("-91", "-92")):
                balance += role.startswith(":ARG") - (role in _GENERIC)
    return otherwise if balance == 0 else "numbered" if balance > 0 else "generic"


def with_framenet(draft: Draft) -> Draft:
    """Each reason also names the FrameNet frame or role that PropBank links its part to."""
    evidence = dict(draft.evidence)
    for part, why in draft.evidence.items():
        if roleset := english.roleset(draft.graph.concepts[part.var]):
            role = roleset.role(part.role)
            links = [f"{element} in {frame}" for frame, element in role.framenet] if role else []
            if named := links if part.role else roleset.frames:
                evidence[part] = _adding(why, f"FrameNet: {', '.join(named[:3])}.")
    return replace(draft, evidence=evidence)


def _adding(why: Evidence, text: str) -> Evidence:
    return why._replace(reason=f"{why.reason} {text}".strip())
