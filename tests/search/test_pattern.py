import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.search.pattern import Glob, PatternError, escape, matches, parse_pattern
from tests.helpers import graph_sentence

SENTENCE = graph_sentence(
    "Ann wants to buy red books",
    """(w / want-01~e.1 :aspect state
        :ARG0 (p / person :name (n / name~e.0 :op1 "Ann"))
        :ARG1 (b / buy-01~e.3 :ARG0 p
            :ARG1 (k / book~e.5 :ARG1-of (r / red-02~e.4) :mod (h / #Forn))))""",
)


@pytest.mark.parametrize(
    ("text", "tops"),
    [
        ("(buy-01)", "b"),
        ("(*-01)", "wb"),
        ("(BUY-*|want-01 :arg0 person)", "wb"),
        ("(* :aspect state)", "w"),
        ("(* :aspect (state))", ""),
        ("(*-0* !:aspect)", "br"),
        ("(x / * :ARG0 (y / *) :ARG1 (* :ARG0 y))", "w"),
        ("(* :ARG0 (y / *) :ARG1 (* :ARG1 y))", ""),
        ("(red-02 :ARG1 book)", "r"),
        ("(book :ARG1-of buy-01 :ARG1-of red-02)", "k"),
        ("(book :ARG1-of red-02 :ARG1-of red-02)", ""),
        ('(name :op1 "ann")', "n"),
        ("(~books)", "k"),
        ("(book~book)", ""),
        ("(* :* #Forn)", "k"),
        ("(* :ARG1 (* !:ARG0))", "br"),
        ("(* !:ARG1 (* !:ARG0) :ARG0)", "w"),
        ("buy-01 :ARG*", "bb"),
    ],
)
def test_where_a_pattern_fits(text, tops):
    pattern = parse_pattern(text)
    assert "".join(match.nodes[pattern] for match in matches(pattern, SENTENCE)) == tops


@pytest.mark.parametrize(
    "text", ["(a :mod (b)", "(a) b", "(a b)", "(x / a :mod (x / b))", "(a :mod " * 999]
)
def test_faults_are_explained(text):
    with pytest.raises(PatternError):
        parse_pattern(text)


@given(st.text(alphabet='ab*|~\\()/:! #"', min_size=1, max_size=6))
def test_an_escaped_label_fits_itself_and_no_longer_one(label):
    glob = Glob(escape(label))
    assert glob.fits(label)
    assert not glob.fits(label + "a")


@given(st.text(alphabet='a*|~\\()/:! "', max_size=14))
def test_any_text_matches_or_is_refused(text):
    try:
        assert all(match.nodes for match in matches(parse_pattern(text), SENTENCE))
    except PatternError as error:
        assert str(error)


def test_many_stars_do_not_hang():
    assert not Glob("*a" * 40 + "b").fits("a" * 200)
