"""The file in which the user extends a language's word lists."""

import textwrap
from pathlib import Path

from core.convert.ud.wordlists import LISTS, word_list_files
from core.errors import InputError

_TEMPLATE = """\
# Your own word lists. They lie over the shipped ones, and apply as soon as you save this file.
#
#   [adpositions]                a list's name
#   :place = in on in_front_of   words with their value; _ joins the words of an expression
#   [event-nouns]
#   arrival>arrive               a word with a value of its own
#   [negators]
#   !never                       ! takes a shipped word out
#
{lists}
#
# The shipped lists are in {shipped}

"""


def own_list(lang: str | None) -> Path:
    """The user's file for a language, or for all if it is unknown. A new one explains itself."""
    shipped, path = word_list_files(lang)[-2:]
    names = f"The lists: {', '.join(LISTS)}."
    lists = textwrap.indent(textwrap.fill(names, 94, break_on_hyphens=False), "# ")
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(_TEMPLATE.format(lists=lists, shipped=shipped.parent), "utf-8")
    except OSError as error:
        raise InputError(f"cannot be made: {error.strerror}", path) from None
    return path
