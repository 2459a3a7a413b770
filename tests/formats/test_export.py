import json
from xml.etree import ElementTree

import penman
import pytest

from core.formats.export import export, join
from core.formats.load import load, read
from core.model import Kind
from core.model.labels import unquote
from main import main
from tests.samples import AMR, STORY


def exported(text, format, **options):
    result = export(read(text), format, **options)
    return join(format, result.pieces), result


def assert_penman_reads_back(sentence, record):
    """The penman library finds the same nodes, relations, words and alignments."""
    graph, theirs = sentence.graph, penman.decode(record)
    assert {v: unquote(c) for v, _, c in theirs.instances()} == {
        v: unquote(c) for v, c in graph.concepts.items()
    }
    assert len(theirs.edges()) == sum(edge.kind is not Kind.ATTRIBUTE for edge in graph.edges)
    assert len(theirs.attributes()) == sum(edge.kind is Kind.ATTRIBUTE for edge in graph.edges)
    assert tuple(theirs.metadata["tok"].split()) == sentence.words
    found = {
        t[0]: tuple(i + 1 for i in a.indices) for t, a in penman.surface.alignments(theirs).items()
    }
    inside = {
        v: tuple(p for p in w if p <= len(sentence.words)) for v, w in graph.alignment.items()
    }
    assert found == {var: words for var, words in inside.items() if words}


def test_penman_counts_tokens_from_zero_and_quotes_forbidden_concepts():
    _, result = exported(STORY, "penman")
    assert "put-on-08~e.4,7" in result.pieces[0]
    assert '/ "#Forn"' in result.pieces[0]
    assert_penman_reads_back(read(STORY)[0], result.pieces[0])


def test_real_graphs_are_read_back_by_the_penman_library(shared):
    count = 0
    for language in ("czech", "chinese", "navajo", "latin", "arapaho"):
        for path in sorted((shared / "umr" / language).iterdir())[:6]:
            document = load(path)
            gold = [sentence for sentence in document if not sentence.why_not_gold]
            for sentence, record in zip(gold, export(document, "penman").pieces, strict=True):
                assert_penman_reads_back(sentence, record)
                count += 1
    assert count > 800


@pytest.mark.parametrize("format", ["amr", "penman"])
def test_our_own_reader_gets_the_alignments_back(format):
    text, _ = exported(AMR, format)
    assert [s.graph for s in read(text)] == [s.graph for s in read(AMR)]
    assert ("# ::alignments 0-1.1 1-1\n" in text) == (format == "amr")


def test_gold_export_says_what_it_left_out():
    draft = STORY.replace("type = full", 'status = draft :: note = "hm" :: lang = en')
    text, result = exported(draft, "umr")
    first, _, third = read(text)
    assert (first.words[0], bool(first.graph), first.meta) == (
        "Ann",
        False,
        {"sent_id": "story-1", "lang": "en"},
    )
    assert third.graph.top == "s3l"
    assert third.relations == ()
    account = "\n".join(result.left_out)
    assert (
        "snt1 (story-1): left out the graph, with 2 document relation(s), because its status is draft"
        in account
    )
    assert "left out (s1p :same-entity s3p)" in account
    assert (result.graphs, result.unfinished) == (1, 1)


def test_an_included_draft_does_not_turn_into_gold():
    text, _ = exported(STORY.replace("type = full", "status = draft"), "umr", include_drafts=True)
    assert read(text)[0].why_not_gold == "its status is draft"


def test_placeholders_and_guessed_alignments_are_not_gold():
    text = STORY.replace(":aspect performance", ":aspect ASP").replace(
        "story-3", "story-3 :: guessed = s3l,~"
    )
    _, result = exported(text, "penman")
    assert len(result.pieces) == 1
    assert "leave-11\n" in result.pieces[0]
    assert "person~e.0" in result.pieces[0]


def test_canonical_form():
    text, _ = exported(AMR, "umr")
    assert text.endswith(
        f"{'#' * 80}\n# meta-info :: sent_id = dogs.2\n# :: snt2\nIndex: 1    2\nWords: They howl\n\n"
        "# sentence level graph:\n(s2h / howl-01\n    :ARG0 (s2t / they))\n\n"
        "# alignment:\ns2h: 2-2\ns2t: 1-1\n\n# document level annotation:\n\n\n"
    )


@pytest.fixture
def story(tmp_path):
    (path := tmp_path / "story.umr").write_text(STORY, encoding="utf-8")
    return path


def test_json_of_several_inputs_is_one_list(story, capsys):
    assert main(["export", str(story), str(story), "--format", "json"]) == 0
    output = capsys.readouterr()
    records = json.loads(output.out)
    assert [record["sent_id"] for record in records] == ["story-1", "story-3"] * 2
    assert {"variable": "s1p2", "concept": "put-on-08", "words": [5, 8]} in records[0]["nodes"]
    assert "it has no graph" in output.err


@pytest.mark.parametrize(("format", "start"), [("pdf", b"%PDF"), ("png", b"\x89PNG")])
def test_pictures(story, tmp_path, format, start):
    assert main(["export", str(story), "-o", str(tmp_path / f"all.{format}")]) == 0
    assert (tmp_path / f"all.{format}").read_bytes().startswith(start)


def test_markup_and_backslashes_stay_text_in_a_picture(story, tmp_path):
    nasty = r'<b>&amp;\N"]\\'
    story.write_text(STORY.replace("leave-11", nasty), encoding="utf-8")
    assert main(["export", str(story), "--format", "svg", "-o", str(tmp_path / "pictures")]) == 0
    texts = [*ElementTree.parse(tmp_path / "pictures/story-snt3.svg").getroot().itertext()]
    assert nasty in texts
    assert ":ARG0" in texts


def test_an_input_is_never_overwritten(story, capsys):
    assert main(["export", str(story), "--format", "umr", "-o", str(story)]) == 2
    assert "is an input" in capsys.readouterr().err
    assert story.read_text(encoding="utf-8") == STORY


def test_resave_keeps_every_byte(story, tmp_path):
    story.write_bytes(data := ("\ufeff" + STORY.replace("\n", "\r\n")).encode())
    assert main(["resave", str(story), "-o", str(tmp_path / "out.umr")]) == 0
    assert (tmp_path / "out.umr").read_bytes() == data
