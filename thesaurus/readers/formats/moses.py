"""An OPUS Moses zip: a line-aligned pair, beside a README, a licence and sentence ids."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.archives import open_zip
from thesaurus.readers.languages import (
    choose_languages,
    language_in_name,
    language_of,
    require_language,
)
from thesaurus.readers.parallel import side_by_side
from thesaurus.readers.segments import text_reading
from thesaurus.readers.text import decode_lines, stream_blocks, unpacking_limit


def read(spec: SourceSpec) -> OpenedSource:
    path = spec.paths[0]
    members = _pair_in(path, spec.langs)
    langs = choose_languages(spec, [_language(member) for member in members])
    origins = [f"{path}: {member}" for member in members]
    first, second = (
        decode_lines(_blocks(path, member), origin, spec.encoding)
        for member, origin in zip(members, origins, strict=True)
    )
    return text_reading(spec, langs, enumerate(side_by_side([first, second], origins), 1))


def _language(member: str) -> str | None:
    return language_in_name(PurePosixPath(member), loosely=True)


def _pair_in(path: Path, given: tuple[str, ...]) -> list[str]:
    with open_zip(path, unpacking_limit(path)) as archive:
        names = sorted(archive.namelist())
    # The Finder adds a hidden twin of each file: __MACOSX/._corpus.de
    files = [name for name in names if not name.endswith("/") and "/." not in f"/{name}"]
    texts = [name for name in files if _language(name) and not name.endswith((".ids", ".xml"))]
    if len(texts) > 2 and given:
        wanted = set(map(require_language, given))
        texts = [name for name in texts if language_of(_language(name) or "") in wanted]
    if len(texts) != 2:
        raise ThesaurusError(
            f"{path}: expected one pair of files such as corpus.de and corpus.en, but it holds "
            f"{', '.join(files[:10]) or 'nothing'}. Unpack it and name the folder."
        )
    return texts


def _blocks(path: Path, member: str) -> Iterator[bytes]:
    with open_zip(path, unpacking_limit(path)) as archive:
        yield from stream_blocks(archive.open(member))
