"""Named entities: a node for the type, and under it a `name` that holds the words."""

from core.convert.ud.rule import Family
from core.convert.ud.rules.numbers import roman
from core.convert.ud.rules.quantities import is_address
from core.convert.ud.work import Node, Work
from core.model.labels import quote

rules = Family()

PERSONS = ("person", "kin", "office")
_BY_NAME_TYPE = {
    "Giv": "person", "Sur": "person", "Prs": "person", "Nat": "nationality",
    "Geo": "human-settlement", "Com": "organization", "Pro": "product",
}  # fmt: skip
_PLACES = (
    "country", "settlement", "region", "continent", "river", "sea", "ocean", "lake",
    "island", "mountain", "partition", "building", "facility", "road", "park", "desert",
)  # fmt: skip


def is_animate(word: Node) -> bool:
    word = word.referent
    if word.kind in ("person", "organization") or word.feats.get("Animacy") in ("Anim", "Hum"):
        return True
    return word.lists.get("nouns") in (*PERSONS, "organization")


def _is_capitalised(word: Node) -> bool:
    return word.form[:1].isupper()


def _is_proper(word: Node) -> bool:
    """Some treebanks mark the common words that are part of a name."""
    return "Proper=True" in word.misc


def _belongs(work: Work, head: Node, dep: Node) -> bool:
    """Whether a dependent is one of the words of its head's name."""
    if "name-particles" in dep.lists and dep.rel in ("nmod", "appos", "compound"):
        return not dep.kind
    if dep.kind or dep.deprel == "nmod:desc":
        return False
    if dep.rel == "flat":
        return True
    if dep.lists.get("nouns") in PERSONS and dep.id < head.id:
        return False
    if dep.rel in ("amod", "compound", "nmod") and _is_proper(dep) and not dep.markers:
        return True
    if dep.rel == "compound":
        is_own_name = "names" in dep.lists and head.lists.get("names") == "person"
        return (dep.upos == "PROPN" or _is_capitalised(dep)) and not is_own_name
    if dep.rel in ("amod", "nummod") and dep.id == head.id + 1:
        return _is_capitalised(dep) or bool(dep.value)
    if dep.rel == "amod" and _is_capitalised(dep) and not dep.has("Poss", "Yes"):
        if "demonyms" in dep.lists and "name-cues" not in head.lists:
            return f"{dep.key}_{head.key}" in work.lists.tables["names"]
        return dep.id > 1 or "name-cues" in head.lists or "names" not in head.lists
    if dep.rel == "nmod" and dep.id > head.id and _is_capitalised(dep) and _is_capitalised(head):
        if not dep.markers:
            return dep.upos == "PROPN" and dep.feats.get("Case") == head.feats.get("Case")
        is_genitive = (
            "genitives" in dep.markers[0].lists or "name-particles" in dep.markers[0].lists
        )
        takes_of = (
            "name-cues" in head.lists or _is_proper(head) or head.lists.get("names") == "person"
        )
        return is_genitive and takes_of and dep.markers[0].id == head.id + 1
    return dep.id == head.id + 1 and roman(dep.form) > 0


def _members(work: Work, head: Node) -> list[Node]:
    members = [head]
    for member in members:
        members += [dep for dep in member.live() if _belongs(work, member, dep)]
    first, last = min(w.id for w in members), max(w.id for w in members)
    inside = (w for w in work.words[first : last - 1] if w.into in members)
    members += [w for w in inside if w.upos != "PUNCT" or w.form == "&"]
    return sorted(members, key=lambda word: word.id)


def _listed_type(work: Work, members: list[Node], head: Node) -> str:
    """A name's type, if the word lists know the name or one of its words."""
    names = work.lists.tables["names"]
    written = "_".join(member.form for member in members).lower()
    if known := names.get(written) or names.get("_".join(member.key for member in members)):
        return known
    for word in (head, members[-1], members[0]):
        if "name-cues" in word.lists:
            return word.lists["name-cues"]
    return "person" if members[0].lists.get("names") == "person" else ""


def _guess_type(word: Node, members: list[Node]) -> str:
    """The likeliest type of an unknown name, from its shape and its place in the sentence."""
    if word.form.isupper() and len(word.form) > 1:
        return "organization"
    if any(m.lists.get("adpositions") in (":place", ":start") for m in word.markers):
        return "human-settlement"
    head = word.head
    if head and word.rel in ("conj", "appos") and head.upos == "PROPN" and head.why:
        return head.concept
    if (
        head
        and word.rel in ("nmod", "compound")
        and _kind(head.lists.get("name-cues", "")) == "place"
    ):
        return "human-settlement"
    if word.rel == "compound" or len(members) > 3 or any("articles" in d.lists for d in word.deps):
        return "organization"
    return "person"


def _kind(concept: str) -> str:
    if concept in ("person", "nationality", "ethnic-group", "family"):
        return "person"
    if concept.endswith(("organization", "company")):
        return "organization"
    return "place" if concept.endswith(_PLACES) else "name"


def _add_name(work: Work, entity: Node, texts: list[str], members: list[Node]) -> None:
    known = work.lists.tables["wikidata"]
    lemmas = "_".join(member.key for member in members)
    if item := known.get("_".join(texts).lower()) or known.get(lemmas):
        work.set(entity, ":wiki", quote(item.upper()), *members)
    name = work.add(entity, ":name", "name", *members, words=tuple(m.id for m in members))
    for index, text in enumerate(" ".join(texts).split(), 1):
        work.set(name, f":op{index}", quote(text), *members)


def _described_type(work: Work, word: Node, members: list[Node], known: str) -> str:
    """The type that a noun beside the name gives it. A noun that says no more is absorbed."""
    for noun in word.live("nmod", "compound", "appos"):
        is_title = noun.deprel == "nmod:desc"
        if noun.markers or noun.kind or noun in members or (noun.upos == "PROPN" and not is_title):
            continue
        if (
            is_title
            and "nouns-as-types" in work.lists.settings
            and noun.lists.get("nouns") != "kin"
        ):
            work.absorb(noun, word, align=True)
            return noun.concept
        if noun.lists.get("nouns") in PERSONS and (noun.id < word.id or not known):
            return "person"
        if "name-cues" in noun.lists:
            if not noun.live():
                work.absorb(noun, word, align=True)
            return noun.lists["name-cues"]
    return known


def _citation_form(word: Node) -> str:
    """A noun's lemma, with the capital that it has in the text; any other word as written."""
    if word.upos not in ("PROPN", "NOUN") and not word.has("Poss", "Yes"):
        return word.form
    lemma = derived_from(word) if word.has("Poss", "Yes") else word.lemma
    lemma = lemma or word.lemma
    return lemma[:1].upper() + lemma[1:] if _is_capitalised(word) else lemma


def derived_from(word: Node) -> str:
    """The word that this one is derived from, where the treebank records it."""
    _, found, rest = word.misc.partition("LDeriv=")
    return rest.partition("|")[0].partition("-")[0] if found else ""


def _heads_name(work: Work, word: Node) -> bool:
    head = word.head
    if word.kind == "time" or not head:
        return False
    return not (_is_name(work, head) and _belongs(work, head, word))


def _is_name(work: Work, word: Node) -> bool:
    """Proper nouns, and other words that are capitalised as part of a name."""
    if is_address(word) or ("demonyms" in word.lists and not word.dep("flat", "compound")):
        return False
    if word.upos == "PROPN":
        is_title = word.lists.get("nouns") in PERSONS and not word.dep("flat")
        return word.kind != "time" and not is_title
    if word.upos == "ADJ":
        return word.has("Poss", "Yes") and word.lemma[:1].isupper()
    if not _is_capitalised(word) or word.upos in ("VERB", "PRON", "NUM") or word.kind == "time":
        return False
    if _is_proper(word) or any(dep.rel == "flat" and _is_capitalised(dep) for dep in word.deps):
        return word.lists.get("nouns") not in PERSONS
    if word.upos not in ("NOUN", "X") or "capitalised-nouns" in work.lists.settings:
        return False
    if (
        word.lemma[:1].isupper()
        and "nouns" not in word.lists
        and (word.id > 1 or word.form.isupper())
    ):
        return True
    return word.id > 1 and "name-cues" in word.lists and len(_members(work, word)) > 1


def _name_heads(work: Work) -> list[Node]:
    maybe = (w for w in work.words if not w.into and (w.upos == "PROPN" or w.form[:1].isupper()))
    return [word for word in maybe if _is_name(work, word) and _heads_name(work, word)]


@rules.on(rel="amod")
def known_name(work: Work, word: Node) -> None:
    """An adjective and a common noun are a name if they are listed as one: "Spojené státy"."""
    noun = word.head
    if (
        noun
        and noun.upos == "NOUN"
        and _is_capitalised(word)
        and f"{word.key}_{noun.key}" in work.lists.tables["names"]
    ):
        noun.upos, noun.lists = "PROPN", {}
        work.reshaped = True


@rules.on(over=_name_heads)
def named_entity(work: Work, word: Node) -> None:
    """The words of a name go in a `name` node, under the type of thing that bears it."""
    members = _members(work, word)
    concept = _described_type(work, word, members, _listed_type(work, members, word))
    name_type = word.feats.get("NameType", "")[:3]
    concept = concept or _BY_NAME_TYPE.get(name_type, "")
    read = (*members, *word.live("nmod", "appos"))
    work.name(word, concept or _guess_type(word, members), *read, guess=not concept)
    word.kind = "person" if name_type in ("Giv", "Sur") else _kind(word.concept)
    inflects = "inflected-names" in work.lists.settings
    _add_name(work, word, [_citation_form(m) if inflects else m.form for m in members], members)
    for member in members:
        member.value = ""
        if member is not word:
            word.extra += (member.id,)
            work.absorb(member, word)


@rules.on(listed="demonyms", upos="ADJ NOUN PROPN")
def demonym(work: Work, word: Node) -> None:
    """A word such as "French" stands for the named country or group that it comes from."""
    if word.kind:
        return
    name = word.lists["demonyms"]
    concept = work.lists.tables["names"].get(name.lower(), "country")
    if word.rel in ("amod", "compound", "conj", "xcomp") or word.dep("cop"):
        entity, word.kind = word, "name"
        work.name(word, concept)
    else:
        entity, word.kind = work.add(word, ":mod", concept, word, words=(word.id,)), "person"
        work.name(word, "person")
    _add_name(work, entity, name.split("_"), [word])
