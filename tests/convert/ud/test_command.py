import os
import subprocess
import sys

import main
from core.convert.ud import word_list_files
from core.formats.conllu import write_tree
from core.formats.load import load, read
from tests.convert.ud.trees import sentence

CATS = sentence("Cats=cat/NOUN/2/nsubj/pl swam=swim/VERB/0/root/past ./PUNCT/2/punct")


def treebank(tmp_path, name="en_toy-ud-test.conllu", more=""):
    path = tmp_path / name
    path.write_text("# sent_id = a\n" + write_tree(CATS.tree) + more, encoding="utf-8")
    return str(path)


def run(capsys, *arguments):
    status = main.main(["convert", *arguments])
    return status, *capsys.readouterr()


def test_english_gets_senses_and_numbers_by_default(tmp_path, capsys):
    output = tmp_path / "out.umr"
    assert run(capsys, treebank(tmp_path), "-o", str(output)) == (0, "", "")
    (converted,) = load(output)
    assert (converted.sent_id, converted.status, converted.meta["lang"]) == ("a", "draft", "en")
    assert converted.graph.concepts == {"s1s": "swim-01", "s1c": "cat"}
    assert converted.graph.value("s1s", ":ARG0") == "s1c"
    assert converted.graph.alignment == {"s1s": (2,), "s1c": (1,)}


def test_roles_and_style(tmp_path, capsys):
    text = run(capsys, treebank(tmp_path), "--roles", "generic", "--style", "partial")[1]
    assert "(s1s / swim-01\n    :actor (s1c / cat))" in text


def test_without_a_lexicon_roles_are_generic_unless_asked(tmp_path, capsys):
    assert ":actor" in run(capsys, treebank(tmp_path), "--lang", "Czech")[1]
    assert ":ARG0" in run(capsys, treebank(tmp_path), "--lang", "cs", "--roles", "numbered")[1]


def test_an_unknown_language_is_said_and_not_taken_for_english(tmp_path, capsys):
    status, text, messages = run(capsys, treebank(tmp_path, "toy.conllu"))
    assert (status, "swim-01" in text) == (0, False)
    assert "only the universal rules" in messages


def test_a_sentence_with_no_parse_fails_but_keeps_its_place(tmp_path, capsys):
    path = treebank(tmp_path, more="1\tHi" + "\t_" * 8 + "\n\n" + write_tree(CATS.tree))
    status, text, messages = run(capsys, path)
    assert status == 1
    assert [bool(s.graph) for s in read(text)] == [True, False, True]
    assert "snt2 has no UD tree" in messages


def test_input_without_trees_and_broken_lists_are_unusable(tmp_path, capsys):
    (tmp_path / "plain.txt").write_text("Cats swam.\n")
    status, _, messages = run(capsys, str(tmp_path / "plain.txt"))
    assert (status, "triptych parse" in messages) == (2, True)
    own = word_list_files("en")[-1]
    own.parent.mkdir()
    own.write_text("[verb]\n")
    status, _, messages = run(capsys, treebank(tmp_path))
    assert (status, f"{own}:1" in messages) == (2, True)


def test_explain_and_the_surface_tracks(tmp_path, capsys):
    path = treebank(tmp_path)
    assert "punctuation: " in run(capsys, path, "--explain")[1]
    assert "\tA1\t" in run(capsys, path, "--to", "deep")[1]
    assert "\tnsubj\t" in run(capsys, path, "--to", "shallow")[1]
    assert ":A1" in run(capsys, path, "--to", "deep", "--explain")[1]
    assert run(capsys, path, "--to", "shallow", "--explain")[0] == 2


def test_amr(tmp_path, capsys):
    path = tmp_path / "one.amr"
    path.write_text("# ::snt I swim\n(s / swim-01 :ARG0 (i / i))\n")
    status, text, _ = run(capsys, str(path))
    assert (status, ":refer-person 1st" in text) == (0, True)
    assert ":actor" in run(capsys, str(path), "--roles", "generic")[1]


def test_the_same_output_whatever_the_hash_seed(tmp_path, shared):
    trees = (shared / "ud" / "cs_pud-ud-test.conllu").read_text(encoding="utf-8").split("\n\n")
    path = tmp_path / "cs.conllu"
    path.write_text("\n\n".join(trees[:120]), encoding="utf-8")
    command = [sys.executable, main.__file__, "convert", str(path)]
    first, second = (
        subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second
    assert first.count(b"# :: snt") == 120
