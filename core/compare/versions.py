"""Several annotators' documents laid over one another, with one variable for each node.

After this, a node has the same variable in every version that has it, and no variable is used in
two sentences, so graphs and document relations can be compared and mixed as they stand.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from core.compare.correspondence import correspond
from core.compare.pairs import fault_of
from core.compare.references import Node, References
from core.formats.pairing import pair
from core.model import Relation, Sentence, Tree, Word
from core.model.labels import new_variable
from core.progress import Progress

Row = dict[int, int]
"""One sentence: the annotators who have it, each with its index in their document."""

Versions = Mapping[int, Sentence]
"""One sentence as each annotator made it."""


def rows_of(documents: Sequence[Sequence[Sentence]]) -> list[Row]:
    """Every sentence that anybody has, once, each after the one that it followed."""
    rows: list[Row] = []
    for side, document in enumerate(documents):
        known = [documents[min(row)][row[min(row)]] for row in rows]
        partners = pair(document, known)
        added: dict[int, list[Row]] = {}
        first = next((partner for partner in partners if partner is not None), len(rows))
        after = first - 1
        for index, partner in enumerate(partners):
            if partner is None:
                added.setdefault(after, []).append({side: index})
            else:
                rows[partner][side], after = index, partner
        rows = added.get(-1, []) + [
            r for n, row in enumerate(rows) for r in (row, *added.get(n, ()))
        ]
    return rows


def versions_of(
    documents: Sequence[Sequence[Sentence]], rows: Sequence[Row], progress: Progress
) -> list[Versions]:
    """Each row's versions that have a readable graph; failing those, one as it stands."""
    originals = [{side: documents[side][index] for side, index in row.items()} for row in rows]
    numbers = [row[min(row)].number for row in originals]
    if len(set(numbers)) < len(numbers):
        numbers = list(range(1, len(rows) + 1))
    names: list[dict[Node, str]] = [{} for _ in documents]
    usable = []
    for done, (row, sentences, number) in enumerate(zip(rows, originals, numbers, strict=True)):
        progress(done, len(rows), "Comparing annotators")
        readable = {side: s for side, s in sentences.items() if not fault_of(s)}
        fallback = max(sentences, key=lambda side: bool(sentences[side].unreadable))
        usable.append(readable or {fallback: sentences[fallback]})
        for side, renaming in _shared_names(readable, number).items():
            names[side] |= {Node(row[side], var): name for var, name in renaming.items()}
    references = [References(document) for document in documents]
    result: list[Versions] = []
    for row, sentences, number in zip(rows, usable, numbers, strict=True):
        words = sentences[min(sentences)].words
        renamed = {
            side: _renamed(sentence, row[side], references[side], names[side])
            for side, sentence in sentences.items()
        }
        result.append(
            {side: replace(_over(s, words), number=number) for side, s in renamed.items()}
        )
    return result


def _shared_names(sentences: Versions, number: int) -> dict[int, dict[str, str]]:
    """For each annotator, their variables to the shared ones."""
    names: dict[int, dict[str, str]] = {}
    taken: set[str] = set()
    for side, sentence in sentences.items():
        own: dict[str, str] = {}
        for other, theirs in names.items():
            for var, partner in correspond(sentence.graph, sentences[other].graph).items():
                if var not in own and theirs[partner] not in own.values():
                    own[var] = theirs[partner]
        for var, concept in sentence.graph.concepts.items():
            if var not in own:
                own[var] = new_variable(concept, number, taken)
                taken.add(own[var])
        names[side] = own
    return names


def _renamed(
    sentence: Sentence, index: int, references: References, names: Mapping[Node, str]
) -> Sentence:
    def name(end: Node | str) -> str:
        return names.get(end, end.var) if isinstance(end, Node) else end

    links = (references.link(relation, index) for relation in sentence.relations)
    relations = (Relation(group, name(a), role, name(b)) for group, a, role, b in links)
    graph = sentence.graph.renamed({var: name(Node(index, var)) for var in sentence.graph.concepts})
    return replace(sentence, graph=graph, relations=tuple(dict.fromkeys(relations)))


def _over(sentence: Sentence, words: tuple[str, ...]) -> Sentence:
    """The sentence aligned to another tokenisation; unaligned if the letters differ too."""
    if sentence.words == words:
        return sentence
    alignment = {}
    if "".join(sentence.words).lower() == "".join(words).lower():
        own = Tree(tuple(Word(id, form) for id, form in enumerate(sentence.words, 1)))
        moved = own.positions(words)
        alignment = {
            var: tuple(sorted({new for old in positions for new in moved.get(old, ())}))
            for var, positions in sentence.graph.alignment.items()
        }
    return replace(
        sentence, words=words, tiers=(), graph=sentence.graph.changed(alignment=alignment)
    )
