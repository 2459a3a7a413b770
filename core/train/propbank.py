"""Teaches the role labeller English from PropBank's examples. This made resources/roles/en:

python -m core.train.propbank propbank-frames.zip resources/roles/en
"""

import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from core.commands.common import Meter
from core.convert import ud
from core.lexicon.propbank import read_propbank
from core.lexicon.roleset import Example, Roleset
from core.model import Draft, Kind, Options, Sentence
from core.model.labels import without_sense
from core.predict import folders, parsing
from core.predict.roles.features import Syntax
from core.predict.roles.labeller import Labeller
from core.predict.roles.questions import STEM, Gold, Questions
from core.predict.roles.ranker import Question
from core.progress import Progress

MARGINS = {"frame": 0.8, "argument": 0.5, "role": 0.0, "attribute": 0.0}
_LONGEST = 25
_MODIFIERS = {
    "TMP": ":temporal", "LOC": ":place", "MNR": ":manner", "PRP": ":purpose", "CAU": ":cause",
    "DIR": ":direction", "GOL": ":goal", "COM": ":companion", "EXT": ":extent",
}  # fmt: skip

Parsed = tuple[Roleset, Example, Sentence]


def parsed_examples(source: Path, progress: Progress, sample: int | None = None) -> list[Parsed]:
    """The examples with a marked predicate and arguments, with the built-in parser's trees."""
    examples = [
        (roleset, example)
        for roleset in read_propbank(source, progress)
        for example in roleset.examples
        if example.predicate and example.arguments and len(example.words) <= _LONGEST
        if not roleset.id.endswith(("-91", "-92", "-LV"))
    ]
    examples = random.Random(0).sample(examples, sample) if sample else examples
    bare = [Sentence(example.words) for _, example in examples]
    sentences = parsing.with_trees(bare, "en", "builtin", progress=progress)
    return [(*example, sentence) for example, sentence in zip(examples, sentences, strict=True)]


def gold_of(roleset: Roleset, example: Example, syntax: Syntax, draft: Draft) -> Gold | None:
    """What an example says of the draft; None if the draft has no node for its predicate."""
    graph = draft.graph
    stems = {without_sense(roleset.id), *(alias.lemma for alias in roleset.aliases)}
    fitting = (var for var, concept in graph.concepts.items() if without_sense(concept) in stems)
    target = next((var for var in fitting if syntax.word[var].id - 1 in example.predicate), None)
    if target is None:
        return None
    parts = [edge.part for edge in graph.edges if edge.kind is not Kind.ATTRIBUTE]
    drafted = {part.target: part.role for part in parts if part.var == target}
    # Examples seldom mark every adjunct, so the draft's are taken as right.
    roles = {var: role for var, role in drafted.items() if not role.startswith(":ARG")}
    for label, start, end in example.arguments:
        inside = [var for var in graph.concepts if start < syntax.head[var].id <= end]
        head = syntax.highest([syntax.head[var] for var in inside])
        fillers = [v for v in inside if v in drafted] or [
            v for v in inside if syntax.head[v] == head
        ]
        if fillers and fillers[0] != target:
            if label.removeprefix("ARG").isdecimal():
                roles[fillers[0]] = f":{label}"
            elif label.startswith("ARGM-") and fillers[0] in drafted:
                roles.setdefault(fillers[0], _MODIFIERS.get(label[5:], ":mod"))
    # Nor do they mark what is only understood, which a graph has as a re-entrancy.
    understood = {e.target for e in graph.outgoing(target) if e.kind is Kind.REFERENCE}
    spoken = frozenset(var for var in graph.concepts if syntax.head[var].id) - understood
    return Gold({target: roleset.id}, {(target, v): role for v, role in roles.items()}, spoken)


def answers(examples: Sequence[Parsed]) -> Iterator[tuple[str, Question, str]]:
    for roleset, example, sentence in examples:
        draft = ud.convert(sentence, Options("en"))
        questions = Questions(sentence, draft, "en")
        if gold := gold_of(roleset, example, questions.syntax, draft):
            for task, question, right in questions.answered(gold):
                # Every example shows a predicate, so none says when a noun or adjective is one.
                if task != "frame" or question.default.startswith(f"{STEM}-"):
                    yield task, question, right


def fit(examples: Sequence[Parsed]) -> Labeller:
    """Rare senses have as many examples as common ones, so no word's sense counts as settled."""
    labeller = Labeller.fit(answers(examples), "PropBank's examples", MARGINS)
    frames = replace(labeller.rankers["frame"], settled={})
    return replace(labeller, rankers={**labeller.rankers, "frame": frames})


if __name__ == "__main__":
    frames, folder = map(Path, sys.argv[1:])
    folders.prepare(folder, "roles")
    fit(parsed_examples(frames, Meter())).save(folder, lang="en", roles="numbered")
