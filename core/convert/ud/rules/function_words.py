"""Words that get no node. Later rules still read them, as markers and auxiliaries."""

from core.convert.ud.rule import Family
from core.convert.ud.work import Node, Work

rules = Family()

_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "NUM")


def _drop(work: Work, word: Node) -> None:
    if word.head:
        work.absorb(word, word.head, word.deprel)
        if word.upos in _CONTENT and word.rel in ("punct", "expl", "cc", "reparandum"):
            work.notes.append(f"“{word.form}” (word {word.id}) is left out as {word.deprel}.")


@rules.on(rel="punct")
def punctuation(work: Work, word: Node) -> None:
    """Punctuation has no meaning of its own."""
    _drop(work, word)


@rules.on(upos="PUNCT")
def stray_punctuation(work: Work, word: Node) -> None:
    """Punctuation has no meaning of its own, whatever its relation."""
    _drop(work, word)


@rules.on(rel="reparandum")
def false_start(work: Work, word: Node) -> None:
    """What the speaker took back is no part of the meaning."""
    if word.head and word.head.id:
        _drop(work, word)


@rules.on(rel="det")
def article(work: Work, word: Node) -> None:
    """UMR does not mark definiteness, so articles are left out."""
    if "articles" in word.lists or word.has("PronType", "Art"):
        _drop(work, word)


@rules.on(rel="case mark", listed="negators")
def negative_marker(work: Work, word: Node) -> None:
    """A marker such as "without" gives its phrase `:polarity -`."""
    if word.head:
        work.set(word.head, ":polarity", "-", word)


@rules.on(rel="case mark")
def marker(work: Work, word: Node) -> None:
    """An adposition or subordinator shows in the role of the phrase that it marks."""
    if word.head:
        word.head.markers += (word,)
        _drop(work, word)


@rules.on(rel="aux")
def auxiliary(work: Work, word: Node) -> None:
    """An auxiliary shows in its clause's aspect, modal strength and roles."""
    if word.head and word.head.id:
        _drop(work, word)


@rules.on(rel="expl")
def expletive(work: Work, word: Node) -> None:
    """A dummy pronoun refers to nothing."""
    _drop(work, word)


@rules.on(rel="cc")
def conjunction(work: Work, word: Node) -> None:
    """A conjunction shows in the concept that joins its conjuncts."""
    _drop(work, word)


@rules.on(rel="clf")
def classifier(work: Work, word: Node) -> None:
    """A numeral classifier only agrees with the noun that is counted."""
    _drop(work, word)


@rules.on(upos="ADP PART SCONJ CCONJ", rel="obl nmod discourse dep advcl xcomp")
def stranded_particle(work: Work, word: Node) -> None:
    """A stranded adposition or a sentence particle has no concept of its own."""
    if not word.live() and "negators" not in word.lists:
        _drop(work, word)
