"""Graphs as sequence models write them.

Variables carry no meaning, so our models leave them out, as amrlib's do. A re-entrancy repeats
the concept, and a concept that occurs again is numbered:

    (want-01 :ARG0 (boy) :ARG1 (see-01 :ARG0 boy :ARG1 (boy_2)))

SPRING's and AMRBART's pointers, `( <pointer:0> want-01 …`, and plain PENMAN are read too.
"""

import re
from collections import Counter

from core.formats.penman import strict
from core.lexicon.inventory import standard_labels
from core.model import Graph, Kind
from core.model.labels import quote

_MARKUP = re.compile(r"</?(?:AMR|s|pad|unk|mask)>|<extra_id_\d+>")
_LITERAL = re.compile(r"<lit>(.*?)</lit>")
_POINTER = re.compile(r"(\(\s*)?<pointer:(\d+)>")
_HAS_VARIABLES = re.compile(r"[^(]*\(\s*[^\s()/:\"]+\s*/")
_STRING = r'"(?:[^"\\]|\\.)*"'
_LABEL = rf'{_STRING}|[^\s():"][^\s()]*'
_ITEM = re.compile(rf"\(\s*(?P<node>{_LABEL})|(?P<role>:[^\s()\"]+)\s*(?P<value>{_LABEL})?")
_NUMBERED = re.compile(r"(?<=.)_\d+$")


def linearize(graph: Graph) -> str:
    """One line without variables or alignments."""
    if not graph:
        return ""
    counts = Counter({strict(e.target) for e in graph.edges if e.kind is Kind.ATTRIBUTE})
    names = {}
    for var, concept in graph.concepts.items():
        counts[name := strict(concept)] += 1
        plain = counts[name] == 1 and not _NUMBERED.search(name)
        names[var] = name if plain or name.endswith('"') else f"{name}_{counts[name]}"

    def node(var: str) -> str:
        pieces = [names[var]]
        for _, role, target, kind in graph.outgoing(var):
            spell = {Kind.CHILD: node, Kind.REFERENCE: names.__getitem__}.get(kind, strict)
            pieces += [role, spell(target)]
        return f"({' '.join(pieces)})"

    return node(graph.top)


def as_penman(output: str) -> str:
    """A model's output with variables, and with whatever faults it had."""
    text = _LITERAL.sub(lambda found: quote(found[1].strip()), _MARKUP.sub(" ", output))
    text = _POINTER.sub(lambda found: f"(z{found[2]} / " if found[1] else f" z{found[2]} ", text)
    if _HAS_VARIABLES.match(text):
        return text
    # A tokenizer may have lost the space before a role.
    text = re.sub(rf"{_STRING}|(?<=\S)(?=:[^\W\d])", lambda found: found[0] or " ", text)
    variables: dict[str, str] = {}
    for found in _ITEM.finditer(text):
        if found["node"]:
            variables.setdefault(found["node"], f"z{found.start()}")

    def with_variable(found: re.Match[str]) -> str:
        node, role, value = found.group("node", "role", "value")
        if node:
            return f"(z{found.start()} / {_NUMBERED.sub('', node)}"
        if value in variables and value not in standard_labels().values(role):
            return f"{role} {variables[value]}"
        return found[0]

    return _ITEM.sub(with_variable, text)
