import os
import threading
import time

import pytest

from core.errors import Cancelled, InputError, Unavailable
from core.formats.load import load
from core.worker import Worker


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.stop()


def test_calls_share_one_other_process_and_errors_come_back(worker, tmp_path):
    assert worker.call(os.getpid) == worker.call(os.getpid) != os.getpid()
    with pytest.raises(InputError, match=r"missing\.umr: cannot be read"):
        worker.call(load, tmp_path / "missing.umr")


def test_a_worker_that_dies_says_so_and_starts_again(worker):
    with pytest.raises(Unavailable, match="background process stopped"):
        worker.call(os._exit, 1)
    assert worker.call(abs, -2) == 2


def test_stopping_cancels_the_call(worker):
    worker.call(abs, 1)
    threading.Timer(0.2, worker.stop).start()
    with pytest.raises(Cancelled):
        worker.call(time.sleep, 60)
