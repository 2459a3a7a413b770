"""A conversion rule by rule: what each rule changed, and how one part came to be as it is."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from core.compare.diff import Diff, Verdict, diff
from core.compare.summary import lacking, part_text
from core.convert.debug.rulesets import RuleSet
from core.model import Draft, Graph, Options, Part, Sentence
from core.progress import Progress, silent


class Step(NamedTuple):
    """The draft as it stands after a rule, and how it differs from the one before, if any."""

    rule: str
    draft: Draft
    difference: Diff | None


class Change(NamedTuple):
    """One difference between two drafts.

    Attributes:
        sign: new, different, gone, or the same but now for another reason.
        part: its place in the later draft, unless it is gone.
        was: the earlier label of a part that is different.
    """

    sign: Literal["+", "≠", "−", "="]
    text: str
    part: Part | None = None
    was: str = ""


def steps(
    rules: RuleSet,
    sentence: Sentence,
    options: Options,
    disabled: frozenset[str] = frozenset(),
    progress: Progress = silent,
) -> list[Step]:
    """The draft after each rule that changes it, from the bare tree to the whole conversion."""
    found: list[Step] = []
    for index, name in enumerate(rules.rules):
        progress(index, len(rules.rules), "Tracing the rules")
        if not found or name not in disabled:
            draft = rules.convert(sentence, options, disabled | rules.after(name))
            if not found:
                found.append(Step(name, draft, None))
            elif draft != found[-1].draft:
                found.append(Step(name, draft, diff(draft.graph, found[-1].draft.graph)))
    return found


def history(trace: Sequence[Step], part: Part) -> list[tuple[str, str]]:
    """Each rule that made or relabelled a part of the last step's draft, with the label it left.

    A draft's evidence names only the last of them: `:ARG0` hides the rule that chose `:actor`.
    """
    found = []
    for index in reversed(range(len(trace))):
        _, draft, difference = trace[index]
        earlier = difference.to_right.get(part) if difference else None
        signed = draft.evidence[part].rule
        if not difference or not earlier:
            found.append((signed, label_of(draft.graph, part)))
            break
        resigned = trace[index - 1].draft.evidence[earlier].rule != signed
        if resigned or difference.left[part] is Verdict.DIFFERENT:
            found.append((signed if resigned else trace[index].rule, label_of(draft.graph, part)))
        part = earlier
    return found[::-1]


def changes(before: Draft, after: Draft) -> list[Change]:
    """What turns one draft into the other. A node that goes takes its edges along unsaid."""
    difference, found = diff(after.graph, before.graph), []
    for part, verdict in difference.left.items():
        text = part_text(after.graph, part)
        if verdict is Verdict.EXTRA:
            found.append(Change("+", text, part))
            continue
        earlier = difference.to_right[part]
        if verdict is Verdict.DIFFERENT:
            found.append(Change("≠", text, part, label_of(before.graph, earlier)))
        elif after.evidence[part].rule != before.evidence[earlier].rule:
            found.append(Change("=", text, part))
    return found + [Change("−", text) for text in lacking(difference, before.graph)]


def label_of(graph: Graph, part: Part) -> str:
    """A node's concept, an edge's role, or an attribute with its value."""
    if not part.role:
        return graph.concepts[part.var]
    return part.role if part.target in graph.concepts else f"{part.role} {part.target}"
