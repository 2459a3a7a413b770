"""Where syntax and meaning disagree about which word heads a phrase, meaning wins."""

from core.convert.ud.rule import Family
from core.convert.ud.work import Node, Work

rules = Family()

_NOMINAL = ("NOUN", "PROPN", "PRON")


@rules.on(rel="parataxis", upos="VERB", listed="verbs")
def reporting_clause(work: Work, word: Node) -> None:
    """In "…, she said", the verb of saying heads what was said."""
    head = word.head
    if word.lists["verbs"] == "speech" and head and head.id and not word.dep("obj", "ccomp"):
        main = head.head
        work.move(word, main or work.nowhere, head.deprel)
        work.move(head, word, "ccomp")


def _complement(word: Node) -> Node | None:
    """The clause that a modal or phase word takes, if it takes nothing else."""
    if word.dep("obj", "ccomp"):
        return None
    if word.upos == "NOUN":  # "essere in grado di"
        clause = word.dep("acl") if word.dep("cop") and word.dep("case") else None
    else:
        clause = word.dep("xcomp") or (word.dep("csubj") if "modals" in word.lists else None)
    if clause and (clause.upos == "VERB" or clause.dep("cop", "aux")):
        return clause
    return None


def _make_auxiliary(work: Work, word: Node) -> None:
    if clause := _complement(word):
        for dep in word.live("cop"):
            work.move(dep, word, "aux")
        for dep in clause.live("mark") + word.live("case"):
            work.absorb(dep, clause)
        work.promote(clause, "aux:verb")


@rules.on(upos="VERB ADJ ADV NOUN", listed="modals")
def modal_verb(work: Work, word: Node) -> None:
    """A modal such as "have to" is no event of its own: its complement heads the clause."""
    _make_auxiliary(work, word)


@rules.on(upos="VERB", listed="phase-verbs")
def phase_verb(work: Work, word: Node) -> None:
    """A verb such as "begin" gives only the aspect of its complement, which heads the clause."""
    _make_auxiliary(work, word)


@rules.on(listed="demonstratives", rel="nsubj obj obl nmod")
def correlative(work: Work, word: Node) -> None:
    """A pronoun that only announces a clause, as in "o tom, že…", gives way to that clause."""
    clause = word.dep("acl", "ccomp")
    if clause and clause.deprel != "acl:relcl" and clause.dep("mark") and not word.dep("cop"):
        work.promote(clause, "expl")


@rules.on(rel="case", upos="ADP")
def complex_marker(work: Work, word: Node) -> None:
    """A noun in an expression such as "in front of" only marks the phrase that follows it."""
    noun = word.head
    if noun and noun.upos == "NOUN" and (about := work.lists.about(f"{word.key}_{noun.key}")):
        phrase = noun.dep("nmod", "acl")
        if phrase and ("adpositions" in about or "subordinators" in about) and not noun.dep("amod"):
            for marker in (word, *phrase.live("case", "mark")):
                work.absorb(marker, noun)
            noun.key, noun.lists = f"{word.key}_{noun.key}", about
            is_clause = phrase.rel == "acl"
            work.promote(phrase, "mark" if is_clause else "case")
            if is_clause and phrase.rel == "obl" and phrase.head:
                work.move(phrase, phrase.head, "advcl")


@rules.on(rel="amod")
def quantifying_adjective(work: Work, word: Node) -> None:
    """Some nouns are quantifiers only with a certain adjective: "la maggior parte"."""
    noun = word.head
    if noun and f"{word.form.lower()}_{noun.key}" in work.lists.tables["quantifiers"]:
        noun.lists, work.reshaped = {**noun.lists, "quantifiers": "yes"}, True


@rules.on(upos="NOUN ADJ DET PRON ADV", listed="quantifiers")
def measure_phrase(work: Work, word: Node) -> None:
    """In "most of the land", the thing measured heads the phrase."""
    whole = word.dep("nmod", "obl")
    if whole and whole.upos in _NOMINAL and whole.id > word.id and word.rel not in ("det", "amod"):
        marker = whole.dep("case")
        if "genitives" in marker.lists if marker else whole.has("Case", "Gen"):
            if marker:
                work.absorb(marker, whole)
            work.promote(whole, "det:numgov", keep=("amod", "det", "advmod", "compound"))


@rules.on(upos="PROPN", rel="flat appos nmod")
def described_name(work: Work, word: Node) -> None:
    """In "the poet Sappho" and "the city of Rome", the name heads the phrase."""
    noun = word.head
    if not noun or noun.upos != "NOUN" or word.id < noun.id or noun.dep("cop"):
        return
    if noun.has("Number", "Plur") or (noun.form[0].isupper() and _is_part_of_name(work, noun)):
        return
    if marker := word.dep("case"):
        is_place = noun.lists.get("name-cues") in (
            "human-settlement",
            "country-partition",
            "island",
        )
        if not is_place or "genitives" not in marker.lists or word.lists.get("names") == "country":
            return
        work.absorb(marker, word)
    elif (word.rel == "nmod" and word.has("Case", "Gen") and not noun.has("Case", "Gen")) or (
        word.rel != "flat" and "nouns" not in noun.lists and "name-cues" not in noun.lists
    ):
        return
    for other in noun.live("flat"):
        if other is not word:
            work.move(other, word, "flat")
    work.promote(word, "nmod:desc", keep=("amod", "nmod", "compound", "det"))


def _is_part_of_name(work: Work, noun: Node) -> bool:
    """Whether a noun with a capital is no title, and has it for no other reason."""
    is_usual = noun.id == 1 or "capitalised-nouns" in work.lists.settings
    return not is_usual and "nouns" not in noun.lists


@rules.on(rel="conj")
def coordinated_relatives(work: Work, word: Node) -> None:
    """Each of two coordinated relative clauses or participles describes the noun by itself."""
    first = word.head
    if not first or not first.head or first.rel not in ("acl", "amod"):
        return
    is_participle = first.upos == "VERB" and not first.dep("mark", "nsubj")
    is_clause = word.upos in ("VERB", "AUX") or word.dep("cop", "aux")
    if (first.deprel == "acl:relcl" and is_clause) or is_participle:
        work.move(word, first.head, first.deprel if is_clause else "amod")
