"""Rules that turn syntactic relations into argument slots, each slot once for a predicate."""

from core.convert.surface.structure import SUBJECTS, Node, Structure, has, is_finite
from core.model import Word

_SLOTS = ("A1", "A2", "A3", "A4")
_PRO_DROP = frozenset(
    {"ar", "bg", "ca", "cs", "el", "es", "eu", "fa", "gl", "grc", "hr", "hu", "it", "la"}
    | {"pl", "pt", "ro", "sk", "sl", "sr", "tr"}
)
_MODIFIERS = {
    relation: (label, reason)
    for relations, label, reason in (
        ("advmod det nummod", "A1INV", "The modified word is this modifier's first argument."),
        ("cc mark case cop", "A2INV", "What this word introduces is its second argument."),
        (
            "advcl amod appos clf discourse dislocated expl nmod obl",
            "AM",
            "The tree does not say whether this is an argument or a circumstance.",
        ),
        ("conj list", "LIST", "A further member of a coordination or list."),
        ("compound fixed flat", "NAME", "Part of a name, compound or fixed expression."),
        ("vocative", "ADDRESSEE", "The one who is addressed."),
        ("parataxis", "PARATAXIS", "A clause set beside another."),
        ("aux", "AUX", "An auxiliary that could not be turned into a feature."),
        ("goeswith", "GOESWITH", "Part of a word that was split by mistake."),
    )
    for relation in relations.split()
}
_CORE = (*SUBJECTS, "obj", "iobj", "ccomp", "xcomp")


def modifiers(structure: Structure) -> None:
    """Label the dependents that are no core arguments, by their relation."""
    for node in structure.nodes.values():
        word = node.word
        if node is structure.root or word.relation in (*_CORE, "acl") or _is_agent(word):
            continue
        if word.relation == "amod" and word.upos == "ADJ":
            structure.label(node, "A1INV", "The noun is the adjective's first argument.")
        else:
            structure.label(node, *_MODIFIERS.get(word.relation, ("DEP", "Its role is undefined.")))


def adnominal_clauses(structure: Structure) -> None:
    """Give a noun its slot in the clause that modifies it, and remove the relative pronoun."""
    for clause in structure.having("acl"):
        if pronoun := _relative_word(structure, clause, "nsubj", "obj"):
            word = pronoun.word
            first = _is_active_subject(word) and clause.word.upos == "VERB"
            reason = f"The noun takes the place of the relative pronoun “{word.form}”."
            structure.label(clause, "A1INV" if first else "A2INV", reason, word)
            structure.remove(pronoun, "The noun that the clause modifies stands for it.")
        elif adverb := _relative_word(structure, clause, "obl", "advmod"):
            reason = f"“{adverb.word.form}” makes the noun a circumstance of the clause."
            structure.label(clause, "AMINV", reason, adverb.word)
        else:
            structure.label(clause, *_guess_gap(structure, clause))


def _relative_word(structure: Structure, clause: Node, *relations: str) -> Node | None:
    for node in structure.children(clause, *relations):
        if has(node.word, "PronType", "Rel") and structure.is_leaf(node):
            return node
    return None


def _guess_gap(structure: Structure, clause: Node) -> tuple[str, str]:
    """Without a pronoun, the noun is taken to fill the first slot that the clause leaves free."""
    word = clause.word
    subjects = structure.children(clause, *SUBJECTS)
    if any(_is_active_subject(subject.word) for subject in subjects):
        if word.upos == "VERB" and structure.children(clause, "obj", "ccomp", "xcomp"):
            return "AMINV", "The clause has its subject and object, so the noun is a circumstance."
        return "A2INV", "The clause has a subject but no object: a guess that the noun is that."
    if subjects and any(_is_agent(child.word) for child in structure.children(clause)):
        return "AMINV", "The clause has its subject and agent, so the noun is a circumstance."
    if subjects or word.deprel != "acl" or any(map(is_finite, structure.helpers(clause))):
        return "A1INV", "The clause has no first argument: a guess that the noun is that."
    if any(has(verb, "VerbForm", "Inf") for verb in (word, *structure.helpers(clause))):
        return "AM", "The tree does not say whether the noun is an argument of the infinitive."
    if not is_finite(word) and (has(word, "VerbForm", "Part") or has(word, "Tense", "Past")):
        return "A2INV", "The noun is taken as the second argument of a participle."
    return "A1INV", "The noun is the first argument of a gerund, adjective or subjectless verb."


def core_arguments(structure: Structure) -> None:
    """Number subjects, agents, objects and complements; one whose slot is taken moves on."""
    for predicate in structure.nodes.values():
        taken = {predicate.label[:2]} if predicate.label.endswith("INV") else set()
        arguments = [
            child
            for child in structure.children(predicate)
            if child.word.relation in _CORE or _is_agent(child.word)
        ]
        for node in sorted(arguments, key=_precedence):
            first, last, reason = _slots(node.word)
            label = next((slot for slot in _SLOTS[first - 1 : last] if slot not in taken), "AM")
            if label != _SLOTS[first - 1]:
                reason += f" {_SLOTS[first - 1]} is already taken."
            taken.add(label)
            structure.label(node, label, reason, predicate.word)


def _precedence(node: Node) -> tuple[bool, bool, int]:
    return node.word.relation not in SUBJECTS, node.word.relation == "iobj", node.word.id


def _slots(word: Word) -> tuple[int, int, str]:
    """The first and the last slot that a dependent may take, and why."""
    if _is_agent(word):
        return 1, 1, "The agent of a passive is the first argument."
    if _is_active_subject(word):
        return 1, 1, "The subject is the first argument."
    if word.relation in SUBJECTS:
        return 2, 3, "The subject of a passive is the second argument."
    if word.relation == "iobj":
        return 3, 4, "An indirect object is the third argument."
    return 2, 3, "An object or complement is the second argument."


def dummy_subjects(structure: Structure) -> None:
    """Give a finite verb without a subject a pronoun, with the person and number of the verb."""
    pro_drop = structure.lang in _PRO_DROP
    for node in list(structure.nodes.values()):
        word = node.word
        helpers = [w for w in structure.helpers(node) if pro_drop or w.relation == "aux"]
        finite = next(filter(is_finite, [*helpers, word]), None)
        if not finite or not (pro_drop or word.upos in ("VERB", "AUX")):
            continue
        if word.relation in ("acl", "aux", "cop", "fixed"):
            continue
        children = structure.children(node)
        subjects = [child.word for child in children if child.word.relation in SUBJECTS]
        if any(_is_agent(child.word) for child in children):
            continue
        if any(map(_is_active_subject, subjects)) or (subjects and not pro_drop):
            continue
        agreement = {} if subjects else finite.features  # a passive agrees with its A2
        features = {name: agreement.get(name) or "-" for name in ("Number", "Gender", "Person")}
        read = tuple(f"{name}={value}" for name, value in features.items() if value != "-")
        why = structure.evidence("A finite verb needs a first argument.", finite, features=read)
        structure.insert_subject(node, features | {"PronType": "Prs"}, why)


def _is_active_subject(word: Word) -> bool:
    return word.relation in SUBJECTS and "pass" not in word.deprel.split(":")


def _is_agent(word: Word) -> bool:
    return word.deprel == "obl:agent"
