"""The node that some words stand for, its likely role, and the words that a new node stands for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.align import english
from core.align.aligner import find_words
from core.align.matching import Words, fold
from core.compare.correspondence import correspond
from core.convert import ud
from core.editing import naming
from core.lexicon.events import is_event
from core.lexicon.inventory import Label
from core.lexicon.lexicon import ABSTRACT, Lexicon
from core.model import Edge, Graph, Kind, Options, Sentence, Word
from core.model.labels import quote, unquote

_OBVIOUS = 0.8
"""The aligner's score above which a word is the concept's own, and no mere likeness."""

_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "PRON"})
_NAME_TYPES = ("person", "city", "country", "organization", "company", "region", "thing")
_GENERIC = frozenset({":actor", ":undergoer", ":theme", ":experiencer"})
_OF_EVENTS = (":actor", ":undergoer", ":theme", ":place", ":temporal", ":manner", ":mod")
_OF_THINGS = (":mod", ":possessor", ":quant", ":place", ":part")


def name_node(words: Sequence[str], positions: tuple[int, ...] = ()) -> Graph:
    """`(name :op1 "Ada" :op2 "Byron")`."""
    parts = tuple(Edge("n", f":op{n}", quote(w), Kind.ATTRIBUTE) for n, w in enumerate(words, 1))
    return Graph("n", {"n": "name"}, parts, {"n": positions} if positions else {})


def named_entity(concept: str, words: Sequence[str], positions: tuple[int, ...] = ()) -> Graph:
    """An entity with its name. Both are aligned to the name's words."""
    name = name_node(words, positions)
    alignment = dict.fromkeys("xn", positions) if positions else {}
    return Graph(
        "x", {"x": concept, "n": "name"}, (Edge("x", ":name", "n"), *name.edges), alignment
    )


def _head(sentence: Sentence, words: Sequence[int]) -> Word | None:
    """The tree word at these positions on which the others depend."""
    if not sentence.tree:
        return None
    ids = [id for id, positions in sentence.positions.items() if set(positions) & set(words)]
    return next((word for word in map(sentence.tree.word, ids) if word.head not in ids), None)


def governing_words(sentence: Sentence, position: int) -> tuple[int, ...]:
    """The positions of the word on which a word depends in the tree."""
    word = _head(sentence, [position])
    return sentence.positions.get(word.head, ()) if word else ()


def _drafted(draft: Graph, words: Sequence[int]) -> str | None:
    """A draft's highest node for just these words; for a name, its bearer."""
    var = next((var for var in draft.concepts if draft.words(var) == tuple(words)), None)
    above = draft.parent_edge(var) if var else None
    return above.source if above and above.role == ":name" else var


def _options(graph: Graph, lexicon: Lexicon) -> Options:
    """The kind of roles that the graph has so far."""
    generic = any(edge.part.role in _GENERIC for edge in graph.edges)
    return Options(lexicon.lang, "generic" if generic else ud.default_roles(lexicon.lang))


def nodes_for(
    sentence: Sentence, words: Sequence[int], lexicon: Lexicon, drafts: Sequence[Graph] = ()
) -> list[Graph]:
    """What these words could stand for, aligned, likeliest first. Never empty."""
    positions = tuple(sorted(words))
    converted, _ = ud.propose(sentence, _options(sentence.graph, lexicon), positions, None)
    drafted = [_alone(draft, var) for draft in drafts if (var := _drafted(draft, positions))]
    others = (
        replace(node, alignment=dict.fromkeys(node.concepts, positions))
        for node in _alternatives(sentence, positions, lexicon)
    )
    nodes: dict[str, Graph] = {}
    for node in filter(None, (converted, *drafted, *others)):
        nodes.setdefault(naming.node_text(node, node.top), replace(node, guessed=frozenset()))
    return list(nodes.values())


def _alone(draft: Graph, var: str) -> Graph:
    """A draft's node with its attributes and its name."""
    names = [e for e in draft.outgoing(var) if e.role == ":name" and e.kind is Kind.CHILD]
    concepts = {v: draft.concepts[v] for v in (var, *(edge.target for edge in names))}
    attributes = [edge for v in concepts for edge in draft.attributes(v)]
    return Graph.build(var, concepts, names + attributes, draft.alignment)


def _alternatives(sentence: Sentence, words: tuple[int, ...], lexicon: Lexicon) -> Iterator[Graph]:
    """The other senses of the words, their bare lemma, and for a name the commonest types."""
    forms, head = naming.words_text(sentence, words).split(), _head(sentence, words)
    names = [named_entity(concept, forms) for concept in _NAME_TYPES]
    plain = "-".join(re.findall(r"[^\s()~]+", " ".join(forms).lower().strip('.,;:!?"“”')))
    if " ".join(forms)[:1].isupper():
        yield from names
    lemmas = [plain]
    if head and len(forms) == 1 and head.lemma.isalpha():
        lemmas = [head.lemma.lower()]
    elif lexicon.lang == "en":
        lemmas = [base for base in english.base_forms(plain) if lexicon.senses(base)] + lemmas
    senses = (sense.id for lemma in lemmas for sense in lexicon.senses(lemma))
    for concept in filter(None, (*(id for id in senses if not ABSTRACT.fullmatch(id)), *lemmas)):
        yield Graph("x", {"x": concept})
    if plain == plain.upper():  # a script without capitals
        yield from names


def roles_for(
    sentence: Sentence,
    parent: str,
    words: Sequence[int],
    lexicon: Lexicon,
    drafts: Sequence[Graph] = (),
) -> list[Label]:
    """Every role, the likeliest first for a child of `parent` that has these words."""
    graph = sentence.graph
    roles = {role.name: role for role in lexicon.roles(graph.concepts[parent])}
    roleset = lexicon.roleset(graph.concepts[parent])
    numbered = [role.label for role in roleset.roles] if roleset else []
    likely = []
    if words:
        likely.append(ud.propose(sentence, _options(graph, lexicon), words, parent)[1])
    elif graph.value(parent, ":op1") or graph.concepts[parent] in ("and", "or"):
        likely.append(naming.free_operand(graph, parent))
    for draft in drafts if words else ():
        var, pairs = _drafted(draft, sorted(words)), correspond(draft, graph)
        likely += [e.role for e in draft.edges if e.target == var and pairs.get(e.source) == parent]
    event = is_event(graph, parent, lexicon.labels)
    likely += [*numbered, *_OF_EVENTS[3 if numbered else 0 :]] if event else _OF_THINGS
    filled = {edge.part.role for edge in graph.edges if edge.part.var == parent}
    ranked = [
        roles.get(name) or (lexicon.labels.role(name) or Label(name))._replace(name=name)
        for name in dict.fromkeys([*likely, *roles])
    ]
    return sorted(ranked, key=lambda role: (_is_full(role, filled), _is_stray(role, likely)))


def _is_full(role: Label, filled: set[str]) -> bool:
    return role.name in filled and "many" not in role.flags


def _is_stray(role: Label, likely: list[str]) -> bool:
    """A number means nothing under a node that has no such role."""
    return role.name[-1].isdecimal() and role.name not in likely


def places_of(sentence: Sentence, text: str) -> list[tuple[int, ...]]:
    """Where a word stands, or the words of a concept."""
    matches = Words(sentence).concept(text)
    found = [span for span, score in matches.items() if score >= _OBVIOUS]
    return naming.occurrences(sentence, [text]) or found


def with_obvious_words(sentence: Sentence, fragment: Graph) -> Graph:
    """New nodes aligned where just one word without a node spells them. Nothing is guessed."""
    words, taken = Words(sentence), naming.covered(sentence.graph)
    alignment = {}
    for var, concept in fragment.concepts.items():
        name = fragment.name_words(fragment.value(var, ":name") or var)
        matches = words.name(name) if name else words.concept(concept)
        free = {
            s: score for s, score in matches.items() if score >= _OBVIOUS and taken.isdisjoint(s)
        }
        best = [span for span, score in free.items() if score == max(free.values())]
        if len(best) == 1:
            alignment[var] = best[0]
    return replace(fragment, alignment=alignment)


def obvious_words(sentence: Sentence, var: str) -> tuple[int, ...]:
    """The aligner's words for a node of the graph; none if it finds none."""
    graph = sentence.graph
    others = replace(graph, alignment={v: w for v, w in graph.alignment.items() if v != var})
    return find_words(others, Words(sentence)).get(var, ())


def uncovered_words(sentence: Sentence) -> list[int]:
    """The content words that neither a node nor a constant stands for.

    Without a tree, any word with a letter or digit counts as one.
    """
    graph, taken = sentence.graph, naming.covered(sentence.graph)
    constants = {fold(unquote(e.target)) for e in graph.edges if e.kind is Kind.ATTRIBUTE}
    positions: Sequence[int] = range(1, len(sentence.words) + 1)
    if tree := sentence.tree:
        content = (w for w in tree.words if w.upos in _CONTENT and not _is_grammatical(w))
        positions = sorted({p for word in content for p in sentence.positions.get(word.id, ())})
    forms = {p: fold(sentence.words[p - 1]) for p in positions if p not in taken}
    return [
        position
        for position, form in forms.items()
        if any(map(str.isalnum, form)) and constants.isdisjoint([form, *english.numbers([form], 0)])
    ]


def _is_grammatical(word: Word) -> bool:
    """Expletives, negators and relative pronouns are never nodes; others are re-entrancies."""
    features = word.features
    return (
        word.relation in ("expl", "fixed", "mark", "case", "cc", "cop", "aux")
        or word.deprel == "compound:prt"
        or features.get("Polarity") == "Neg"
        or features.get("Reflex") == "Yes"
        or (word.upos == "PRON" and features.get("Poss") == "Yes")
        or "Rel" in features.get("PronType", "")
    )
