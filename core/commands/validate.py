"""`triptych validate`: the problems in `.umr` files."""

import argparse
import json
import re
import sys
from collections import Counter
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from core.check.file import validate_text
from core.check.problem import Severity
from core.commands import common
from core.errors import InputError
from core.formats.document import Document
from core.formats.files import clean, read_text, write_atomically
from core.formats.load import expand, read
from core.formats.umr import is_umr
from core.lexicon.install import read_lexicon
from core.lexicon.lexicon import Lexicon

_LANG = re.compile(r"::\s*(?i:lang)")


class _Finding(NamedTuple):
    line: int
    severity: str
    check: str
    message: str


class _Result(NamedTuple):
    findings: list[_Finding]
    lang: str | None = None
    error: str = ""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_input(parser, trees=False)
    parser.add_argument("--json", action="store_true", help="print a JSON list")
    parser.add_argument(
        "--severity", choices=("error", "warning", "hint"), default="warning",
        help="the least grave problems to list (default: warning)",
    )  # fmt: skip
    parser.add_argument(
        "--ignore", action="extend", type=lambda ids: ids.split(","), default=[], metavar="CHECKS",
        help="ids to leave out, such as missing-temporal,missing-alignment",
    )  # fmt: skip
    parser.add_argument(
        "--lexicon", type=Path, metavar="PATH",
        help="more rolesets: a UMR-Writer .json file, or a PropBank folder or zip archive",
    )  # fmt: skip


@cache
def _lexicon(lang: str | None, folder: Path, extra: Path | None) -> Lexicon:
    lexicon = Lexicon(lang, folder, read_lexicon(extra) if extra else ())
    if lexicon.errors:
        raise lexicon.errors[0]
    return lexicon


def _validate(args: argparse.Namespace, path: Path) -> _Result | None:
    """None for a file of another kind that was merely found in a folder."""
    named, is_dot_umr = path in args.inputs, path.suffix.lower() == ".umr"
    if not (named or is_dot_umr or path.suffix.lower() == ".txt"):
        return None
    try:
        text = read_text(path)
        is_empty = is_dot_umr and not clean(text).strip()
        if not (is_empty or is_umr(text[:500]) or is_umr(text)):
            raise InputError("not a UMR file; `triptych convert` makes one from UD or AMR", path)
        lang = args.lang or (read(text, path) if _LANG.search(text) else Document(path=path)).lang
    except InputError as error:
        return _Result([], error=str(error)) if named or is_dot_umr else None
    lexicon = _lexicon(lang, path.parent, args.lexicon)
    problems = validate_text(text, lexicon, Severity[args.severity.upper()], args.ignore)
    return _Result([_Finding(p.line, p.severity.name, p.check, p.message) for p in problems], lang)


def run(args: argparse.Namespace) -> int:
    _lexicon.cache_clear()
    paths = expand(args.inputs)
    checked = common.in_parallel(partial(_validate, args), paths, "Validating", worth_it=0.3)
    results = {path: result for path, result in zip(paths, checked, strict=True) if result}
    if not results:
        raise InputError("holds no UMR file", args.inputs[0])
    found = [
        (str(path), finding) for path, result in results.items() for finding in result.findings
    ]
    _write(args, paths, _as_json(found) if args.json else _as_text(found))
    failures = [result.error for result in results.values() if result.error]
    for failure in failures:
        common.report(f"triptych: {failure}")
    if not args.lexicon and any(not (r.lang or r.error) for r in results.values()):
        common.report("Where the language is unknown, senses were not checked; give --lang.")
    if len(failures) < len(results):
        common.report(_summary([finding for _, finding in found], len(results) - len(failures)))
    return 2 if failures else int(bool(found))


def _as_text(found: list[tuple[str, _Finding]]) -> str:
    return "".join(
        f"{path}:{line}: {severity.lower()}: {message} [{check}]\n"
        for path, (line, severity, check, message) in found
    )


def _as_json(found: list[tuple[str, _Finding]]) -> str:
    records = [
        {"file": path, "line": line, "check": check, "message": message}
        for path, (line, _, check, message) in found
    ]
    return json.dumps(records, ensure_ascii=False) + "\n"


def _write(args: argparse.Namespace, inputs: list[Path], text: str) -> None:
    if not args.output:
        sys.stdout.write(text)
    else:
        common.protect(inputs, args.output)
        write_atomically(args.output, text)


def _summary(findings: list[_Finding], files: int) -> str:
    counts = Counter(finding.check for finding in findings).most_common()
    place = "1 file" if files == 1 else f"{files:,} files"
    if not counts:
        return f"No problems in {place}."
    return f"In {place}: " + ", ".join(f"{count:,} {check}" for check, count in counts) + "."
