"""An OPUS Moses zip: a line-aligned pair, beside a README, a licence and sentence ids."""

import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.languages import (
    choose_languages,
    language_in_name,
    language_of,
    require_language,
)
from thesaurus.readers.parallel import side_by_side
from thesaurus.readers.segments import text_reading
from thesaurus.readers.text import damaged, decode_lines, require_file, stream_blocks


def read(spec: SourceSpec) -> OpenedSource:
    path = spec.paths[0]
    members = _pair_in(path, spec.langs)
    langs = choose_languages(spec, [_language(member) for member in members])
    origins = [f"{path}: {member}" for member in members]
    first, second = (
        decode_lines(_blocks(path, member), origin, spec.encoding)
        for member, origin in zip(members, origins, strict=True)
    )
    return text_reading(spec, langs, side_by_side([first, second], origins))


def _language(member: str) -> str | None:
    return language_in_name(PurePosixPath(member), loosely=True)


def _pair_in(path: Path, given: tuple[str, ...]) -> list[str]:
    require_file(path)
    try:
        with zipfile.ZipFile(path) as archive:
            names = sorted(archive.namelist())
    except (zipfile.BadZipFile, OSError, NotImplementedError, UnicodeError) as error:
        raise damaged(path, error) from error
    # The Finder adds a hidden twin of each file: __MACOSX/._corpus.de
    files = [name for name in names if not name.endswith("/") and "/." not in f"/{name}"]
    texts = [name for name in files if _language(name) and not name.endswith((".ids", ".xml"))]
    if len(texts) > 2 and given:
        wanted = set(map(require_language, given))
        texts = [name for name in texts if language_of(_language(name) or "") in wanted]
    if len(texts) != 2:
        raise ThesaurusError(
            f"{path}: expected one pair of files such as corpus.de and corpus.en, but it holds "
            f"{', '.join(files[:10]) or 'nothing'}. Unpack it and name the files to add."
        )
    return texts


def _blocks(path: Path, member: str) -> Iterator[bytes]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield from stream_blocks(archive.open(member))
    except RuntimeError as error:  # a password, or a compression method that zipfile lacks
        raise ThesaurusError(f"{path}: {error}. Unpack it and name the files to add.") from error
    except Exception as error:  # each compression method has errors of its own
        raise damaged(path, error) from error
