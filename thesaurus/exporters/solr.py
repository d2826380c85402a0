"""Synonym rules for Solr, Elasticsearch and OpenSearch, as SolrSynonymParser reads them."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from thesaurus.exporters.job import Job, not_plain

_SPECIAL = re.compile(r"[\\,]|=(?=>)|\A#")


def _makes_a_token(character: str) -> bool:
    """Lucene's tables may be older than ours, so only letters and digits of long standing count."""
    kinds = {unicodedata.category(character), unicodedata.ucd_3_2_0.category(character)}
    return kinds <= {"Ll", "Lu", "Lo", "Nd"} and character != "\N{IDEOGRAPHIC CLOSING MARK}"


def _unfit_for_rule(text: str) -> str | None:
    # One term that is analysed to nothing fails the whole file.
    if not any(map(_makes_a_token, text)):
        return "a search engine's analyser would delete a term"
    return not_plain(text)


def write(job: Job, path: Path) -> None:
    dominant_pos = lru_cache(maxsize=1 << 15)(job.pairs.dominant_pos)
    with path.open("w", encoding="utf-8", newline="") as stream:
        stream.writelines(f"# {line}\n" for line in (job.title, job.licence, *job.credits()))
        for entry, synonyms in job.entries(_unfit_for_rule):
            # A rule knows no part of speech: "light jacket" must not gain "lamp".
            kept = []
            for synonym in synonyms:
                texts = entry.word, synonym.word
                if synonym.accepted:
                    kept.append(synonym)
                elif job.pairs.is_rejected(entry.lang, *texts):
                    job.left_out["it was rejected as another part of speech"] += 1
                elif entry.is_collocation or all(
                    dominant_pos(entry.lang, text) in (entry.pos, None) for text in texts
                ):
                    kept.append(synonym)
                else:
                    job.left_out["a word is more often another part of speech"] += 1
            # "a => b" would replace a, so a is on both sides.
            word = _escape(entry.word)
            for members in job.keep_apart(entry, kept):
                stream.write(f"{word} => {word}, {', '.join(_escape(s.word) for s in members)}\n")
                job.written += len(members)


def _escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
