"""Every command's time on an enriched memory of 5,000 pairs, and on the enriched large build.

Answers are timed as a command, and as a repeated answer in the shell and in Python.
"""

import gzip
import shlex
import shutil
import sys
import tempfile
import time
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

import builds
from measure import USERS_ENVIRONMENT, thesaurus
from speed import new_pairs

from thesaurus import Thesaurus

EXPORTS = {
    **{suffix: [] for suffix in ("sqlite", "tsv", "ttl", "oxt", "tbx", "xlsx", "xml")},
    "txt": ["--format", "solr", "--lang", "en"],
    "weights": ["--format", "solr", "--lang", "en", "--weights"],
}


def memory(data, folder, name, start, count):
    paths = [folder / f"{name}.{lang}" for lang in ("de", "en")]
    for path in paths:
        with gzip.open(data / "software" / f"help-de{path.suffix}.gz") as file:
            path.write_bytes(b"".join(file.readlines()[start::7][:count]))
    return paths


def repeated(ask):
    ask()
    start = time.perf_counter()
    ask()
    return f"{1000 * (time.perf_counter() - start):.1f} ms"


def time_answers(db, draft):
    questions = [
        ["info"],
        ["lookup", "select"],
        ["lookup", "She [selected] the second row."],
        ["why", "select", "choose"],
        ["examples", "select"],
        ["examples", "of the same"],
        ["translations", "select"],
        ["collocations", "file"],
        ["compare", "select", "choose"],
        ["variants"],
        ["check", *draft],
        ["sql", "SELECT count(*) FROM words"],
    ]
    program = [sys.executable, "-m", "thesaurus", "shell", db]
    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": DEVNULL, "text": True}
    with Popen(program, env=USERS_ENVIRONMENT, **pipes) as shell, Thesaurus(db) as opened:

        def in_shell():
            print(line, "sql SELECT 'done'", sep="\n", file=shell.stdin, flush=True)
            next(row for row in shell.stdout if row == "done\n")

        def in_python():
            getattr(opened, name)(*arguments)

        for name, *arguments in questions:
            quote = " ".join if name in ("lookup", "sql") else shlex.join
            line = f"{name} {quote(map(str, arguments))}"
            command = thesaurus(name, db, *arguments, success=(0, 1) if name == "check" else (0,))
            times = f"{command}; shell {repeated(in_shell)}; Python {repeated(in_python)}"
            print(f"  {line[:30]}: {times}", flush=True)


def time_writers(db, data, folder):
    for suffix, options in EXPORTS.items():
        cost = thesaurus("export", db, folder / f"out.{suffix}", "--force", *options)
        print(f"  export {suffix}: {cost}", flush=True)
    for name, *arguments in (
        ["accept", "select", "choose"],
        ["eval", data / "gold" / "words-dev.tsv"],
        ["score"],
        ["add", *new_pairs(data, folder)],
        ["remove", "new"],
        ["rebuild"],
    ):
        print(f"  {name}: {thesaurus(name, db, *arguments)}", flush=True)


def main(data, work, folder, parts):
    thesaurus("demo", folder / "demo.db")  # fetches the models and compiles the kernels
    draft = memory(data, folder, "draft", 1, 1000)
    for part in parts:
        db = folder / f"{part}.db"
        if part == "small":
            print(f"5,000 pairs: {thesaurus('add', db, *memory(data, folder, 'memory', 0, 5000))}")
            print(f"  enrich: {thesaurus('enrich', db, '--from', work / 'dictionaries')}")
        else:
            shutil.copy(builds.enriched_large(data, work), db)
            print("large build")
        time_answers(db, draft)
        time_writers(db, data, folder)


if __name__ == "__main__":
    parser = builds.parser(__doc__)
    parser.add_argument("--parts", nargs="+", choices=("small", "large"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.work) as scratch:
        main(options.data, options.work, Path(scratch), options.parts or ("small", "large"))
