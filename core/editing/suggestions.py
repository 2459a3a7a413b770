"""What to offer while a concept, role or value is being typed, likeliest first."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.editing import naming
from core.formats.alignment import format_ranges, parse_line
from core.lexicon.inventory import Label
from core.lexicon.lexicon import Lexicon
from core.lexicon.roleset import lookup_form
from core.model import Graph, Sentence
from core.model.labels import is_inverse, without_sense


class Suggestion(NamedTuple):
    """`help` is one line; `detail` is shown for the highlighted suggestion only."""

    value: str
    help: str = ""
    detail: str = ""


def _distinct(suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    found: dict[str, Suggestion] = {}
    for suggestion in suggestions:
        found.setdefault(suggestion.value, suggestion)
    return list(found.values())


def describe_concept(concept: str, lexicon: Lexicon) -> Suggestion:
    """A concept with its definition, and for a roleset its roles and an example or two."""
    roleset = lexicon.roleset(concept)
    if not roleset:
        label = lexicon.labels.concepts.get(concept) or lexicon.labels.entity_types.get(concept)
        return Suggestion(concept, label.help if label else "")
    roles = [f"{role.label} {role.gloss}" for role in roleset.roles]
    examples = [f"“{e.text}”" for e in sorted(roleset.examples, key=lambda e: len(e.words))[:2]]
    summary = roleset.definition or ", ".join(roleset.frames).replace("_", " ").lower()
    return Suggestion(concept, summary or "  ".join(roles), "\n".join(roles + examples))


def concepts(text: str, lexicon: Lexicon, likely: Sequence[str] = ()) -> list[Suggestion]:
    """The `likely` ones that fit, what was typed and its senses, then longer words."""
    key = lookup_form(text)
    names = [concept for concept in likely if lookup_form(concept).startswith(key)]
    if key:
        senses = [sense.id for sense in lexicon.senses(without_sense(key))]
        names = (
            [name for name in names if without_sense(name) == key] + [text.strip(), *senses] + names
        )
        names += [label.name for label in lexicon.complete_concept(key)]
        names += [roleset.id for roleset in lexicon.complete(key, 15)]
    elif likely:
        lemma = without_sense(likely[0])
        names[3:3] = [*(sense.id for sense in lexicon.senses(lemma)), lemma]
    return [describe_concept(name, lexicon) for name in dict.fromkeys(names)]


def _matching(text: str, offered: Iterable[Suggestion]) -> list[Suggestion]:
    """Those that fit: exact, then by their start, then anywhere. What was typed comes last."""
    key = text.strip().removeprefix(":").lower()

    def rank(suggestion: Suggestion) -> int:
        name = suggestion.value.removeprefix(":").lower()
        starts = name.startswith(key) or name in (f"arg{key}", f"op{key}")
        return 0 if name == key else 1 if starts else 2 if key in name else 3

    found = sorted((s for s in _distinct(offered) if rank(s) < 3), key=rank)
    exact = not key or (found and rank(found[0]) == 0)
    return found if exact else [*found, Suggestion(text.strip(), "as typed")]


def _offers(labels: Iterable[Label]) -> list[Suggestion]:
    return [Suggestion(label.name, label.help) for label in labels]


def roles(
    text: str,
    lexicon: Lexicon,
    graph: Graph,
    parent: str,
    child: str = "",
    likely: Sequence[str] = (),
) -> list[Suggestion]:
    """Roles from the node `parent` to a node with the concept `child`, inverse ones included."""
    concept = graph.concepts.get(parent, "")
    taken = {edge.role for edge in graph.outgoing(parent)}
    plain = [label for label in lexicon.roles(concept) if label.takes_node]
    inverse = [Suggestion(r.name + "-of", r.help) for r in lexicon.roles(child) if r.takes_node]
    likely = [*likely]
    if ":op1" in taken or concept in ("and", "or"):
        likely.append(naming.free_operand(graph, parent))
    first = [Suggestion(r, lexicon.meaning(child if is_inverse(r) else concept, r)) for r in likely]

    def rank(label: Label) -> tuple[bool, bool]:
        """A roleset's free roles, its filled ones, the named roles, and then any other number."""
        own = label.group == concept
        return not own, label.name in taken if own else label.name[-1].isdecimal()

    plain.sort(key=rank)
    return _matching(text, [*first, *_offers(plain), *inverse])


def attributes(text: str, lexicon: Lexicon, concept: str) -> list[Suggestion]:
    """`role value` pairs; for a role with free values, the role alone."""
    role, space, value = text.strip().partition(" ")
    if space:
        role = lexicon.labels.standard_role(":" + role.removeprefix(":"))
        return [s._replace(value=f"{role} {s.value}") for s in values(value, lexicon, role)]
    key = role.removeprefix(":").lower()
    found = []
    for label in lexicon.roles(concept):
        options = lexicon.values(label.name) if label.takes_constant else []
        if label.takes_constant and not options and label.name[1:].lower().startswith(key):
            found.append(Suggestion(label.name, label.help))
        for option in sorted(options, key=lambda option: "common" not in option.flags):
            if option.name.startswith(key) or key in label.name:
                found.append(Suggestion(f"{label.name} {option.name}", option.help))
    return sorted(found, key=lambda s: " " not in s.value) or [Suggestion(role, "as typed")]


def values(text: str, lexicon: Lexicon, role: str, likely: Sequence[str] = ()) -> list[Suggestion]:
    labels = sorted(lexicon.values(role), key=lambda label: "common" not in label.flags)
    helps = {label.name: label.help for label in labels}
    return _matching(text, [*(Suggestion(v, helps.get(v, "")) for v in likely), *_offers(labels)])


def nodes(text: str, sentence: Sentence, excluded: Sequence[str] = ()) -> list[Suggestion]:
    """The graph's nodes, by their short variable, concept, name or words."""
    graph, key, found = sentence.graph, text.strip().lower(), []
    for var in graph.concepts:
        short, label = naming.short_name(graph, var), naming.node_text(graph, var)
        spelled = naming.words_text(sentence, graph.words(var))
        names = f"{var} {short} {label} {spelled}".lower().replace("“", "").split()
        if var not in excluded and any(name.startswith(key) for name in names):
            found.append(Suggestion(short, f"{label}   {spelled}"))
    return sorted(found, key=lambda suggestion: suggestion.value != key)


def words(text: str, sentence: Sentence, likely: Sequence[int] = ()) -> list[Suggestion]:
    """Word numbers, for a word that is being typed or for numbers themselves."""
    key = text.strip().lower()
    if typed := parse_line(f"x: {key}")[1]:
        return [Suggestion(key, naming.words_text(sentence, typed))]
    first = [Suggestion(format_ranges(likely), naming.words_text(sentence, likely))]
    fitting = ((n, w) for n, w in enumerate(sentence.words, 1) if w.lower().startswith(key))
    return (first if likely and not key else []) + [Suggestion(str(n), w) for n, w in fitting]
