"""Several words that are one concept."""

from core.convert.ud.rule import Family
from core.convert.ud.work import Node, Work, spell

rules = Family()


def _join(work: Work, head: Node, part: Node, key: str, concept: str = "") -> None:
    """Make `head` the expression `key`, which has its own entries in the word lists."""
    head.key = key
    head.lists = {**head.lists, **work.lists.about(key)}
    work.absorb(part, head, align=True)
    work.name(head, concept or spell(key), part.deprel)
    work.reshaped = True


@rules.on(rel="goeswith")
def stray_piece(work: Work, word: Node) -> None:
    """The loose half of a word belongs to the word that it goes with."""
    if word.head and word.head.id:
        work.absorb(word, word.head, word.deprel, align=True)


@rules.on(rel="fixed")
def fixed_expression(work: Work, word: Node) -> None:
    """A fixed expression, such as "because of", acts as one word."""
    head = word.head
    if head and head.id:
        head.form += " " + word.form
        written = head.form.lower().replace(" ", "_")
        by_lemma = f"{head.key}_{word.key}"
        _join(work, head, word, by_lemma if work.lists.about(by_lemma) else written)


@rules.on(rel="expl compound", upos="PRON")
def reflexive_verb(work: Work, word: Node) -> None:
    """A reflexive that its verb cannot do without is part of the verb's concept."""
    head = word.head
    if head and head.upos == "VERB" and word.deprel in ("expl:pv", "compound:prt"):
        _join(work, head, word, f"{head.key}_{word.form.lower()}")


@rules.on(rel="compound")
def particle_verb(work: Work, word: Node) -> None:
    """A verb and its particle, or another part of a compound verb, are one concept."""
    head = word.head
    if not head or not head.id or word.live("conj"):
        return
    if word.deprel == "compound:prt" or (head.upos == "VERB" and head.rel != "amod"):
        if word.deprel == "compound:prt" and "particle-prefixes" in work.lists.settings:
            _join(work, head, word, word.key + head.key)
        elif word.id > head.id or word.deprel == "compound:prt":
            _join(work, head, word, f"{head.key}_{word.key}")


@rules.on(rel="obj obl xcomp advmod", upos="NOUN ADJ ADV")
def light_verb(work: Work, word: Node) -> None:
    """A light verb and its noun name one event: "take place", "make a decision"."""
    head = word.head
    if head and head.upos == "VERB":
        key = f"{head.key}_{word.key}"
        if (concept := work.lists.tables["idioms"].get(key)) and not word.dep("conj", "acl"):
            head.lists = work.lists.about(concept.replace("-", "_"))
            for dep in word.live("nmod"):
                work.move(dep, head, "obl:arg")
            _join(work, head, word, key, concept)
