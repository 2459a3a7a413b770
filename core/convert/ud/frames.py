"""The generic roles of each class of verb, as the UMR guidelines assign them."""

from collections.abc import Mapping
from typing import NamedTuple


class Frame(NamedTuple):
    """The roles of a verb's only participant, and of its subject and object when it has both."""

    only: str
    subject: str
    object: str


_DEFAULT = Frame(":actor", ":actor", ":undergoer")
_FRAMES = {
    "experience": Frame(":experiencer", ":experiencer", ":stimulus"),
    "affect": Frame(":stimulus", ":stimulus", ":experiencer"),
    "speech": Frame(":actor", ":actor", ":theme"),
    "transfer": Frame(":actor", ":actor", ":theme"),
    "motion": Frame(":actor", ":actor", ":theme"),
    "change": Frame(":undergoer", ":actor", ":undergoer"),
    "happen": Frame(":theme", ":actor", ":theme"),
    "relation": Frame(":theme", ":actor", ":theme"),
}


def frame_of(lists: Mapping[str, str]) -> Frame:
    """The frame of a verb, given the word lists that hold it."""
    return _FRAMES.get(lists.get("verbs", ""), _DEFAULT)
