"""A project's own rolesets and labels: one plain file beside its documents."""

from pathlib import Path

from core.errors import EditError
from core.formats.files import clean, newline_of, read_text, write_atomically
from core.lexicon.inventory import Inventory, parse_inventory
from core.lexicon.roleset import Roleset

PROJECT_FILE = "triptych.lexicon"
_INTRODUCTION = """\
# This project's own rolesets and labels. Triptych offers them and does not count them as errors.
# Under each heading, a line holds a label and what it means. A roleset's roles are indented.
"""


def project_file(folder: Path) -> Path:
    """The nearest project file in the folder or above it; else where a new one would go."""
    folder = folder.absolute()
    candidates = (place / PROJECT_FILE for place in (folder, *folder.parents))
    return next((path for path in candidates if path.is_file()), folder / PROJECT_FILE)


def read_project(folder: Path) -> Inventory:
    """The project's labels; none without a file. Raises InputError with the line of a mistake."""
    path = project_file(folder)
    return parse_inventory(clean(read_text(path)), path) if path.is_file() else Inventory()


def add_label(folder: Path, heading: str, name: str, help: str = "") -> Path:
    """Add a label under a heading such as `roles` or `values :aspect`; return the file."""
    flags = "{node string number keyword many}" if heading == "roles" else ""
    return _append(folder, heading, [_line(name, f"{flags} {help}")])


def add_roleset(folder: Path, roleset: Roleset) -> Path:
    """Add a roleset, which supersedes an earlier one of the same id; return the file."""
    roles = ["    " + _line(role.label, role.description) for role in roleset.roles]
    return _append(folder, "rolesets", [_line(roleset.id, roleset.definition), *roles])


def _line(name: str, help: str) -> str:
    if name.split() != [name] or name.startswith("[") or name == "#":
        raise EditError(f"“{name}” cannot be a label: write one word, with hyphens for spaces.")
    return f"{name}  {' '.join(help.split())}".rstrip()


def _append(folder: Path, heading: str, lines: list[str]) -> Path:
    """Add lines at the end, and leave what people wrote in the file as it is."""
    path = project_file(folder)
    text = read_text(path) if path.is_file() else _INTRODUCTION
    headings = [line.strip() for line in clean(text).split("\n") if line.lstrip().startswith("[")]
    if headings[-1:] != [f"[{heading}]"]:
        lines = ["", f"[{heading}]", *lines]
    newline = newline_of(text)
    text = newline.join([text.rstrip("\r\n"), *lines, ""])
    parse_inventory(clean(text), path)
    write_atomically(path, text)
    return path
