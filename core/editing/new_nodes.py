"""The node that some words stand for, its likely role, and the words that a new node stands for."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from core.align import english
from core.align.aligner import find_words
from core.align.matching import Words, fold
from core.compare.correspondence import correspond
from core.convert import ud
from core.editing import naming
from core.editing.attributes import OF_ENTITIES, OF_EVENTS
from core.editing.glosses import gloss_of
from core.editing.habits import Habits, Use, is_portable, sort_of
from core.lexicon.events import is_event
from core.lexicon.inventory import Label
from core.lexicon.lexicon import ABSTRACT, Lexicon
from core.model import Edge, Graph, Kind, Options, Sentence, Word
from core.model.labels import quote, unquote

_OBVIOUS = 0.8
"""The aligner's score above which a word is the concept's own, and no mere likeness."""

_CONCEPT = re.compile(r'[^\s()~/:"]+')
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "PRON"})
_NAME_TYPES = ("person", "city", "country", "organization", "company", "region", "thing")
_GENERIC = frozenset({":actor", ":undergoer", ":theme", ":experiencer"})
_PARTICIPANTS = (":actor", ":undergoer", ":theme", ":experiencer", ":recipient")
_CIRCUMSTANCES = (":place", ":temporal", ":manner", ":mod")
_OF_THINGS = (":mod", ":possessor", ":quant", ":place", ":part")
_PERSONS, _NUMBERS = ("1st", "2nd", "3rd"), {"sg": "singular", "pl": "plural"}
_NO_HABITS = Habits()

PRONOUNS = {
    person[0] + code: f"person, {person} {number}"
    for code, number in _NUMBERS.items()
    for person in _PERSONS
}
"""The glosses that can be typed for a person, `1sg` to `3pl`, each with what it means."""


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


def pronoun(sentence: Sentence, code: str, parent: str | None = None) -> Graph:
    """The person for one of PRONOUNS, aligned to the parent's word if its gloss marks it."""
    words = [p for p in sentence.graph.words(parent or "") if p <= len(sentence.words)]
    marking = tuple(p for p in words if code in gloss_of(sentence, p).persons)
    values = _PERSONS[int(code[0]) - 1], _NUMBERS[code[1:]]
    node = _node("person", dict(zip(OF_ENTITIES, values, strict=True)))
    return replace(node, alignment={"x": marking} if marking else {})


def _node(concept: str, attributes: dict[str, str]) -> Graph:
    """One node. Its aspect is a guess, since no word's form or earlier use settles it."""
    edges = tuple(Edge("x", role, value, Kind.ATTRIBUTE) for role, value in attributes.items())
    guessed = frozenset(edge.part for edge in edges if edge.role == ":aspect")
    return Graph("x", {"x": concept}, edges, guessed=guessed)


def choice_text(node: Graph) -> str:
    """What tells a proposed node from the others: `buy-01`, `city “Lisbon”`, `3sg`."""
    person, number = (node.value(node.top, role) or "" for role in OF_ENTITIES)
    code = person[:1] + next((code for code, name in _NUMBERS.items() if name == number), "")
    is_pronoun = node.concepts[node.top] == "person" and code in PRONOUNS
    return code if is_pronoun else naming.node_text(node, node.top)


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


def _is_unparsed(sentence: Sentence, lexicon: Lexicon) -> bool:
    """Whether the converter has nothing to go by: no tree, and no knowledge of the words."""
    return lexicon.lang != "en" and not (sentence.tree and sentence.tree.is_parsed)


def nodes_for(
    sentence: Sentence,
    words: Sequence[int],
    lexicon: Lexicon,
    drafts: Sequence[Graph] = (),
    habits: Habits = _NO_HABITS,
) -> list[Graph]:
    """What these words could stand for, aligned, likeliest first. Never empty.

    The annotator's earlier choice comes first for a name, and where there is no tree.
    """
    positions = tuple(sorted(words))

    def aligned(nodes: Iterable[Graph]) -> list[Graph]:
        return [replace(n, alignment=dict.fromkeys(n.concepts, positions)) for n in nodes]

    converted, _ = ud.propose(sentence, _options(sentence.graph, lexicon), positions, None)
    drafted = [_alone(draft, var) for draft in drafts if (var := _drafted(draft, positions))]
    machines = [replace(node, guessed=frozenset()) for node in (converted, *drafted) if node]
    earlier = aligned(_as_before(use, habits) for use in habits.uses(sentence, positions))
    first = [node for node in earlier if node.value(node.top, ":name")]
    if _is_unparsed(sentence, lexicon):
        first = earlier + aligned(_glossed(sentence, positions, converted, lexicon, habits))
    others = aligned(_alternatives(sentence, positions, lexicon))
    nodes: dict[str, Graph] = {}
    for node in (*first, *machines, *earlier, *others):
        node = _undecided(node) if habits.blind else node
        nodes.setdefault(choice_text(node), node)
    return list(nodes.values())


def _undecided(node: Graph) -> Graph:
    """Without the attributes on which annotators' agreement is measured."""
    edges = [edge for edge in node.edges if edge.role not in (*OF_EVENTS, *OF_ENTITIES)]
    return node.changed(edges=edges, guessed=())


def _as_before(use: Use, habits: Habits) -> Graph:
    """An earlier node. Another form of its word may have another number or aspect."""
    graph, var, exact = use
    if graph.value(var, ":name") in graph.concepts:
        return named_entity(graph.concepts[var], naming.name_of(graph, var).split())
    attributes = habits.event_attributes() if is_event(graph, var) else {}
    for role in (":aspect", *OF_ENTITIES) if exact else ():
        if value := graph.value(var, role):
            attributes[role] = value
    return _node(graph.concepts[var], attributes)


def _glossed(
    sentence: Sentence, words: tuple[int, ...], converted: Graph, lexicon: Lexicon, habits: Habits
) -> Iterator[Graph]:
    """A word by its glosses. If they do not give its class, a graph's first node is an event."""
    gloss = gloss_of(sentence, words[0])
    if len(words) == 1 and gloss.is_pronoun:
        yield pronoun(sentence, gloss.persons[0])
    if len(words) == 1 and gloss.meaning in ("and", "or"):
        yield _node(gloss.meaning, {})
    if len(words) == 1 and gloss.meaning.istitle() and sentence.words[words[0] - 1].istitle():
        yield named_entity("person", [sentence.words[words[0] - 1]])
    # The converter drops apostrophes, which are letters in many a language.
    spellings = {re.sub(r"\W", "", s) for s in (converted.concepts[converted.top], gloss.word)}
    is_plain = not converted.edges and len(spellings) == 1
    if len(words) > 1 or not (is_plain or gloss.is_verb) or not _CONCEPT.fullmatch(gloss.word):
        return
    is_verb = not sentence.graph if gloss.is_verb is None else gloss.is_verb
    lemmas = (gloss.word, gloss.stem) if habits.keeps_affixes else (gloss.stem, gloss.word)
    for lemma in filter(_CONCEPT.fullmatch, lemmas):
        senses = [sense.id for sense in lexicon.senses(lemma) if not ABSTRACT.fullmatch(sense.id)]
        for concept in (senses or [lemma + habits.sense]) if is_verb else ():
            yield _node(concept, habits.event_attributes())
        yield _node(lemma, {})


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
    habits: Habits = _NO_HABITS,
    child: Graph | None = None,
) -> list[Label]:
    """Every role, the likeliest first for a child of `parent` that has these words.

    `child` is the node that has been chosen for them, if any.
    """
    graph = sentence.graph
    roles = {role.name: role for role in lexicon.roles(graph.concepts[parent])}
    roleset = lexicon.roleset(graph.concepts[parent])
    numbered = [role.label for role in roleset.roles] if roleset else []
    event = is_event(graph, parent, lexicon.labels)
    likely = []
    if graph.concepts[parent] in ("and", "or") or (not words and graph.value(parent, ":op1")):
        likely.append(naming.free_operand(graph, parent))
    if words and tuple(words) == graph.words(parent):
        words = ()  # A person that the verb marks: the verb's own place says nothing of it.
    if _is_unparsed(sentence, lexicon) and not numbered:
        if words and not child:
            child = nodes_for(sentence, words, lexicon, habits=habits)[0]
        likely += _habitual_roles(habits.uses(sentence, words) if words else [], event)
        likely += habits.roles(event, sort_of(child, child.top)) if child else []
    if words:
        likely.append(ud.propose(sentence, _options(graph, lexicon), words, parent)[1])
    for draft in drafts if words else ():
        var, pairs = _drafted(draft, sorted(words)), correspond(draft, graph)
        likely += [e.role for e in draft.edges if e.target == var and pairs.get(e.source) == parent]
    likely += [*(numbered or _PARTICIPANTS), *_CIRCUMSTANCES] if event else _OF_THINGS
    filled = {edge.part.role for edge in graph.edges if edge.part.var == parent}
    ranked = [
        roles.get(name) or (lexicon.labels.role(name) or Label(name))._replace(name=name)
        for name in dict.fromkeys([*likely, *roles])
    ]
    return sorted(ranked, key=lambda role: (_is_full(role, filled), _is_stray(role, likely)))


def _habitual_roles(uses: list[Use], under_event: bool) -> list[str]:
    """The roles that a word had under such a parent, commonest first."""
    roles = Counter(
        above.role
        for graph, var, _ in uses
        if (above := graph.parent_edge(var)) and is_event(graph, above.source) == under_event
    )
    return [role for role, _ in roles.most_common() if is_portable(role)]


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
    # A graph begun here says `0-0` from its first node on, or that node would count as forgotten.
    alignment: dict[str, tuple[int, ...]] = dict.fromkeys(
        () if sentence.graph else fragment.concepts, ()
    )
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
