"""Where shard work runs: in this process, on a local pool, or on a Dask cluster."""

import gc
import os
import signal
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack
from typing import Any, NamedTuple, TypeVar

from thesaurus.errors import ThesaurusError
from thesaurus.progress import Progress
from thesaurus.settings import Settings

T = TypeVar("T")
# Each worker is one core's work, and BLAS rounds differently on different numbers of threads.
_ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
WORKER_BYTES = 1_200_000_000


class Workers(ExitStack):
    """Starts nothing until it is given work, and leaves no process behind."""

    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        super().__init__()
        self.jobs, self._scheduler = jobs or _default_jobs(), scheduler
        self._executor: Executor | None = None

    def close(self) -> None:
        super().close()
        self._executor = None

    def map(
        self,
        function: Callable[..., T],
        arguments: Iterable[tuple[Any, ...]],
        meanwhile: Callable[[], None] = lambda: None,
    ) -> Iterator[T]:
        """Results in order. Only a few tasks are under way, so memory does not follow the input."""
        pending: deque[Future[T]] = deque()
        try:
            for args in arguments:
                if self.jobs == 1 and not self._scheduler:
                    yield function(*args)
                    continue
                pending.append(self._started().submit(function, *args))
                if len(pending) > 3 * self.jobs:
                    yield pending.popleft().result()
            meanwhile()
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor as error:
            raise ThesaurusError(
                "A worker process died, perhaps for lack of memory. Run the command again with "
                "fewer --jobs: it goes on where it stopped."
            ) from error

    def _started(self) -> Executor:
        if self._executor is None:
            self._executor = self._cluster() if self._scheduler else self._pool()
        return self._executor

    def _pool(self) -> Executor:
        # Unlike multiprocessing, loky does not run the user's script again in each worker.
        from loky import ProcessPoolExecutor

        env = _ONE_THREAD | {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e12"}  # a loaded model is no leak
        pool = ProcessPoolExecutor(
            self.jobs, initializer=_end_with, initargs=(os.getpid(),), env=env
        )
        self.callback(pool.shutdown, kill_workers=True)
        return pool

    def _cluster(self) -> Executor:
        try:
            from distributed import Client
        except ImportError as error:
            raise ThesaurusError(
                "--scheduler needs Dask. Install thesaurus with its extra `cluster`: "
                "in its source folder, run `pip install '.[cluster]'`."
            ) from error
        try:
            client = self.enter_context(Client(self._scheduler, timeout=10, set_as_default=False))
        except (OSError, ValueError) as error:
            raise ThesaurusError(
                f"No Dask scheduler answers at {self._scheduler}. Check the address, "
                "such as tcp://127.0.0.1:8786."
            ) from error
        self.jobs = max(sum(client.nthreads().values()), 1)
        return client.get_executor(pure=False)


class Context(NamedTuple):
    """What every step of a build works with."""

    db: sqlite3.Connection
    settings: Settings
    workers: Workers
    progress: Progress


def _default_jobs() -> int:
    import psutil
    from loky import cpu_count

    return max(1, min(cpu_count(), psutil.virtual_memory().available // WORKER_BYTES))


def collect_garbage_rarely() -> None:
    """For processes that are ours alone. A build makes millions of objects and few cycles."""
    gc.set_threshold(100_000)


def _end_with(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed outright."""
    import psutil

    def watch() -> None:
        while psutil.pid_exists(parent) and (os.name == "nt" or os.getppid() == parent):
            time.sleep(0.1)
        os._exit(1)

    collect_garbage_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
