"""How fast a thesaurus answers, and how many inflected forms find their lemma.

    python benchmarks/lookups.py DB [TREEBANK.conllu.gz]...

A treebank's language is the start of its file name, as in de_gsd-ud-test.conllu.gz.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import conllu
import pexpect
from xopen import xopen

from thesaurus import Thesaurus
from thesaurus.data.folding import fold

STARTS = 15
SAMPLE = 1500


def start_times(db: Path, word: str) -> None:
    program = ["-c", "from thesaurus.__main__ import main; main()"]
    runs = {
        "python -c 'import click, sqlite3'": ["-c", "import click, sqlite3"],
        "lookup, piped": [*program, "lookup", str(db), word],
        "lookup, terminal": [*program, "lookup", str(db), word],
        "lookup of a typo": [*program, "lookup", str(db), f"{word}q"],
        "shell, to its prompt": [*program, "shell", str(db)],
    }
    times: dict[str, list[float]] = {name: [] for name in runs}
    with tempfile.TemporaryDirectory() as folder:
        # An installed program has its bytecode compiled.
        env = os.environ | {"XDG_STATE_HOME": folder, "TERM": "xterm"}
        env |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        for _ in range(STARTS + 1):
            for name, arguments in runs.items():
                times[name].append(_start(name, [sys.executable, *arguments], env))
    medians = {name: statistics.median(seconds[1:]) for name, seconds in times.items()}
    baseline = next(iter(medians.values()))
    for name, seconds in medians.items():
        print(f"{name:36}{seconds * 1e3:7.0f} ms{seconds / baseline:6.2f}x")


def _start(name: str, command: list[str], env: dict[str, str]) -> float:
    began = time.perf_counter()
    if name.startswith("shell"):
        with pexpect.spawn(command[0], command[1:], env=env) as shell:
            shell.expect("thesaurus>")
            return time.perf_counter() - began
    reader, terminal = os.openpty()
    out = terminal if "terminal" in name else subprocess.DEVNULL
    subprocess.run(command, env=env, stdout=out, stderr=out, check=True)
    seconds = time.perf_counter() - began
    os.close(reader)
    os.close(terminal)
    return seconds


def latencies(thesaurus: Thesaurus) -> None:
    chance = random.Random(0)

    def sample(query: str) -> list[Any]:
        rows = thesaurus.sql(query).rows
        return chance.sample(rows, min(SAMPLE, len(rows)))

    def mistyped(word: str, slips: int) -> str:
        for _ in range(slips):
            at = chance.randrange(len(word))
            word = word[:at] + chance.choice("aeinrst") + word[at + 1 :]
        return word

    words = sample("SELECT word FROM words WHERE frequency >= 20")
    common = "FROM word w JOIN synonym s ON word_id = w.id JOIN word o ON o.id = synonym_id"
    pairs = sample(f"SELECT w.word, o.word, w.lang {common} WHERE rank = 1 AND w.frequency >= 20")
    cases: dict[str, tuple[Callable[..., object], Sequence[Any]]] = {
        "lookup of a word": (thesaurus.lookup, words),
        "lookup of a collocation": (thesaurus.lookup, sample("SELECT text FROM collocations")),
        "lookup of an unknown word": (thesaurus.lookup, [[mistyped(w, 2)] for (w,) in words]),
        "completion": (thesaurus.complete, [[w[: chance.randint(2, 5)]] for (w,) in words]),
        "suggestions": (thesaurus.suggest, [[mistyped(w, chance.randint(1, 2))] for (w,) in words]),
        "why": (thesaurus.why, pairs),
    }
    reference = None
    for name, (ask, inputs) in cases.items():
        times = []
        for arguments in inputs:
            began = time.perf_counter()
            ask(*arguments)
            times.append((time.perf_counter() - began) * 1e3)
        if len(times) > 1:
            median, p99 = statistics.median(times), statistics.quantiles(times, n=100)[98]
            reference = reference or median
            print(
                f"{name:28}median {median:6.2f} ms ({median / reference:4.1f}x), p99 {p99:6.2f} ms"
            )


def inflected_forms(treebank: Path) -> Iterator[tuple[str, str]]:
    """Each inflected verb, noun and adjective with its lemma. Particles rejoin their verbs."""
    german = treebank.name.startswith("de")
    with xopen(treebank, encoding="utf-8") as lines:
        for sentence in conllu.parse_incr(lines):
            particles = {t["head"]: t["form"] for t in sentence if t["deprel"] == "compound:prt"}
            for token in sentence:
                form, lemma = token["form"], token["lemma"]
                if particle := particles.get(token["id"], "").lower():
                    form = f"{form} {particle}"
                    lemma = (
                        particle + lemma.removeprefix(particle) if german else f"{lemma} {particle}"
                    )
                if token["upos"] in ("VERB", "NOUN", "ADJ") and fold(form) != fold(lemma):
                    yield form, lemma


def form_coverage(thesaurus: Thesaurus, treebanks: Sequence[Path]) -> None:
    lemmas = set(thesaurus.sql("SELECT lang, word FROM words").rows)
    seen = set(thesaurus.sql("SELECT lang, key FROM form JOIN word ON id = word_id").rows)
    for lang in sorted({path.name[:2] for path in treebanks}):
        paths = [path for path in treebanks if path.name.startswith(lang)]
        counts = Counter(
            p for path in paths for p in inflected_forms(path) if (lang, p[1]) in lemmas
        )
        found = {p for p in counts if p[1] in (e.word for e in thesaurus.find(p[0], lang))}
        unseen = {pair for pair in counts if (lang, fold(pair[0])) not in seen}
        tokens = sum(counts[pair] for pair in found) / counts.total()
        print(
            f"{lang}: {tokens:.1%} of {counts.total():,} tokens and {len(found) / len(counts):.1%} "
            f"of {len(counts):,} types find their lemma, as do {len(found & unseen):,} of the "
            f"{len(unseen):,} types that no source has"
        )


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    db, *treebanks = map(Path, sys.argv[1:])
    with Thesaurus(db) as opened:
        query = "SELECT word FROM word JOIN synonym ON word_id = id WHERE frequency > 20 LIMIT 1"
        start_times(db, str(opened.sql(query).rows[0][0]))
        latencies(opened)
        form_coverage(opened, treebanks)
