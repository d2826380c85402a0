"""Writes sample files and reads them back, for the readers' tests."""

from pathlib import Path

import pytest

from thesaurus.data.sources import SourceSpec
from thesaurus.readers import open_sources


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def opened(*paths, **options):
    """The sources in these paths, with their records as lists."""
    sources = list(open_sources(SourceSpec(tuple(map(Path, paths)), **options)))
    for source in sources:
        source.records = list(source.records)
    return sources


def one(name, content, **options):
    """The only source in a file of this content."""
    write({name: content})
    (source,) = opened(name, **options)
    return source


def texts(source):
    return [
        record.texts[0] if len(source.langs) == 1 else record.texts for record in source.records
    ]


def po(language, *pairs):
    header = (
        f'msgid ""\nmsgstr "Language: {language}\\nContent-Type: text/plain; charset=UTF-8\\n"\n'
    )
    return header + "".join(f'\nmsgid "{source}"\nmsgstr "{target}"\n' for source, target in pairs)


def tmx(*units, doctype="", header=""):
    variant = '<tuv xml:lang="{}"><seg>{}</seg></tuv>'.format
    body = "\n".join(f"<tu>{''.join(variant(*v) for v in unit.items())}</tu>" for unit in units)
    return f"{doctype}<tmx>{header}<body>{body}</body></tmx>"
