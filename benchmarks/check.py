"""How many planted terms `thesaurus check` finds, and how many sound segments it flags.

The memory build is made without 1,000 of its segments. Each of those is checked as it is, and
again with one German noun or verb replaced, if it has one that the memory usually gives for an
English word of the segment. The wrong word is one of the first three synonyms in the thesaurus,
or half of the time any synonym in the gold list.
"""

import csv
import gzip
import random
import re
import time
from collections import defaultdict

import builds

from thesaurus import Builder, Thesaurus

HELD_OUT = 1000


def write(stem, pairs):
    paths = [stem.with_suffix(f".{lang}") for lang in ("en", "de")]
    for side, path in enumerate(paths):
        path.write_text("".join(f"{pair[side]}\n" for pair in pairs), "utf-8")
    return paths


def gold_synonyms(data):
    with (data / "gold/words-dev.tsv").open(encoding="utf-8") as table:
        synonyms = defaultdict(list)
        for row in csv.DictReader(table, delimiter="\t"):
            if row["lang"] == "de":
                synonyms[row["word"]].append(row["synonym"])
    return synonyms


def plant(thesaurus, pairs, gold, share, chance):
    """The pairs that could be changed, and the wrong word in each."""
    usual = dict(
        thesaurus.sql(
            "SELECT word, translation FROM translations WHERE lang = 'en'"
            f" AND pos IN ('NOUN', 'VERB') AND count >= 10 AND probability >= {share}"
        ).rows
    )
    for source, target in pairs:
        from_gold = chance.random() < 0.5
        choices = [
            (right, wrong)
            for word in sorted(set(re.findall(r"\w+", source.lower())) & usual.keys())
            if (right := usual[word]) in re.findall(r"[\w-]+", target)
            for wrong in (from_gold and gold.get(right))
            or [s.word for s in thesaurus.lookup(right, "de", limit=3).synonyms]
            if wrong.isalpha() and wrong.istitle() == right.istitle()
            if right.lower()[:4] not in wrong.lower() and wrong not in target
        ]
        if choices:
            right = chance.choice(sorted({right for right, _ in choices}))
            wrong = chance.choice([wrong for word, wrong in choices if word == right])
            yield (source, re.sub(rf"(?<![\w-]){right}(?![\w-])", wrong, target, count=1)), wrong


def main():
    parser = builds.parser(__doc__)
    parser.add_argument("--seed", type=int, default=0, help="picks the segments to hold out")
    options = parser.parse_args()
    data, work, chance = options.data, options.work, random.Random(options.seed)
    sides = [
        gzip.decompress((data / f"software/help-de.{k}.gz").read_bytes()) for k in ("en", "de")
    ]
    pairs = list(zip(*(side.decode().split("\n")[:-1] for side in sides), strict=True))
    chance.shuffle(pairs)
    work.mkdir(parents=True, exist_ok=True)
    db = work / f"check-{options.seed}.db"
    if not db.exists():
        Builder(db).add(*write(work / "memory", pairs[HELD_OUT:]))
    with Thesaurus(db) as thesaurus:
        start = time.process_time()
        flagged = {f.segment for f in thesaurus.check(*write(work / "sound", pairs[:HELD_OUT]))}
        seconds = time.process_time() - start
        print(f"Sound segments flagged: {len(flagged) / HELD_OUT:.1%} ({seconds:.1f} s)")
        for share in 0.9, 0.8, 0.6:
            planted = list(plant(thesaurus, pairs[:HELD_OUT], gold_synonyms(data), share, chance))
            findings = thesaurus.check(*write(work / "planted", [pair for pair, _ in planted]))
            named = {f.segment for f in findings if planted[f.segment - 1][1] in f.found}
            print(
                f"Terms with one translation for {share:.0%} of links: {len(planted)} planted, "
                f"{len({f.segment for f in findings}) / len(planted):.1%} of segments flagged, "
                f"{len(named) / len(planted):.1%} with the wrong word named"
            )


if __name__ == "__main__":
    main()
