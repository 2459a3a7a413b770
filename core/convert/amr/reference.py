"""Rules for pronouns, which UMR takes apart into a concept, a person and a number."""

from core.convert.amr.rewrite import Rewrite

# concept, person, number
_PERSONAL = {
    "i": ("person", "1st", "singular"),
    "we": ("person", "1st", "plural"),
    "you": ("person", "2nd", "singular"),
    "he": ("person", "3rd", "singular"),
    "she": ("person", "3rd", "singular"),
    "it": ("thing", "3rd", "singular"),
    "they": ("person", "3rd", "plural"),
}
_QUANTIFIERS = {
    "some": (":mod", "some", "singular"),
    "any": (":mod", "any", "singular"),
    "every": (":quant", "every", "singular"),
    "no": (":mod", "all", "plural"),
}
_INDEFINITE = {
    quantifier + ending: (quantifier, concept)
    for quantifier in _QUANTIFIERS
    for ending, concept in (("thing", "thing"), ("body", "person"), ("one", "person"))
} | {"no-one": ("no", "person")}


def pronouns(graph: Rewrite) -> None:
    """Turn a personal pronoun into `person` or `thing` with its person and number."""
    for var in graph.nodes(*_PERSONAL):
        pronoun = graph.concepts[var]
        concept, person, number = _PERSONAL[pronoun]
        reason = f"The pronoun “{pronoun}”."
        if pronoun == "you" and "yourselves" in graph.words:
            number = "plural"
        # English does not show whether “they” are people, nor how many “you” are.
        graph.rename(var, concept, reason, guess=pronoun == "they")
        graph.set(var, ":refer-person", person, reason)
        graph.set(var, ":refer-number", number, reason, guess=pronoun == "you")


def indefinites(graph: Rewrite) -> None:
    """Turn “something” or “nobody” into a quantified `thing` or `person`; negate the event."""
    for var in graph.nodes(*_INDEFINITE):
        pronoun = graph.concepts[var]
        quantifier, concept = _INDEFINITE[pronoun]
        role, modifier, number = _QUANTIFIERS[quantifier]
        reason = f"The pronoun “{pronoun}”."
        if quantifier == "no":
            if graph.options.style == "partial":
                continue  # the release's partial conversions mostly keep “nothing”
            parent = graph.parent(var)
            event = parent.inside if parent else var
            if (
                (parent and parent.inverted)
                or not graph.is_predicate(event)
                or graph.link(event, ":polarity")
            ):
                continue  # with no event to take the negation, the pronoun must keep it
            graph.set(event, ":polarity", "-", f"The negation in “{pronoun}”.")
        graph.rename(var, concept, reason)
        graph.connect(var, role, graph.new_node(modifier, reason), reason)
        graph.set(var, ":refer-person", "3rd", reason)
        graph.set(var, ":refer-number", number, reason)
