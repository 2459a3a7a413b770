"""`search`: sentences by words, status, problem or graph pattern."""

import argparse
import json
import sys
from pathlib import Path

from core.commands.common import Meter, protect, report
from core.errors import InputError
from core.formats.files import write_atomically
from core.formats.load import expand
from core.language import code_of
from core.search.finder import Hit, find_in_files
from core.search.pattern import PatternError
from core.search.query import parse_query


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pattern", metavar="PATTERN",
        help="words, status:draft, problem:any, or a graph such as '(buy-* :ARG0 person)'",
    )  # fmt: skip
    parser.add_argument("inputs", nargs="+", type=Path, metavar="IN", help="files or folders")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="write to this file")
    parser.add_argument("--lang", type=code_of, metavar="L", help="the language, for problem:")
    parser.add_argument("--json", action="store_true", help="print a list of objects")


def run(args: argparse.Namespace) -> int:
    query = parse_query(args.pattern)
    if not query:
        raise PatternError("Say what to search for: words, status:, problem: or a graph pattern.")
    paths = expand(args.inputs)
    if args.output:
        protect(paths, args.output)
    hits: list[Hit] = []
    count = unread = 0
    meter = Meter()
    for result in find_in_files(paths, query, args.lang, meter):
        if isinstance(result, InputError):
            if len(paths) == 1:
                raise result
            report(str(result))
            unread += 1
            continue
        count += 1
        if args.output or args.json:
            hits.append(result)
        else:
            sys.stdout.write(_line(result))
    meter(1, 1, "")
    text = _as_json(hits) if args.json else "".join(map(_line, hits))
    if args.output:
        write_atomically(args.output, text)
    else:
        sys.stdout.write(text)
    report(f"{count:,} sentence{'s' * (count != 1)} found.")
    return int(unread > 0)


def _line(hit: Hit) -> str:
    return "\t".join(filter(None, (f"{hit.path}:snt{hit.number}", hit.text, hit.detail))) + "\n"


def _as_json(hits: list[Hit]) -> str:
    rows = [
        {"file": str(h.path), "snt": h.number, "text": h.text, "node": h.var, "match": h.detail}
        for h in hits
    ]
    return json.dumps(rows, ensure_ascii=False, indent=1) + "\n"
