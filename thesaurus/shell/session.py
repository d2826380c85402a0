"""Answering lines."""

import sys

from thesaurus.reader import Thesaurus
from thesaurus.shell.commands import command


def run(thesaurus: Thesaurus) -> bool:
    for line in sys.stdin:
        command("lookup").run(thesaurus, terms=[line])
    return True
