"""Why a draft is as it is, as text."""

from core.formats.penman import format_graph
from core.model import Draft, Evidence, Kind, Part, Sentence


def explain(sentence: Sentence, draft: Draft) -> str:
    """Any draft as text: its graph, the reason for each part, and what became of other words."""
    graph = draft.graph
    lines = [f"# {sentence.label}: {sentence.text}", "", format_graph(graph), ""]

    def describe(what: str, part: Part, indent: str) -> None:
        guess = "  (a guess)" if part in graph.guessed else ""
        lines.append(f"{indent}{what}{guess}")
        if part in draft.evidence:
            lines.append(f"{indent}    {_reason(sentence, draft.evidence[part])}")

    for var, concept in graph.concepts.items():
        describe(f"{var} / {concept}", Part(var), "")
        for edge in graph.outgoing(var):
            target = "" if edge.kind is Kind.ATTRIBUTE else f" / {graph.concepts[edge.target]}"
            describe(f"{edge.role} {edge.target}{target}", edge.part, "  ")
    if draft.fates:
        lines += ["", "Words without a node of their own:"]
        for id, fate in sorted(draft.fates.items()):
            lines += [f"  {_word(sentence, id)}", f"      {_reason(sentence, fate)}"]
    lines += [f"Note: {note}" for note in draft.notes]
    return "\n".join(lines) + "\n\n"


def _word(sentence: Sentence, id: int) -> str:
    forms = [word.form for word in sentence.tree.words] if sentence.tree else sentence.words
    return f"{forms[id - 1]}/{id}" if 0 < id <= len(forms) else str(id)


def _reason(sentence: Sentence, evidence: Evidence) -> str:
    read = [*(_word(sentence, id) for id in evidence.words), *evidence.features]
    return f"{evidence.rule}: {evidence.reason}" + (f" [{' '.join(read)}]" if read else "")
