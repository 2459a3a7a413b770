import pytest
from lxml import html

from core.compare.smatch import smatch
from core.formats.load import load
from core.formats.umr_writer import write_sentence
from main import main
from tests.annotated import annotators_files
from tests.helpers import graph_sentence


@pytest.fixture
def export(tmp_path):
    def export(*args):
        page = tmp_path / "page.html"
        assert main(["export", *map(str, args), "-o", str(page)]) == 0
        return html.fromstring(page.read_bytes())

    return export


def texts(page, path):
    return [element.text_content() for element in page.xpath(path)]


def test_the_page_has_the_differences_and_scores(export, tmp_path):
    ann, bo = annotators_files(tmp_path, "Ann", "Bo")
    page = export(ann, "--model", bo)
    scores = [smatch(a.graph, b.graph) for a, b in zip(load(bo), load(ann), strict=True)]
    assert texts(page, "//*[@class='score']") == [f"Smatch {s.f1:.1f}" for s in scores]
    assert texts(page, "//td/b") == [f"{sum(scores[1:], scores[0]).f1:.1f}"]
    assert "≠ habitual" in texts(page, "//article[1]//*[contains(@class, 'different')]")
    assert "≠ :ARG1" in texts(page, "//article[3]//*[contains(@class, 'different')]")
    ids = set(page.xpath("//@id"))
    assert {link.removeprefix("#") for link in page.xpath("//@href")} < ids


def test_what_is_not_gold_is_left_out_and_said(export, tmp_path, capsys):
    sentence = graph_sentence("Dogs bark", "(s1b / secret-01)").with_meta(status="in-progress")
    (path := tmp_path / "work.umr").write_text(write_sentence(sentence), "utf-8")
    text = export(path).text_content()
    assert "secret-01" not in text and "because its status is in-progress" in text
    assert "left out the pane “Conversion”" in text
    assert "--include-drafts adds 1" in capsys.readouterr().err
    text = export(path, "--include-drafts").text_content()
    assert "secret-01" in text and "not gold: its status is in-progress" in text


def test_users_text_stays_text(export, tmp_path):
    words = "<script>x</script> <img/src=a> &amp;"
    ours = graph_sentence(words, '(s1a / <b>~e.0 :value "a\\"><i>")', meta={"sent_id": "<hr>"})
    theirs = graph_sentence(words, '(s1a / <b>~e.0 :value "<u>")')
    for name, sentence in (("a&b", ours), ("theirs", theirs)):
        (tmp_path / f"{name}.umr").write_text(write_sentence(sentence), "utf-8")
    page = export(tmp_path / "a&b.umr", "--model", tmp_path / "theirs.umr")
    assert not page.xpath("//script|//img|//hr|//u|//article//b|//article//i|//link|//@src")
    assert texts(page, "//*[@class='words']") == [words] and texts(page, "//h1") == ["a&b.umr"]
    assert page.xpath("//article//*[contains(@class, 'different')]/@title")[0].endswith('><i>"')


def test_a_tree_with_a_cycle_shows_every_word(export, tmp_path):
    rows = ["1\tUp\tup\tADV\t_\t_\t2\tdep\t_\t_", "2\tdown\tdown\tADV\t_\t_\t1\tdep\t_\t_"]
    (path := tmp_path / "loop.conllu").write_text("\n".join(rows) + "\n\n", "utf-8")
    assert texts(export(path), "//div[@class='pane'][1]//*[@class='concept']") == ["Up", "down"]


def test_several_files_give_one_page_or_a_folder(export, tmp_path):
    files = annotators_files(tmp_path, "Ann", "Bo")
    page = export(*files)
    assert len(page.xpath("//section")) == 2 and len(set(page.xpath("//@id"))) == 6
    assert main(["export", *map(str, files), "--format", "html", "-o", str(tmp_path / "out")]) == 0
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"tale-Ann.html", "tale-Bo.html"}
