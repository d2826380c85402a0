"""The stock pipeline: spaCy's small models without NER, one process per core, then eflomal.

python benchmarks/stock.py DATA OUT writes the lemmas to OUT and prints its times as JSON.
"""

import gzip
import json
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import eflomal
import spacy

from thesaurus.annotate.models import find_model

CORPORA = ("europarl", "news", "tatoeba")
CHUNK = 2000


def lines(data, lang):
    for corpus in CORPORA:
        with gzip.open(data / "de-en" / f"{corpus}.{lang}.gz", "rt", encoding="utf-8") as file:
            yield from (line.strip() for line in file)


@cache
def load(lang):
    return spacy.load(find_model(lang), exclude=["ner"])


def lemmatise(lang, texts):
    docs = load(lang).pipe(texts)
    return "".join(" ".join(t.lemma_ for t in doc if not t.is_space) + "\n" for doc in docs)


def main(data, out):
    start = time.perf_counter()
    # Quicker than nlp.pipe(n_process=...), which sends every Doc back to the parent.
    with ProcessPoolExecutor() as pool:
        for lang in ("de", "en"):
            texts = list(lines(data, lang))
            chunks = [texts[i : i + CHUNK] for i in range(0, len(texts), CHUNK)]
            parts = pool.map(partial(lemmatise, lang), chunks)
            (out / f"lemmas.{lang}").write_text("".join(parts), encoding="utf-8")
    parsed = time.perf_counter()
    with (
        (out / "lemmas.de").open(encoding="utf-8") as german,
        (out / "lemmas.en").open(encoding="utf-8") as english,
    ):
        eflomal.Aligner().align(
            german,
            english,
            links_filename_fwd=str(out / "links.forward"),
            links_filename_rev=str(out / "links.reverse"),
        )
    print(json.dumps({"parse": parsed - start, "align": time.perf_counter() - parsed}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
