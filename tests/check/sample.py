"""Small `.umr` texts for the tests of the checks."""

from core.check.file import validate_text
from core.check.problem import WARNING
from core.lexicon.lexicon import Lexicon

GRAPH = """(s1b / buy-01
    :ARG0 (s1p / person
        :name (s1n / name :op1 "Ada"))
    :ARG1 (s1t / tea)
    :aspect performance)"""
ALIGNMENT = "s1b: 2-2\ns1p: 1-1\ns1n: 0-0\ns1t: 3-3"
DOCUMENT = """(s1s0 / sentence
    :temporal ((document-creation-time :before s1b))
    :modal ((root :modal author)
        (author :full-affirmative s1b)))"""

SOUND = f"""{"#" * 80}
# meta-info :: sent_id = one
# :: snt1
Index: 1   2      3   4
Words: Ada bought tea .

# sentence level graph:
{GRAPH}

# alignment:
{ALIGNMENT}

# document level annotation:
{DOCUMENT}


{"#" * 80}
# meta-info :: sent_id = two
# :: snt2
Index: 1   2     3
Words: She drank .

# sentence level graph:
(s2d / drink-01
    :ARG0 (s2p / person
        :refer-number singular)
    :aspect activity)

# alignment:
s2d: 2-2
s2p: 1-1

# document level annotation:
(s2s0 / sentence
    :temporal ((s1b :after s2d))
    :coref ((s1p :same-entity s2p)))


"""


def spoiled(*changes):
    """The sound text with each `old, new` pair applied once."""
    text = SOUND
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new, 1)
    return text


def found(text, least=WARNING, lexicon=None):
    """Each problem's check, with the text of its line."""
    lines = text.split("\n")
    problems = validate_text(text, lexicon or Lexicon("en"), least)
    return [(problem.check, lines[problem.line - 1].strip()) for problem in problems]
