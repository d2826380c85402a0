"""Running a command as a user would, and measuring it over all its processes."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

USERS_ENVIRONMENT = {k: v for k, v in os.environ.items() if not k.startswith("OPENBLAS_")}


class Cost(NamedTuple):
    seconds: float = 0
    gigabytes: float = 0  # the peak of the sum of resident sizes
    output: str = ""

    def then(self, other):
        peak = max(self.gigabytes, other.gigabytes)
        return Cost(self.seconds + other.seconds, peak, self.output + other.output)

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.gigabytes:.2f} GB"


def python(*arguments, success=(0,)):
    command = [sys.executable, *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as output:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(command, env=USERS_ENVIRONMENT, stdout=output, stderr=output)
        while process.returncode is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
                process.wait(0.25)
        seconds = time.perf_counter() - start
        output.seek(0)
        if process.returncode not in success:
            raise SystemExit(f"{' '.join(command)} failed:\n{output.read()}")
        return Cost(seconds, peak / 1e9, output.read())


def thesaurus(*arguments, **options):
    return python("-m", "thesaurus", *arguments, **options)


def add_all(db, data, sources):
    """One `add` for each source, the last of which scores."""
    cost = Cost()
    for number, files in enumerate(sources, 1):
        scoring = "--score" if number == len(sources) else "--no-score"
        cost = cost.then(thesaurus("add", db, *(data / name for name in files), scoring))
    return cost
