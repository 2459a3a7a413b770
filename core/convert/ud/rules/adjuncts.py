"""Obliques, adverbial clauses and modifiers get their roles from their markers and meaning."""

from core.convert.ud.rule import Family
from core.convert.ud.rules.dates import is_time
from core.convert.ud.rules.names import is_animate
from core.convert.ud.rules.pronouns import is_possessive
from core.convert.ud.work import Node, Work

rules = Family()


def _marked(work: Work, word: Node, name: str) -> str:
    """What one list says of a phrase's adpositions and case: `in+loc`, `in`, or bare `+loc`."""
    table, case = work.lists.tables[name], "+" + word.feats.get("Case", "").lower()
    if not word.markers:
        return table.get(case, "")
    if len(word.markers) > 1 and (found := table.get("_".join(m.key for m in word.markers))):
        return found
    for marker in word.markers:
        if found := table.get(marker.key + case) or marker.lists.get(name):
            return found
    return ""


def _relate(work: Work, word: Node, relation: str, guess: bool = False) -> None:
    """Label a phrase; `:temporal/after` also puts `after` between it and its head."""
    role, _, concept = relation.partition("/")
    case = word.feature("Case") if "Case" in word.feats else word.deprel
    work.label(word, role, *word.markers, case, guess=guess)
    if concept:
        outer = work.wrap(word, word.top, concept, ":op1", *word.markers)
        outer.extra = tuple(id for marker in word.markers for id in (marker.id, *marker.extra))
        for dep in word.live("nmod", "obl", "advmod"):  # "a year after", "just before"
            if word.markers and dep.id < word.markers[0].id and not (dep.markers or dep.slot):
                work.attach(dep.top, outer, ":quant" if is_time(dep) else ":mod", dep, word)


@rules.on(rel="obl nmod", listed="nouns")
def occasion(work: Work, word: Node) -> None:
    """ "Three times" is a `:frequency`, and "the third time" an `:ord`."""
    count = next((dep for dep in word.live() if dep.kind in ("rank", "quantity")), None)
    if word.lists["nouns"] == "occasion" and count and word.head and not word.top.role:
        work.label(count, ":ord" if count.kind == "rank" else ":frequency", word)
        work.absorb(word, word.parent or word.head)


@rules.on(rel="obl nmod")
def time_span(work: Work, word: Node) -> None:
    """A span of time with "ago", "later" or "old" is a distance in time, or an age."""
    head = word.head
    if word.kind != "duration" or word.top.role or not head or not head.id:
        return
    if head.lists.get("adverbs") == ":age" and head.upos == "ADJ" and head.event is not head:
        if word.markers or not head.head:
            return
        if head.event:
            work.name(head.event, "have-age-91", head, word)
            head.event.event = head.event  # The state outlives the word that headed it.
            work.states.append(head.event)
        work.attach(word.top, head.event or head.head, ":ARG2" if head.event else ":age", head)
        work.absorb(head, word, align=True)
        return
    signs = [*word.markers, *word.live("advmod"), *([head] if head.upos == "ADV" else [])]
    for sign in signs:
        relation = sign.lists.get("time-distances")
        if relation:
            phrase = head if sign is head else word
            work.label(phrase, ":temporal", sign)
            point = head if sign is head else work.wrap(word, word.top, relation, ":quant", sign)
            work.name(point, relation, sign)
            if sign is head:
                work.label(word, ":quant", sign)
            else:
                point.extra = (sign.id,)
                work.absorb(sign, point)
            if relation == "before" and "subordinators" not in sign.lists:
                work.add(point, ":op1", "now", sign)
            return


@rules.on(rel="obl nmod nummod")
def time_phrase(work: Work, word: Node) -> None:
    """A date or a word for time says when something happens, or for how long."""
    if word.top.role or not (is_time(word) or word.deprel.endswith(":tmod")):
        return
    relation = _marked(work, word, "adpositions-of-time")
    if relation == ":duration" and word.kind == "time":
        relation = ":temporal"
    is_genitive = word.rel == "nmod" and all("genitives" in m.lists for m in word.markers)
    if not relation and word.kind == "duration":
        relation = ":duration"
    if relation or word.kind == "time" or not is_genitive:
        _relate(work, word, relation or ":temporal")


@rules.on(rel="obl")
def oblique(work: Work, word: Node) -> None:
    """An oblique's role follows from its adposition and case, and from whether it is a person."""
    if not word.top.role and word.head:
        _as_oblique(work, word, word.head)


def _as_oblique(work: Work, word: Node, verb: Node) -> None:
    relation = _marked(work, word, "adpositions-of-people") if is_animate(word) else ""
    kind = verb.lists.get("verbs")
    if not relation and kind in ("motion", "transfer") and word.id > verb.id:
        relation = _marked(work, word, "adpositions-of-motion")
    relation = relation or _marked(work, word, "adpositions")
    if relation == ":source" and (kind == "motion" or word.kind == "place"):
        relation = ":start"
    elif relation == ":recipient" and kind not in ("transfer", "speech"):
        relation = ":goal" if kind == "motion" else ":affectee"
    if not relation and not word.markers and word.kind == "quantity":
        relation = ":extent"
    is_clear = relation.startswith((":temporal", ":cause", ":concession")) or word.kind == "place"
    _relate(work, word, relation or (":place" if word.markers else ":manner"), guess=not is_clear)


@rules.on(rel="advcl")
def adverbial_clause(work: Work, word: Node) -> None:
    """An adverbial clause's role follows from its conjunction."""
    if word.top.role or word.gap:
        return
    conjunction = next((d for d in word.live("advmod") if "subordinators" in d.lists), None)
    if conjunction and not word.markers and conjunction.id < word.id:
        word.markers = (conjunction,)
        work.absorb(conjunction, word.top)
    relation = _marked(work, word, "subordinators") or _marked(work, word, "adpositions")
    _relate(work, word, relation or ":manner", guess=not relation)


@rules.on(rel="nmod det amod")
def possessor(work: Work, word: Node) -> None:
    """A possessive, or a person in the genitive, is the `:possessor`."""
    if word.top.role:
        return
    if is_possessive(word):
        work.label(word, ":possessor", word.feature("Poss"), word.deprel)
    elif (
        word.rel == "nmod"
        and word.kind == "person"
        and word.upos == "PRON"
        and all("genitives" in marker.lists for marker in word.markers)
    ):
        work.label(word, ":possessor", *word.markers)


@rules.on(rel="det amod advmod nummod", listed="quantifiers")
def quantifier(work: Work, word: Node) -> None:
    """A word such as "many" or "all" is the `:quant` of its noun."""
    if not word.top.role and word.head and (word.rel != "advmod" or word.head.upos == "NOUN"):
        work.label(word, ":quant")


@rules.on(rel="nmod")
def noun_adjunct(work: Work, word: Node) -> None:
    """A phrase under a noun modifies it, unless its adposition names a clearer relation."""
    head = word.head
    if word.top.role or not head:
        return
    relation = _marked(work, word, "adpositions-of-nouns")
    if word.kind == "quantity" and not word.markers:
        relation = ":quant"
    if not relation and word.markers and head.event is head:
        _as_oblique(work, word, head)
    else:
        is_genitive = all("genitives" in marker.lists for marker in word.markers)
        _relate(work, word, relation or ":mod", guess=not is_genitive and word.kind != "place")


@rules.on(rel="advmod")
def adverb(work: Work, word: Node) -> None:
    """An adverb gives a time, a place or a degree if it is listed so, and otherwise the manner."""
    head = word.head
    if word.top.role or not head:
        return
    role = word.lists.get("adverbs", "").removeprefix(":age")
    if not role and "degree" in word.lists:
        role = ":degree"
    of_event = head.event is not None and word.top.parent is head.event
    work.label(word, role or (":manner" if of_event else ":mod"), word.deprel)


@rules.on(rel="amod det compound flat nummod acl")
def modifier(work: Work, word: Node) -> None:
    """An adjective, a determiner or the first part of a compound modifies its head."""
    if word.top.role or word.gap:
        return
    relation = _marked(work, word, "subordinators") if word.rel == "acl" else ""
    if word.rel == "nummod" or word.deprel in ("det:numgov", "det:nummod"):
        relation = ":quant"
    elif word.kind == "time":
        relation = ":temporal"
    _relate(work, word, relation or ":mod", guess=word.rel == "acl")


@rules.on(rel="vocative discourse")
def address(work: Work, word: Node) -> None:
    """A vocative names who is spoken to, and an interjection stands apart from its clause."""
    if not word.top.role:
        work.label(word, ":vocative" if word.rel == "vocative" else ":mod", word.deprel)
