"""Triptych: with no command, open the window; with one, run it without importing Qt."""

import argparse
import contextlib
import importlib
import io
import os
import sys
from pathlib import Path

COMMANDS = {
    "parse": "text, or the words of a .umr or .conllu file, to CoNLL-U",
    "convert": "UD or AMR to UMR; UD to the Surface Realisation structures",
    "predict": "a model's graphs",
    "align": "add the missing alignments",
    "validate": "list problems",
    "score": "compare graphs with gold graphs",
    "export": "write gold data or pictures",
    "resave": "load and save through the editor's own path",
    "search": "find sentences by words or graph pattern",
    "train": "train a model",
}


def main(argv: list[str] | None = None) -> int:
    """Exit status: 0 done, 1 problems found or sentences failed, 2 unusable call or input."""
    folder = str(Path(__file__).resolve().parent)
    if folder not in sys.path:
        sys.path.insert(0, folder)
    from core.errors import TriptychError

    arguments = sys.argv[1:] if argv is None else argv
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        if arguments and arguments[0] in COMMANDS:
            status = _run_command(arguments[0], arguments[1:])
            sys.stdout.flush()
            return status
        return _open_window(arguments)
    except TriptychError as error:
        print(f"triptych: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except MemoryError:
        print("triptych: out of memory; try a smaller input", file=sys.stderr)
        return 2
    except OSError as error:
        if not error.filename:  # What is left for standard output would fail again at exit.
            with contextlib.suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # as in `triptych convert FILE | head`
            return 0
        print(f"triptych: {error}", file=sys.stderr)
        return 2


def _run_command(name: str, arguments: list[str]) -> int:
    command = importlib.import_module(f"core.commands.{name}")
    parser = argparse.ArgumentParser(prog=f"triptych {name}", description=COMMANDS[name])
    command.add_arguments(parser)
    return int(command.run(parser.parse_args(arguments)))


def _open_window(arguments: list[str]) -> int:
    listing = "\n".join(f"  {name:10}{summary}" for name, summary in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="triptych",
        usage="triptych [FILE ...] [--trees CONLLU] [--lang L]\n       triptych COMMAND ...",
        description="A desktop workbench for Uniform Meaning Representation.",
        epilog=f"commands (each has --help):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="files or a folder")
    parser.add_argument("--trees", type=Path, metavar="CONLLU", help="take trees from this file")
    parser.add_argument("--lang", metavar="L", help="the language, such as en or Czech")
    args = parser.parse_args(arguments)
    for path in args.files:
        if not path.exists():
            parser.error(f"{path} is neither a file nor a command ({', '.join(COMMANDS)})")
    from gui.start import start

    return start(args.files, args.trees, args.lang)


if __name__ == "__main__":
    sys.exit(main())
