"""What every command does with odd inputs, and with the files that it writes."""

import errno
import io
import os
import sys
import threading
from pathlib import Path

import pytest

from core.commands.common import in_parallel
from core.errors import Unavailable
from core.formats.load import documents_in, load, read
from main import main
from tests.samples import AMR, STORY, TEXT, TREES

COMMANDS = [
    "parse IN --lang en",
    "convert IN",
    "predict IN --lang en",
    "align IN",
    "validate IN",
    "score IN IN",
    "export IN --format umr",
    "resave IN -o out.umr",
    "search left IN",
    "train roles IN -o out",
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in (("story.umr", STORY), ("sea.conllu", TREES)):
        Path(name).write_bytes(text.encode())


@pytest.mark.parametrize("command", COMMANDS)
def test_unusable_input_is_named_with_status_2(command, capsys):
    Path("nothing").mkdir()
    Path("photo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0")
    for name in ("missing.umr", "nothing", "photo.png"):
        assert main(command.replace("IN", name).split()) == 2
        assert name in capsys.readouterr().err


def test_several_inputs_in_one_file_are_numbered_on():
    Path("more.umr").write_bytes(("\ufeff" + STORY.rstrip()).encode())
    assert main(["align", "story.umr", "more.umr", "story.umr", "-o", "all.umr"]) == 0
    joint = load(Path("all.umr"))
    assert [sentence.number for sentence in joint] == [*range(1, 10)]
    assert joint[5].relations[0][1:] == ("s4p", ":same-entity", "s6p")
    assert joint[3].graph.alignment["s4w"] == (2, 3)


def test_a_treebanks_folder_is_its_trees():
    (folder := Path("UD_Sea")).mkdir()
    texts = {"dev.conllu": TREES, "dev.txt": TEXT, "LICENSE.txt": TEXT, "b.txt": STORY}
    for name, text in {**texts, "b.conllu": TREES}.items():
        (folder / name).write_bytes(text.encode())
    assert [path.name for path in documents_in(folder)] == ["b.txt", "dev.conllu"]


def test_wildcards_that_the_shell_left_are_expanded(capsys):
    assert main(["search", "left", "*.umr"]) == 0
    assert "story.umr:snt3" in capsys.readouterr().out


def test_an_input_that_is_still_to_be_read_is_not_overwritten(capsys):
    Path("gold").mkdir()
    Path("story.umr").rename("gold/sea.umr")
    assert main(["convert", "sea.conllu", "gold/sea.umr", "-o", "gold"]) == 2
    assert Path("gold/sea.umr").read_bytes() == STORY.encode()


def test_running_a_command_again_spares_the_corrected_drafts(capsys):
    command = ["convert", "sea.conllu", "-o", "work.umr"]
    assert main(command) == main(command) == 0
    corrected = Path("work.umr").read_bytes().replace(b"= draft", b"= accepted", 1)
    Path("work.umr").write_bytes(corrected)
    assert main(command) == 2
    assert "annotator's work" in capsys.readouterr().err
    assert Path("work.umr").read_bytes() == corrected


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe")
    got = []
    reader = threading.Thread(target=lambda: got.append(Path("pipe").read_bytes()), daemon=True)
    reader.start()
    assert main(["export", "story.umr", "--format", "penman", "-o", "pipe"]) == 0
    reader.join(5)
    assert Path("pipe").is_fifo() and b"leave-11" in got[0]


def test_a_full_disk_behind_standard_output_is_a_message(monkeypatch, capsys):
    class Full(io.StringIO):
        def write(self, text):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(sys, "stdout", Full())
    assert main(["convert", "sea.conllu"]) == 2
    assert "No space left" in capsys.readouterr().err


def _die_in_a_child(parent):
    threading.Event().wait(0.06)
    if os.getpid() != parent:
        os._exit(1)


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs two cores")
def test_a_helper_process_that_dies_is_a_message():
    with pytest.raises(Unavailable, match="process stopped"):
        in_parallel(_die_in_a_child, [os.getpid()] * 4, "Trying", worth_it=0)


def test_export_names_all_that_it_leaves_out(capsys):
    Path("story.umr").write_bytes(STORY.replace("s3l: 2-2", "s3l: 2-1").encode())
    assert main(["export", "story.umr", "--format", "umr", "--sentences", "3"]) == 0
    out, err = capsys.readouterr()
    assert not read(out)[0].relations and "(s1p :same-entity s3p)" in err
    assert "s3l: 2-1" in err
    assert main(["export", "story.umr", "--format", "penman"]) == 0
    assert "4 document relation(s)" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "text", "limit"),
    [
        ("long.umr", STORY.replace("Well", "word " * 2001), "long.umr:29: sentence 2 is too long"),
        ("long.amr", AMR.replace("They howl", "word " * 2001), "1000 words"),
        (
            "deep.conllu",
            "".join(f"{n + 1}\ta\ta\tX\t_\t_\t{n}\tdep\t_\t_\n" for n in range(151)),
            "150 levels",
        ),
        ("wide.umr", STORY.replace(":polarity -", ":polarity - " * 50_000), "500,000 characters"),
        ("endless.umr", STORY + "x" * 4_000_000, "no sentence starts"),
    ],
    ids=lambda value: value[:12],
)
def test_input_past_a_limit_is_refused(name, text, limit, capsys):
    Path(name).write_bytes(text.encode())
    assert main(["export", name, "--format", "umr"]) == 2
    assert limit in capsys.readouterr().err
