"""The words build beside the stock pipeline, in one run."""

import gzip
import json
import re
import shutil
import tempfile
from pathlib import Path

import builds
from measure import add_all, python, thesaurus


def new_pairs(data, folder, count=2500):
    """Long sentences, as costly as any. A word at their end makes them new to the file."""
    for lang, word in (("de", "Ja."), ("en", "Yes.")):
        with gzip.open(data / "de-en" / f"news.{lang}.gz", "rt", encoding="utf-8") as file:
            lines = [f"{line.strip()} {word}\n" for line in file][::17][:count]
        (folder / f"new.{lang}").write_text("".join(lines), "utf-8")
    return folder / "new.de", folder / "new.en"


def main(data, work, folder):
    thesaurus("demo", folder / "demo.db")  # fetches the models and compiles the kernels
    db = folder / "words.db"
    ours = add_all(db, data, builds.WORDS)
    enriched = shutil.copy(db, folder / "enriched.db")
    adding = thesaurus("add", db, *new_pairs(data, folder))
    enriching = thesaurus("enrich", enriched, "--from", work / "dictionaries")
    adding_enriched = thesaurus("add", enriched, *new_pairs(data, folder))
    stock = python(Path(__file__).with_name("stock.py"), data, folder)
    parts = json.loads(stock.output.splitlines()[-1])
    aligning = sum(map(float, re.findall(r"Aligning: ([\d.]+) s", ours.output)))
    print(f"stock: {stock} (parsing {parts['parse']:.1f} s, eflomal {parts['align']:.1f} s)")
    print(f"words build: {ours}, {stock.seconds / ours.seconds:.2f}x as fast")
    print(f"aligner: {aligning:.1f} s, {parts['align'] / aligning:.1f}x as fast as eflomal")
    print(f"enriching it: {enriching}")
    for name, cost in ("plain", adding), ("enriched", adding_enriched):
        print(f"adding 2,500 pairs, {name}: {cost}, {cost.seconds / stock.seconds:.1%} of stock")


if __name__ == "__main__":
    options = builds.parser(__doc__).parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=options.work) as scratch:
        main(options.data, options.work, Path(scratch))
