"""Rules that remove what a generator should put back, and keep its meaning as features."""

from core.convert.surface.structure import SUBJECTS, Node, Structure, has, is_finite, lemma
from core.model import Word


def _table(**lemmas: str) -> dict[str, str]:
    return {word: value for value, words in lemmas.items() for word in words.split()}


# UD has no universal feature for what an auxiliary adds. The lemmas of all languages are in one
# table because only words attached as `aux` are looked up, and a file may not name its language.
_AUXILIARIES = _table(
    Pot="can could may might poder pouvoir potere können dürfen mögen 能 能夠 能够 可 可以 可能",
    Nec="must shall should ought need deber devoir dovere müssen sollen 必須 必须 應 应 應該 应该",
    Fut="will would wo 'll werden 將 将 會 会",
    Perf="have haber avoir avere haben 了 過 过",
    Prog="be estar stare 著 着",
    Empty="do",
)
_PAST_IN_FORM_ONLY = frozenset({"could", "might", "should", "ought"})
_COMPLEMENTISERS = frozenset({"that", "que", "che", "dass", "daß", "že"})
_CLAUSE_TYPES = _table(Dec=". 。 ।", Int="? ？ ؟", Exc="! ！", Par=": ：", Sus="... …")
_AGREEMENT = {
    "VERB": ("Number", "Person", "Gender", "Animacy"),
    "AUX": ("Number", "Person", "Gender", "Animacy"),
    "ADJ": ("Number", "Gender", "Animacy", "Case"),
    "DET": ("Number", "Gender", "Animacy", "Case"),
    "PRON": ("Gender",),
}


def inflection(structure: Structure) -> None:
    """Drop agreement, the verb's form and the default mood, which follow from the structure."""
    for node in structure.nodes.values():
        for name in ("VerbForm", *_AGREEMENT.get(node.word.upos, ())):
            node.features.pop(name, None)
        if node.features.get("Mood") in ("Ind", "Sub"):
            del node.features["Mood"]
        if node.word.upos in ("PART", "ADV") or has(node.word, "Polarity", "Pos"):
            node.features.pop("Polarity", None)


def punctuation(structure: Structure) -> None:
    """Remove punctuation; the sentence's final mark becomes the root's `ClauseType`."""
    for word in reversed(structure.tree.words):
        if word.upos != "PUNCT" and word.relation != "punct":
            break
        kind = _CLAUSE_TYPES.get(word.form) or _CLAUSE_TYPES.get(word.form[:1])
        if kind:
            reason = f"The sentence ends in “{word.form}”."
            structure.mark(structure.root, "ClauseType", kind, reason, word)
            break
    for node in structure.leaves("punct"):
        structure.remove(node, "Punctuation is left to the generator.")


def articles(structure: Structure) -> None:
    """Remove articles; the noun takes their `Definite` feature."""
    for node in structure.leaves("det"):
        word = node.word
        article = has(word, "PronType", "Art") or (
            "Definite" in word.features and "PronType" not in word.features
        )
        if article and lemma(word) != "another":  # tagged as an article, but it means “other”
            if definite := word.features.get("Definite"):
                reason = f"From the article “{word.form}”."
                structure.mark(structure.governor(node), "Definite", definite, reason, word)
            structure.remove(node, "An article becomes a feature of its noun.", absorb=True)


def adpositions(structure: Structure) -> None:
    """Remove case markers, and the adpositions and conjunctions inside fixed expressions."""
    for node in structure.leaves("case"):
        structure.remove(node, "Case markers are left to the generator.", absorb=True)
    for node in structure.leaves("fixed"):
        if node.word.upos in ("ADP", "SCONJ"):
            structure.remove(node, "The rest of the fixed expression requires it.", absorb=True)


def complementisers(structure: Structure) -> None:
    """Remove the marker of an argument clause, and “that” anywhere; other conjunctions stay."""
    for node in structure.leaves("mark"):
        if structure.governor(node).word.relation in ("ccomp", "csubj", "xcomp"):
            structure.remove(node, "It only introduces an argument clause.", absorb=True)
        elif lemma(node.word).lower() in _COMPLEMENTISERS:
            structure.remove(node, "A complementiser has no meaning of its own.", absorb=True)


def expletives(structure: Structure) -> None:
    """Remove expletives and classifiers, which the syntax alone calls for."""
    for node in structure.leaves("expl", "clf"):
        structure.remove(node, "The syntax alone calls for this word.")


def copulas(structure: Structure) -> None:
    """Remove copulas; the predicate takes their tense."""
    for node in structure.having("cop"):
        _inherit(structure, structure.governor(node), node.word)
        if structure.is_leaf(node):
            structure.remove(node, "A copula only carries the tense of its predicate.")


def auxiliaries(structure: Structure) -> None:
    """Turn auxiliaries into `Tense`, `Aspect` and `Voice`, and modals into `Mood`."""
    for node in structure.having("aux"):
        word, verb = node.word, structure.governor(node)
        passive = word.deprel == "aux:pass"
        kind = None if passive else _AUXILIARIES.get(lemma(word).lower())
        inflected = not {"Tense", "Mood", "Aspect", "VerbForm"}.isdisjoint(word.features)
        if not (passive or kind or inflected) or (not kind and has(word, "VerbType", "Mod")):
            continue  # nothing would record what it means
        _inherit(structure, verb, word)
        reason = f"From the auxiliary “{word.form}”."
        if kind in ("Pot", "Nec"):
            structure.mark(verb, "Mood", kind, reason, word)
            if word.form.lower() in _PAST_IN_FORM_ONLY:
                structure.mark(verb, "Tense", "Pres", reason, word)
        elif kind == "Fut":
            structure.mark(verb, "Tense", kind, reason, word)
        elif kind in ("Perf", "Prog"):
            both = {kind, verb.features.get("Aspect")} == {"Perf", "Prog"}
            structure.mark(verb, "Aspect", "PerfProg" if both else kind, reason, word)
        elif passive and not structure.children(verb, *SUBJECTS):
            structure.mark(verb, "Voice", "Pass", reason, word)  # no A2 subject shows it
        if structure.is_leaf(node):
            structure.remove(node, "An auxiliary becomes a feature of its verb.", absorb=True)


def _inherit(structure: Structure, predicate: Node, helper: Word) -> None:
    """The first finite helper carries the tense and mood of the whole clause."""
    if helper != next(filter(is_finite, structure.helpers(predicate)), None):
        return
    for name in ("Tense", "Mood"):
        value = helper.features.get(name)
        if value and value not in ("Ind", "Sub"):
            structure.mark(predicate, name, value, f"From the finite “{helper.form}”.", helper)
