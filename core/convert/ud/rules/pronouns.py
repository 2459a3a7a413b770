"""Pronouns become `person` or `thing`, with the person and number that they carry."""

from core.convert.ud.rule import Family
from core.convert.ud.work import Node, Work

rules = Family()

PERSON = {"1": "1st", "2": "2nd", "3": "3rd", "4": "4th"}
NUMBER = {"Sing": "singular", "Plur": "plural", "Dual": "dual", "Tri": "trial", "Pauc": "paucal"}
NUMBER["Ptan"] = "plural"


def is_possessive(word: Node) -> bool:
    return word.has("Poss", "Yes") or word.deprel.endswith(":poss") or "possessives" in word.lists


def refer(work: Work, node: Node, person: str, number: str, *read: Node | str) -> None:
    if person:
        work.set(node, ":refer-person", person, *read)
    if number:
        work.set(node, ":refer-number", number, *read)


@rules.on(upos="PRON DET ADJ")
def pronoun(work: Work, word: Node) -> None:
    """A personal or possessive pronoun is a `person` or `thing` with its person and number."""
    if word.kind or (word.upos == "ADJ" and "possessives" not in word.lists):
        return
    concept, *values = word.lists.get("pronouns", "").split("/")
    owns = is_possessive(word)
    if word.rel in ("det", "amod") and not owns:
        return
    if not concept and not word.has("PronType", "Prs") and "Person" not in word.feats:
        return
    feature = (
        "Number[psor]"
        if owns and (word.rel != "nmod" or "Number[psor]" in word.feats)
        else "Number"
    )
    person = values.pop(0) if values and values[0][0].isdigit() else ""
    number = values[0] if values else ""
    is_personal = bool(person) or not concept
    if is_personal:
        person = PERSON.get(word.feats.get("Person", ""), person)
        number = NUMBER.get(word.feats.get(feature, ""), number)
    is_thing = word.feats.get("Gender") == "Neut" and number == "singular" and not owns
    work.name(word, concept or ("thing" if is_thing else "person"), word.feature("PronType"))
    word.kind = "person" if word.concept == "person" else "thing"
    refer(work, word, person, number, word, word.feature("Person"), word.feature(feature))
    if not is_personal and "negators" in word.lists:
        work.set(word, ":polarity", "-", word)


@rules.on(upos="PRON DET")
def demonstrative(work: Work, word: Node) -> None:
    """A demonstrative with no noun stands for the thing or the people that it points to."""
    if word.kind or word.rel in ("det", "amod", "advmod"):
        return
    if "relatives" in word.lists and word.head and word.head.deprel.endswith(":relcl"):
        return
    if "demonstratives" in word.lists or word.feats.get("PronType") == "Dem":
        number = NUMBER.get(word.feats.get("Number", ""), "")
        is_people = number == "plural" and word.dep("acl") is not None
        if "demonstrative-modifiers" in work.lists.settings:
            work.add(word, ":mod", word.concept, word, words=(word.id,))
        word.kind = "person" if is_people else "thing"
        work.name(word, word.kind, word.feature("PronType"))
        refer(work, word, "", number, word, word.feature("Number"))


def _asks(work: Work, word: Node) -> bool:
    """Whether the word stands in a direct or an indirect question."""
    clause = word
    while clause.head and clause.rel not in ("acl", "ccomp", "advcl", "csubj", "root", "parataxis"):
        clause = clause.head
    if clause.rel in ("acl", "advcl", "csubj") or word.dep("acl"):
        return False
    if clause.rel == "ccomp" and clause.head and not is_question(clause):
        return "abstract-verbs" not in clause.head.lists and not clause.dep("mark")
    return is_question(clause) or word.feats.get("PronType") == "Int"


def is_question(clause: Node) -> bool:
    marks = "".join([dep.form for dep in clause.deps if dep.rel == "punct"])
    return "?" in marks or "？" in marks or "؟" in marks


@rules.on(upos="PRON DET ADV ADJ")
def question_word(work: Work, word: Node) -> None:
    """A question word stands for what is unknown."""
    if ("question-words" in word.lists or word.has("PronType", "Int")) and _asks(work, word):
        work.name(word, "umr-unknown", word.feature("PronType"))
        word.kind, word.attributes = "unknown", None
        role = word.lists.get("question-words")
        if role and word.rel in ("advmod", "det", "amod"):
            work.label(word, role)


@rules.on(upos="PRON")
def free_relative(work: Work, word: Node) -> None:
    """A relative pronoun with no noun before it, as in "what she said", is a `thing`."""
    if not word.kind and ("question-words" in word.lists or word.has("PronType", "Rel")):
        clause = word.head
        is_plain = "question-words" in word.lists and not word.has("PronType", "Rel")
        has_noun = clause and (clause.deprel == "acl:relcl" or not is_plain)
        if word.dep("acl") or not (clause and has_noun and clause.rel in ("acl", "advcl")):
            word.kind = "thing"
            work.name(word, "thing", word.feature("PronType"))
