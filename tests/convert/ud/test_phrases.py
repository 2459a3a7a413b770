"""Names, dates, quantities and pronouns, and what is special to each language."""

import pytest

from core.convert.ud import convert
from core.model import Options
from tests.convert.ud.trees import assert_converts, sentence

ENGLISH = {
    "title": (
        "Senator/PROPN/2/nmod:desc Ada/PROPN/0/root Quill/PROPN/2/flat",
        '(p / person :name (n / name :op1 "Ada" :op2 "Quill")'
        " :ARG1-of (h / have-org-role-92 :ARG3 (s / senator)))",
    ),
    "honorific": (
        "Dr./PROPN/2/nmod:desc Quill/PROPN/0/root",
        '(p / person :name (n / name :op1 "Dr." :op2 "Quill"))',
    ),
    "type from a word of the name": (
        "University/PROPN/0/root of/ADP/3/case Quill/PROPN/1/nmod",
        '(a / academic-organization :name (n / name :op1 "University" :op2 "of" :op3 "Quill"))',
    ),
    "type from the noun before": (
        "the/DET/2/det town/NOUN/0/root of/ADP/4/case Quill/PROPN/2/nmod",
        '(h / human-settlement :name (n / name :op1 "Quill"))',
    ),
    "demonym": (
        "Danish/ADJ/2/amod bread/NOUN/0/root",
        '(b / bread :mod (c / country :name (n / name :op1 "Denmark")))',
    ),
    "relative": (
        "my/PRON/2/nmod:poss uncle/NOUN/0/root",
        "(p / person :ARG1-of (h / have-rel-role-92 :ARG3 (u / uncle)"
        " :ARG2 (i / person :refer-person 1st :refer-number singular)))",
    ),
    "apposition": (
        "rye/NOUN/0/root ,/PUNCT/1/punct a/DET/4/det grain/NOUN/1/appos",
        "(r / rye :ARG1-of (i / identity-91 :ARG2 (g / grain)))",
    ),
    "date headed by its day": (
        "Friday/PROPN/2/nmod 3/NUM/0/root May/PROPN/2/flat 1991/NUM/2/nmod",
        "(d / date-entity :weekday (f / friday) :day 3 :month 5 :year 1991)",
    ),
    "decade": ("the/DET/2/det 1880s/NOUN/0/root", "(d / date-entity :decade 1880)"),
    "century": ("12th/ADJ/2/amod century/NOUN/0/root", "(d / date-entity :century 12)"),
    "clock": ("23:45/NUM/0/root", '(d / date-entity :time "23:45")'),
    "a count that looks like a year": (
        "1500/NUM/2/nummod cats=cat/NOUN/0/root/pl",
        "(c / cat :quant 1500)",
    ),
    "money": (
        "$/SYM/0/root 2.5/NUM/3/compound million/NUM/1/nummod",
        "(m / monetary-quantity :quant 2500000 :unit (d / dollar))",
    ),
    "percentage": ("7/NUM/2/nummod %/SYM/0/root", "(p / percentage-entity :value 7)"),
    "approximation": (
        "more/ADJ/3/advmod than/ADP/1/fixed 1,200/NUM/4/nummod cats=cat/NOUN/0/root/pl",
        "(c / cat :quant (m / more-than :op1 1200))",
    ),
    "alternative numbers": (
        "five/NUM/4/nummod or/CCONJ/3/cc six/NUM/1/conj cats=cat/NOUN/0/root/pl",
        "(c / cat :quant (o / or :op1 5 :op2 6))",
    ),
    "partitive": (
        "most/ADJ/0/root of/ADP/4/case the/DET/4/det ice/NOUN/1/nmod",
        "(i / ice :quant (m / most))",
    ),
    "subset": (
        "two/NUM/0/root of/ADP/4/case the/DET/4/det cats=cat/NOUN/1/nmod/pl",
        "(c / cat :quant 2 :ARG1-of (i / include-91 :ARG2 (c2 / cat)))",
    ),
    "ago": (
        "sang=sing/VERB/0/root/past two/NUM/3/nummod days=day/NOUN/4/obl/pl ago/ADV/1/advmod",
        "(s / sing-01 :temporal (b / before :op1 (n / now)"
        " :quant (t / temporal-quantity :quant 2 :unit (d / day))))",
    ),
    "age": (
        "nine/NUM/2/nummod year/NOUN/3/obl old/ADJ/4/amod cat/NOUN/0/root",
        "(c / cat :age (t / temporal-quantity :quant 9 :unit (y / year)))",
    ),
    "frequency": (
        "sang=sing/VERB/0/root/past three/NUM/3/nummod times=time/NOUN/1/obl/pl",
        "(s / sing-01 :frequency 3)",
    ),
    "complex preposition": (
        "sang=sing/VERB/0/root/past in/ADP/3/case front/NOUN/1/obl of/ADP/5/case"
        " walls=wall/NOUN/3/nmod",
        "(s / sing-01 :place (i / in-front-of :op1 (w / wall)))",
    ),
    "a pronoun mentioned again": (
        "I/PRON/2/nsubj washed=wash/VERB/0/root/past my/PRON/4/nmod:poss cat/NOUN/2/obj",
        "(w / wash-01 :actor (p / person :refer-person 1st :refer-number singular)"
        " :undergoer (c / cat :possessor p))",
    ),
    "address": ("www.example.org/PROPN/0/root", '(u / url-entity :value "www.example.org")'),
    "code": ("4-b/X/0/root", '(s / string-entity :value "4-b")'),
}

OTHERS = {
    "cs": (
        "Nebál=bát/VERB/0/root/Polarity=Neg|Tense=Past|VerbForm=Part|Voice=Act/sg"
        " jsem=být/AUX/1/aux/Person=1/sg/pres se/PRON/1/expl:pv v/ADP/5/case"
        " Praze=Praha/PROPN/1/obl/Case=Loc",
        "(b / bát-se :polarity - :experiencer (p / person :refer-person 1st :refer-number singular)"
        ' :place (h / human-settlement :wiki "Q1085" :name (n / name :op1 "Praha")))',
    ),
    "it": (
        "Canta=cantare/VERB/0/root/pres/Person=3/sg per/ADP/4/case 2,5/NUM/4/nummod"
        " ore=ora/NOUN/1/obl/pl",
        "(c / cantare :actor (p / person :refer-person 3rd :refer-number singular)"
        " :duration (t / temporal-quantity :quant 2.5 :unit (o / ora)))",
    ),
    "de": (
        "Katzen=Katze/NOUN/2/nsubj kommen/VERB/0/root/pres am=an/ADP/4/case Montag/NOUN/2/obl"
        " an/ADP/2/compound:prt",
        "(a / ankommen :actor (k / katze) :temporal (d / date-entity :weekday (m / montag)))",
    ),
    "es": (
        "Hay=haber/VERB/0/root/pres/Person=3 1.200/NUM/3/nummod gatos=gato/NOUN/1/obj/pl",
        "(e / exist-91 :ARG2 (g / gato :quant 1200))",
    ),
    "fr": (
        "Il/PRON/3/expl y/PRON/3/expl a=avoir/VERB/0/root/pres du/DET/5/det pain/NOUN/3/obj",
        "(e / exist-91 :ARG2 (p / pain))",
    ),
    "la": (
        "Puer/NOUN/3/nsubj gladio=gladius/NOUN/3/obl/Case=Abl pugnat=pugno/VERB/0/root/pres",
        "(p / pugno :actor (b / puer) :instrument (g / gladius))",
    ),
    "zh": (
        "我/PRON/5/nsubj 1999/NUM/3/nummod 年/NOUN/5/obl:tmod 不/ADV/5/advmod 買/VERB/0/root"
        " 三/NUM/8/nummod 本/NOUN/6/clf 書/NOUN/5/obj",
        "(b / 買 :actor (p / person :refer-person 1st :refer-number singular) :polarity -"
        " :temporal (d / date-entity :year 1999) :theme (s / 書 :quant 3))",
    ),
    "fi": (
        "Laulan=laulaa/VERB/0/root/pres/Person=1/sg talossa=talo/NOUN/1/obl/Case=Ine",
        "(l / laulaa :actor (p / person :refer-person 1st :refer-number singular)"
        " :place (t / talo))",
    ),
}


@pytest.mark.parametrize("name", ENGLISH)
def test_english_phrases(name):
    assert_converts(*ENGLISH[name], Options("en", "generic", "partial"))


@pytest.mark.parametrize("lang", OTHERS)
def test_other_languages_with_and_without_word_lists(lang):
    assert_converts(*OTHERS[lang], Options(lang, "generic", "partial"))


def test_a_predicated_age_is_a_state():
    tree = "Ice/NOUN/5/nsubj is=be/AUX/5/cop/pres 9/NUM/4/nummod days=day/NOUN/5/obl old/ADJ/0/root"
    wanted = """(h / have-age-91 :ARG1 (i / ice) :aspect state :modal-strength full-affirmative
        :ARG2 (t / temporal-quantity :quant 9 :unit (d / day)))"""
    assert_converts(tree, wanted, Options("en"))


def test_a_correlative_pronoun_gives_way_to_its_clause():
    tree = (
        "Pes/NOUN/2/nsubj mluví=mluvit/VERB/0/root/pres o/ADP/4/case tom=ten/DET/2/obl/Case=Loc"
        " že/SCONJ/7/mark kočka/NOUN/7/nsubj spí=spát/VERB/4/acl/pres"
    )
    wanted = "(m / mluvit :actor (p / pes) :topic (s / spát :actor (k / kočka)))"
    assert_converts(tree, wanted, Options("cs", "generic", "partial"))


def test_numbered_roles_without_a_lexicon_go_by_position():
    tree = "Pes/NOUN/2/nsubj nese=nést/VERB/0/root/pres kost/NOUN/2/obj"
    wanted = "(n / nést :ARG0 (p / pes) :ARG1 (k / kost))"
    assert_converts(tree, wanted, Options("cs", "numbered", "partial"))


def test_only_nouns_that_refer_have_number():
    tree = (
        "the/DET/3/det rye/NOUN/3/compound/sg loaf/NOUN/0/root/sg of/ADP/5/case ice/NOUN/3/nmod/sg"
    )
    graph = convert(sentence(tree), Options("en")).graph
    numbers = {c: graph.value(var, ":refer-number") for var, c in graph.concepts.items()}
    assert numbers == {"loaf": "singular", "rye": None, "ice": None}


def test_alignment_counts_the_sentences_words_and_not_the_trees():
    spaced = sentence("100_000/NUM/2/nummod Ada/PROPN/0/root Quill/PROPN/2/flat")
    graph = convert(spaced, Options("cs")).graph
    assert spaced.words == ("100", "000", "Ada", "Quill")
    assert graph.alignment == {"s1p": (3, 4), "s1n": (3, 4)}
    assert graph.value("s1p", ":quant") == "100000"
