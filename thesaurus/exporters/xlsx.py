"""A glossary as a workbook: a sheet for each direction, and a row for each translation."""

from collections import defaultdict
from pathlib import Path

from thesaurus.data.entries import PARTS_OF_SPEECH
from thesaurus.data.workbook import Row, write_workbook
from thesaurus.exporters.concepts import concepts, example
from thesaurus.exporters.job import Job
from thesaurus.store.export.selection import head_pos

_TERM_COLUMNS = "part of speech", "synonyms", "note", "term frequency"


def write(job: Job, path: Path) -> None:
    rows: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for concept in concepts(job):
        entry = concept.group.entry
        (_, status), *others = concept.terms[entry.lang].items()
        synonyms = "; ".join(f"{text} ({status})" if status else text for text, status in others)
        # In words, as a second column of statuses would be read as the translation's.
        note = status and f"{entry.word} is {status}"
        term = PARTS_OF_SPEECH[head_pos(entry)], synonyms, note, entry.frequency
        for lang, text in concept.translations:
            cells = text, concept.terms[lang][text], concept.counts.get((lang, text)) or None
            found = example(job, entry, (lang, text))
            sentences = (found.get(entry.lang), found.get(lang)) if found else ()
            rows[entry.lang, lang].append((entry.word, *cells, *term, *sentences))
        if not concept.translations:
            sentence = example(job, entry, None).get(entry.lang)
            rows[entry.lang,].append((entry.word, *term, sentence))
        job.written += len(concept.group.synonyms)
        job.terms += 1

    sheets = {}
    for langs in sorted(rows, key=lambda langs: (-len(langs), langs)):
        header = *langs, *("status", "frequency") * (len(langs) - 1), *_TERM_COLUMNS
        examples = (f"example ({lang})" for lang in langs if job.examples)
        sheets["-".join(langs)] = (*header, *examples), rows[langs]
    about = [(job.licence,), *((credit,) for credit in job.credits())]
    write_workbook(path, {**sheets, "About": ((job.title,), about)})
