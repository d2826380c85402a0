"""Each sense with its terms in every language and their statuses, for glossaries and SKOS."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from thesaurus.data.entries import Synonym
from thesaurus.data.folding import fold
from thesaurus.exporters.job import Group, Job, group_id, not_plain
from thesaurus.store.export.pairs import Headword
from thesaurus.store.export.translations import Translation, examples, reliable_translations
from thesaurus.store.read import lookups
from thesaurus.store.write.decisions import FORBIDDEN, PREFERRED, REJECTED


@dataclass(frozen=True)
class Concept:
    group: Group
    # By language, the headword's first: each term's status, with the headword first.
    terms: dict[str, dict[str, str | None]]
    counts: dict[Translation, int]  # how often each translation renders the headword, if known

    @property
    def translations(self) -> list[Translation]:
        others = list(self.terms.items())[1:]
        return [(lang, text) for lang, terms in others for text in terms]


def concepts(job: Job) -> Iterator[Concept]:
    """The senses that have a synonym or a decided term, and in a glossary, a translation."""
    for entry, rows in job.pairs.rows():
        synonyms = [Synonym(*row) for row in job.without(not_plain, entry, rows)]
        if not_plain(entry.word):
            continue
        counts = reliable_translations(job.pairs, entry, bool(synonyms))
        for group, translations in _senses(job, entry, synonyms, [*counts]):
            terms = _terms(job, group, translations)
            decided = any(status for texts in terms.values() for status in texts.values())
            if group.synonyms or decided or (translations and job.pairs.selection.every_term):
                yield Concept(group, terms, counts)


def _senses(
    job: Job, entry: Headword, synonyms: list[Synonym], learned: list[Translation]
) -> Iterator[tuple[Group, list[Translation]]]:
    """The groups of synonyms, then a group for each sense that only has translations."""
    statuses, sense_of = job.pairs.statuses, job.pairs.senses(entry)
    by_sense: dict[int, list[Translation]] = defaultdict(list)
    for lang, text in learned:
        by_sense[sense_of.get(f"{lang}:{text}", 0 if sense_of else 1)].append((lang, text))
    name = entry.lang, entry.word
    decided = [use[:2] for use in statuses.translations(*name)]
    decided += [use[2:] for use in statuses.uses(*name) if use.of_term]
    main = by_sense[next(iter(by_sense), 1)]
    for lang, text in decided:
        is_new = all((lang, fold(text)) != (k, fold(other)) for k, other in (*learned, *main))
        if is_new and statuses.of(lang, text, *name) != REJECTED:
            main.append((lang, text))

    groups = list(job.groups_of(entry, synonyms))
    for sense, translations in by_sense.items():
        if all(group.sense != sense for group in groups):
            # Without a row of its own, it is named as a scoring would name it.
            anchor = job.pairs.anchor(entry, sense) or ":".join(next(iter(translations), ()))
            groups.append(Group(group_id(entry, anchor), entry, sense, []))
    return ((group, by_sense[group.sense]) for group in groups)


def _terms(
    job: Job, group: Group, translations: list[Translation]
) -> dict[str, dict[str, str | None]]:
    entry, statuses = group.entry, job.pairs.statuses

    def status(text: str) -> str | None:
        """As a translation of one of the sense's translations, or else anywhere."""
        found = (statuses.of(entry.lang, text, *other) for other in (*translations, ("", "")))
        return next((status for status in found if status in (PREFERRED, FORBIDDEN)), None)

    terms = {entry.lang: {t: status(t) for t in (entry.word, *(s.word for s in group.synonyms))}}
    # To prefer one term and forbid another says that they mean the same, whatever their score.
    others = []
    if own := status(entry.word):
        rivals = [use.term for t in translations for use in statuses.translations(*t)]
        rivals += [s.word for s in lookups.synonyms(job.pairs.db, entry) if s.sense == group.sense]
        others = [(entry.lang, text) for text in rivals if status(text) not in (own, None)]
    for lang, text in (*others, *translations):
        listed = terms.get(lang, {})
        if not (not_plain(text) or job.clashes(lang, text, listed)):
            found = statuses.of(lang, text, entry.lang, entry.word)
            terms[lang] = {**listed, text: status(text) if lang == entry.lang else found}
    return terms


def example(job: Job, entry: Headword, translation: Translation | None) -> dict[str, str]:
    """The best example by language, if examples were asked for and there is one."""
    return next(examples(job.pairs, entry, translation), {}) if job.examples else {}
