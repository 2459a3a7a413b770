import unicodedata
from dataclasses import replace
from pathlib import Path

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import limits
from core.errors import InputError
from core.formats.conllu import write_tree
from core.formats.load import attach, documents_in, load, read
from core.formats.pairing import pair
from core.formats.text import split_sentences, tokenize
from core.language import language_in_name
from core.model import Block, Sentence, Tier
from tests.samples import AMR, STORY, TEXT, TREES

INPUTS = {"story.umr": STORY, "es_sea.conllu": TREES, "dogs.amr": AMR, "english.txt": TEXT}


def test_conllu_keeps_tokens_empty_nodes_and_comments():
    document = read(TREES)
    assert "".join(write_tree(s.tree) for s in document) == TREES == document.conllu_text()
    assert document[0].words == ("Vino", "de", "el", "mar")
    assert [w.form for w in document[0].tree.words] == [
        t["form"] for t in conllu.parse(TREES)[0] if isinstance(t["id"], int)
    ]


def test_a_word_with_a_space_takes_several_positions():
    sentence = read(TREES)[1]
    assert sentence.words == ("Hay", "100", "000", "peces")
    assert sentence.positions == {1: (1,), 2: (2, 3), 3: (4,)}


def test_trees_pair_by_text_across_tokenisations(tmp_path):
    (tmp_path / "t.conllu").write_text(TREES)
    document = read("# :: snt1\nWords: No tree\n# :: snt2\nWords: Vino del mar\n")
    attached = attach(document, tmp_path / "t.conllu")
    assert attached[0].tree is None
    assert attached[1].positions == {1: (1,), 2: (2,), 3: (2,), 4: (3,)}
    assert "1 of 2 sentences have no tree" in attached.notes[0]


def test_ids_and_then_order_break_ties():
    def sentences(*items):
        return [Sentence(tuple(text.split()), meta={"sent_id": id}) for text, id in items]

    left = sentences(("Yes .", ""), ("Yes .", "b"), ("No", "a"), ("Yes .", ""))
    assert pair(left, sentences(("Yes.", "b"), ("Yes.", "a"), ("Maybe", "a"))) == [1, 0, None, None]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "\tcase\t4:case\t_",
            "\tcase",
            ":8: a CoNLL-U row has 10 tab-separated columns; this has 8",
        ),
        ("\t4\tcase", "\t9\tcase", ":8: the head 9"),
        ("\t4\tcase", "\tx\tcase", ":8: the head must be"),
        ("3\tel", "7\tel", ":9: expected word 3"),
    ],
)
def test_bad_conllu_names_the_line(old, new, message):
    with pytest.raises(InputError, match=message):
        read(TREES.replace(old, new), Path("bad.conllu"))


def test_amr_markers_and_isi_alignments():
    first, second = read(AMR)
    assert (first.sent_id, first.text, first.words[1]) == ("dogs.1", "Ann's dogs bark.", "'s")
    assert first.graph.alignment == {"b": (4,), "d": (3,), "n": (1,)}
    assert second.graph.alignment == {"h": (2,), "t": (1,)}


def test_jamr_alignments_count_from_zero_and_skip_reentrancies():
    text = "# ::tok a b c d\n# ::alignments 0-1|0 1-2|0.0 2-4|0.1 ::annotator x\n(a / a :mod (b / b) :ARG0 b :ARG1 (c / c))"
    assert read(text)[0].graph.alignment == {"a": (1,), "b": (2,), "c": (3, 4)}


def test_a_broken_amr_is_kept_and_does_not_swallow_the_next():
    first, second = read(AMR.replace("~e.0))))", "~e.0))"))
    assert "bark-01" in first.unreadable[Block.GRAPH]
    assert second.graph.top == "h"


def test_text_is_split_into_sentences_and_words():
    assert [s.words for s in read(TEXT, lang="en")] == [
        ("The", "café", "opened", "."),
        ("Dr.", "Lee", "did", "n't", "come", "!"),
        ("It", "'s", "late"),
    ]
    assert tokenize("’Áádóó ha’át’íí bee?", "nv") == ["’Áádóó", "ha’át’íí", "bee", "?"]
    assert tokenize("(It cost $3,000.50 at 12:30.)", "en")[3:7] == ["$", "3,000.50", "at", "12:30"]


def test_wrapped_lines_are_joined():
    text = "The keeper of the lighthouse climbed all of the stairs and then\nlit the lamp.\nNight fell."
    assert [line for line, _ in split_sentences(text)] == [1, 3]


VARIANTS = {
    "crlf": lambda t: t.replace("\n", "\r\n"),
    "cr": lambda t: t.replace("\n", "\r"),
    "bom": lambda t: "\ufeff" + t,
    "decomposed": lambda t: unicodedata.normalize("NFD", t),
    "no final newline": str.rstrip,
    "blank lines": lambda t: "\n\n" + t.replace("\n", "\n\n"),
    "trailing spaces": lambda t: t.replace("\n", "  \n"),
    "no-break spaces": lambda t: t.replace("Words: ", "Words:\xa0").replace("It's ", "It's\xa0"),
}


def meaning(document):
    return [replace(s, unreadable=set(s.unreadable)) for s in document]


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("name", INPUTS)
def test_files_as_people_save_them(tmp_path, name, variant):
    folder = tmp_path / "моя папка"
    folder.mkdir()
    clean, saved = tmp_path / name, (folder / name).with_suffix(Path(name).suffix.upper())
    clean.write_bytes(INPUTS[name].encode())
    saved.write_bytes(VARIANTS[variant](INPUTS[name]).encode())
    assert meaning(load(saved)) == meaning(load(clean))
    assert len(load(saved)) >= 2


@pytest.mark.parametrize("name", ["story.umr", "es_sea.conllu", "dogs.amr"])
def test_a_title_on_top_is_passed_over(name):
    assert meaning(read("My corpus, part 2\n\n" + INPUTS[name])) == meaning(read(INPUTS[name]))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_other_encodings_are_named_as_the_cause(tmp_path, encoding):
    (path := tmp_path / "a.txt").write_bytes(TEXT.encode(encoding))
    with pytest.raises(InputError, match="not UTF-8"):
        load(path)


@pytest.mark.parametrize("name", ["a.umr", "a.conllu", "a.amr"])
def test_a_file_that_is_not_of_its_format_is_refused(name):
    with pytest.raises(InputError, match=rf"{name}:1: not a"):
        read(TEXT, Path(name))


@given(st.sampled_from(sorted(INPUTS)), st.data())
def test_mutated_input_never_crashes_or_loses_text(name, data):
    text = INPUTS[name]
    for _ in range(data.draw(st.integers(1, 6))):
        start = data.draw(st.integers(0, len(text)))
        junk = data.draw(st.text('()":/#~\n\r\t -.09e\\é', max_size=3))
        text = text[:start] + junk + text[start + data.draw(st.integers(0, 12)) :]
    try:
        document = read(text, Path(name))
    except InputError as error:
        assert name in str(error)
        return
    for entry in document.entries:
        noted = entry.sentence.with_meta(note="seen")
        assert entry.changed(noted).sentence == noted
    if document.format in ("umr", "conllu"):
        assert (document.umr_text() if document.format == "umr" else document.conllu_text()) == text


def test_limits_give_a_clear_refusal(tmp_path, monkeypatch):
    deep = "(a / a" + "".join(f" :mod (a{n} / a" for n in range(5000)) + ")" * 5001
    assert (
        Block.GRAPH in read(f"# :: snt1\nWords: a\n# sentence level graph:\n{deep}")[0].unreadable
    )
    with pytest.raises(InputError, match="1000 words"):
        read("word " * 3000)
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    (path := tmp_path / "big.umr").write_text(STORY)
    with pytest.raises(InputError, match="larger than the limit"):
        load(path)


def test_a_folder_lists_trees_only_where_they_stand_alone(tmp_path):
    for name in ("a.umr", "a.conllu", "b.CONLLU", "c.png", ".hidden.umr"):
        (tmp_path / name).touch()
    assert [path.name for path in documents_in(tmp_path)] == ["a.umr", "b.CONLLU"]


@pytest.mark.parametrize(
    ("name", "lang"),
    [
        ("en_pud-ud-test.conllu", "en"),
        ("czech_umr-0013.umr", "cs"),
        ("it.gold.umr", "it"),
        ("grc_proiel-ud-dev.conllu", "grc"),
        ("it_rains.txt", None),
        ("notes.umr", None),
    ],
)
def test_language_in_a_name(name, lang):
    assert language_in_name(Path(name)) == lang


def test_a_text_with_contractions_survives_as_a_comment():
    written = read(TREES).umr_text()
    assert "# text = Vino del mar\n" in written
    assert "Sentence: Hay 100 000 peces\n" in written
    entry = read(written).entries[0]
    glossed = replace(
        entry.sentence, tiers=(Tier("Sentence", "Vino del río"), Tier("Gloss", "a b c d"))
    )
    assert entry.changed(glossed).sentence == glossed


@pytest.mark.parametrize(
    "line", ["(AP/Reuters)", "(and/or so they say)", "(12/03/2020) It rained."]
)
def test_prose_with_a_bracket_and_a_slash_is_not_penman(line):
    assert [s.text for s in read(f"It is late.\n{line}\n")] == ["It is late.", line]
