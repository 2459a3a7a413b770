"""A sense of a predicate with its roles, whichever lexicon it comes from."""

import re
from typing import NamedTuple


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


def lookup_form(lemma: str) -> str:
    """A lemma as lexicons are keyed: `pick-up` for `Pick up` and `pick_up`."""
    return "-".join(lemma.lower().replace("_", " ").split())


def role_label(name: str) -> str:
    """A role as graphs write it: `:ARG0` for `Arg0` and `ARG0:`, `:actor` for `Actor`."""
    name = name.strip(": \t")
    if numbered := re.fullmatch(r"(?:arg)?[ -]?(\d+)(?:-[a-z]{3})?", name, re.IGNORECASE):
        return f":ARG{numbered[1]}"
    return ":" + (name.lower() if name.istitle() else name)
