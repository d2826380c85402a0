"""Looking up a word in its sentence, as in "She [left] the room.".

Every lookup asks `marked`, so this module imports nothing heavy.
"""

import re
from typing import NamedTuple

from thesaurus.data.cells import tidy

MOST_CHARACTERS = 300  # on each side of the brackets; text further away says nothing more


class Marked(NamedTuple):
    """A sentence, cut at its brackets."""

    before: str
    word: str
    after: str


def marked(text: str) -> Marked | None:
    """The text cut at its first words in square brackets, if it has any."""
    match = re.search(r"\[ ?([^][]{0,99}[^][ ]) ?\]", text := tidy(text))
    if not match:
        return None
    before, after = text[: match.start()], text[match.end() :]
    return Marked(before[-MOST_CHARACTERS:], match[1], after[:MOST_CHARACTERS])
