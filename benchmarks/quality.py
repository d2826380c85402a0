"""The methods side by side, with word2vec on the same lemmas. fit.py has the held-out figures."""

import shutil
import time
from collections import defaultdict
from contextlib import closing

import builds
import numpy as np
from gensim.models import Word2Vec

from thesaurus import Builder, Thesaurus
from thesaurus.data.gold import match_key
from thesaurus.pipeline.score import gather
from thesaurus.readers.gold import read_gold
from thesaurus.scoring.rows import tables
from thesaurus.scoring.scores import LanguageScores
from thesaurus.scoring.text import sides_in
from thesaurus.settings import COLLOCATION_METHODS, Settings
from thesaurus.store import file
from thesaurus.store.write import sources

GROUPS = ("de particle verbs", "de all", "en all")


def show(name, figures):
    cells = (f"{group} {figures[group][0]:.1f} / {figures[group][1]:.1f}" for group in GROUPS)
    print(f"  {name}: {'; '.join(cells)}", flush=True)


def compare(name, path, gold, methods):
    for result in Builder(path).evaluate(gold, methods=methods).results:
        figures = {g: [result.groups[g].figures[k] for k in ("P@1", "P@5")] for g in GROUPS}
        show(f"{name}, {result.method}", figures)


def word2vec(path, gold):
    """Skip-gram with gensim's defaults; the nearest words of the same part of speech."""
    marks = defaultdict(list)
    with closing(file.connect(path)) as db:
        text = gather(db, sources.ready(db), Settings()).text
        for lang in ("de", "en"):
            sentences = [
                words[start:end]
                for tokens in sides_in(text, lang)
                for words in [tokens.words.tolist()]
                for start, end in zip(tokens.starts, tokens.starts[1:], strict=False)
            ]
            vectors = Word2Vec(sentences, sg=1, workers=2).wv
            for (group, (own, word, pos)), right in read_gold(gold).synonyms.items():
                if own == lang:
                    key, keys = f"{word}\t{pos}", set(map(match_key, right))
                    near = vectors.most_similar(key, topn=100) if key in vectors else []
                    answers = [other.split("\t")[0] for other, _ in near if other.endswith(pos)]
                    hits = [match_key(answer) in keys for answer in answers[:5]]
                    for name in (group, f"{lang} all"):
                        marks[name].append((100 * sum(hits[:1]), 20 * sum(hits)))
    show("words build, word2vec", {group: np.mean(marks[group], axis=0) for group in GROUPS})


def rows(path, sql):
    with Thesaurus(path) as opened:
        return opened.sql(sql).rows


def words(data, work):
    gold, path = data / "gold" / "words-dev.tsv", builds.words(data, work)
    print("P@1 / P@5 (learned was fitted on this gold)")
    word2vec(path, gold)
    compare("words build", path, gold, ["pivot", "cosine", "learned"])
    compare("10,000 pairs", builds.words(data, work, 26), gold, ["cosine", "learned"])
    rebuilt = shutil.copy(path, work / "rebuilt.db")
    Builder(rebuilt).rebuild()
    compare("after rebuild", rebuilt, gold, ["learned"])
    listed = set((data / "gold" / "german-verbs.txt").read_text("utf-8").split())
    verbs = rows(
        rebuilt, "SELECT word FROM words WHERE (lang, pos) = ('de', 'VERB') AND frequency >= 5"
    )
    verbs = [verb for (verb,) in verbs if " " not in verb]  # the list has no expressions
    missing = np.mean([verb not in listed for verb in verbs])
    print(f"Of {len(verbs):,} German verbs seen five times, {100 * missing:.1f}% are not listed")


def collocations(data, work):
    gold = data / "gold" / "collocations-dev.tsv"
    path = shutil.copy(builds.collocations(data, work), work / "scored.db")
    builder = Builder(path)
    print("Collocations (combined was fitted on this gold)")
    for name, options in (
        ("all pivots", {"methods": COLLOCATION_METHODS}),
        ("through Chinese", {"methods": ["translation"], "settings": {"pivots": "zh"}}),
    ):
        for result in builder.evaluate(gold, **options).results:
            cells = (f"{key} {value:.1f}" for key, value in result.groups["all"].figures.items())
            print(f"  {name}, {result.method}:", *cells, flush=True)
    for method in ("bilingual", "combined"):
        builder.score(collocation_method=method)
        counts = rows(path, "SELECT lang, count(*) / 2 FROM synonymous_collocations GROUP BY lang")
        print(f"  pairs accepted by {method}: {dict(counts)}")

    seconds = 0
    with closing(file.connect(path)) as db:
        evidence = gather(db, sources.ready(db), Settings())
    for lang in evidence.langs:
        for name, _ in tables(LanguageScores(evidence, lang, Settings()), 1, set()):
            if name == "sense":  # the last table before the collocations
                seconds -= time.perf_counter()
        seconds += time.perf_counter()
    print(f"  scoring them takes {seconds:.1f} s of one core")


if __name__ == "__main__":
    options = builds.parser(__doc__).parse_args()
    words(options.data, options.work)
    collocations(options.data, options.work)
