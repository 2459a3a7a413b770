"""`convert`: UD or AMR to UMR, and UD to the Surface Realisation structures."""

import argparse
import gc
from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from core.commands import common
from core.convert import ud
from core.errors import InputError, Unavailable
from core.formats.document import Document, Entry
from core.formats.umr_writer import write_sentence
from core.language import code_of, name_of
from core.model import EMPTY, Draft, Options, Sentence


class _Job(NamedTuple):
    """What to do with each sentence of a document. `lang` is for those that state none."""

    source: str
    target: str
    explain: bool
    lang: str | None
    lang_is_forced: bool
    roles: str | None
    style: str


class _Result(NamedTuple):
    text: str
    notes: tuple[str, ...] = ()
    failed: bool = False


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_input(parser)
    parser.add_argument(
        "--to", choices=("umr", "deep", "shallow"), default="umr",
        help="UMR (default), or the Surface Realisation task's deep or shallow structure",
    )  # fmt: skip
    common.add_options(parser)
    parser.set_defaults(roles=None)
    parser.add_argument(
        "--explain", action="store_true", help="write the rule and reason for every part, as text"
    )


def run(args: argparse.Namespace) -> int:
    if args.explain and args.to == "shallow":
        raise InputError("--explain needs --to umr or --to deep: the shallow track has no rules")
    _converter.cache_clear()
    gc.set_threshold(200_000)  # Looking for cycles, of which few are made, would cost a tenth.
    suffix = ".txt" if args.explain else ".umr" if args.to == "umr" else ".conllu"
    failed = False
    with common.Output(args, suffix) as output:
        for document in common.documents(args):
            convert = partial(_convert, _plan(args, document))
            results = common.in_batches(convert, document.entries, 50, "Converting", worth_it=0.4)
            for result in results:
                for note in result.notes:
                    common.report(f"{document.path}: {note}")
                failed |= result.failed
            output.write(document, "".join(result.text for result in results))
    return int(failed)


def _plan(args: argparse.Namespace, document: Document) -> _Job:
    source = "amr" if document.format == "amr" and args.to == "umr" else "ud"
    lang = args.lang or document.lang
    if source == "ud" and document.entries and not any(e.tree for e in document.entries):
        advice = "make trees with `triptych parse`, or name a CoNLL-U file with --trees"
        raise InputError(f"has no UD trees to convert; {advice}", document.path)
    if source == "ud" and args.to == "umr" and not ud.has_word_lists(lang):
        why = f"there are no word lists for {name_of(lang)}" if lang else "no --lang was given"
        common.report(f"{document.path}: {why}, so only the universal rules apply")
    return _Job(source, args.to, args.explain, lang, bool(args.lang), args.roles, args.style)


@cache
def _options(job: _Job, stated: str | None) -> Options:
    lang = code_of(stated) if stated and not job.lang_is_forced else job.lang
    return Options(lang, job.roles or ud.default_roles(lang), job.style)  # type: ignore[arg-type]


_converter = cache(ud.Converter)


def _convert(job: _Job, entries: Sequence[Entry]) -> list[_Result]:
    """One batch, a stage at a time: that keeps each stage's code in the processor's cache."""
    sentences = [entry.sentence for entry in entries]
    options = [_options(job, sentence.meta.get("lang")) for sentence in sentences]
    outcomes = list(map(partial(_attempt, job), sentences, options))
    return list(map(partial(_result, job), sentences, options, outcomes))


def _attempt(job: _Job, sentence: Sentence, options: Options) -> Draft | _Result:
    try:
        if job.target != "umr":
            return _surface(job, sentence, options)
        if job.source == "amr":
            from core.convert import amr

            return amr.convert(sentence, options)
        return _converter(options).draft(sentence, explained=job.explain)
    except Unavailable as error:
        keeps_place = job.target == "umr" and not job.explain
        text = write_sentence(sentence.with_draft(EMPTY)) if keeps_place else ""
        return _Result(text, (str(error),), failed=True)


def _result(job: _Job, sentence: Sentence, options: Options, outcome: Draft | _Result) -> _Result:
    if isinstance(outcome, _Result):
        return outcome
    notes = tuple(f"{sentence.label}: {note}" for note in outcome.notes)
    if job.explain:
        return _Result(ud.explain(sentence, outcome), notes)
    converted = sentence.with_draft(outcome.graph).with_meta(lang=options.lang or "")
    return _Result(write_sentence(converted), notes)


def _surface(job: _Job, sentence: Sentence, options: Options) -> _Result:
    from core.convert import surface

    if job.target == "shallow":
        return _Result(surface.shallow_text(sentence, options))
    reason = surface.exclusion(sentence)
    notes = (f"{sentence.label}: {reason}",) if reason else ()
    if job.explain:
        return _Result(ud.explain(sentence, surface.deep_draft(sentence, options)), notes)
    return _Result(surface.deep_text(sentence, options), notes)
