"""The deep track: the rules in their order, and their result as a draft for the window."""

import re
from collections.abc import Callable, Container

from core.convert.surface import arguments, function_words
from core.convert.surface.structure import Structure, lemma
from core.errors import TriptychError
from core.model import Draft, Edge, Evidence, Graph, Kind, Options, Part, Sentence, Tree
from core.model.labels import new_variable, quote

RULES: dict[str, Callable[[Structure], None]] = {
    rule.__name__.replace("_", "-"): rule
    for rule in (
        function_words.inflection,
        function_words.punctuation,
        function_words.articles,
        function_words.adpositions,
        function_words.complementisers,
        function_words.expletives,
        function_words.copulas,
        function_words.auxiliaries,
        arguments.modifiers,
        arguments.adnominal_clauses,
        arguments.core_arguments,
        arguments.dummy_subjects,
    )
}
"""The rules by name, in the order in which they run. A rule's docstring says what it does."""

_EXCLUDING = ("goeswith", "orphan", "reparandum")
_SYMBOL = re.compile(r'[^\s"()/:~#]+')


def parsed_tree(sentence: Sentence) -> Tree:
    """The sentence's tree. Raises TriptychError where there is none."""
    if not sentence.tree or not sentence.tree.is_parsed:
        raise TriptychError(f"{sentence.label} has no dependency tree. Parse it first.")
    return sentence.tree


def exclusion(sentence: Sentence) -> str | None:
    """Why the task's documentation leaves this sentence out of the deep track, if it does."""
    for word in parsed_tree(sentence).words:
        if word.relation in _EXCLUDING:
            return (
                f"The deep track's documentation excludes this sentence: “{word.form}” is "
                f"attached as {word.relation}. It is converted all the same."
            )
    return None


def deep_structure(tree: Tree, lang: str | None, disabled: Container[str] = ()) -> Structure:
    structure = Structure(tree, lang)
    for name, rule in RULES.items():
        if name not in disabled:
            structure.rule = name
            rule(structure)
    return structure


def deep_draft(
    sentence: Sentence, options: Options, disabled: Container[str] = frozenset()
) -> Draft:
    """The deep structure as a graph. What a rule in `disabled` would change stays as in UD."""
    structure = deep_structure(parsed_tree(sentence), options.lang, disabled)
    variables: dict[int, str] = {}
    concepts: dict[str, str] = {}
    for id, node in structure.nodes.items():
        variables[id] = var = new_variable(lemma(node.word), sentence.number, concepts)
        concepts[var] = symbol(lemma(node.word))
    edges, alignment = [], {}
    evidence: dict[Part, Evidence] = {}
    for id, node in structure.nodes.items():
        var, words = variables[id], (id, *node.absorbed)
        kept = node.why._replace(words=node.why.words or (id,))
        evidence[Part(var)] = kept
        alignment[var] = tuple(sorted({p for w in words for p in sentence.positions.get(w, ())}))
        for name, value in node.features.items():
            edges.append(Edge(var, f":{name}", symbol(value or "_"), Kind.ATTRIBUTE))
            copied = kept._replace(features=(f"{name}={value}",))
            evidence[edges[-1].part] = node.why_features.get(name, copied)
        for child in structure.children(node):
            edges.append(Edge(var, role_of(child.label), variables[child.word.id]))
            why = child.why_label
            evidence[edges[-1].part] = why._replace(words=why.words or (child.word.id,))
    graph = Graph.build(variables[structure.root.word.id], concepts, edges, alignment)
    note = exclusion(sentence)
    return Draft(graph, evidence, structure.fates, (note,) if note else ())


def role_of(label: str) -> str:
    return ":" + label.replace(":", "_")


def symbol(text: str) -> str:
    """Text as it is, or in quotes where PENMAN would misread it."""
    return text if _SYMBOL.fullmatch(text) else quote(text)
