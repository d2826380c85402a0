"""Where shard work runs: in this process, on a local pool, or on a Dask cluster."""

import atexit
import gc
import os
import signal
import sqlite3
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import ExitStack, contextmanager
from importlib import import_module
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeVar

from thesaurus.errors import ThesaurusError
from thesaurus.progress import Progress
from thesaurus.settings import Settings

T = TypeVar("T")
# Each worker is one core's work, and BLAS rounds differently on different numbers of threads.
_ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
# A loaded model is no leak to loky, and glibc is slow to get back what it frees after each array.
_KEEP_MEMORY = {
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e12",
    "MALLOC_MMAP_THRESHOLD_": "32000000",
    "MALLOC_TRIM_THRESHOLD_": "128000000",
}
WORKER_BYTES = 1_200_000_000
WORKER_WAIT_SECONDS = 20


class Workers(ExitStack):
    """Starts nothing until it is given work, and leaves no process behind."""

    def __init__(
        self,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> None:
        super().__init__()
        self.jobs, self._scheduler = jobs or _default_jobs(), scheduler
        self._progress = progress or Progress()
        self._executor: Executor | None = None
        self._client: Any = None

    def close(self) -> None:
        super().close()
        self._executor = self._client = None

    def start_few(self, processes: int) -> None:
        """For a small job: start at most so many workers now, and let them import spaCy."""
        if self.jobs > 1 and not self._scheduler:
            self._executor = self._pool(processes := min(processes, self.jobs))
            for _ in range(processes):
                self._executor.submit(_import_spacy)

    def map(
        self,
        function: Callable[..., T],
        arguments: Iterable[tuple[Any, ...]],
        meanwhile: Callable[[], None] = lambda: None,
    ) -> Iterator[T]:
        """Results in order. Only a few tasks are under way, so memory does not follow the input."""
        pending: deque[Future[T]] = deque()
        for args in arguments:
            if self.jobs == 1 and not self._scheduler:
                yield function(*args)
                continue
            with _deaths_explained():
                pending.append(self._started().submit(function, *args))
            if len(pending) > 3 * self.jobs:
                yield self._result(pending.popleft())
        meanwhile()
        while pending:
            yield self._result(pending.popleft())

    def _result(self, future: Future[T]) -> T:
        with _deaths_explained():
            while self._client and not wait([future], 1).done and not future.cancelled():
                self._cluster_threads()
            return future.result()

    def _cluster_threads(self) -> int:
        """How many tasks the cluster can run at once, after waiting for a worker if it has none."""
        for attempt in range(4 * WORKER_WAIT_SECONDS):
            if threads := sum(self._client.nthreads().values()):
                return threads
            if not attempt:
                self._progress.notice(f"Waiting for a Dask worker at {self._scheduler}.")
            time.sleep(0.25)
        raise ThesaurusError(
            f"The Dask scheduler at {self._scheduler} has no workers. Start some with: "
            f"dask worker {self._scheduler}. Then run the command again."
        )

    def _started(self) -> Executor:
        if self._executor is None:
            self._executor = self._cluster() if self._scheduler else self._pool(self.jobs)
        return self._executor

    def _pool(self, processes: int) -> Executor:
        # Unlike multiprocessing, loky does not run the user's script again in each worker.
        from loky import ProcessPoolExecutor

        env = _ONE_THREAD | _KEEP_MEMORY
        pool = ProcessPoolExecutor(
            processes, initializer=_end_with, initargs=(os.getpid(),), env=env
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
            client = Client(self._scheduler, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ThesaurusError(
                f"No Dask scheduler answers at {self._scheduler}. Check the address, "
                "such as tcp://127.0.0.1:8786."
            ) from error
        self._client = self.enter_context(client)
        self.jobs = self._cluster_threads()
        return client.get_executor(pure=False)


@contextmanager
def _deaths_explained() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # Dask's errors are known by their module, as importing it is slow and may fail.
        from_dask = type(error).__module__.startswith("distributed")
        if not (from_dask or isinstance(error, BrokenExecutor | CancelledError)):
            raise
        raise ThesaurusError(
            "A worker process died or was cut off, perhaps for lack of memory. Run the command "
            "again with fewer --jobs or larger workers: it goes on where it stopped."
        ) from error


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
    atexit.register(gc.freeze)  # or else exiting takes a third of a second


def _import_spacy() -> None:
    """A third of the time would go to spaCy's command line, which no worker uses."""
    sys.modules["spacy.cli.info"] = SimpleNamespace(info=None)  # type: ignore[assignment]
    import_module("spacy")
    del sys.modules["spacy.cli.info"]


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
