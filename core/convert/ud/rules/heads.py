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
    clause = word.dep("xcomp") or (word.dep("csubj") if "modals" in word.lists else None)
    if clause and (clause.upos == "VERB" or clause.dep("cop", "aux")):
        return clause
    return None


def _make_auxiliary(work: Work, word: Node) -> None:
    if clause := _complement(word):
        for dep in word.live("cop"):
            work.move(dep, word, "aux")
        for dep in clause.live("mark"):
            work.absorb(dep, clause)
        work.promote(clause, "aux")


@rules.on(upos="VERB ADJ ADV", listed="modals")
def modal_verb(work: Work, word: Node) -> None:
    """A modal such as "have to" is no event of its own: its complement heads the clause."""
    _make_auxiliary(work, word)


@rules.on(upos="VERB", listed="phase-verbs")
def phase_verb(work: Work, word: Node) -> None:
    """A verb such as "begin" gives only the aspect of its complement, which heads the clause."""
    _make_auxiliary(work, word)


@rules.on(upos="NOUN ADJ DET PRON ADV", listed="quantifiers")
def measure_phrase(work: Work, word: Node) -> None:
    """In "most of the land", the thing measured heads the phrase."""
    whole = word.dep("nmod", "obl")
    if whole and whole.upos in _NOMINAL and whole.id > word.id and word.rel not in ("det", "amod"):
        marker = whole.dep("case")
        if "genitives" in marker.lists if marker else whole.has("Case", "Gen"):
            if marker:
                work.absorb(marker, whole)
            work.promote(whole, "det:numgov", keep=("amod", "det", "advmod"))


@rules.on(upos="PROPN", rel="flat appos nmod")
def described_name(work: Work, word: Node) -> None:
    """In "the poet Sappho", the name heads the phrase and the noun describes it."""
    head = word.head
    if not head or head.upos != "NOUN" or word.dep("case") or word.id < head.id:
        return
    if not ("nouns" in head.lists or "name-cues" in head.lists) or head.dep("cop"):
        return
    is_genitive = word.has("Case", "Gen") and not head.has("Case", "Gen")
    if head.has("Number", "Plur") or (word.rel == "nmod" and is_genitive):
        return
    for other in head.live("flat"):
        if other is not word:
            work.move(other, word, "flat")
    work.promote(word, "nmod:desc", keep=("amod", "nmod", "compound", "det"))


@rules.on(rel="conj")
def coordinated_relatives(work: Work, word: Node) -> None:
    """Each of two coordinated relative clauses describes the noun by itself."""
    first = word.head
    if first and first.deprel == "acl:relcl" and first.head:
        if word.upos == "VERB" or word.dep("cop", "aux"):
            work.move(word, first.head, first.deprel)
