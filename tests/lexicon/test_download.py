"""Downloads from a server that each test starts on loopback."""

import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from core.download import DownloadError, download
from core.errors import Cancelled
from core.lexicon.install import download_propbank, frames_digest, has_propbank
from core.lexicon.lexicon import Lexicon
from tests.lexicon.frames import BREW, archive

BODY = b"tea " * 50_000


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    servers, finished = [], threading.Event()

    def start(body, status=200, length=None, stall=False):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(status)
                if length != 0:
                    self.send_header("Content-Length", str(length or len(body)))
                self.end_headers()
                with contextlib.suppress(OSError):  # The client may have cancelled.
                    self.wfile.write(body)
                if stall:
                    finished.wait()

            def log_message(self, *_):
                pass

        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=servers[-1].serve_forever, args=(0.01,)).start()
        return f"http://127.0.0.1:{servers[-1].server_port}/file"

    yield start
    finished.set()
    for server in servers:
        server.shutdown()
        server.server_close()


def fetch(url, target, **options):
    download(url, target, verify=lambda path: path.read_bytes() == BODY, most=10**6, **options)


@pytest.mark.parametrize("length", [None, 0])
def test_a_download_reports_its_progress(serve, tmp_path, length):
    steps = []
    fetch(serve(BODY, length=length), tmp_path / "new" / "a", progress=lambda *s: steps.append(s))
    assert [path.read_bytes() for path in (tmp_path / "new").iterdir()] == [BODY]
    assert steps[-1][:2] == (len(BODY), len(BODY) if length is None else 0)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"body": b"gone", "status": 404}, "404"),
        ({"body": BODY[:999], "length": len(BODY)}, "stopped after 999"),
        ({"body": BODY[:999], "length": 0}, "not the expected file"),
        ({"body": BODY[:999], "length": len(BODY), "stall": True}, "timed out"),
        ({"body": BODY * 6, "length": 0}, "far larger"),
    ],
)
def test_a_failed_download_leaves_the_old_file_and_nothing_else(serve, tmp_path, answer, cause):
    (tmp_path / "a").write_bytes(b"old")
    with pytest.raises(DownloadError, match=cause):
        fetch(serve(**answer), tmp_path / "a", timeout=0.5 if "stall" in answer else 20)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("stage", ["Downloading", "Reading PropBank", "Indexing"])
def test_cancelling_installs_nothing(serve, tmp_path, private_home, stage):
    def cancel(done, total, what):
        if what == stage:
            raise Cancelled

    (tmp_path / "a.zip").write_bytes(archive())
    with pytest.raises(Cancelled):
        download_propbank(cancel, serve(archive()), frames_digest(tmp_path / "a.zip"))
    assert list(private_home.iterdir()) == []


@pytest.mark.parametrize("body", [b"<html>Sign in</html>", archive(BREW.replace("tea", "gin"))])
def test_an_archive_other_than_the_pinned_one_is_refused(serve, tmp_path, body):
    (tmp_path / "a.zip").write_bytes(archive())
    with pytest.raises(DownloadError, match="not the expected file"):
        download_propbank(url=serve(body), digest=frames_digest(tmp_path / "a.zip"))
    assert not has_propbank()


def test_the_real_archive_passes_the_pin_and_its_malformed_files_load(serve, shared):
    assert download_propbank(url=serve((shared / "propbank-frames.zip").read_bytes())) > 11_200
    lexicon = Lexicon("en")
    assert lexicon.meaning("buy-01", ":ARG1") == "thing bought"
    for id in (
        "rend-01",
        "check-in-02",
        "check-out-09",
        "be-from-91",
        "unexpected-co-occurrence-91",
    ):
        assert lexicon.roleset(id).definition
        assert lexicon.roleset(id).examples
