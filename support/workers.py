"""Running jobs side by side, on the local cores or on a Dask cluster.

A job is the one argument of a module-level function. Function, job and result are all pickled. What a worker should
hold from job to job, such as a running engine, it gets from `kept`.
"""

import concurrent.futures
import contextlib
import functools
import itertools
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures.process import BrokenProcessPool
from typing import Any, Protocol, cast

import psutil

from tenfold.support.errors import TenfoldError

CONNECT_SECONDS = 5
EXECUTOR_PROCESSES = 61  # Windows allows one executor no more, so a larger pool has several.
POLL_SECONDS = 0.5  # How soon a new Dask worker is noticed, and a client that has gone.


class Closable(Protocol):
    def close(self) -> None: ...


class Pool(ABC):
    """Workers that are reused from job to job."""

    set_up: Callable[[], object] | None = None
    """It is pickled with each job, and the worker calls it first."""

    @property
    @abstractmethod
    def slots(self) -> int:
        """How many jobs run at once. A cluster's number changes as its workers come and go."""

    @abstractmethod
    def _submit[Job, Result](self, function: Callable[[Job], Result], job: Job) -> Any:
        """Start a job, and return its future."""

    @abstractmethod
    def _finished(self, futures: Collection[Any]) -> Collection[Any]:
        """Wait a little, and return the futures that are done."""

    def run[Job, Result](self, function: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[tuple[Job, Result]]:
        """Yield each job with its result, as it ends, or raise what it raised. A job is drawn when a slot is free."""
        if self.set_up:
            function = functools.partial(_after, self.set_up, function)
        waiting = iter(jobs)
        running: dict[Any, Job] = {}
        while True:
            for job in itertools.islice(waiting, max(0, self.slots - len(running))):
                running[self._submit(function, job)] = job
            if not running:
                return
            for future in self._finished(running):
                yield running.pop(future), future.result()


def _after[Job, Result](set_up: Callable[[], object], function: Callable[[Job], Result], job: Job) -> Result:
    set_up()
    return function(job)


def pool(concurrency: int | None = None, scheduler: str | None = None) -> contextlib.AbstractContextManager[Pool]:
    """A pool for a `with` block. Its work ends with the block or with this process, however that ends.

    Raises TenfoldError if the cluster cannot be reached, or the workers are lost.
    """
    return _cluster_pool(scheduler, concurrency) if scheduler else _local_pool(concurrency or cores())


# What workers keep


class _Store:
    """What the threads of this process keep for one pool."""

    def __init__(self) -> None:
        self._things: dict[tuple[int, object], Closable] = {}
        self._lock = threading.Lock()
        self._closed = False

    def get[Kept: Closable](self, factory: Callable[[], Kept]) -> Kept:
        key = threading.get_ident(), factory
        if key not in self._things:
            thing = factory()
            with self._lock:
                if self._closed:
                    thing.close()
                    raise concurrent.futures.CancelledError
                self._things[key] = thing
        return cast(Kept, self._things[key])

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for thing in self._things.values():
            thing.close()


_process_store = _Store()
_client_stores: dict[str, _Store] = {}
_this_thread = threading.local()


def kept[Kept: Closable](factory: Callable[[], Kept]) -> Kept:
    """The calling worker's own `factory()`, made on first use.

    A Dask worker outlives the pool, so there its `close` is called as the pool ends: from another thread, perhaps in
    the middle of a job. A local worker simply ends, with every process that it started.
    """
    store: _Store = getattr(_this_thread, "store", _process_store)
    return store.get(factory)


def kill_descendants(pid: int) -> None:
    """Kill the processes that this one started, and those that they started."""
    with contextlib.suppress(psutil.Error):
        for process in psutil.Process(pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                process.kill()


# The local cores


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class _LocalPool(Pool):
    def __init__(self, size: int, new_executor: Callable[[int], concurrent.futures.Executor]) -> None:
        self._size, self._new_executor = size, new_executor
        self._seats: list[concurrent.futures.Executor] = []  # An executor has one for each of its processes.
        self._latest: dict[int, concurrent.futures.Future[Any]] = {}  # by seat

    @property
    def slots(self) -> int:
        return self._size

    def _submit[Job, Result](self, function: Callable[[Job], Result], job: Job) -> Any:
        free = (seat for seat in range(self._size) if seat not in self._latest or self._latest[seat].done())
        seat = next(free, 0)  # None is free only if an earlier run was left unfinished.
        if seat == len(self._seats):
            share = min(self._size - seat, EXECUTOR_PROCESSES)
            self._seats += [self._new_executor(share)] * share
        self._latest[seat] = self._seats[seat].submit(function, job)
        return self._latest[seat]

    def _finished(self, futures: Collection[Any]) -> Collection[Any]:
        return concurrent.futures.wait(futures, POLL_SECONDS, concurrent.futures.FIRST_COMPLETED).done


@contextlib.contextmanager
def _local_pool(size: int) -> Iterator[Pool]:
    def new_executor(processes: int) -> concurrent.futures.Executor:
        executor = concurrent.futures.ProcessPoolExecutor(processes, context, _start_worker, (theirs.poll,))
        return executors.enter_context(executor)

    context = multiprocessing.get_context("spawn")
    theirs, ours = context.Pipe(duplex=False)
    with theirs, contextlib.ExitStack() as executors, ours:  # Closing ours, which comes first, ends the workers.
        try:
            yield _LocalPool(size, new_executor)
        except BrokenProcessPool:
            raise TenfoldError("a worker process was killed, perhaps for want of memory") from None


def _start_worker(wait_for_parent: Callable[[None], object]) -> None:
    """Leave signals to the parent, and end when it lets go of its pipe, as it does even when killed."""

    def end_with_parent() -> None:
        with contextlib.suppress(OSError):
            wait_for_parent(None)
        kill_descendants(os.getpid())
        os._exit(0)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)  # SIG_IGN would be inherited by the worker's children.
    threading.Thread(target=end_with_parent, daemon=True).start()


# A Dask cluster


class _ClusterPool(Pool):
    def __init__(self, client: Any, most: int | None) -> None:
        self._client, self._most = client, most

    @property
    def slots(self) -> int:
        threads: int = max(1, sum(self._client.nthreads().values()))
        return min(threads, self._most or threads)

    def _submit[Job, Result](self, function: Callable[[Job], Result], job: Job) -> Any:
        # In a closure, Dask does not look inside the job for tasks and keys of its own.
        client_id = self._client.id
        return self._client.submit(lambda: _run_for(client_id, function, job), pure=False)

    def _finished(self, futures: Collection[Any]) -> Collection[Any]:
        import distributed

        with contextlib.suppress(TimeoutError):
            distributed.wait(list(futures), POLL_SECONDS, "FIRST_COMPLETED")
        return [future for future in futures if future.done()]


@contextlib.contextmanager
def _cluster_pool(address: str, most: int | None) -> Iterator[Pool]:
    try:
        import distributed
    except ImportError:
        raise TenfoldError("--scheduler needs Dask: pip install 'tenfold[cluster]'") from None
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise TenfoldError(f"no Dask scheduler answers at {address}: {error}") from None
    try:
        if not client.nthreads():
            print(f"Waiting for a worker: run 'dask worker {address}'", file=sys.stderr)
        yield _ClusterPool(client, most)
    except distributed.KilledWorker:
        raise TenfoldError("one job has lost its Dask worker several times over") from None
    except Exception as error:
        lost = (concurrent.futures.CancelledError, distributed.comm.CommClosedError)
        if isinstance(error, lost) or client.status != "running":
            raise TenfoldError(f"lost the Dask scheduler at {address}") from None
        raise
    finally:
        with contextlib.suppress(OSError):
            client.close()


def _run_for[Job, Result](client_id: str, function: Callable[[Job], Result], job: Job) -> Result:
    """Run a job on a Dask worker, where several clients may each have things kept."""
    import distributed

    fresh = _Store()
    _this_thread.store = _client_stores.setdefault(client_id, fresh)
    if _this_thread.store is fresh:
        threading.Thread(target=_close_after, args=(distributed.get_client(), client_id), daemon=True).start()
    return function(job)


def _close_after(own_client: Any, client_id: str) -> None:
    try:
        with contextlib.suppress(Exception):  # Without a scheduler there is no client either.
            while own_client.run_on_scheduler(_is_connected, client_id):
                time.sleep(POLL_SECONDS)
    finally:
        _client_stores.pop(client_id).close()


def _is_connected(client_id: str, dask_scheduler: Any) -> bool:
    return client_id in dask_scheduler.clients
