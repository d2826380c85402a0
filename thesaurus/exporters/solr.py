"""Synonym rules for Solr, Elasticsearch and OpenSearch, as SolrSynonymParser reads them."""

import re
import shutil
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from tempfile import TemporaryFile

from thesaurus.data.entries import Synonym
from thesaurus.exporters.job import Job, not_plain
from thesaurus.exporters.stems import forms_by_stem, stem
from thesaurus.store import file
from thesaurus.store.export.pairs import Headword
from thesaurus.store.export.search import SureForms, Word, is_attested, wanted_words

FORMS_HEADING = "# The same for inflected forms, and the forms that a stemmer misses"
SYNONYM_WEIGHT = 0.3  # of a pair that the thesaurus is sure of, with --weights

_SPECIAL = re.compile(r"[\\,]|=(?=>)|\A#")
# Weighted rules are read by a tokenizer that splits at spaces alone, and "|" starts a weight.
_JOINTS = re.compile(r"[-/| ]+")

Rule = tuple[Word, dict[Word, float]]  # a query's word, and the weights of those that it also finds


def write(job: Job, path: Path) -> None:
    """Write a rule for each lemma, and then those for the other forms."""
    forms = lru_cache(maxsize=1 << 9)(partial(forms_by_stem, SureForms(job.pairs)))

    def missed(word: Word) -> list[str]:
        """A form for each stem that the word has beside its lemma's."""
        return [texts[0] for texts in list(forms(word).values())[1:]]

    def line(text: str, others: Iterable[tuple[str, float]]) -> str:
        # "a => b" would replace a, so a is on both sides.
        terms = [_term(job, *term) for term in [(text, 1), *others]]
        return f"{terms[0]} => {', '.join(terms)}\n" if len(terms) > 1 else ""

    with (
        path.open("w", encoding="utf-8", newline="") as stream,
        TemporaryFile("w+", encoding="utf-8", newline="", dir=path.parent) as inflected,
    ):
        stream.writelines(f"# {text}\n" for text in (job.title, job.licence, *job.credits()))
        for word, others in _weighted(job) if job.weights else _unweighted(job):
            lemmas = [(other.word, weight) for other, weight in others.items()]
            more = [(text, weight) for other, weight in others.items() for text in missed(other)]
            stream.write(line(word.word, lemmas))
            inflected.write(line(word.word, more))
            for texts in forms(word).values():
                inflected.writelines(
                    line(t, lemmas + more) for t in texts if t != word.word.lower()
                )
            job.written += len(others)
        irregular = 0
        for word in wanted_words(job.pairs):
            each_stem = [word.word, *missed(word)]
            irregular += len(each_stem) > 1
            for i, texts in enumerate(forms(word).values()):
                rest = [(text, 1) for text in each_stem[:i] + each_stem[i + 1 :]]
                inflected.writelines(line(text, rest) for text in texts)
        stream.write(f"{FORMS_HEADING}\n")
        inflected.seek(0)
        shutil.copyfileobj(inflected, stream)
    if irregular:
        job.notices.insert(0, f"Words with rules for their irregular forms: {irregular:,}.")


def _unweighted(job: Job) -> Iterator[Rule]:
    for entry, synonyms in _synonyms(job):
        for members in job.keep_apart(entry, synonyms):
            yield _word(entry), {_word(entry, synonym): 1 for synonym in members}


def _weighted(job: Job) -> Iterator[Rule]:
    """Accepted pairs count in full, and the thesaurus's other pairs and related words in part."""
    from thesaurus.exporters.related import related_words

    found: dict[Word, dict[Word, float]] = defaultdict(dict)
    if file.about(job.pairs.db, "shipped"):
        job.notices.append(
            "A shipped thesaurus has no documents to learn from, so the rules are few. "
            "For more, export from the file that it was made from."
        )
    else:
        for lang in job.pairs.langs:
            for word, other, weight in related_words(job, lang):
                found[word][other] = weight
    for entry, synonyms in _synonyms(job):
        others = found[_word(entry)]
        for synonym in synonyms:
            other = _word(entry, synonym)
            if synonym.accepted:
                others[other] = 1
            elif synonym.is_collocation or _JOINTS.search(synonym.word):
                job.left_out["a phrase cannot have a weight"] += 1
            else:
                others[other] = max(others.get(other, 0), SYNONYM_WEIGHT * synonym.score)
    for word, others in sorted(found.items()):
        yield word, _best(job, word, others)


def _best(job: Job, word: Word, others: dict[Word, float]) -> dict[Word, float]:
    """The heaviest first: one for each stem, and no two that are a rejected pair."""
    kept, top = {stem(word.lang, word.word): word}, job.pairs.selection.top or len(others)
    for other in sorted(others, key=others.__getitem__, reverse=True):
        clashes = job.clashes(word.lang, other.word, (member.word for member in kept.values()))
        if others[other] == 1 or (len(kept) <= top and not clashes):
            kept.setdefault(stem(word.lang, other.word), other)
    return {other: others[other] for other in kept.values() if other != word}


def _synonyms(job: Job) -> Iterator[tuple[Headword, list[Synonym]]]:
    """Each headword with those of its synonyms that suit a search."""
    dominant_pos = lru_cache(maxsize=1 << 15)(job.pairs.dominant_pos)
    least = job.pairs.selection.scores.get("words", 0)

    def objection(entry: Headword, synonym: Synonym) -> str | None:
        words = () if entry.is_collocation else (_word(entry), _word(entry, synonym))
        if job.pairs.is_rejected(entry.lang, entry.word, synonym.word):
            return "it was rejected as another part of speech"
        # A rule knows no part of speech: "light jacket" must not gain "lamp".
        if any(dominant_pos(entry.lang, word.word) not in (entry.pos, None) for word in words):
            return "a word is more often another part of speech"
        if any(" " in word.word and not is_attested(job.pairs, word) for word in words):
            return "a phrase is only a translation, which nobody would type"
        # The user's field may keep apart what general knowledge joins: "stress" and "pressure".
        if words and not (job.weights or synonym.support) and synonym.score**2 < least:
            return "none of your translations supports it, so it needs --weights or a higher score"
        return None

    for entry, synonyms in job.entries(_unfit_for_rule):
        reasons = [None if s.accepted else objection(entry, s) for s in synonyms]
        job.left_out.update(filter(None, reasons))
        yield entry, [s for s, reason in zip(synonyms, reasons, strict=True) if not reason]


def _word(entry: Headword, synonym: Synonym | None = None) -> Word:
    return Word(entry.lang, (synonym or entry).word, entry.pos)


def _makes_a_token(character: str) -> bool:
    """Lucene's tables may be older than ours, so only letters and digits of long standing count."""
    kinds = {unicodedata.category(character), unicodedata.ucd_3_2_0.category(character)}
    return kinds <= {"Ll", "Lu", "Lo", "Nd"} and character != "\N{IDEOGRAPHIC CLOSING MARK}"


def _unfit_for_rule(text: str) -> str | None:
    # One term that is analysed to nothing fails the whole file.
    if not any(map(_makes_a_token, text)):
        return "a search engine's analyser would delete a term"
    return not_plain(text)


def _term(job: Job, text: str, weight: float) -> str:
    if job.weights:
        text = _JOINTS.sub(" ", text).strip()
    return _SPECIAL.sub(r"\\\g<0>", text) + (f"|{weight:.2f}" if weight < 1 else "")
