"""The reading commands, which the command line and the shell both run."""

from collections.abc import Iterator
from importlib import import_module

from thesaurus.commands.command import Command

# Each defines COMMANDS. They are imported one by one, so a lookup loads only the first.
_MODULES = ("synonyms", "contrasts", "usage", "terminology", "decisions", "overview")


def every() -> Iterator[Command]:
    """Each command, in the order in which help lists them."""
    for module in _MODULES:
        yield from import_module(f"{__name__}.{module}").COMMANDS
