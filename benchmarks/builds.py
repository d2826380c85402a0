"""The benchmark builds, made from a data folder laid out as docs/benchmarks.md describes."""

import argparse
import gzip
import shutil
from pathlib import Path

from thesaurus import Builder

CORPORA = ("europarl", "news", "tatoeba")
WORDS = [(f"de-en/{name}.de.gz", f"de-en/{name}.en.gz") for name in CORPORA]
COLLOCATIONS = [
    ("zh-en/zh-news.zh.gz", "zh-en/zh-news.en.gz"),
    ("zh-en/zh-tatoeba.zh.gz", "zh-en/zh-tatoeba.en.gz"),
    ("mono/debates.en.gz",),
    ("mono/peoples-daily.zh.gz",),
    ("lexicons/oewn.xml.gz",),
    ("lexicons/cedict.txt.gz",),
]
LARGE = [("mono/more-debates.en.xz",)]


def parser(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of corpora and gold lists")
    parser.add_argument("work", type=Path, help="a scratch folder; finished builds are reused")
    return parser


def words(data, work, every=1):
    """The words build, or that of every nth pair."""
    if every == 1:
        return _build(work / "words.db", data, WORDS)
    folder = work / f"every-{every}"
    (folder / "de-en").mkdir(parents=True, exist_ok=True)
    for name in (name for pair in WORDS for name in pair):
        with gzip.open(data / name) as whole, gzip.open(folder / name, "wb", 1) as part:
            part.writelines(whole.readlines()[::every])
    return _build(work / f"words-{every}.db", folder, WORDS)


def collocations(data, work):
    return _build(work / "collocations.db", data, COLLOCATIONS, start=words(data, work))


def enriched_large(data, work):
    path = work / "large-enriched.db"
    if not path.exists():
        Builder(_build(path, data, LARGE, enriched(collocations(data, work), work))).score()
    return path


def _build(path, data, sources, start=None):
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".draft")
        if start:
            shutil.copy(start, draft)
        for files in sources:
            Builder(draft).add(*(data / name for name in files), score=False)
        draft.rename(path)
    return path


def enriched(path, work):
    """A copy of a build, with the encoder and the dictionaries of WORK/dictionaries."""
    copy = path.with_stem(f"{path.stem}-enriched")
    if not copy.exists():
        draft = Path(shutil.copy(path, copy.with_suffix(".draft")))
        Builder(draft).enrich(work / "dictionaries")
        draft.rename(copy)
    return copy
