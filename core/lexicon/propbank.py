"""Reads PropBank's frame files from a zip archive or a folder."""

import zipfile
import zlib
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from core import limits
from core.errors import InputError
from core.lexicon.roleset import Alias, Argument, Example, Role, Roleset, lookup_form
from core.progress import Progress, silent


def read_propbank(source: Path, progress: Progress = silent) -> list[Roleset]:
    """Every roleset under `source`, sorted by id. Raises InputError if there is none."""
    rolesets: dict[str, Roleset] = {}
    for _, data in frame_files(source, progress):
        for element in _parse(data).iter("roleset"):
            if element.get("id"):
                roleset = _roleset(element)
                rolesets.setdefault(roleset.id, roleset)
    if not rolesets:
        raise InputError(
            "There are no PropBank rolesets here. Pick the propbank-frames zip archive, or a "
            "folder that holds its XML frame files.",
            source,
        )
    return sorted(rolesets.values())


def frame_files(source: Path, progress: Progress = silent) -> Iterator[tuple[str, bytes]]:
    """The name and content of each XML file in a folder or zip archive, in order of name."""
    try:
        if source.is_dir():
            paths = sorted(p for p in source.rglob("*") if _is_frame_file(p.name) and p.is_file())
            for done, path in enumerate(paths):
                progress(done, len(paths), "Reading PropBank")
                yield path.as_posix(), path.read_bytes()
        else:
            with zipfile.ZipFile(source) as archive:
                names = sorted(n for n in archive.namelist() if _is_frame_file(Path(n).name))
                for done, name in enumerate(names):
                    progress(done, len(names), "Reading PropBank")
                    if archive.getinfo(name).file_size > limits.FILE_BYTES:
                        raise InputError(f"{name} in it is too large for a frame file.", source)
                    yield name, archive.read(name)
    except OSError as error:
        raise InputError(f"Cannot read it: {error.strerror or error}.", source) from error
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"This is not a usable zip archive: {error}.", source) from error


def _is_frame_file(name: str) -> bool:
    return name.lower().endswith(".xml") and not name.startswith(".")


def _parse(data: bytes) -> Element:
    try:
        return ElementTree.fromstring(data)
    except ElementTree.ParseError:
        parser = _ForgivingParser()
        parser.feed(data.decode("utf-8", "replace"))
        return parser.root


class _ForgivingParser(HTMLParser):
    """For the frame files with unquoted attributes or stray end tags, the -91 rolesets among them.

    An end tag closes the innermost open element of its name, and is ignored if there is none.
    """

    def __init__(self) -> None:
        super().__init__()
        self.root = Element("root")
        self._open = [self.root]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        self._open.append(ElementTree.SubElement(self._open[-1], tag, attributes))

    def handle_endtag(self, tag: str) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].tag == tag:
                del self._open[depth:]
                return

    def handle_data(self, data: str) -> None:
        self._open[-1].text = (self._open[-1].text or "") + data


def _roleset(element: Element) -> Roleset:
    aliases = (
        Alias(lookup_form(alias.text or ""), alias.get("pos", ""))
        for alias in element.iterfind("aliases/alias")
    )
    roles = [_role(r) for r in element.iterfind("roles/role") if r.get("n", "").isdecimal()]
    frames = [link.get("class", "") for link in _links(element, "lexlinks/lexlink", "framenet")]
    frames += [frame for role in roles for frame, _ in role.framenet]
    return Roleset(
        id=element.get("id", "").replace("_", "-").replace(".", "-"),
        definition=" ".join(element.get("name", "").split()),
        aliases=tuple(dict.fromkeys(alias for alias in aliases if alias.lemma)),
        roles=tuple(roles),
        frames=tuple(dict.fromkeys(frame for frame in frames if frame)),
        examples=tuple(e for e in map(_example, element.iter("example")) if e.words),
    )


def _links(element: Element, path: str, resource: str) -> list[Element]:
    return [link for link in element.iterfind(path) if link.get("resource", "").lower() == resource]


def _role(element: Element) -> Role:
    def linked(resource: str) -> list[tuple[str, str]]:
        links = _links(element, "rolelinks/rolelink", resource)
        links.sort(key=lambda link: link.get("version", ""), reverse=True)
        pairs = ((link.get("class", ""), (link.text or "").strip().lower()) for link in links)
        return [pair for pair in dict.fromkeys(pairs) if pair[1]]

    return Role(
        label=f":ARG{element.get('n')}",
        description=" ".join(element.get("descr", "").split()),
        function=element.get("f", "").upper(),
        verbnet=tuple(dict.fromkeys(name for _, name in linked("verbnet"))),
        framenet=tuple(linked("framenet")),
    )


def _example(element: Element) -> Example:
    """An example, without the spans that are unknown (`?`) or lie outside its text."""
    words = tuple(element.findtext("text", "").split())

    def inside(position: str) -> bool:
        return position.isdecimal() and int(position) < len(words)

    positions = (p for rel in element.iter("rel") for p in rel.get("relloc", "").split())
    spans = ((a.get("type", ""), a.get("start", ""), a.get("end", "")) for a in element.iter("arg"))
    return Example(
        words,
        tuple(int(position) for position in positions if inside(position)),
        tuple(
            Argument(label, int(first), int(last) + 1)
            for label, first, last in spans
            if inside(first) and inside(last) and int(first) <= int(last)
        ),
    )
