"""Degree and comparison."""

from core.convert.ud.rule import Family
from core.convert.ud.work import Node, Work, spell

rules = Family()

_BY_FEATURE = {"Cmp": "more", "Sup": "most"}


@rules.on(rel="advmod", listed="degree")
def degree_word(work: Work, word: Node) -> None:
    """ "Very" and "slightly" are the `:degree` attribute of the word that they grade."""
    head = word.head
    if (
        head
        and head.id
        and not word.live()
        and not head.attribute(":degree")
        and (
            head.upos in ("ADJ", "ADV", "DET")
            or (head.upos == "VERB" and "adverbs" not in word.lists)
        )
    ):
        work.set(head, ":degree", word.lists["degree"], word)
        work.absorb(word, head)


def _standard(*words: Node | None) -> Node | None:
    """The phrase that "than" or "as" introduces."""
    for word in filter(None, words):
        for dep in word.live("obl", "advcl", "nmod", "ccomp"):
            if any("standard-markers" in marker.lists for marker in dep.markers):
                return dep
    return None


@rules.on(upos="ADJ ADV")
def comparison(work: Work, word: Node) -> None:
    """A comparative or superlative has a degree; `have-degree-91` holds what it is compared to."""
    grader = next((d for d in word.deps if d.rel == "advmod" and "comparison" in d.lists), None)
    degree = grader.lists["comparison"] if grader else _BY_FEATURE.get(word.feats.get("Degree", ""))
    if word.feats.get("Degree") == "Abs":
        work.set(word, ":degree", "intensifier", word, "Degree=Abs")
    if not degree or word.kind or "comparison" in word.lists or "quantifiers" in word.lists:
        return
    head, read = word.head, (word, grader or word.feature("Degree"))
    is_modifier = word.rel in ("amod", "advmod") and head and head.id and not word.event
    standard = _standard(word, grader, head if is_modifier and degree != "most" else None)
    if not (standard or grader or word.event) and word.lists.get("adverbs") == ":temporal":
        work.name(word, spell(word.form))  # "Later" compares nothing.
        return
    if word.event and word.event.concept == "have-mod-91":
        scale = word.event
        work.name(scale, "have-degree-91", *read)
    elif standard and is_modifier and head:
        scale = work.add_state(head.event or head, ":ARG1-of", "have-degree-91", *read)
        work.attach(word.top, scale, ":ARG2", *read)
    else:
        scale, standard = word, None
    node = work.add(scale, ":degree" if scale is word else ":ARG3", degree, *read)
    if grader:
        work.absorb(grader, node, align=True)
    if standard:
        standard.markers = ()
        work.attach(standard.top, scale, ":ARG4", standard, *read)


@rules.on(rel="obl nmod advcl")
def likeness(work: Work, word: Node) -> None:
    """ "Like" says that one thing resembles another."""
    head = word.head
    if (
        word.markers
        and head
        and head.id
        and not word.top.role
        and any("likeness-markers" in marker.lists for marker in word.markers)
    ):
        if word.rel == "nmod" and head.has("Number", "Plur") and word.upos == "PROPN":
            work.label(word, ":example", *word.markers)  # "cities like Rome"
            return
        parent = word.top.parent or head
        state = work.add_state(parent, ":ARG1-of", "resemble-91", *word.markers)
        state.extra = tuple(marker.id for marker in word.markers)
        work.attach(word.top, state, ":ARG2", word, *word.markers)
