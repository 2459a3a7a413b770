"""Building graphs from nothing in a made-up language that has glosses and no parser."""

import pytest

from core.editing.glosses import gloss_of
from core.model import Sentence, Tier
from gui.drafts import Source
from gui.features.problems import Checker, _without_echoes
from tests.samples import RULE

SENTENCES = [
    ("Mitakuna\tpo'o\tsɨli", "mi- taku -na\tpo'o\tsɨli", "PST- eat -1SG\tfish\triver", "v\tn\tn"),
    ("Takusi\tsɨli\tmiwaleru", "taku -si\tsɨli\tmi- wale -ru", "eat -2PL\triver\tPST- go -3SG", "v\tn\tv"),
    ("Ne\tka\tLori", "ne\tka\tLori", "1SG\tand\tLori", "pro\tconj\tn"),
]  # fmt: skip


@pytest.fixture
def d(launch, tmp_path):
    names = ("Words", "Morphemes", "Morpheme Gloss(English)", "Part of Speech")
    text = ""
    for number, lines in enumerate(SENTENCES, 1):
        tiers = "".join(f"{name}: {line}\n" for name, line in zip(names, lines, strict=True))
        text += f"{RULE}\n# meta-info :: lang = qaa\n# :: snt{number}\nIndex: 1 2 3\n{tiers}"
        text += "Translation(English): …\n\n# sentence level graph:\n\n# alignment:\n\n"
        text += "# document level annotation:\n\n\n"
    (path := tmp_path / "story.umr").write_text(text, encoding="utf-8")
    return launch(path)


def start_with(d, word):
    viewport = d.canvas(Source.OWN).viewport()
    d.drag(d.word(word), (viewport, viewport.rect().center()))


def offered(d):
    return [suggestion.value for suggestion in d.desk.picker.suggestions]


@pytest.mark.parametrize(
    ("morphemes", "gloss"),
    [("mi- taku -nanana", "PST- eat -1SG"), ("mi-taku-nanana", "PST-eat-1SG")],
)
def test_the_stem_is_told_by_hyphens_or_by_its_gloss(morphemes, gloss):
    tiers = Tier("Morphemes", f"{morphemes}\tpo"), Tier("Morpheme Gloss (en)", f"{gloss}\tfish")
    found = gloss_of(Sentence(("Mitakunanana,", "po"), tiers=tiers), 1)
    assert (found.stem, found.is_verb, found.persons) == ("taku", True, ("1sg",))


def test_a_verb_gives_its_stem_as_an_event_and_a_noun_keeps_its_apostrophe(d):
    start_with(d, "Mitakuna")
    d.drag(d.word("po'o"), d.node("taku"))
    assert d.graph.value("s1t", ":undergoer") == d.var("po'o")
    assert [part.role for part in d.graph.guessed] == [":aspect"]


def test_the_person_that_a_verb_marks_is_three_keys(d):
    start_with(d, "Mitakuna")
    d.press("C", "Return", "Return")
    assert ":actor (s1p / person :refer-person 1st :refer-number singular)" in d.penman
    assert d.graph.words("s1p") == (1,)


def test_a_word_is_found_by_its_gloss_and_named_roles_come_before_numbers(d):
    start_with(d, "Mitakuna")
    d.type("criv\n")
    assert offered(d).index(":instrument") < offered(d).index(":ARG0")
    d.type("place\n")
    assert d.graph.words(d.graph.value("s1t", ":place")) == (3,)


def test_words_are_annotated_as_before_and_new_verbs_in_the_same_style(d):
    d.type(";@1\n. / takun-00\n:aspect habitual :place @3\n")
    d.press("Escape", "A")
    start_with(d, "Takusi")
    d.drag(d.word("sɨli"), d.node("takun-00"))
    d.drag(d.word("miwaleru"), d.node("takun-00"))
    assert d.graph.value("s2t", ":place") == d.var("sɨli")
    assert d.graph.value(d.var("wale-00"), ":aspect") == "habitual"


def test_glosses_tell_pronouns_conjunctions_and_names(d):
    d.editor.go_to(2)
    start_with(d, "ka")
    d.drag(d.word("Ne"), d.node("and"))
    d.drag(d.word("Lori"), d.node("and"))
    assert d.penman == (
        "(s3a / and :op1 (s3p / person :refer-person 1st :refer-number singular)"
        ' :op2 (s3p2 / person :name (s3n / name :op1 "Lori")))'
    )


def test_nodes_without_words_are_no_error_and_hints_on_tiers_come_once(d):
    d.type(";exist-91\n:1 place :2 3pl :aspect state\n. = 1\n")
    checker = d.window.findChild(Checker)
    d.qtbot.waitUntil(lambda: checker.is_current)
    assert d.graph.value(d.var("person"), ":refer-number") == "plural"
    assert [p.check for p in checker.problems].count("obsolete-ilg") == 2
    listed = [problem.check for problem in _without_echoes(checker.problems)]
    assert "missing-alignment" not in listed
    assert listed.index("obsolete-ilg") == len(listed) - 1


def test_each_language_keeps_its_own_model(d, english):
    story = d.editor.document.path
    d.desk.actions["predict.translate"].trigger()
    assert d.open(english).desk.predictions.model == "builtin"
    assert d.open(story).desk.predictions.model == "translate"
