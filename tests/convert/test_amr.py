from dataclasses import replace
from random import Random

import pytest

from core.compare.smatch import corpus_smatch, smatch
from core.convert.amr import RULES, convert, converter
from core.errors import Unavailable
from core.formats.load import load
from core.formats.penman import format_graph, parse_graph
from core.model import ALIGNMENT, Block, Edge, Graph, Kind, Options, Part, Sentence
from core.model.labels import invert
from tests.benchmarks.amr_to_umr import read_pairs
from tests.helpers import graph_sentence, tree_sentence

PARTIAL, FULL = Options("en", style="partial"), Options("en")
SHE = "person :refer-person 3rd :refer-number singular"

CASES = {
    "roles": (
        "Goats sleep in barns at night",
        "(s / sleep-01 :ARG0 (g / goat) :location (b / barn) :time (n / night))",
        "(s / sleep-01 :ARG0 (g / goat) :place (b / barn) :temporal (n / night))",
    ),
    "inverse role and time of day": (
        "the barn where we meet at 9:00",
        '(b / barn :location-of (m / meet-03 :time (d / date-entity :time "9:00")))',
        '(b / barn :place-of (m / meet-03 :temporal (d / date-entity :time "9:00")))',
    ),
    "renumbered roleset": (
        "her aunt",
        "(p / person :ARG0-of (h / have-rel-role-91 :ARG1 (s / she) :ARG2 (a / aunt)))",
        f"(p / person :ARG1-of (h / have-rel-role-92 :ARG2 (s / {SHE}) :ARG3 (a / aunt)))",
    ),
    "animate destination": (
        "a parcel to the king",
        "(p / parcel :destination (k / king))",
        "(p / parcel :recipient (k / king))",
    ),
    "motion": (
        "flying from the roof to the king",
        "(f / fly-01 :source (r / roof) :destination (k / king))",
        "(f / fly-01 :start (r / roof) :goal (k / king))",
    ),
    "material": (
        "a tin cup",
        "(c / cup :consist-of (t / tin))",
        "(c / cup :material (t / tin))",
    ),
    "group": (
        "a herd of sheep",
        "(h / herd :consist-of (s / sheep))",
        "(h / herd :group-of (s / sheep))",
    ),
    "modal": (
        "She must not swim today",
        """(o / obligate-01 :ARG1 (s / she) :time (t / today)
            :ARG2 (w / swim-01 :ARG0 s :polarity -))""",
        f"""(w / swim-01 :ARG0 (s / {SHE}) :polarity - :temporal (t / today)
            :modal-strength partial-affirmative)""",
    ),
    "two negations keep the modal": (
        "cannot not swim",
        "(p / possible-01 :polarity - :ARG1 (s / swim-01 :polarity -))",
        "(p / possible-01 :polarity - :ARG1 (s / swim-01 :polarity -))",
    ),
    "reason": (
        "She left because of rain",
        "(l / leave-11 :ARG0 (s / she) :ARG1-of (c / cause-01 :ARG0 (r / rain-01)))",
        f"(l / leave-11 :ARG0 (s / {SHE}) :reason (r / rain-01))",
    ),
    "cause": (
        "Ice melts from heat",
        "(m / melt-01 :ARG1 (i / ice) :ARG1-of (c / cause-01 :ARG0 (h / heat)))",
        "(m / melt-01 :ARG1 (i / ice) :cause (h / heat))",
    ),
    "why": (
        "Why swim ?",
        "(s / swim-01 :ARG1-of (c / cause-01 :ARG0 (a / amr-unknown)))",
        "(h / have-reason-91 :ARG1 (s / swim-01) :ARG2 (u / umr-unknown))",
    ),
    "degree": (
        "very old goats",
        "(g / goat :mod (o / old :degree (v / very)))",
        "(g / goat :mod (o / old :degree intensifier))",
    ),
    "comparison": (
        "Oaks are older than elms",
        "(o / old :domain (k / oak) :degree (m / more) :compared-to (e / elm))",
        "(h / have-degree-91 :ARG1 (k / oak) :ARG2 (o / old) :ARG3 (m / more) :ARG4 (e / elm))",
    ),
    "superlative": (
        "the oldest oak",
        "(k / oak :mod (o / old :degree (m / most)))",
        "(k / oak :ARG1-of (h / have-degree-91 :ARG2 (o / old) :ARG3 (m / most)))",
    ),
    "predicate noun": (
        "She is not a baker",
        "(b / baker :domain (s / she) :polarity -)",
        f"(h / have-role-91 :ARG1 (s / {SHE}) :ARG3 (b / baker) :polarity - :aspect state)",
    ),
    "identity": (
        "That is the oak",
        "(o / oak :domain (t / that))",
        "(i / identity-91 :ARG1 (t / that) :ARG2 (o / oak) :aspect state)",
    ),
    "adjective": (
        "Hay is important",
        "(i / important :domain (h / hay))",
        "(i / important-01 :ARG1 (h / hay))",
    ),
    "there is": (
        "There is hay in the barn",
        "(h / hay :location (b / barn))",
        "(p / have-place-91 :ARG1 (h / hay) :ARG2 (b / barn))",
    ),
    "part": (
        "Goats have horns",
        "(h / have-03 :ARG0 (g / goat) :ARG1 (o / horn))",
        "(h / have-part-91 :ARG1 (g / goat) :ARG2 (o / horn))",
    ),
    "quoted question": (
        '" Do goats swim ? " she asked',
        "(a / ask-01 :ARG0 (s / she) :ARG1 (w / swim-01 :ARG0 (g / goat) :mode interrogative))",
        f"""(a / ask-01 :ARG0 (s / {SHE})
            :ARG1 (w / swim-01 :ARG0 (g / goat) :polarity (u / umr-unknown) :quote a))""",
    ),
    "a verb inside the quotation quotes nothing": (
        '" Say it twice . "',
        "(s / say-01 :ARG1 (w / word))",
        "(s / say-01 :ARG1 (w / word))",
    ),
    "declarative question": (
        "Goats swim ?",
        "(s / swim-01 :ARG0 (g / goat) :mode interrogative)",
        "(s / swim-01 :ARG0 (g / goat) :ARG1-of (r / request-confirmation-91))",
    ),
    "sentences and indefinites": (
        "Rain ; something fell",
        "(m / multi-sentence :snt1 (r / rain-01) :snt2 (f / fall-01 :ARG1 (s / something)))",
        """(a / and :op1 (r / rain-01) :op2 (f / fall-01
            :ARG1 (t / thing :mod (s / some) :refer-person 3rd :refer-number singular)))""",
    ),
}


@pytest.mark.parametrize(("words", "amr", "umr"), CASES.values(), ids=CASES)
def test_rules(words, amr, umr):
    graph, expected = convert(graph_sentence(words, amr), PARTIAL).graph, parse_graph(umr)
    assert smatch(graph, expected).f1 == 100, format_graph(graph)
    assert graph.concepts[graph.top] == expected.concepts[expected.top]


BARKED = replace(
    tree_sentence(
        """
        Dogs dog NOUN Number=Plur 4 nsubj
        did do AUX Tense=Past|VerbForm=Fin 4 aux
        not not PART Polarity=Neg 4 advmod
        bite bite VERB VerbForm=Inf 0 root
        her she PRON Person=3|PronType=Prs 4 obj
        """,
        number=7,
    ),
    graph=parse_graph("(b / bite-01~e.3 :ARG0 (d / dog) :ARG1 (s / she~e.4) :polarity -)"),
)


def test_the_full_style_reads_the_tree():
    draft = convert(BARKED, FULL)
    graph = draft.graph
    assert graph.value("s7b", ":aspect") == "performance"
    assert graph.value("s7b", ":modal-strength") == "full-negative"
    assert graph.value("s7d", ":refer-number") == "plural"
    assert 1 in draft.evidence[Part("s7d", ":refer-number", "plural")].words
    assert draft.tree is None
    assert convert(BARKED, PARTIAL).graph.value("s7b", ":aspect") is None


def test_alignments_are_kept_and_missing_ones_are_guessed():
    graph = convert(BARKED, PARTIAL).graph
    assert graph.alignment == {"s7b": (4,), "s7d": (1,), "s7p": (5,)}
    assert graph.guessed == {Part("s7d", ALIGNMENT)}


def test_generic_roles():
    graph = convert(BARKED, replace(PARTIAL, roles="generic")).graph
    assert [graph.value("s7b", role) for role in (":actor", ":undergoer")] == ["s7d", "s7p"]


def test_a_sentence_without_a_tree_is_parsed(monkeypatch):
    monkeypatch.setattr(converter, "with_trees", lambda *_: [BARKED])
    draft = convert(replace(BARKED, tree=None), FULL)
    assert (draft.tree, draft.graph) == (BARKED.tree, convert(BARKED, FULL).graph)


def test_without_a_parser_the_attributes_are_guesses(monkeypatch):
    def refuse(*_):
        raise Unavailable("No parser.")

    monkeypatch.setattr(converter, "with_trees", refuse)
    draft = convert(graph_sentence("cannot swim", "(s / swim-01)"), FULL)
    assert "No parser." in draft.notes[0]
    assert Part("s1s", ":aspect", "performance") in draft.graph.guessed


@pytest.mark.parametrize(
    ("amr", "strength"),
    [
        ("(p / possible-01 :polarity - :ARG1 (b / bite-01))", "full-negative"),
        ("(p / possible-01 :ARG1 (b / bite-01 :polarity -))", "neutral-negative"),
    ],
)
def test_the_scope_of_negation_decides_the_strength(amr, strength):
    graph = convert(replace(BARKED, graph=parse_graph(amr)), FULL).graph
    assert graph.value("s7b", ":modal-strength") == strength


def test_nobody_negates_its_event_in_the_full_style():
    amr = parse_graph("(b / bite-01 :ARG1 (n / nobody))")
    graph = convert(replace(BARKED, graph=amr), FULL).graph
    assert (graph.value("s7b", ":polarity"), graph.value("s7p", ":mod")) == ("-", "s7a")


def test_rules_sign_their_work_and_can_be_switched_off():
    assert convert(BARKED, PARTIAL).evidence[Part("s7p")].rule == "pronouns"
    assert smatch(convert(BARKED, PARTIAL, frozenset(RULES)).graph, BARKED.graph).f1 == 100


def test_an_unreadable_amr_is_not_half_converted():
    for sentence in (Sentence(("a",)), replace(BARKED, unreadable={Block.GRAPH: "(b"})):
        draft = convert(sentence, PARTIAL)
        assert draft.notes
        assert not draft.graph


def test_real_amrs_give_well_formed_graphs(shared):
    for sentence in load(shared / "amr" / "bio-isi-aligned.amr"):
        draft = convert(sentence, PARTIAL)
        graph = draft.graph
        assert parse_graph(format_graph(graph)).edges == graph.edges
        assert graph.alignment.keys() == graph.concepts.keys()
        assert {edge.part for edge in graph.edges} <= draft.evidence.keys()


def test_conversion_comes_closer_to_the_release(shared):
    pairs = read_pairs(shared, "dev")
    before = corpus_smatch((amr.graph, gold) for amr, gold in pairs).f1
    after = corpus_smatch((convert(amr, PARTIAL).graph, gold) for amr, gold in pairs).f1
    assert after > before + 9


def random_amr(random):
    """Concepts and roles that the rules look for, combined without sense."""
    concepts = """possible-01 obligate-01 cause-01 say-01 have-03 and more too very so much you
        nobody something amr-unknown important old goat king multi-sentence belong-01 swim-01"""
    roles = ":ARG0 :ARG1 :ARG2 :domain :mod :degree :compared-to :location :op1 :consist-of :part"
    constants = [(":polarity", "-"), (":mode", "interrogative"), (":ARG1", "3"), (":degree", "2")]
    names = {f"v{n}": random.choice(concepts.split()) for n in range(random.randint(1, 7))}
    variables = list(names)

    def role():
        role = random.choice(roles.split())
        return invert(role) if random.random() < 0.3 else role

    edges = [Edge(random.choice(variables[:n]), role(), v) for n, v in enumerate(variables) if n]
    for var in random.choices(variables, k=2):
        edges.append(Edge(var, role(), random.choice(variables), Kind.REFERENCE))
        edges.append(Edge(random.choice(variables), *random.choice(constants), Kind.ATTRIBUTE))
    return Graph.build("v0", names, edges)


def test_any_amr_gives_a_connected_graph_with_evidence():
    text = '" there is a very old goat , " king say'
    words = tuple(text.split())
    for seed in range(600):
        amr = random_amr(Random(seed))
        sentence = replace(BARKED, graph=amr) if seed % 2 else Sentence(words, graph=amr)
        draft = convert(sentence, FULL if seed % 2 else PARTIAL)
        graph = draft.graph
        assert parse_graph(format_graph(graph)).edges == graph.edges
        assert {edge.part for edge in graph.edges} <= draft.evidence.keys()
