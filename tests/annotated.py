"""Annotators' files of one short text."""

from core.formats.umr_writer import write_sentence
from core.model import Relation
from tests.helpers import graph_sentence

AGREED = "(s2r / rain-01~e.1 :aspect activity)"
GRAPHS = {
    "Ann": (
        "(s1b / bark-01~e.2 :ARG0 (s1d / dog~e.1 :mod (s1o / old~e.0)) :aspect activity)",
        AGREED,
        "(s3s / sleep-01~e.1 :ARG0 (s3c / cat~e.0))",
    ),
    "Bo": (
        "(s1x / bark-01~e.2 :ARG0 (s1y / dog~e.1) :aspect habitual :manner (s1l / loud~e.3))",
        AGREED,
        "(s3s / sleep-01~e.1 :ARG1 (s3c / cat~e.0))",
    ),
}
GRAPHS["Cy"] = (*GRAPHS["Bo"][:2], "(s3s / sleep-01~e.1 :experiencer (s3c / cat~e.0))")
WORDS = ("Old dogs bark loudly", "It rains", "Cats sleep")


def annotators_files(folder, *names):
    """Bo and Cy also relate `loud` to the author."""
    paths = []
    for name in names:
        text = ""
        for number, (words, graph) in enumerate(zip(WORDS, GRAPHS[name], strict=True), 1):
            relation = Relation(":modal", "author", ":full-affirmative", "s1l")
            relations = (relation,) if "s1l" in graph else ()
            text += write_sentence(graph_sentence(words, graph, number=number, relations=relations))
        paths.append(folder / f"tale-{name}.umr")
        paths[-1].write_bytes(text.encode())
    return paths
