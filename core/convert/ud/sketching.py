"""A rough tree for a few words, from their forms and capitals, where there is no real one."""

from core.align.english import table
from core.convert.ud.wordlists import WordLists, word_lists
from core.lexicon import english
from core.lexicon.events import is_event
from core.model import Options, Sentence, Tree, Word
from core.model.labels import without_sense

_ENGLISH_ENDINGS = (
    ("ies", "y"),
    ("ied", "y"),
    ("s", ""),
    ("es", ""),
    ("ed", "e"),
    ("ed", ""),
    ("ing", "e"),
    ("ing", ""),
)
_UPOS_BY_LIST = {
    "pronouns": "PRON", "demonstratives": "DET", "quantifiers": "DET", "months": "NOUN",
    "date-names": "NOUN", "numbers": "NUM", "ordinals": "ADJ", "demonyms": "ADJ", "adverbs": "ADV",
}  # fmt: skip


def sketch(
    sentence: Sentence, options: Options, span: tuple[int, ...], parent_var: str | None
) -> Sentence:
    """The sentence with a tree in which `span` hangs from an added last word, the parent's.

    An adposition before the span marks it, and every other word counts as punctuation.
    """
    lists, graph = word_lists(options.lang), sentence.graph
    parent = graph.concepts[parent_var] if parent_var else "thing"
    under_event = parent_var is not None and is_event(graph, parent_var)
    root = len(sentence.words) + 1
    words = {
        id: Word(id, form, upos="PUNCT", head=root, deprel="punct")
        for id, form in enumerate(sentence.words, 1)
    }
    tagged = [_tag(sentence.words, id, lists, options.lang, len(span) > 1) for id in span]
    if tagged[0].upos == tagged[-1].upos == "PROPN":
        head, relations = tagged[0], dict.fromkeys(span, "flat")
    elif len(tagged) == 2 and tagged[0].upos == "VERB":
        head, relations = tagged[0], {span[1]: "compound:prt"}
    else:
        head = next((w for w in reversed(tagged) if w.upos != "NUM"), tagged[-1])
        relations = {w.id: _modifier_relation(w, lists) for w in tagged}
    for word in tagged:
        words[word.id] = word._replace(head=head.id, deprel=relations.get(word.id, "dep"))
    marker = _adposition_before(sentence.words, span[0], lists)
    if marker:
        words[marker] = words[marker]._replace(upos="ADP", head=head.id, deprel="case")
    comes_first = bool(parent_var) and span < (graph.words(parent_var or "") or span)
    relation = _relation(head, under_event, bool(marker), comes_first, lists)
    words[head.id] = head._replace(head=root, deprel=relation)
    lemma = without_sense(parent).replace("-", "_")
    words[root] = Word(root, "…", lemma, "VERB" if under_event else "X", head=0, deprel="root")
    return Sentence((*sentence.words, "…"), sentence.number, tree=Tree(tuple(words.values())))


def _tag(forms: tuple[str, ...], id: int, lists: WordLists, lang: str | None, many: bool) -> Word:
    form = forms[id - 1]
    key, about = form.lower(), lists.about(form.lower())
    upos = next((upos for name, upos in _UPOS_BY_LIST.items() if name in about), "")
    if form[:1].isdigit():
        return Word(id, form, upos="NUM")
    is_name = form[:1].isupper() and "capitalised-nouns" not in lists.settings
    # A sentence's first word has a capital anyway. In English, we know the common words.
    is_first = not any(char.isalnum() for before in forms[: id - 1] for char in before)
    is_unknown = lang == "en" and not (about or english.senses(key) or _english_verb(key))
    is_name = is_name and (not is_first or many or is_unknown)
    if (is_name and (not upos or (many and upos == "ADJ")) and "articles" not in about) or (
        form[:1].isupper() and "names" in about
    ):
        return Word(id, form, upos="PROPN")
    if upos or lang != "en":
        return Word(id, form, key, upos or ("VERB" if "verbs" in about else "NOUN"))
    before = lists.about(forms[id - 2].lower()) if id > 1 else {}
    after_determiner = "articles" in before or "possessives" in before
    verb = _english_verb(key)
    follows_subject = "pronouns" in before or "modals" in before
    inflected = key.endswith(("ed", "ing")) or verb in table("irregular").get(key, ())
    looks_verbal = inflected or follows_subject or "verbs" in lists.about(verb)
    if verb and looks_verbal and not after_determiner:
        return Word(id, form, verb, "VERB")
    if english.senses(key, "j") and not english.senses(key, "n"):
        return Word(id, form, key, "ADJ")
    if key.endswith("s") and not key.endswith(("ss", "us", "is")) and len(key) > 3:
        stem = key[:-2] if key.endswith(("ches", "shes", "xes", "sses")) else key[:-1]
        lemma = key[:-3] + "y" if key.endswith("ies") else stem
        return Word(id, form, lemma, "NOUN", feats="Number=Plur")
    return Word(id, form, key, "NOUN", feats="Number=Sing" if after_determiner else "_")


def _english_verb(form: str) -> str:
    """The lemma of a verb form that PropBank knows, or nothing."""
    stems = [form[: -len(end)] + add for end, add in _ENGLISH_ENDINGS if form.endswith(end)]
    stems += [stem[:-1] for stem in stems if stem[-2:-1] == stem[-1:]]
    irregular = table("irregular").get(form, ())
    if len(irregular) == 1 and len(form) > 2:  # not `better`, and not `of` for `have`
        stems = [*irregular, *stems]
    return next((stem for stem in (*stems, form) if stem and english.senses(stem, "v")), "")


def _modifier_relation(word: Word, lists: WordLists) -> str:
    if "articles" in lists.about(word.form.lower()) or word.upos in ("DET", "PRON"):
        return "det"
    if "adpositions" in lists.about(word.form.lower()):
        return "case"
    if not any(char.isalnum() for char in word.form):
        return "punct"
    return {"NUM": "nummod", "ADV": "advmod", "ADJ": "amod"}.get(word.upos, "compound")


def _adposition_before(forms: tuple[str, ...], id: int, lists: WordLists) -> int | None:
    for before in range(id - 1, 0, -1):
        about = lists.about(forms[before - 1].lower())
        if "adpositions" in about:
            return before
        if "articles" not in about and "possessives" not in about:
            break
    return None


def _relation(word: Word, under_event: bool, marked: bool, first: bool, lists: WordLists) -> str:
    about = lists.about(word.form.lower())
    if word.upos == "ADV":
        return "advmod"
    if word.upos == "VERB":
        return "xcomp" if under_event else "acl"
    if marked or "months" in about or "date-names" in about:
        return "obl" if under_event else "nmod"
    if under_event:
        return "nsubj" if first else "obj"
    return _modifier_relation(word, lists).replace("case", "dep").replace("punct", "dep")
