import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.check.file import validate_text
from core.check.problem import HINT
from core.lexicon.lexicon import Lexicon
from core.paths import RESOURCES
from tests.benchmarks.validation import compare
from tests.check.sample import ALIGNMENT, GRAPH, SOUND, found, spoiled

WORDS = "Words: She drank ."
TEA = ":ARG1 (s1t / tea)"
AFTER = "(s1b :after s2d)"
SAME = "(s1p :same-entity s2p)"

# The check, a piece of the line on which it is due, and the changes that cause it and nothing else.
CASES = [
    ("trailing-whitespace", "s1t: 3-3", "s1t: 3-3", "s1t: 3-3\t"),
    ("unicode-normalization", "te\u0301a", "/ tea", "/ te\u0301a"),
    ("invalid-line", "stray", WORDS, WORDS + "\nstray words"),
    ("invalid-line", "stray", "#", "stray\n#"),
    ("misplaced-comment", "# why", "s1t: 3-3", "# why\ns1t: 3-3"),
    ("extra-empty-line", "", "\n# alignment", "\n\n# alignment"),
    ("extra-empty-line", "", "s1t: 3-3", "\ns1t: 3-3"),
    ("missing-empty-line", ":aspect performance", "\n\n# alignment", "\n# alignment"),
    ("too-few-blocks", "###", "s2p)))\n\n\n", "s2p)))\n\n\n" + "#" * 80),
    ("too-many-blocks", "# alignment", "s1t: 3-3", "\n# alignment:\ns1t: 3-3"),
    ("missing-sent-id", "###", "# :: snt2\n", ""),
    ("multiple-sent-id", "snt2", "# :: snt2\n", "# :: snt2\n" * 2),
    ("duplicate-ilg", "Words", WORDS, WORDS + "\n" + WORDS),
    ("non-unique-sent-id", "snt1", "snt2", "snt1", "(s2s0", "(s1s0"),
    ("empty-token", "snt2", "snt2", "snt2 She  drank ."),
    ("tokens-vs-ilg", "snt2", "snt2", "snt2 He drank ."),
    ("missing-ilg", "snt2", "Index: 1   2     3\n" + WORDS + "\n", ""),
    ("missing-words", "snt2", WORDS + "\n", ""),
    ("duplicate-ilg", "Part of", WORDS, WORDS + "\nPart of Speech: a b c" * 2),
    ("invalid-ilg", "Tune", WORDS, WORDS + "\nTune: low low high"),
    ("spurious-index", "Index", "1   2     3", "1 3 4"),
    ("word-gloss-mismatch", "Index", "1   2     3", "1 2"),
    ("word-gloss-mismatch", "Gloss", WORDS, WORDS + "\nWord Gloss (cs): ona pila"),
    ("morpheme-word-mismatch", "Morphemes", WORDS, WORDS + "\nMorphemes: she drank"),
    ("morpheme-gloss-mismatch", "3SG", WORDS,
     WORDS + "\nMorphemes: a b .\nMorpheme Gloss (en): 3SG"),
    ("missing-morphemes", "3SG", WORDS, WORDS + "\nMorpheme Gloss (en): 3SG drink ."),
    ("sentence-word-mismatch", "Sentence", WORDS, WORDS + "\nSentence: She ate."),
    ("missing-heading-sentence-level", "(s1b", "# sentence level graph:\n", ""),
    ("missing-heading-alignment", "s1b: 2-2", "# alignment:\n", ""),
    ("missing-heading-document-level", "(s1s0", "# document level annotation:\n", ""),
    ("extra-opening-bracket", "(s1t", TEA, "(s1t / tea)"),
    ("extra-closing-bracket", "performance))", "performance)", "performance))"),
    ("missing-closing-bracket", "(s1b", "performance)", "performance"),
    ("text-after-graph", "oops", "performance)", "performance)\noops"),
    ("missing-variable", "(t /", "(s1t /", "(t /", "s1t: 3", "t: 3"),
    ("missing-slash", "(s1t)", "(s1t / tea)", "(s1t)"),
    ("missing-concept-string", "(s1t /", "/ tea", "/"),
    ("missing-node-definition", ":mod", TEA, TEA + "\n:mod"),
    ("invalid-sentence-level", "tea/coffee", "/ tea", "/ tea/coffee"),
    ("invalid-sentence-level", "# green", TEA, TEA + " # green"),
    ("unfinished-text", "# typed", "(s1b / buy", "# typed: (s1b / sell\n(s1b / buy"),
    ("value-wrong-chars", "Activity", "activity", "Activity"),
    ("non-unique-node-id", "(s1p / tea", "(s1t / tea", "(s1p / tea", "\ns1t: 3-3", ""),
    ("non-unique-node-id", "s1t / it", "singular)", "singular) :ARG1 (s1t / it)", "s2p: 1-1",
     "s2p: 1-1\ns1t: 0-0"),
    ("unknown-node-id", "s1z", TEA, TEA + " :place s1z"),
    ("unknown-node-id", ":mod s1t", "/ person", "/ person :mod s1t"),
    ("cross-sentence-reference", ":ARG1 s1t", "singular)", "singular)\n:ARG1 s1t"),
    ("cycle", ":mod s1b", "/ tea", "/ tea :mod s1b"),
    ("cycle", ":mod s1t", "/ tea", "/ tea :mod s1t"),
    ("invalid-alignment", "three", "3-3", "three"),
    ("invalid-token-range", "3-2", "3-3", "3-2"),
    ("invalid-token-range", "3-3,4-4", "3-3", "3-3,4-4"),
    ("invalid-token-range", "-1--1", "0-0", "-1--1"),
    ("invalid-token-index", "3-9", "3-3", "3-9"),
    ("invalid-token-index", "0-3", "3-3", "0-3"),
    ("duplicate-alignment", "s1t: 4-4", "s1t: 3-3", "s1t: 3-3\ns1t: 4-4"),
    ("cross-sentence-alignment", "s1t: 1-1", "s2p: 1-1", "s2p: 1-1\ns1t: 1-1"),
    ("unknown-node-id", "s1z: 1-1", "s1t: 3-3", "s1t: 3-3\ns1z: 1-1"),
    ("missing-alignment", "# alignment", "\ns1t: 3-3", ""),
    ("missing-alignment", "# alignment", ALIGNMENT + "\n", ""),
    ("invalid-document-level", "(root", ":modal ((root :modal author)",
     "(root :modal author) :modal ("),
    ("invalid-document-level", "s1b:after", AFTER, "(s1b:after s2d)"),
    ("invalid-document-level", "(s7s0", "(s2s0", "(s7s0"),
    ("missing-sentence-concept", "(s2s0", "(s2s0 / sentence", "(s2s0 / clause"),
    ("misplaced-document-relation", "s1t)", SAME, "(s1p :same-entity s1t)"),
    ("unknown-node-id", "s2d)", "affirmative s1b", "affirmative s2d"),
    ("unknown-node-id", "DCT", "document-creation-time", "DCT"),
    ("unknown-relation", ":beverage", ":ARG1", ":beverage"),
    ("unexpected-value", "sudden", "activity", "sudden"),
    ("unexpected-value", ':mod "hot"', "/ tea", '/ tea :mod "hot"'),
    ("unexpected-value", ":op1 Ada", '"Ada"', "Ada"),
    ("unexpected-value", ":wiki", "/ tea", '/ tea :wiki "Tea"'),
    ("repeated-relation", ":ARG0 (s1t", ":ARG1", ":ARG0"),
    ("skipped-op-relation", ":op3", '"Ada"', '"Ada" :op3 "Byron"'),
    ("wrong-incoming-name", ":mod", ":name", ":mod"),
    ("wrong-outgoing-name", ":polarity", '"Ada"', '"Ada" :polarity -'),
    ("missing-outgoing-name", "(s1n", ' :op1 "Ada"', ""),
    ("missing-attribute", "(s2d", "\n    :aspect activity", ""),
    ("unexpected-attribute", "/ and", "/ tea", "/ and :aspect state"),
    ("invalid-attribute", '"activity"', "activity", '"activity"'),
    ("missing-temporal", "# document", f":temporal ({AFTER})\n    ", ""),
    ("unknown-sense", "buy-77", "buy-01", "buy-77"),
    ("unknown-role", ":ARG6", ":ARG1", ":ARG6"),
    ("unknown-document-relation", ":during", ":after", ":during"),
    ("unknown-document-relation-group", ":links", ":coref", ":links"),
    ("coref-entity-event-mismatch", "(s1b :same", SAME, "(s1b :same-entity s2p)"),
    ("coref-wiki-mismatch", SAME, "s1p / person", 's1p / person :wiki "Q1"', "s2p / person",
     's2p / person :wiki "Q2"'),
    ("temporal-mismatch", ":before s2d", AFTER, AFTER + "\n(s1b :before s2d)"),
    ("temporal-mismatch", ":overlap", AFTER, "(s1b :contained s2d)\n(s1b :overlap s2d)"),
    ("temporal-mismatch", ":after s2d", AFTER,
     "(s1b :before s2d)\n(document-creation-time :after s2d)"),
    ("temporal-mismatch", ":same-event", SAME, "(s1b :same-event s2d)"),
]  # fmt: skip

HINTS = [
    ("tokens-in-sent-id-comment", "snt2", "snt2 She drank ."),
    ("obsolete-ilg", WORDS, WORDS + "\nTranslation(Spanish): Ella bebió."),
    ("unaligned-token", "s1t: 3-3", "s1t: 0-0"),
    ("overlapping-alignment", "s1n: 0-0", "s1n: 1-1"),
    ("sentence-level-modal-strength", "activity", "activity :modal-strength full-affirmative"),
    ("repeated-document-relation", SAME, SAME + SAME),
    ("missing-attribute", "/ tea", "/ brew-01"),
    ("missing-temporal", "= two", "= two :: status = draft", f":temporal ({AFTER})", ":modal ()"),
]


def test_a_sound_file_has_not_even_a_hint():
    assert found(SOUND, HINT) == []


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_one_fault_is_one_problem_on_its_line(case):
    check, piece, *changes = case
    ((reported, line),) = found(spoiled(*changes))
    assert reported == check
    assert piece in line if piece else line == ""


@pytest.mark.parametrize("case", HINTS, ids=lambda case: case[0])
def test_hints_are_listed_only_on_request(case):
    text = spoiled(*case[1:])
    assert found(text) == []
    assert [check for check, _ in found(text, HINT)] == [case[0]]


@pytest.mark.parametrize(
    "changes",
    [
        ("/ tea", "/ tea :quote s1b"),
        ("/ tea", "/ tea :quant -2.5 :consist-of s1p"),
        ("/ tea", '/ tea :wiki "Q6097" :value "#1 (hot): yes"'),
        ("/ tea", "/ name"),
        ("buy-01", "buy-00"),
        ("s1t: 3-3", "s1t: 1-1, 3-3"),
        ("(s1b / buy", "# a remark\n(s1b / buy"),
        (WORDS, "Words: She do not\nSentence: She dunno"),
    ],
)
def test_what_is_unusual_but_right_passes(changes):
    assert found(spoiled(*changes)) == []


def test_a_name_alone_names_nothing():
    text = spoiled(GRAPH, '(s1n / name :op1 "Ada")')
    assert ("missing-incoming-name", '(s1n / name :op1 "Ada")') in found(text)


def test_a_root_that_closes_early_is_reported_and_the_rest_still_checked():
    assert found(spoiled(TEA, TEA + ")", "performance", "Performance")) == [
        ("premature-closing-bracket", TEA + ")"),
        ("text-after-graph", ":aspect Performance)"),
        ("value-wrong-chars", ":aspect Performance)"),
    ]


@pytest.mark.parametrize(
    ("mangle", "check"),
    [
        (lambda text: text.replace("\n", "\r\n"), "non-unix-newline"),
        (lambda text: "\ufeff" + text, "invalid-line"),
        (lambda text: re.sub("\n+", "\n", text), "missing-empty-line"),
        (lambda text: text.replace("\n", "\n\n"), "extra-empty-line"),
    ],
)
def test_layout_faults_hide_nothing(mangle, check):
    problems = found(mangle(spoiled("activity", "sudden")))
    assert [p for p in problems if p[0] != check] == [("unexpected-value", ":aspect sudden)")]
    assert len(problems) > 1


def test_a_contradiction_names_the_relations_that_it_follows_from():
    text = spoiled(AFTER, "(s1b :contained s2d) (document-creation-time :overlap s2d)")
    (problem,) = validate_text(text, Lexicon())
    assert "(s1b :contained s2d)" in problem.message
    assert "(document-creation-time :before s1b)" in problem.message


def test_senses_are_not_judged_without_a_lexicon():
    assert found(spoiled("buy-01", "koupit-077"), lexicon=Lexicon("cs")) == []
    assert found(spoiled("buy-01", "idnetity-91"), lexicon=Lexicon("cs"))[0][0] == "unknown-sense"


def test_the_projects_own_labels_are_no_errors(tmp_path):
    text = spoiled(
        *("buy-01", "buy-77", ":ARG1", ":beverage", "activity", "sudden", "/ tea", "/ #Tea"),
        *(":after", ":during", "(author :full", "(narrator :full", "\ns1n: 0-0", ""),
    )
    assert len(found(text)) == 8
    (tmp_path / "triptych.lexicon").write_text(
        "[rolesets]\nbuy-77\n[roles]\n:beverage\n[values :aspect]\nsudden\n[concepts]\n#Tea\n"
        "[relations :temporal]\n:during\n[constants :modal]\nnarrator\n"
        "[ignored checks]\nmissing-alignment\n"
    )
    assert found(text, lexicon=Lexicon("en", tmp_path)) == []


PIECES = [
    "",
    "(",
    ")",
    ":",
    "/",
    '"',
    "#",
    "\n",
    " ",
    "~e.1",
    "s1b",
    ":op0",
    "-",
    "²",
    "\r",
    "\x85",
]


@given(st.lists(st.tuples(st.integers(0, len(SOUND)), st.integers(0, 40), st.sampled_from(PIECES))))
def test_any_damage_gives_problems_on_lines_that_exist(edits):
    text = SOUND
    for start, length, piece in edits:
        text = text[:start] + piece + text[start + length :]
    lines = len(re.split(r"\r\n|\r|\n", text))
    assert all(1 <= p.line <= lines for p in validate_text(text, Lexicon("en"), HINT))


def test_the_manual_lists_every_check():
    manual = (RESOURCES.parent / "docs" / "validation.md").read_text(encoding="utf-8")
    assert [case[0] for case in CASES + HINTS if f"`{case[0]}`" not in manual] == []


def test_agreement_with_the_official_validator(shared):
    official, ours = compare(shared)
    both = official.keys() & ours.keys()
    assert len(both) / len(official) >= 0.95
    assert len(both) / len(ours) >= 0.95
