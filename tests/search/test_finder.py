import json
import unicodedata

import pytest

from core.errors import Cancelled
from core.formats import umr
from core.formats.document import Document, Entry
from core.formats.load import read
from core.model import Block, Tier
from core.search.finder import find, replacements
from core.search.pattern import PatternError
from core.search.precedents import precedents
from core.search.query import parse_query
from core.search.rewrite import parse_replacement
from main import main
from tests.helpers import graph_sentence

SENTENCES = [
    ("Žofie bought the   red book", "(s1b / buy-01~e.1 :ARG1 (s1k / book~e.4))", "accepted"),
    ("They book a flight", "(s2b / book-02~e.1 :aspect nonsense)", "draft"),
    ("The booklet is red", "(s3b / booklet :mod (s3r / red))", ""),
    ("我 喜欢 读 书", "(s4x / 喜欢-01~e.1)", "flagged"),
    ("Book it", "(s5b / book-02~e.0 :aspect performance)", "accepted"),
]
DOCUMENT = Document(
    tuple(
        Entry.of(
            graph_sentence(
                words, graph, number=number, meta={"status": status} if status else {},
                tiers=(Tier("Translation", "Ein rotes Heft"),) * (number == 3),
            )
        )
        for number, (words, graph, status) in enumerate(SENTENCES, 1)
    )
)  # fmt: skip


def found(text, document=DOCUMENT, **options):
    return [hit.number for hit in find(document, parse_query(text, **options))]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("book", [1, 2, 5]),
        ("book* red", [1, 3]),
        ('"the red"', [1]),
        ("žofie", [1]),
        ("heft", [3]),
        ("读书", [4]),
        ("buy-01", [1]),
        ("snt4", [4]),
        ("flight|booklet", [2, 3]),
        ("status:accepted book", [1, 5]),
        ("status:finished,flagged", [3, 4]),
        ("(book-*) status:draft", [2]),
        ("book-02 :aspect perf*", [5]),
        ("they (* :aspect)", [2]),
        (":mod", [3]),
        ("problem:unexpected-value|invalid-attribute", [2]),
    ],
)
def test_queries(text, numbers):
    assert found(text) == numbers


def test_while_typing_a_word_may_be_unfinished():
    assert found("bookl", while_typing=True) == [3]


def test_files_as_people_save_them():
    text = unicodedata.normalize("NFD", DOCUMENT.umr_text()).replace("\n", "\r\n")
    assert found("Žofie status:accepted", read("\ufeff" + text)) == [1]


def test_an_unknown_status_is_refused():
    with pytest.raises(PatternError, match="accepted"):
        parse_query("status:done")


def test_sentences_without_the_labels_are_not_parsed(monkeypatch):
    monkeypatch.setattr(umr, "read_sentence", None)
    assert found("(zebra :mod *)", read(DOCUMENT.umr_text() * 2 + " ")) == []


def test_a_search_can_be_cancelled():
    def cancel(done, total, what):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        list(find(Document(DOCUMENT.entries * 50), parse_query("zebra"), progress=cancel))


def test_a_replacement_leaves_text_that_does_not_parse_and_says_so():
    broken = Entry.of(graph_sentence("x", "(b / book-02)", typed={Block.GRAPH: "(b / bo"}))
    document, query = Document((*DOCUMENT.entries, broken)), parse_query("(book-02)")
    replacement = parse_replacement("(book-01)", query.pattern)
    *good, bad = replacements(document, find(document, query), query.pattern, replacement)
    assert [r.hit.detail for r in good] == ["book-02 → book-01"] * 2
    assert bad.new is None and "does not parse" in bad.hit.detail


def test_precedents_come_from_reviewed_sentences_and_other_files(tmp_path):
    other = tmp_path / "other.umr"
    other.write_text(DOCUMENT.umr_text(), encoding="utf-8")
    ways = precedents(DOCUMENT, 0, "book", [other])
    assert [(way.concept, len(way.uses), way.habit) for way in ways] == [
        ("book-02", 2, "top, performance"),
        ("book", 1, ":ARG1"),
    ]
    assert [way.concept for way in precedents(DOCUMENT, 4, "the")] == [""]
    assert [way.concept for way in precedents(DOCUMENT, 0, "red")] == ["red"]


def test_the_command_searches_a_folder_and_names_what_it_cannot_read(tmp_path, capsys):
    (tmp_path / "a.umr").write_text(DOCUMENT.umr_text(), encoding="utf-8")
    assert main(["search", "(buy-01 :ARG1)", str(tmp_path)]) == 0
    line = f"{tmp_path / 'a.umr'}:snt1\tŽofie bought the red book\t(buy-01 :ARG1 book)\n"
    assert capsys.readouterr().out == line
    (tmp_path / "b.umr").write_bytes(b"\xff")
    assert main(["search", "book", str(tmp_path), "--json"]) == 1
    printed = capsys.readouterr()
    assert [row["snt"] for row in json.loads(printed.out)] == [1, 2, 5]
    assert "b.umr" in printed.err
    assert main(["search", "(book", str(tmp_path)]) == 2
    assert main(["search", "book", str(tmp_path), "-o", str(tmp_path / "a.umr")]) == 2
