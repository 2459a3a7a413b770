from core.formats.penman import format_graph, parse_graph
from core.model import Draft, Sentence
from core.predict.mending import mended

MODEL = (
    "(r / raise-01 :ARG1 (t / tall-01 :ARG5 (c / cartesian-framework-91 :ARG1 (b / build-space))))"
)
RULES = "(r / raise-01 :ARG1 (t / tall) :mode imperative)"


def result(text):
    draft = mended(Draft(parse_graph(MODEL)), Draft(parse_graph(RULES)), Sentence((*text.split(),)))
    return " ".join(format_graph(draft.graph).split())


def test_ordinary_text_loses_the_games_concepts_and_keeps_its_mode():
    assert result("Raise the tall one") == "(r / raise-01 :ARG1 (t / tall-01) :mode imperative)"


def test_the_games_own_lines_stay_as_predicted():
    assert result("<Architect> raise the tall one") == MODEL
