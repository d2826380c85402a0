"""WN-LMF: a lexicon for each language, and a synset for each sense.

Entries come before the synsets that they point to, so a lexicon is held in memory.
"""

import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from wn import lmf

from thesaurus.data.entries import POS_LETTERS
from thesaurus.data.folding import fold
from thesaurus.exporters.job import Group, Job, digest, not_plain
from thesaurus.store.export.selection import head_pos


def write(job: Job, path: Path) -> None:
    by_language = groupby(job.groups(not_plain), lambda group: group.entry.lang)
    lexicons = [_lexicon(job, lang, groups) for lang, groups in by_language]
    lmf.dump({"lmf_version": "1.1", "lexicons": [*lexicons]}, path)


def _lexicon(job: Job, lang: str, groups: Iterable[Group]) -> lmf.Lexicon:
    name = "-".join(re.findall(r"[a-z][a-z0-9]*", fold(job.title))) or "thesaurus"
    entries: dict[tuple[str, str], lmf.LexicalEntry] = {}
    synsets: dict[tuple[str, frozenset[str]], lmf.Synset] = {}
    for group in groups:
        job.written += len(group.synonyms)
        pos = POS_LETTERS.get(head_pos(group.entry), "u")
        scores = {group.entry.word: 1.0} | {s.word: s.score for s in group.synonyms}
        if (pos, frozenset(scores)) in synsets:  # the same sense, seen from another member
            continue
        synset = f"{name}-{group.id}"
        members = [f"{synset}-{i}" for i in range(len(scores))]
        synsets[pos, frozenset(scores)] = lmf.Synset(
            id=synset, ili="", partOfSpeech=pos, members=members, meta=None
        )
        for member, (text, score) in zip(members, scores.items(), strict=True):
            if (text, pos) not in entries:
                entries[text, pos] = lmf.LexicalEntry(
                    id=f"{name}-{lang}-{digest(text)}-{pos}",
                    lemma={"writtenForm": text, "partOfSpeech": pos},
                    senses=[],
                    meta=None,
                )
            sense = lmf.Sense(id=member, synset=synset, meta={"confidenceScore": score})
            entries[text, pos]["senses"].append(sense)
    listed = [entries[key] for key in sorted(entries)]
    return lmf.Lexicon(
        id=f"{name}-{lang}",
        label=job.title,
        language=lang,
        email="",
        license=job.licence,
        citation="; ".join(job.credits()),
        version=digest(listed),  # wn skips a lexicon whose id and version it already has
        entries=listed,
        synsets=list(synsets.values()),
        meta=None,
    )
