import pytest

from core.model import Tier


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("dog.PL bark", ["dog.PL", "bark"]),
        ("the dog  is barking", ["the dog", "is barking"]),
        ("dog -s re- bark =EMPH", ["dog -s", "re- bark =EMPH"]),
        ("one two three", None),
    ],
)
def test_a_tier_divides_into_one_cell_a_word(text, cells):
    assert Tier("Morphemes", text).cells(2) == cells
