"""Finding the doubts about a sentence, and answering them.

Where the two drafts disagree and the graph follows one of them, the annotator should choose.
Where the graph follows neither, somebody has chosen already, and nothing is asked.
"""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial

from core.check.problem import Problem, Severity
from core.compare.diff import Diff, diff
from core.discourse.mentions import mention_of
from core.discourse.proposals import TEMPORAL, proposals
from core.editing import graph_edits, naming, new_nodes
from core.editing.graph_edits import Renamed
from core.editing.relation_edits import add_relations
from core.editing.review import witness
from core.editing.review.doubt import Doubt, Edit, Reason, Side, Version
from core.editing.review.witness import NOTHING, Offer, Witness
from core.errors import EditError
from core.formats.document import Document
from core.lexicon.lexicon import ABSTRACT, Lexicon
from core.model import ALIGNMENT, Draft, Edge, Kind, Part, Sentence
from core.model.labels import without_sense

UNSURE = 0.6
"""A model's confidence below which a part is reviewed, unless the other draft has it too."""

FAINT = 0.25
"""A model's confidence below which its having something else is no reason to ask."""

_MOST_ALTERNATIVES = 2
_COMMONEST = ("performance", "state", "activity", "full-affirmative", "neutral-affirmative")


def doubts(
    sentence: Sentence,
    drafts: Mapping[Side, Draft],
    lexicon: Lexicon,
    diffs: Mapping[Side, Diff] | None = None,
) -> list[Doubt]:
    """Node by node in written order, then the words without a node.

    `diffs` saves comparing each draft with the graph again.
    """
    graph = sentence.graph
    witnesses = [
        Witness(side, sentence, draft, diffs[side] if diffs else diff(draft.graph, graph), lexicon)
        for side, draft in drafts.items()
        if draft.graph
    ]
    finder = _Finder(sentence, witnesses, lexicon)
    found = {var: [*finder.about_node(var)] for var in graph.concepts}
    for near, doubt in finder.missing() if graph else ():
        found[near].append(doubt)
    listed = [doubt for own in found.values() for doubt in own]
    asked = {position for doubt in listed for position in doubt.words}
    unique: dict[Hashable, Doubt] = {}
    for doubt in (*listed, *finder.uncovered(asked)):
        first = unique.setdefault(doubt.key, doubt)
        unique[doubt.key] = first._replace(guesses=first.guesses | doubt.guesses)
    return list(unique.values())


def _is_faint(version: Version) -> bool:
    return bool(version.edit) and version.confidence is not None and version.confidence < FAINT


class _Finder:
    def __init__(self, sentence: Sentence, witnesses: list[Witness], lexicon: Lexicon):
        self.sentence, self.graph = sentence, sentence.graph
        self.witnesses, self.lexicon = witnesses, lexicon

    def about_node(self, var: str) -> Iterator[Doubt]:
        return filter(None, self._about_node(var))

    def _about_node(self, var: str) -> Iterator[Doubt | None]:
        graph, node, above = self.graph, Part(var), self.graph.parent_edge(var)
        text = naming.node_text(graph, var)
        if not witness.is_name(graph, var):
            key = witness.node_key(graph, var, above.source if above else "")
            yield self._weigh(
                Doubt(
                    key,
                    Reason.DISAGREEMENT,
                    f"Is {text} needed?",
                    witness.placed_text(graph, var),
                    part=node,
                ),
                lambda w: w.existence(var),
            )
            words = naming.words_text(self.sentence, graph.words(var))
            question = f"What is the concept of “{words}”?" if words else "What is this concept?"
            yield self._weigh(
                Doubt(("concept", var), Reason.GUESS, question, text, part=node),
                lambda w: w.concept(var),
                node,
                partial(self._other_concept, var),
            )
            if above:
                yield self._about_edge(above)
        bearer = above.source if above and witness.is_name(graph, var) else var
        question = f"Which words express {naming.node_text(graph, bearer)}?"
        current = witness.alignment_text(self.sentence, graph, var)
        yield self._weigh(
            Doubt(("words", bearer), Reason.GUESS, question, current, part=node),
            lambda w: w.alignment(var),
            Part(var, ALIGNMENT),
        )
        for edge in graph.outgoing(var):
            if edge.kind is not Kind.CHILD and not witness.is_name(graph, var):
                yield self._about_edge(edge)

    def _other_concept(self, var: str, concept: str) -> Version:
        edit = partial(graph_edits.set_concept, var=var, concept=concept)
        return Version(Side.OTHER, concept, edit, witness.meaning_of(self.lexicon, concept))

    def _other_label(self, edge: Edge, label: str) -> Version:
        """Another value for an attribute, or another role for an edge."""
        edit: Edit = partial(graph_edits.set_role, part=edge.part, role=label)
        other = edge._replace(role=label)
        if edge.kind is Kind.ATTRIBUTE:
            edit = partial(
                graph_edits.change_attribute, part=edge.part, role=edge.role, value=label
            )
            other = edge._replace(target=label)
        var, role, value = other.part
        meaning = witness.meaning_of(self.lexicon, self.graph.concepts[var], role, value)
        return Version(Side.OTHER, witness.edge_text(self.graph, other), edit, meaning)

    def _usual_labels(self, part: Part) -> list[str]:
        """What a part could be instead, where no draft names its runners-up."""
        concept = self.graph.concepts[part.var]
        if not part.role:
            lemma = without_sense(concept)
            senses = self.lexicon.senses(lemma) if lemma != concept else []
            return [sense.id for sense in senses if not ABSTRACT.fullmatch(sense.id)]
        if part.target not in self.graph.concepts:
            values = [v.name for v in self.lexicon.values(part.role) if "common" in v.flags]
            return [*(value for value in _COMMONEST if value in values), *values]
        return []

    def _about_edge(self, edge: Edge) -> Doubt | None:
        graph, alternative = self.graph, partial(self._other_label, edge)
        question, current = witness.question_about(graph, edge), witness.edge_text(graph, edge)
        asked = Doubt(witness.edge_key(edge), Reason.GUESS, question, current, part=edge.part)
        return self._weigh(asked, lambda w: w.edge(edge), edge.part, alternative)

    def _weigh(
        self,
        asked: Doubt,
        testimony: Callable[[Witness], Version | None],
        part: Part | None = None,
        alternative: Callable[[str], Version] | None = None,
    ) -> Doubt | None:
        """The question with its reason and versions, or None if there is no reason to ask it."""
        versions = [version for version in map(testimony, self.witnesses) if version]
        agreeing = sum(version.edit is None for version in versions)
        evidence = [w.evidence(part) for w in self.witnesses] if part else []
        guessed = frozenset([part] if part and part in self.graph.guessed else [])
        if len(versions) == 2 and agreeing == 1 and not any(map(_is_faint, versions)):
            reason = Reason.DISAGREEMENT
        elif guessed:
            reason = Reason.GUESS
        elif agreeing == 1 and any(
            e.confidence is not None and e.confidence < UNSURE for e in evidence
        ):
            reason = Reason.UNSURE
        else:
            return None
        if alternative and part:
            known = {asked.current, *(version.text for version in versions)}
            labels = [label for e in evidence for label in e.alternatives]
            labels = labels or self._usual_labels(part)
            others = map(alternative, [*dict.fromkeys(labels)][: len(known) + _MOST_ALTERNATIVES])
            versions += [other for other in others if other.text not in known][:_MOST_ALTERNATIVES]
        return asked._replace(reason=reason, versions=tuple(versions), guesses=guessed)

    def missing(self) -> Iterator[tuple[str, Doubt]]:
        """What just one of two drafts has besides, each with the node that it would go near."""
        if len(self.witnesses) < 2:
            return
        offers: list[dict[Hashable, Offer]] = [
            {o.key: o for o in w.offers()} for w in self.witnesses
        ]
        for key, offer in {**offers[0], **offers[1]}.items():
            if all(key in own for own in offers) or _is_faint(offer.version):
                continue
            versions = tuple(
                offer.version if key in own else Version(w.side, NOTHING)
                for w, own in zip(self.witnesses, offers, strict=True)
            )
            reason, part = Reason.DISAGREEMENT, Part(offer.near)
            yield (
                offer.near,
                Doubt(key, reason, offer.question, NOTHING, versions, part, offer.words),
            )

    def uncovered(self, asked: Container[int]) -> Iterator[Doubt]:
        """Words cannot be told to lack a node while most nodes lack their words."""
        graph, sentence = self.graph, self.sentence
        if not graph or 2 * len(graph.alignment) < len(graph.concepts):
            return
        for position in new_nodes.uncovered_words(sentence):
            versions = [self._for_word(w, position) for w in self.witnesses]
            offered = any(version.edit for version in versions)
            absorbed = len(versions) == 2 and not offered
            if position in asked or absorbed:
                continue
            if not offered:
                versions += self._proposed(position)
            question = f"Does “{sentence.words[position - 1]}” (word {position}) need a node?"
            key = "node", (position,)
            yield Doubt(
                key, Reason.UNCOVERED, question, NOTHING, tuple(versions), words=(position,)
            )

    def _for_word(self, draft: Witness, position: int) -> Version:
        for var in draft.graph.concepts:
            if position in draft.graph.words(var):
                own = draft.diff.pairs.get(var)
                version = draft.alignment(own) if own else draft.offer_of(var).version
                text = f"align {naming.node_text(self.graph, own)} to it" if own else None
                if version:
                    return version._replace(text=text or version.text)
        ids = (id for id, covered in self.sentence.positions.items() if position in covered)
        fate = next((draft.draft.fates[id].reason for id in ids if id in draft.draft.fates), "")
        return Version(draft.side, NOTHING, None, fate)

    def _proposed(self, position: int) -> list[Version]:
        """A node under the node of the word's head, or else under the top."""
        sentence, graph = self.sentence, self.graph
        heads = new_nodes.governing_words(sentence, position)
        parent = next((v for v in graph.concepts if set(graph.words(v)) & set(heads)), graph.top)

        def add(sentence: Sentence) -> Sentence:
            node = new_nodes.nodes_for(sentence, [position], self.lexicon)[0]
            role = new_nodes.roles_for(sentence, parent, [position], self.lexicon)[0].name
            return graph_edits.graft(sentence, parent, role, node)

        return [Version(Side.OTHER, f"add its node under {naming.node_text(graph, parent)}", add)]


def problem_doubts(problems: Iterable[Problem]) -> list[Doubt]:
    """Errors and warnings as doubts, each with its fix. Hints may be left, and are.

    So are faults of a file's layout, which come back in every sentence and no answer mends.
    """
    found = {}
    for problem in problems:
        answerable = problem.part or problem.relation or problem.words or problem.fix
        if problem.severity >= Severity.WARNING and answerable:
            key, fix = (problem.check, problem.message, problem.part), problem.fix
            versions = (Version(Side.FIX, fix.label, fix.apply),) if fix else ()
            place = problem.part, problem.words
            found[key] = Doubt(key, Reason.PROBLEM, problem.message, "leave it", versions, *place)
    return list(found.values())


def decided(before: Iterable[Doubt], now: Iterable[Doubt]) -> set[Hashable]:
    """The doubts that a correction has answered: the graph has gone over to the other draft."""

    def followed(doubt: Doubt) -> set[Side]:
        return {version.side for version in doubt.versions if not version.edit}

    earlier = {doubt.key: followed(doubt) for doubt in before}
    changed = (d for d in now if d.key in earlier and followed(d) != earlier[d.key])
    return {doubt.key for doubt in changed if not doubt.guesses}


def with_likely_times(doubt: Doubt, document: Document, index: int) -> Doubt:
    """The question about an event without a temporal relation, with the likeliest ones on offer."""
    is_untimed = isinstance(doubt.key, tuple) and doubt.key[0] == "missing-temporal"
    if not (is_untimed and doubt.part and doubt.part.var in document[index].graph.concepts):
        return doubt
    found = [p for p in proposals(document, index, doubt.part.var) if p.relation.group == TEMPORAL]
    event = mention_of(document, index, doubt.part.var).text
    versions = tuple(
        Version(
            Side.OTHER,
            f"{event} {relation.role[1:]} {partner.short}",
            partial(add_relations, relations=[relation]),
            f"({relation.source} {relation.role} {relation.target})",
        )
        for relation, partner, _ in found[:_MOST_ALTERNATIVES]
    )
    return doubt._replace(versions=versions)


def keep(sentence: Sentence, doubt: Doubt) -> Sentence:
    """Leave the graph as it is, and stop calling that part a guess."""
    return graph_edits.confirm(sentence, doubt.guesses)


def take(sentence: Sentence, doubt: Doubt, version: Version) -> Sentence | Renamed:
    kept = keep(sentence, doubt)
    return version.edit(kept) if version.edit else kept


def take_all(
    sentence: Sentence,
    drafts: Mapping[Side, Draft],
    lexicon: Lexicon,
    side: Side,
    settled: Iterable[Hashable] = (),
) -> tuple[Sentence, set[Hashable]]:
    """Take one side's version of every doubt but the settled ones. Also gives the keys answered."""
    seen, answered = set(settled), set()
    while True:
        for doubt in doubts(sentence, drafts, lexicon):
            if doubt.key in seen or not (version := doubt.version(side)):
                continue
            seen.add(doubt.key)
            with suppress(EditError):  # It stays in doubt.
                taken = take(sentence, doubt, version)
                sentence = taken.sentence if isinstance(taken, Renamed) else taken
                answered.add(doubt.key)
            if version.edit:  # The other doubts were found in a graph that is no more.
                break
        else:
            return sentence, answered
