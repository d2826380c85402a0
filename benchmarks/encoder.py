"""Words encoded a second, against sentence-transformers on the same words and cores.

    python benchmarks/encoder.py WORDS.db OTHER_PYTHON [--words 4000] [--jobs 2]

OTHER_PYTHON is that of an environment with sentence-transformers, which needs torch. Loading the
models is not timed.
"""

import argparse
import json
import random
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np

from thesaurus.encoder import install
from thesaurus.encoder.model import Encoder
from thesaurus.progress import Progress

THEIRS = """
import json, sys, time, numpy, torch
from sentence_transformers import SentenceTransformer
name, revision, jobs, out = sys.argv[1:]
torch.set_num_threads(int(jobs))
model, words = SentenceTransformer(name, revision=revision, device="cpu"), json.load(sys.stdin)
model.encode(words[:64])
for batch_size in 32, 256:  # its default, and one that suits words better
    start = time.perf_counter()
    numpy.save(out, model.encode(words, batch_size=batch_size))
    print(time.perf_counter() - start)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("thesaurus", type=Path)
    parser.add_argument("python")
    parser.add_argument("--words", type=int, default=4000)
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    with closing(sqlite3.connect(f"file:{args.thesaurus}?mode=ro", uri=True)) as db:
        rows = db.execute("SELECT DISTINCT word FROM words WHERE frequency >= 3 ORDER BY word")
        words = random.Random(0).sample([word for (word,) in rows], args.words)

    encoder = Encoder(install.install(install.version_of(None), Progress()), args.jobs)
    list(encoder.batches(words[:64]))
    start = time.perf_counter()
    batches = list(encoder.batches(words))
    seconds = time.perf_counter() - start

    with tempfile.TemporaryDirectory() as folder:
        out = f"{folder}/vectors.npy"
        labse = install.DOWNLOADS[install.LABSE]
        command = [args.python, "-c", THEIRS, labse.repository, labse.revision, str(args.jobs)]
        printed = subprocess.check_output([*command, out], input=json.dumps(words), text=True)
        theirs = np.load(out)
    cosines = [
        vector @ theirs[i] / np.linalg.norm(vector)
        for places, vectors in batches
        for i, vector in zip(places, vectors.astype(float), strict=True)
    ]
    print(f"thesaurus: {len(words) / seconds:,.0f} words/s")
    for size, other in zip((32, 256), map(float, printed.split()), strict=True):
        rate = f"{len(words) / other:,.0f} words/s"
        print(f"sentence-transformers, batches of {size}: {rate}; ratio {other / seconds:.1f}")
    print(f"cosine between the two: mean {np.mean(cosines):.4f}, least {min(cosines):.4f}")


if __name__ == "__main__":
    main()
