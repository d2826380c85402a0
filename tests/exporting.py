"""For the export tests: deciding pairs, and reading each format back with its real consumer."""

import csv
import json
import shutil
import sqlite3
import subprocess
import sys
from atexit import register
from collections import defaultdict
from contextlib import closing
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import mkdtemp

from conftest import require

from thesaurus.data.cells import unguarded
from thesaurus.exporters import export
from thesaurus.exporters.solr import FORMS_HEADING
from thesaurus.store.write.decisions import TermUse, Verdict, record

CONSUMERS = Path(__file__).with_name("consumers")


def run(*command, stdin="", **options):
    done = subprocess.run(
        command, input=stdin.encode(), capture_output=True, check=False, timeout=120, **options
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


def lines(text):
    return text.split("\n")[:-1]


def query(path, sql, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql, values).fetchall()


def decide(path, accepted, *pairs, lang="de", pos="VERB"):
    """A pair is two words, or with a relation for `pos`, two (head, dependent) tuples."""
    with closing(sqlite3.connect(path)) as db, db:
        for a, b in (way for pair in pairs for way in (pair, pair[::-1])):
            if isinstance(a, str):
                row = lang, a, pos, b, accepted
                db.execute("REPLACE INTO word_decision VALUES (NULL, ?, ?, ?, ?, ?)", row)
            else:
                row = lang, pos, *a, *b, accepted
                db.execute("REPLACE INTO collocation_decision VALUES (NULL,?,?,?,?,?,?,?)", row)


def decide_term(path, status, *uses):
    """A use is a language and a term, and may go on with those of the term that it translates."""
    with closing(sqlite3.connect(path)) as db, db:
        record(db, [Verdict(TermUse(*use), status) for use in uses])


def add_source(path, id, name, **columns):
    columns = {
        "id": id, "name": name, "kind": "monolingual", "langs": "en", "sentences": 1, "sha256": "",
        "added": "", "annotators": "{}", "given_links": 0, "state": "ready", **columns,
    }  # fmt: skip
    marks = ", ".join("?" * len(columns))
    query(path, f"INSERT INTO source ({', '.join(columns)}) VALUES ({marks})", *columns.values())


def set_synonyms(path, word, scores, *, lang="en", pos="NOUN", frequencies=None):
    """Give a word these scored synonyms and no others, adding the words that the file lacks."""
    with closing(sqlite3.connect(path)) as db, db:
        ids = {}
        for text in (word, *scores):
            name = text, lang, pos
            db.execute("INSERT OR IGNORE INTO word VALUES (NULL, ?2, ?1, ?3, 5, 0)", name)
            where = "WHERE (word, lang, pos) = (?, ?, ?)"
            (ids[text],) = db.execute(f"SELECT id FROM word {where}", name).fetchone()
            db.execute("REPLACE INTO form VALUES (?, ?, 1, 1)", (text.lower(), ids[text]))
        for text, frequency in (frequencies or {}).items():
            db.execute("UPDATE word SET frequency = ? WHERE id = ?", (frequency, ids[text]))
        db.execute("DELETE FROM synonym WHERE word_id = ?", (ids[word],))
        for rank, (text, score) in enumerate(scores.items(), 1):
            row = ids[word], rank, ids[text], round(score * 1e6)
            db.execute("INSERT INTO synonym VALUES (?, ?, ?, ?, 1, 3, 1)", row)


@cache
def _compiled():
    folder = mkdtemp()
    register(shutil.rmtree, folder)
    return folder


@cache
def _java():
    names = "core", "analyzers-common", "memory"
    jars = [jar for name in names for jar in Path("/usr/share/java").glob(f"lucene-{name}-8*.jar")]
    require(jars and shutil.which("javac"), "Lucene 8 and a JDK (.ci/install-consumers)")
    classes = ":".join(map(str, [*jars, _compiled()]))
    run("javac", "-cp", classes, "-d", _compiled(), CONSUMERS / "Lucene.java")
    return "java", "-XX:TieredStopAtLevel=1", "-cp", classes, "Lucene"


def lucene(*arguments, stdin=""):
    return lines(run(*_java(), *arguments, stdin=stdin))


@cache
def _mythes():
    present = Path("/usr/include/mythes.hxx").exists() and shutil.which("g++")
    require(present, "libmythes-dev and g++ (.ci/install-consumers)")
    program = Path(_compiled(), "mythes_lookup")
    run("g++", "-o", program, CONSUMERS / "mythes_lookup.cxx", "-lmythes-1.2")
    return program


def graph(path):
    require(find_spec("rdflib"), "rdflib")
    import rdflib

    return rdflib.Graph().parse(path)


# Each reader returns lists of a headword and its synonyms.


def _read_sqlite(path):
    return query(path, "SELECT word, synonym FROM synonyms") + query(
        path,
        """SELECT a.text, b.text FROM synonymous_collocations s
        JOIN collocations a USING (lang, relation, head, dependent)
        JOIN collocations b ON (b.lang, b.relation, b.head, b.dependent)
            = (s.lang, s.relation, s.synonym_head, s.synonym_dependent)""",
    )


def tsv_rows(path):
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, dialect="excel-tab"))


def jsonl_rows(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def _read_skos(path):
    rdf = graph(path)
    from rdflib import RDF, SKOS

    return [
        [str(rdf.value(concept, SKOS.prefLabel)), *map(str, rdf.objects(concept, SKOS.altLabel))]
        for concept in rdf.subjects(RDF.type, SKOS.Concept)
    ]


def _read_solr(path):
    """Lucene gives one mapping at a time, and each rule starts by mapping a term to itself."""
    rules, lemmas = [], path.with_suffix(".lemmas")
    lemmas.write_bytes(path.read_bytes().partition(f"\n{FORMS_HEADING}\n".encode())[0])
    for term, synonym in (line.split("\t") for line in lucene("rules", lemmas)):
        if term == synonym:
            rules.append([])
        rules[-1].append(synonym)
    return rules


def _read_mythes(path):
    index = path.with_suffix(".idx")
    words = "".join(f"{line.split('|')[0]}\n" for line in lines(index.read_text("utf-8"))[2:])
    return [line.split("\t") for line in lines(run(_mythes(), index, path, stdin=words))]


def tbx_units(path):
    require(find_spec("translate"), "translate-toolkit")
    from translate.storage.tbx import tbxfile

    return tbxfile.parsestring(path.read_bytes()).units


def _read_tbx(path):
    return [[term.text for term in unit.get_source_terms()] for unit in tbx_units(path)]


def _read_lmf(path):
    folder = mkdtemp(dir=path.parent)
    synsets = json.loads(run(sys.executable, CONSUMERS / "read_wordnet.py", path, folder))
    return [[*words[i:], *words[:i]] for words in synsets for i in range(len(words))]


READERS = {
    "out.sqlite": _read_sqlite,
    "out.tsv": lambda path: [
        (unguarded(r["word"]), unguarded(r["synonym"])) for r in tsv_rows(path)
    ],
    "out.jsonl": lambda path: [(row["word"], row["synonym"]) for row in jsonl_rows(path)],
    "out.ttl": _read_skos,
    "out.rdf": _read_skos,
    "out.jsonld": _read_skos,
    "out.txt": _read_solr,
    "out.dat": _read_mythes,
    "out.tbx": _read_tbx,
    "out.xml": _read_lmf,
}
FILES = (*READERS, "out.oxt", "out.xlsx")
GROUPED = ("out.ttl", "out.txt", "out.dat", "out.tbx", "out.xml")


def write(db, out, **options):
    return export(db, out, format="solr" if out.suffix == ".txt" else None, **options)


def groups(out):
    return READERS[out.name](out)


def synonyms(out):
    """By headword, in lower case because MyThes has them so."""
    found = defaultdict(set)
    for word, *others in groups(out):
        found[word.lower()].update(others)
    return found
