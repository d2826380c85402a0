"""What a check reports."""

from dataclasses import dataclass
from typing import NamedTuple

from thesaurus.query.check.spotting import Spot
from thesaurus.query.sentences import Example, Sentence


@dataclass(frozen=True)
class Finding:
    segment: int  # its number in the file, from 1
    file: str
    unit: int | str  # the line there, or the id of the translation unit
    kind: str  # forbidden, not preferred, unusual, or mixed: the text has a synonym more often
    term: str  # in the source; empty if the finding is about the translation or the text alone
    found: str  # as it is written; empty if nothing stands for the term
    usual: str  # what is preferred, or else usual
    source: Sentence | None
    text: Sentence
    example: Example | None  # of the usual term, from the user's sources


class Fault(NamedTuple):
    """A finding within its segment."""

    kind: str
    term: Spot | None
    found: Spot | None
    usual: str
