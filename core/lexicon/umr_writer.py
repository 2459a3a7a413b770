"""Reads UMR-Writer's lexicons: `{"buy-01": {"ARG0": "buyer", "ARG1": "thing bought"}}`."""

import json
import re
from pathlib import Path

from core.errors import InputError
from core.formats.files import clean, read_text
from core.lexicon.roleset import Role, Roleset, role_label

_SHAPE = 'A UMR-Writer lexicon reads {"buy-01": {"ARG0": "buyer", "ARG1": "thing bought"}}.'
_DEFINITIONS = ("definition", "sense", "desc", "description", "gloss")


def read_umr_writer(path: Path) -> list[Roleset]:
    try:
        entries = json.loads(clean(read_text(path)))
    except json.JSONDecodeError as error:
        raise InputError(f"not JSON: {error.msg}", path, error.lineno) from error
    if not entries or not isinstance(entries, dict):
        raise InputError(f"There are no rolesets here. {_SHAPE}", path)
    rolesets = []
    for id, fields in entries.items():
        if not id.strip() or not isinstance(fields, dict):
            raise InputError(f"“{id}” is not a roleset with its roles. {_SHAPE}", path)
        texts = {key: " ".join(text.split()) for key, text in fields.items() if type(text) is str}
        definition = " ".join(texts.pop(key) for key in _DEFINITIONS if key in texts)
        roles = (Role(role_label(key), text) for key, text in texts.items())
        name = re.sub(r"\.(?=\d+$)", "-", "-".join(clean(id).replace("_", " ").split()))
        rolesets.append(Roleset(name, definition, roles=tuple(roles)))
    return rolesets
