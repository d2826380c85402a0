"""Scoring runs on threads: numpy, scipy, the kernels and SQLite all release the GIL."""

import functools
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, TypeVar

T = TypeVar("T")
MOST_THREADS = 8

if TYPE_CHECKING:
    cached_property = functools.cached_property
else:

    class cached_property:
        """Python 3.11's has one lock for all instances, which makes languages wait in turn."""

        def __init__(self, compute: Callable[[Any], Any]) -> None:
            self._compute = compute

        def __get__(self, instance: Any, _owner: type) -> Any:
            return vars(instance).setdefault(self._compute.__name__, self._compute(instance))


def in_parallel(jobs: int, function: Callable[[Any], T], items: Iterable[Any]) -> list[T]:
    with ThreadPoolExecutor(min(jobs, MOST_THREADS)) as threads:
        return list(threads.map(function, items))
