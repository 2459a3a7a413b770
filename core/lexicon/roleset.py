"""A sense of a predicate with its roles, whichever lexicon it comes from."""

import re
from typing import NamedTuple

from core.model.labels import without_sense

_POS_OF_UPOS = {
    "VERB": "v",
    "AUX": "v",
    "NOUN": "n",
    "PROPN": "n",
    "ADJ": "j",
    "ADV": "r",
    "ADP": "p",
}
_FUNCTIONS = {
    "PAG": "agent-like", "PPT": "patient-like", "GOL": "goal", "LOC": "location",
    "DIR": "direction", "MNR": "manner or instrument", "PRD": "predication", "EXT": "extent",
    "COM": "companion", "TMP": "time", "CAU": "cause", "PRP": "purpose", "SRC": "source",
}  # fmt: skip


class Alias(NamedTuple):
    """A word that can express a roleset: `buy`, `buying`, `make-purchase`.

    `pos` is PropBank's: v(erb), n(oun), j (adjective), r (adverb), p(reposition), l(ight-verb
    construction) or m(ulti-word expression); empty where the lexicon does not say.
    """

    lemma: str
    pos: str = ""


class Role(NamedTuple):
    """One role of a roleset.

    Attributes:
        label: as written in a graph, such as `:ARG1`.
        function: PropBank's function tag, such as PAG (proto-agent), PPT, GOL or LOC.
        verbnet: the linked VerbNet thematic roles in lower case, such as `agent`.
        framenet: the linked (frame, element) pairs, such as `("Commerce_buy", "goods")`.
    """

    label: str
    description: str = ""
    function: str = ""
    verbnet: tuple[str, ...] = ()
    framenet: tuple[tuple[str, str], ...] = ()

    @property
    def number(self) -> int | None:
        """1 for `:ARG1`; None for a role that is not numbered."""
        digits = self.label.removeprefix(":ARG")
        return int(digits) if digits.isdecimal() else None

    @property
    def gloss(self) -> str:
        """The description; without one, the best that the role's links say: `goods (theme)`."""
        element = self.framenet[0][1].replace("_", " ") if self.framenet else ""
        thematic = self.verbnet[0] if self.verbnet else _FUNCTIONS.get(self.function, "")
        both = element and thematic and element != thematic
        return self.description or (f"{element} ({thematic})" if both else element or thematic)


class Argument(NamedTuple):
    """A labelled span of an example: `words[start:end]`. Labels read `ARG0` or `ARGM-TMP`."""

    label: str
    start: int
    end: int


class Example(NamedTuple):
    """A sentence that shows a roleset; `predicate` holds positions in `words`, from 0."""

    words: tuple[str, ...]
    predicate: tuple[int, ...] = ()
    arguments: tuple[Argument, ...] = ()

    @property
    def text(self) -> str:
        return " ".join(self.words)


class Roleset(NamedTuple):
    """A sense, named as UMR writes it: `buy-01`, `pick-up-04`.

    Attributes:
        frames: the linked FrameNet frames.
        prose, chat: in how many distinct English UMR training sentences of that genre it occurs.
    """

    id: str
    definition: str = ""
    aliases: tuple[Alias, ...] = ()
    roles: tuple[Role, ...] = ()
    frames: tuple[str, ...] = ()
    examples: tuple[Example, ...] = ()
    prose: int = 0
    chat: int = 0

    def role(self, label: str) -> Role | None:
        return next((role for role in self.roles if role.label == label), None)

    def expressed_by(self, lemma: str, pos: str) -> bool:
        """Whether one of its lemmas fits in this word class: a UPOS tag or PropBank's letter."""
        if not pos or not self.aliases:
            return True
        key = lookup_form(lemma)
        return (key, _POS_OF_UPOS.get(pos, pos)) in self.aliases or (key, "") in self.aliases

    @property
    def lemmas(self) -> set[str]:
        """The forms under which it is looked up."""
        return {lookup_form(without_sense(self.id)), *(alias.lemma for alias in self.aliases)}


def lookup_form(lemma: str) -> str:
    """A lemma as lexicons are keyed: `pick-up` for `Pick up` and `pick_up`."""
    return "-".join(lemma.lower().replace("_", " ").split())


def role_label(name: str) -> str:
    """A role as graphs write it: `:ARG0` for `Arg0` and `ARG0:`, `:actor` for `Actor`."""
    name = name.strip(": \t")
    if numbered := re.fullmatch(r"(?:arg)?[ -]?(\d+)(?:-[a-z]{3})?", name, re.IGNORECASE):
        return f":ARG{numbered[1]}"
    return ":" + (name.lower() if name.istitle() else name)
