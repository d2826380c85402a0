"""Ten pairs beside the loading of their spaCy models, and many small files beside one."""

import gzip
import shutil
import tempfile
from itertools import islice
from pathlib import Path

import builds
from measure import python, thesaurus

from thesaurus.annotate.models import find_model


def lines(data, lang, count):
    with gzip.open(data / "de-en" / f"news.{lang}.gz", "rt", encoding="utf-8") as file:
        return list(islice(file, count))


def ten_pairs(data, folder):
    thesaurus("demo", folder / "demo.db")  # fetches the models and compiles the kernels
    for lang in ("de", "en"):
        (folder / f"ten.{lang}").write_text("".join(lines(data, lang, 10)), "utf-8")
    load = "import spacy, sys; [spacy.load(model) for model in sys.argv[1:]]"
    loading, adding = [], []
    for _ in range(3):
        db = shutil.copy(folder / "demo.db", folder / "copy.db")
        loading.append(python("-c", load, find_model("de"), find_model("en")).seconds)
        adding.append(thesaurus("add", db, folder / "ten.de", folder / "ten.en").seconds)
    print(f"ten pairs: {min(adding):.2f} s, {min(adding) / min(loading):.2f}x loading the models")


def many_files(data, folder, count=10_000):
    text = lines(data, "en", 2 * count)
    (folder / "many").mkdir()
    for number in range(count):
        part = "\n".join(text[2 * number : 2 * number + 2])
        (folder / "many" / f"{number:05}.txt").write_text(part, "utf-8")
    (folder / "one.txt").write_text("\n".join(text), "utf-8")
    one, many = (
        thesaurus("add", folder / f"{name}.db", folder / name, "--lang", "en")
        for name in ("one.txt", "many")
    )
    print(f"{count:,} files: {many}, {many.seconds / one.seconds:.2f}x one file")


if __name__ == "__main__":
    options = builds.parser(__doc__).parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=options.work) as scratch:
        ten_pairs(options.data, Path(scratch))
        many_files(options.data, Path(scratch))
