"""How a build tells its user what it is doing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    """Says nothing. Subclass it to show progress and notices."""

    def notice(self, message: str) -> None:
        pass

    @contextmanager
    def task(
        self, description: str, total: int | None = None, unit: str = "segments"
    ) -> Iterator[Callable[[int], None]]:
        """Yields a function to call with each number of units done."""
        yield lambda _: None
