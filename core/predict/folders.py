"""Model folders. Each says what it is in `triptych.json`, which is written last."""

import json
from pathlib import Path
from typing import Any

from core.errors import InputError
from core.formats.files import BOM, read_text, write_atomically

DESCRIPTION = "triptych.json"
FORMAT = 1
KINDS = ("builtin", "seq2seq", "completion", "roles")


def read_json(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(read_text(path).removeprefix(BOM))
    except json.JSONDecodeError as error:
        raise InputError(f"not JSON: {error.msg}", path, error.lineno) from error
    if not isinstance(content, dict):
        raise InputError("should hold a JSON object", path, 1)
    return content


def describe(folder: Path) -> dict[str, Any]:
    """A folder's description. A plain Hugging Face checkpoint has the kind `checkpoint`."""
    path = folder / DESCRIPTION
    if not path.is_file():
        if (folder / "config.json").is_file():
            return {"kind": "checkpoint"}
        raise InputError(f"is no model: it has neither {DESCRIPTION} nor config.json", folder)
    description = read_json(path)
    if (version := description.get("format")) != FORMAT:
        message = f"has format {version}, and this Triptych reads {FORMAT}; update, or train again"
        raise InputError(message, path)
    if description.get("kind") not in KINDS:
        raise InputError(f"its kind should be one of {', '.join(KINDS)}", path)
    return description


def prepare(folder: Path, kind: str) -> None:
    """Make a folder for a model, refusing one that holds anything but a model of that kind."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        occupied = any(not path.name.startswith(".") for path in folder.iterdir())
    except OSError as error:
        raise InputError(f"cannot be a model's folder: {error.strerror}", folder) from error
    if occupied and not ((folder / DESCRIPTION).is_file() and describe(folder)["kind"] == kind):
        raise InputError(f"holds other files than a {kind} model; choose another -o", folder)


def write_description(folder: Path, kind: str, **fields: Any) -> None:
    content = {"format": FORMAT, "kind": kind, **fields}
    write_atomically(folder / DESCRIPTION, json.dumps(content, indent=2, ensure_ascii=False) + "\n")
