"""The pool of workers, on the local cores and on a real Dask cluster."""

import contextlib
import itertools
import json
import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import psutil
import pytest
from command_line import TENFOLD, TIMEOUT

from tenfold import TenfoldError
from tenfold.support import workers

DASK = shutil.which("dask", path=sysconfig.get_path("scripts"))
ENGINE = Path(__file__).parents[1] / "arena" / "faulty_engine.py"


def wait_until(condition):
    deadline = time.perf_counter() + TIMEOUT
    while not condition():
        assert time.perf_counter() < deadline
        time.sleep(0.02)


def is_engine(process):
    """On Windows a worker has other descendants, since `dask.exe` only starts Python."""
    with contextlib.suppress(psutil.Error):
        return str(ENGINE) in process.cmdline()


def test_each_job_comes_back_with_its_result():
    with workers.pool(2, None) as pool:
        assert pool.slots == 2
        assert sorted(pool.run(abs, range(-5, 0))) == [(job, -job) for job in range(-5, 0)]
        with pytest.raises(ValueError, match="many"):
            list(pool.run(int, ["many"]))


def test_a_pool_may_be_larger_than_one_executor_can_be_on_windows(monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 128)
    with workers.pool() as pool:
        assert pool.slots == 128
        assert list(pool.run(abs, [-1])) == [(-1, 1)]


def test_every_executor_of_a_pool_works_at_once(monkeypatch):
    monkeypatch.setattr(workers, "EXECUTOR_PROCESSES", 2)
    with workers.pool(3) as pool:  # The short jobs can run only in the second, and must keep to it.
        assert list(itertools.islice(pool.run(time.sleep, [3600, 3600, 0, 0, 0]), 3)) == [(0, None)] * 3


def test_jobs_are_drawn_lazily_and_end_with_the_block():
    jobs = itertools.count(0, 3600)
    with workers.pool(2, None) as pool:
        assert next(pool.run(time.sleep, jobs)) == (0, None)
    assert next(jobs) == 2 * 3600


def test_a_lost_local_worker_is_an_error():
    with pytest.raises(TenfoldError, match="killed"), workers.pool(1, None) as pool:
        list(pool.run(os._exit, [1]))


def test_a_cluster_needs_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(TenfoldError, match=r"tenfold\[cluster\]"), workers.pool(None, "127.0.0.1:1"):
        pass


@pytest.mark.skipif(not DASK, reason="Dask is not installed")
def test_a_cluster_needs_a_scheduler(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(TenfoldError, match="no Dask scheduler answers"), workers.pool(None, address):
            pass


@pytest.mark.skipif(not DASK, reason="Dask is not installed")
def test_a_match_on_a_cluster_outlives_a_killed_worker(tmp_path):
    def start(*command):
        process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
        stack.callback(process.kill)
        return process

    def start_worker(threads):
        return start(DASK, "worker", address, *private, "--no-nanny", "--nthreads", threads, "--local-directory", ".")

    def games():
        lines = (tmp_path / "match.jsonl").read_text().splitlines()[1:]
        return [entry for entry in map(json.loads, lines) if entry["type"] == "game"]

    private = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    card, marker = tmp_path / "scheduler.json", tmp_path / "marker"
    with contextlib.ExitStack() as stack:
        start(DASK, "scheduler", *private, "--port", "0", "--scheduler-file", card)
        wait_until(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        address = json.loads(card.read_text())["address"]
        doomed = start_worker("1")
        engine = ["--engine", f"cmd='{sys.executable}' '{ENGINE}' hang '{marker}'", "nodes=1"]
        short = ["--games", "12", "--opening-turns", "0", "--max-moves", "4"]
        match = start(TENFOLD, "match", "chess", *engine, *engine, *short, "--scheduler", address)

        wait_until(lambda: marker.exists() or match.poll() is not None)  # The first game now hangs.
        for process in [psutil.Process(doomed.pid), *psutil.Process(doomed.pid).children(recursive=True)]:
            process.kill()
        survivor = start_worker("2")
        assert match.wait(TIMEOUT) == 0
        assert sorted(game["number"] for game in games()) == list(range(1, 13))
        assert not any(game["forfeit"] for game in games())
        wait_until(lambda: not any(map(is_engine, psutil.Process(survivor.pid).children(recursive=True))))
        assert survivor.poll() is None
