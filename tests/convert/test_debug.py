from dataclasses import replace

import pytest

from core.convert import surface, ud
from core.convert.debug import readings, tracing
from core.convert.debug.audit import audit
from core.convert.debug.own_lists import own_list
from core.convert.debug.rulesets import DEEP, UMR
from core.editing import tree_edits, tree_suggestions
from core.errors import Cancelled, EditError, InputError, Unavailable
from core.formats.conllu import write_tree
from core.formats.document import Document, Entry
from core.formats.load import load, read
from core.formats.penman import parse_graph
from core.formats.umr_writer import write_sentence
from core.model import Evidence, Options, Part
from core.paths import RESOURCES
from core.predict import parsing
from tests.helpers import tree_sentence

EN = Options("en")
DOGS = tree_sentence("""
    The the DET Definite=Def|PronType=Art 2 det
    dogs dog NOUN Number=Plur 3 nsubj
    chased chase VERB Mood=Ind|Tense=Past|VerbForm=Fin 0 root
    cats cat NOUN Number=Plur 3 obj
""")
BIRDS = tree_sentence("Birds bird NOUN Number=Plur 2 nsubj\nsing sing VERB VerbForm=Fin 0 root", 2)
DOCUMENT = read(write_tree(DOGS.tree) + write_tree(BIRDS.tree))
GOLD = """(c / chase-01~e.2 :actor (d / dog~e.1 :refer-number paucal :mod (t / that~e.0))
    :undergoer (k / cat~e.3 :refer-number plural))"""


def scores(result):
    return {score.name: score for score in result.scores}


@pytest.mark.parametrize("rules", [UMR, DEEP])
@pytest.mark.parametrize("options", [EN, Options("en", "generic", "partial")])
def test_steps_lead_to_the_conversion_and_account_for_every_part(rules, options):
    sentence = load(RESOURCES / "samples/english_sample.conllu")[1]
    trace = tracing.steps(rules, sentence, options)
    whole = rules.convert(sentence, options, frozenset())
    assert len(trace) > 5
    assert len(trace[0].draft.graph.concepts) > len(whole.graph.concepts)
    assert trace[-1].draft == whole
    for part in whole.evidence:
        assert tracing.history(trace, part)[-1][1] == tracing.label_of(whole.graph, part)


@pytest.mark.parametrize("rules", [UMR, DEEP])
def test_any_rule_can_be_switched_off(rules):
    for sentence in load(RESOURCES / "samples/english_sample.conllu")[:3]:
        for name in list(rules.rules)[1:]:
            draft = rules.convert(sentence, EN, frozenset({name}))
            assert name == rules.default or all(e.rule != name for e in draft.evidence.values())


def test_history_names_the_rule_that_the_evidence_hides():
    trace = tracing.steps(UMR, DOGS, EN)
    found = tracing.history(trace, Part("s1c", ":ARG0", "s1d"))
    assert found[-2:] == [("subject", ":actor"), ("numbered-roles", ":ARG0")]


def test_changes_between_drafts():
    whole = surface.deep_draft(DOGS, EN)
    bare = surface.deep_draft(DOGS, EN, {"articles", "core-arguments"})
    found = {(change.sign, change.text, change.was) for change in tracing.changes(bare, whole)}
    assert found == {
        ("+", "dog :Definite Def", ""),
        ("≠", "chase :A1 dog", ":nsubj"),
        ("≠", "chase :A2 cat", ":obj"),
        ("−", "the", ""),
    }


def test_features_go_to_the_words_that_have_them():
    evidence = Evidence(words=(2, 3, 9), features=("nsubj", "Tense=Past", "verbs=motion"))
    found = readings.reading(DOGS.tree, evidence)
    assert found == ({2: ("nsubj",), 3: ("Tense=Past",)}, ("verbs=motion",))


def test_audit_follows_the_golds_roles_and_names_each_mistake():
    gold = replace(DOGS, graph=parse_graph(GOLD))
    result = audit(Document((Entry.of(BIRDS), Entry.of(gold))), None, False, EN)
    assert (result.sentences, result.roles) == (1, "generic")
    rules = scores(result)
    assert rules["subject"][1:3] == (1, 0)
    assert rules["noun-number"][1:3] == (2, 1)
    [case] = rules["noun-number"].cases
    assert (case.sentence, case.text) == (1, "dog :refer-number plural")
    assert case.gold == ":refer-number paucal"
    assert [(case.key, case.gold) for case in rules["article"].cases] == [(1, "that")]


def test_audit_pairs_a_gold_file_by_text(tmp_path):
    path = tmp_path / "gold.umr"
    stranger = replace(BIRDS, words=("Fish", "swim"), graph=parse_graph("(s / swim-01)"), tree=None)
    path.write_text(write_sentence(stranger))
    with pytest.raises(InputError, match="none of its gold sentences"):
        audit(DOCUMENT, path, False, EN)
    path.write_text(path.read_text() + write_sentence(replace(DOGS, graph=parse_graph(GOLD))))
    result = audit(DOCUMENT, path, False, EN, frozenset({"article"}))
    assert result.notes == ("Gold sentences that are not in the open document: 1.",)
    assert scores(result)["article"].fired == 0
    assert scores(result)["noun-number"].cases[0].sentence == 0


def test_audit_without_gold_or_when_cancelled():
    with pytest.raises(Unavailable, match="no accepted graphs"):
        audit(DOCUMENT, None, False, EN)

    def cancel(*_):
        raise Cancelled

    with pytest.raises(Cancelled):
        audit(DOCUMENT, None, False, EN, progress=cancel)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_deep_audit_reads_the_tasks_files(tmp_path, newline):
    path = tmp_path / "deep.conllu"
    text = surface.deep_text(BIRDS, EN).replace("\tA1\t", "\tA2\t")
    path.write_text(text, "utf-8-sig", newline=newline)
    result = audit(DOCUMENT, path, True, EN)
    wrong = [(s.name, c.sentence, c.gold) for s in result.scores for c in s.cases if c.gold]
    assert wrong == [("core-arguments", 1, ":A2")]


def test_deep_audit_refuses_other_files(tmp_path):
    path = tmp_path / "deep.conllu"
    path.write_text(write_tree(DOGS.tree))
    with pytest.raises(InputError, match="no deep structure"):
        audit(DOCUMENT, path, True, EN)
    path.write_text(surface.deep_text(BIRDS, EN) + "some prose\n")
    with pytest.raises(InputError, match=r"deep\.conllu:4"):
        audit(DOCUMENT, path, True, EN)


def test_a_new_word_list_changes_nothing_and_an_old_one_is_kept():
    before = ud.convert(DOGS, EN)
    path = own_list("en")
    assert "adpositions-of-time" in path.read_text("utf-8")
    assert ud.convert(DOGS, EN) == before
    path.write_text("[negators]\n")
    assert own_list("en").read_text() == "[negators]\n"


def test_features_change_one_at_a_time():
    changed = tree_edits.change_features(DOGS, 3, "Tense = Pres | Mood=")
    assert changed.tree.word(3).feats == "Tense=Pres|VerbForm=Fin"
    with pytest.raises(EditError, match="Tense=Value"):
        tree_edits.change_features(DOGS, 3, "Tense")


def test_no_head_is_offered_that_would_make_a_cycle():
    offered = tree_suggestions.heads("", DOGS.tree, DOGS.tree.word(2))
    assert [each.value for each in offered] == ["3 chased", "4 cats", "0 root"]


def test_gold_without_a_tree_is_parsed_or_else_reported(monkeypatch):
    gold = replace(DOGS, graph=parse_graph(GOLD))
    document = Document((Entry.of(gold), Entry.of(replace(gold, tree=None))))
    result = audit(document, None, False, Options("xx"))
    assert (result.sentences, result.notes) == (1, ("Left out for want of a tree: 1.",))
    monkeypatch.setattr(parsing, "parse_words", lambda sentences, *_: [DOGS.tree] * len(sentences))
    result = audit(Document(document.entries[1:]), None, False, EN)
    assert (result.notes, scores(result)["subject"].fired) == (("Parsed automatically: 1.",), 1)
