"""`export --format html`: a page to send to a colleague."""

import argparse
from collections.abc import Callable, Iterable

from core.commands.common import Meter, Output
from core.compare.html_page import Predictor, machine_panes, page, section
from core.convert.ud import default_roles
from core.formats.document import Document
from core.formats.export import Export
from core.model import Options


def run(
    args: argparse.Namespace,
    documents: Iterable[Document],
    account: Callable[[Document, Export], object],
) -> int:
    """Into a folder, one page a document; otherwise one page for all."""
    failed, pieces, names, document = False, [], [], None
    with Output(args, ".html") as output:
        for number, document in enumerate(documents, 1):
            assert document.path
            name, lang = document.path.name, args.lang or document.lang
            predictor = Predictor(args.model, Options(lang, default_roles(lang)))
            panes = machine_panes(list(document), predictor, Meter())
            result = section(name, panes, args.metric, args.include_drafts, Meter(), f"d{number}")
            account(document, result)
            failed = failed or result.unreadable
            if output.is_folder:
                output.write(document, page(name, result.pieces))
            else:
                output.write(document, "")  # This refuses to overwrite the document.
                pieces += result.pieces
                names.append(name)
        if document is not None and not output.is_folder:
            output.write(document, page(", ".join(names), pieces))
    return int(failed)
