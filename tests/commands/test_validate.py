import json

import pytest

from main import main
from tests.check.sample import SOUND, spoiled


@pytest.fixture
def validate(tmp_path, capsys):
    def run(files, *options):
        for name, text in files.items():
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        target = tmp_path / next(iter(files)) if len(files) == 1 else tmp_path
        return main(["validate", str(target), *options]), *capsys.readouterr()

    return run


def test_a_sound_file_passes(validate):
    assert validate({"english_a.umr": SOUND}, "--json") == (0, "[]\n", "No problems in 1 file.\n")


def test_json_has_file_line_check_and_message(validate, tmp_path):
    status, out, _ = validate({"a.umr": spoiled("performance)", "performance) oops")}, "--json")
    (problem,) = json.loads(out)
    assert status == 1
    assert "closing bracket" in problem.pop("message")
    assert problem == {"file": str(tmp_path / "a.umr"), "line": 12, "check": "text-after-graph"}


def test_the_language_comes_from_the_option_the_field_or_the_name(validate):
    text = spoiled("buy-01", "buy-77")
    assert "a.umr:8: warning: buy-77" in validate({"a.umr": text}, "--lang", "en")[1]
    assert validate({"a.umr": text.replace("= one", "= one :: lang = en")})[0] == 1
    assert validate({"english_a.umr": text})[0] == 1
    status, _, err = validate({"a.umr": text})
    assert status == 0
    assert "senses were not checked" in err


def test_problems_can_be_left_out_by_id_or_severity(validate):
    files = {"a.umr": spoiled("3-3", "3-3 ", "activity", "sudden")}
    assert validate(files, "--ignore", "unexpected-value,trailing-whitespace")[0] == 0
    assert validate(files, "--severity", "error")[1].count("\n") == 1


def test_a_further_lexicon_is_used(validate, tmp_path):
    (tmp_path / "frames.json").write_text('{"buy-77": {"ARG0": "buyer"}, "drink-01": {}}')
    files = {"a.umr": spoiled("buy-01", "buy-77")}
    assert "buy-77 has no :ARG1" in validate(files, "--lexicon", str(tmp_path / "frames.json"))[1]


def test_in_a_folder_an_unusable_file_stops_no_other(validate):
    files = {"a.umr": b"caf\xe9", "b.umr": spoiled("3-3", "3-9"), "c.txt": "Notes.", "d.umr": ""}
    status, out, err = validate(files)
    assert status == 2
    assert "invalid-token-index" in out
    assert "a.umr:1: not UTF-8" in err
    assert "c.txt" not in out + err


def test_other_formats_are_refused(validate):
    status, _, err = validate({"a.amr": "(t / tea)\n"})
    assert status == 2
    assert "not a UMR file" in err


def test_a_mistake_in_the_project_file_is_named(validate):
    status, _, err = validate({"a.umr": SOUND, "triptych.lexicon": "\n[rols]\n"})
    assert status == 2
    assert "triptych.lexicon:2" in err


def test_the_report_goes_to_a_file_but_never_over_an_input(validate, tmp_path):
    files = {"a.umr": spoiled("3-3", "3-9")}
    assert validate(files, "-o", str(tmp_path / "a.umr"))[0] == 2
    assert (tmp_path / "a.umr").read_text() == files["a.umr"]
    assert validate(files, "-o", str(tmp_path / "report"))[:2] == (1, "")
    assert "invalid-token-index" in (tmp_path / "report").read_text()
