"""The French and Spanish builds beside their stock pipelines, in one run."""

import gzip
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import builds
import eflomal
from measure import thesaurus
from stock import CHUNK, lemmatise


def stock_seconds(files, folder):
    """As stock.py does it: spaCy without NER, one process per core, then eflomal."""
    start, sides = time.perf_counter(), []
    with ProcessPoolExecutor() as pool:
        for lang, path in files.items():
            with gzip.open(path, "rt", encoding="utf-8") as file:
                texts = [line.strip() for line in file]
            chunks = [texts[i : i + CHUNK] for i in range(0, len(texts), CHUNK)]
            sides.append("".join(pool.map(partial(lemmatise, lang), chunks)).split("\n")[:-1])
    links = {f"links_filename_{way}": str(folder / way) for way in ("fwd", "rev")}
    eflomal.Aligner().align(*sides, **links)
    return time.perf_counter() - start


def main(data, folder):
    for lang in ("fr", "es"):
        files = {side: data / "languages" / f"news-{lang}.{side}.gz" for side in (lang, "en")}
        first = [folder / f"first.{side}" for side in files]
        for path, start in zip(files.values(), first, strict=True):
            with gzip.open(path) as file:
                start.write_bytes(b"".join(file.readlines()[:500]))
        thesaurus("add", folder / f"first-{lang}.db", *first)  # fetches models, compiles kernels
        ours = thesaurus("add", folder / f"{lang}.db", *files.values())
        stock = stock_seconds(files, folder)
        print(f"{lang}: {ours}, {stock / ours.seconds:.2f}x as fast as stock ({stock:.1f} s)")


if __name__ == "__main__":
    options = builds.parser(__doc__).parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=options.work) as scratch:
        main(options.data, Path(scratch))
