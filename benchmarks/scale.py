"""Cost per token, memory and file size as the corpus grows."""

import gzip
import re
import shutil
import tempfile
import zlib
from contextlib import closing
from pathlib import Path

import builds
from measure import add_all, thesaurus

from thesaurus.arrays.tokens import Tokens
from thesaurus.store import file
from thesaurus.store.write import sources

PREFIXES = ("", "ba", "ke", "di", "fo", "gu", "la", "me", "ni", "po")


def tokens_in(path):
    with closing(file.connect(path)) as db:
        firsts = [first for s in sources.ready(db) for first in sources.shard_ids(db, s)]
        sides = (side for first in firsts for side in sources.shard(db, first)[0])
        return sum(len(Tokens.unpack(side).moves) for side in sides)


def report(name, path, cost):
    tokens = tokens_in(path)
    print(
        f"{name}: {cost}, {tokens / 1e6:.1f}M tokens, {1e6 * cost.seconds / tokens:.1f} µs"
        f" and {path.stat().st_size / tokens:.1f} bytes per token",
        flush=True,
    )


def tenfold(data, folder):
    """Ten copies of the words build. Each disguises a third of the long words in its own way."""
    for lang in ("de", "en"):
        parts = (data / "de-en" / f"{name}.{lang}.gz" for name in builds.CORPORA)
        text = "".join(gzip.decompress(part.read_bytes()).decode() for part in parts)
        with (folder / f"tenfold.{lang}").open("w", encoding="utf-8", newline="") as out:
            for prefix in PREFIXES:

                def disguise(match, prefix=prefix):
                    word = match[0]
                    if zlib.crc32((prefix + word[:6].lower()).encode()) % 3:
                        return word
                    return prefix + word if word.islower() else (prefix + word).capitalize()

                out.write(re.sub(r"\w{7,}", disguise, text) if prefix else text)
    return [("tenfold.de", "tenfold.en")]


def main(data, folder, parts):
    print(f"demo: {thesaurus('demo', folder / 'demo.db')}")
    if "large" in parts:
        middle, large = folder / "collocations.db", folder / "large.db"
        cost = add_all(middle, data, builds.WORDS + builds.COLLOCATIONS)
        report("collocations build", middle, cost)
        shutil.copy(middle, large)
        report("large build", large, cost.then(add_all(large, data, builds.LARGE)))
    if "tenfold" in parts:
        path = folder / "tenfold.db"
        report("ten times the words build", path, add_all(path, folder, tenfold(data, folder)))


if __name__ == "__main__":
    parser = builds.parser(__doc__)
    parser.add_argument("--parts", nargs="+", choices=("large", "tenfold"))
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=options.work) as scratch:
        main(options.data, Path(scratch), options.parts or ("large", "tenfold"))
