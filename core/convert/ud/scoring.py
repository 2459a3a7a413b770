"""How often each rule fires and how often it is wrong, against gold graphs."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.compare.diff import Verdict, diff
from core.convert.ud.engine import RULES, Converter
from core.model import Draft, Graph, Options, Sentence
from core.progress import Progress, silent


class RuleScore(NamedTuple):
    """One rule's record.

    Attributes:
        fired: the nodes, edges and attributes that it made, and the words that it left out.
        wrong: those parts that the gold graph lacks or has otherwise, and those words that are
            the only word of a gold node which the draft lacks.
        sentences, wrong_sentences: where, as indexes into the sentences that were given.
    """

    name: str
    reason: str
    fired: int
    wrong: int
    sentences: tuple[int, ...]
    wrong_sentences: tuple[int, ...]

    @property
    def error_rate(self) -> float:
        return self.wrong / self.fired if self.fired else 0.0


def rule_table(
    sentences: Sequence[Sentence],
    options: Options,
    progress: Progress = silent,
    disabled: frozenset[str] = frozenset(),
) -> list[RuleScore]:
    """A row for every rule, in their order. Only sentences with a tree and a gold graph count."""
    converter = Converter(options, disabled)
    fired: dict[str, list[int]] = {name: [] for name in RULES}
    wrong: dict[str, list[int]] = {name: [] for name in RULES}
    for index, sentence in enumerate(sentences):
        progress(index, len(sentences), "Checking rules")
        if sentence.tree and sentence.tree.is_parsed and sentence.why_not_gold is None:
            for name, is_wrong in _verdicts(sentence, converter.draft(sentence), sentence.graph):
                fired[name].append(index)
                if is_wrong:
                    wrong[name].append(index)
    progress(len(sentences), len(sentences), "Checking rules")
    return [
        RuleScore(
            name, reason, len(fired[name]), len(wrong[name]), _once(fired[name]), _once(wrong[name])
        )
        for name, reason in RULES.items()
    ]


def _once(indexes: list[int]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(indexes))


def _verdicts(sentence: Sentence, draft: Draft, gold: Graph) -> Iterable[tuple[str, bool]]:
    difference = diff(draft.graph, gold)
    for part, verdict in difference.left.items():
        yield draft.evidence[part].rule, verdict is not Verdict.SAME
    paired = set(difference.pairs.values())
    missed = {words for var, words in gold.alignment.items() if words and var not in paired}
    for id, fate in draft.fates.items():
        yield fate.rule, sentence.positions.get(id) in missed
