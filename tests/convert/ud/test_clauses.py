"""Participants, re-entrancies, non-verbal clauses, aspect and modality."""

import pytest

from core.convert.ud import convert
from core.model import Options, Part
from tests.convert.ud.trees import assert_converts, sentence

GENERIC = {
    "passive with agent": (
        "Bread/NOUN/3/nsubj:pass was=be/AUX/3/aux:pass/past baked=bake/VERB/0/root/part"
        " by/ADP/5/case nuns=nun/NOUN/3/obl",
        "(b / bake-01 :actor (n / nun) :undergoer (r / bread))",
    ),
    "experience": (
        "Cats=cat/NOUN/2/nsubj fear/VERB/0/root/pres dogs=dog/NOUN/2/obj",
        "(f / fear-01 :experiencer (c / cat) :stimulus (d / dog))",
    ),
    "transfer": (
        "Nuns=nun/NOUN/2/nsubj gave=give/VERB/0/root/past cats=cat/NOUN/2/iobj milk/NOUN/2/obj",
        "(g / give-01 :actor (n / nun) :recipient (c / cat) :theme (m / milk))",
    ),
    "change of state": (
        "Ice/NOUN/2/nsubj melted=melt/VERB/0/root/past",
        "(m / melt-01 :undergoer (i / ice))",
    ),
    "object control": (
        "Rain/NOUN/2/nsubj forced=force/VERB/0/root/past cats=cat/NOUN/2/obj to/PART/5/mark"
        " swim/VERB/2/xcomp/inf",
        "(f / force-01 :actor (r / rain) :undergoer (c / cat) :theme (s / swim-01 :actor c))",
    ),
    "control by a coordination": (
        "Cats=cat/NOUN/4/nsubj and/CCONJ/3/cc dogs=dog/NOUN/1/conj tried=try/VERB/0/root/past"
        " to/PART/6/mark swim/VERB/4/xcomp/inf",
        "(t / try-01 :actor (a / and :op1 (c / cat) :op2 (d / dog)) :theme (s / swim-01 :actor a))",
    ),
    "shared subject and contrast": (
        "Cats=cat/NOUN/2/nsubj swam=swim/VERB/0/root/past but/CCONJ/4/cc sang=sing/VERB/2/conj/past",
        "(b / contrast-91 :ARG1 (s / swim-01 :actor (c / cat)) :ARG2 (g / sing-01 :actor c))",
    ),
    "object relative with no pronoun": (
        "bread/NOUN/0/root nuns=nun/NOUN/3/nsubj baked=bake/VERB/1/acl:relcl/past",
        "(r / bread :undergoer-of (b / bake-01 :actor (n / nun)))",
    ),
    "whose": (
        "nuns=nun/NOUN/0/root whose/PRON/3/nmod:poss/rel cat/NOUN/4/nsubj"
        " swam=swim/VERB/1/acl:relcl/past",
        "(n / nun :possessor-of (c / cat :actor-of (s / swim-01)))",
    ),
    "participle": (
        "baked=bake/VERB/2/amod/part bread/NOUN/0/root",
        "(r / bread :undergoer-of (b / bake-01))",
    ),
    "coordinated participles": (
        "bread/NOUN/0/root baked=bake/VERB/1/acl/part and/CCONJ/4/cc sold=sell/VERB/2/conj/part",
        "(r / bread :undergoer-of (b / bake-01) :theme-of (s / sell-01))",
    ),
    "gapping": (
        "Nuns=nun/NOUN/2/nsubj baked=bake/VERB/0/root/past bread/NOUN/2/obj and/CCONJ/5/cc"
        " monks=monk/NOUN/2/conj pies=pie/NOUN/5/orphan",
        "(a / and :op1 (b / bake-01 :actor (n / nun) :undergoer (r / bread))"
        " :op2 (b2 / bake-01 :actor (m / monk) :undergoer (p / pie)))",
    ),
    "property": (
        "Ice/NOUN/4/nsubj is=be/AUX/4/cop/pres very/ADV/4/advmod cold/ADJ/0/root",
        "(h / have-mod-91 :ARG1 (i / ice) :ARG2 (c / cold :degree intensifier))",
    ),
    "location": (
        "Ice/NOUN/4/nsubj is=be/AUX/4/cop/pres in/ADP/4/case jars=jar/NOUN/0/root",
        "(h / have-place-91 :ARG1 (i / ice) :ARG2 (j / jar))",
    ),
    "existence": (
        "There/PRON/2/expl is=be/VERB/0/root/pres ice/NOUN/2/nsubj in/ADP/5/case"
        " jars=jar/NOUN/2/obl",
        "(e / exist-91 :ARG1 (j / jar) :ARG2 (i / ice))",
    ),
    "possession": (
        "Cats=cat/NOUN/2/nsubj have/VERB/0/root/pres fur/NOUN/2/obj",
        "(h / have-91 :ARG1 (c / cat) :ARG2 (f / fur))",
    ),
    "comparison": (
        "Ice/NOUN/3/nsubj is=be/AUX/3/cop/pres colder=cold/ADJ/0/root/Degree=Cmp than/ADP/5/case"
        " rain/NOUN/3/obl",
        "(h / have-degree-91 :ARG1 (i / ice) :ARG2 (c / cold) :ARG3 (m / more) :ARG4 (r / rain))",
    ),
    "adverbial clause": (
        "Cats=cat/NOUN/2/nsubj sang=sing/VERB/0/root/past after/SCONJ/4/mark"
        " swimming=swim/VERB/2/advcl/VerbForm=Ger",
        "(s / sing-01 :actor (c / cat) :temporal (a / after :op1 (w / swim-01 :actor c)))",
    ),
    "with a person and with a thing": (
        "Nuns=nun/NOUN/2/nsubj sang=sing/VERB/0/root/past with/ADP/4/case boys=boy/NOUN/2/obl"
        " with/ADP/6/case drums=drum/NOUN/2/obl",
        "(s / sing-01 :actor (n / nun) :companion (b / boy) :instrument (d / drum))",
    ),
    "reporting clause": (
        "Ice/NOUN/2/nsubj melts=melt/VERB/0/root/pres ,/PUNCT/2/punct nuns=nun/NOUN/5/nsubj"
        " say/VERB/2/parataxis/pres",
        "(s / say-01 :actor (n / nun) :theme (m / melt-01 :undergoer (i / ice) :quote s))",
    ),
    "question": (
        "Who/PRON/2/nsubj/PronType=Int sang=sing/VERB/0/root/past ?/PUNCT/2/punct",
        "(s / sing-01 :actor (u / umr-unknown) :mode interrogative)",
    ),
    "command": (
        "Please/INTJ/2/discourse sing/VERB/0/root/imp",
        "(s / sing-01 :actor (p / person :refer-person 2nd) :mode imperative :polite +)",
    ),
    "light verb": (
        "Nuns=nun/NOUN/2/nsubj made=make/VERB/0/root/past a/DET/4/det decision/NOUN/2/obj",
        "(d / decide-01 :actor (n / nun))",
    ),
    "event noun": (
        "Rome/PROPN/3/nmod:poss 's/PART/1/case destruction/NOUN/0/root of/ADP/5/case"
        " ships=ship/NOUN/3/nmod",
        '(d / destroy-01 :actor (c / human-settlement :name (n / name :op1 "Rome"))'
        " :undergoer (s / ship))",
    ),
}

NUMBERED = {
    "phrasal verb": (
        "Nuns=nun/NOUN/2/nsubj gave=give/VERB/0/root/past up/ADP/2/compound:prt meat/NOUN/2/obj",
        "(g / give-up-07 :ARG0 (n / nun) :ARG1 (m / meat))",
    ),
    "a roleset with no ARG0, and a numbered goal": (
        "Nuns=nun/NOUN/2/nsubj came=come/VERB/0/root/past to/ADP/4/case town/NOUN/2/obl",
        "(c / come-01 :ARG1 (n / nun) :ARG4 (t / town))",
    ),
    "the roleset's own preposition": (
        "Nuns=nun/NOUN/2/nsubj compared=compare/VERB/0/root/past ice/NOUN/2/obj with/ADP/5/case"
        " glass/NOUN/2/obl",
        "(c / compare-01 :ARG0 (n / nun) :ARG1 (i / ice) :ARG2 (g / glass))",
    ),
    "raised object": (
        "Nuns=nun/NOUN/2/nsubj let/VERB/0/root/past cats=cat/NOUN/2/obj swim/VERB/2/xcomp/inf",
        "(l / let-01 :ARG0 (n / nun) :ARG1 (s / swim-01 :ARG0 (c / cat)))",
    ),
}


@pytest.mark.parametrize("name", GENERIC)
def test_generic_roles(name):
    assert_converts(*GENERIC[name], Options("en", "generic", "partial"))


@pytest.mark.parametrize("name", NUMBERED)
def test_numbered_roles(name):
    assert_converts(*NUMBERED[name], Options("en", "numbered", "partial"))


@pytest.mark.parametrize(
    ("tree", "aspect", "strength"),
    [
        ("broke=break/VERB/0/root/past", "performance", "full-affirmative"),
        ("has=have/AUX/2/aux/pres broken=break/VERB/0/root/part", "performance", "full-affirmative"),
        ("was=be/AUX/2/aux/past baking=bake/VERB/0/root/ing", "activity", "full-affirmative"),
        ("often/ADV/2/advmod baked=bake/VERB/0/root/past", "habitual", "full-affirmative"),
        ("may/AUX/3/aux not/PART/3/advmod know/VERB/0/root/inf", "state", "neutral-negative"),
        ("had=have/VERB/0/root/past to/PART/3/mark bake/VERB/1/xcomp/inf", "performance",
         "partial-affirmative"),
        ("began=begin/VERB/0/root/past to/PART/3/mark bake/VERB/1/xcomp/inf", "inceptive",
         "full-affirmative"),
    ],
)  # fmt: skip
def test_aspect_and_modal_strength(tree, aspect, strength):
    graph = convert(sentence(tree), Options("en")).graph
    assert graph.value(graph.top, ":aspect") == aspect
    assert graph.value(graph.top, ":modal-strength") == strength


def test_what_is_wanted_has_a_modal_predicate_and_no_strength():
    tree = "Cats=cat/NOUN/2/nsubj want/VERB/0/root/pres to/PART/4/mark swim/VERB/2/xcomp/inf"
    graph = convert(sentence(tree), Options("en")).graph
    assert graph.value("s1s", ":modal-predicate") == "s1w"
    assert graph.value("s1s", ":modal-strength") is None


def test_enhanced_dependencies_share_an_object():
    tree = (
        "Nuns=nun/NOUN/2/nsubj bake/VERB/0/root/pres and/CCONJ/4/cc eat/VERB/2/conj/pres"
        " bread/NOUN/2/obj"
    )
    plain = convert(sentence(tree), Options("en")).graph
    enhanced = convert(sentence(tree, deps={4: "2:conj", 5: "2:obj|4:obj"}), Options("en")).graph
    assert plain.value("s1e", ":ARG1") is None
    assert enhanced.value("s1e", ":ARG1") == enhanced.value("s1b", ":ARG1") == "s1b2"


def test_only_doubtful_parts_are_guesses():
    tree = "Nuns=nun/NOUN/2/nsubj/pl greeted=greet/VERB/0/root/past Zorblax/PROPN/2/obj"
    graph = convert(sentence(tree), Options("en")).graph
    assert graph.guessed == {Part(graph.value("s1g", ":ARG1"))}
