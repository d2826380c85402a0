"""Opens zip archives, which workbooks and Word documents are too, within a limit on their size."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from thesaurus.errors import ThesaurusError
from thesaurus.readers.text import MAX_WHOLE_SIZE, damaged, require_file, too_large


@contextmanager
def open_zip(path: Path, limit: int = MAX_WHOLE_SIZE) -> Iterator[zipfile.ZipFile]:
    """The archive, if it unpacks to `limit` bytes at most. Errors in the block become messages."""
    require_file(path)
    try:
        with path.open("rb") as raw:
            if raw.read(4) == b"\xd0\xcf\x11\xe0":
                raise ThesaurusError(
                    f"{path} has a password or an old Office format. Save it again without."
                )
            with zipfile.ZipFile(raw) as archive:
                # zipfile unpacks no more of a member than the size that it declares.
                if sum(member.file_size for member in archive.infolist()) > limit:
                    raise too_large(path, limit)
                yield archive
    except ThesaurusError:
        raise
    except RuntimeError as error:  # a password, or a compression method that zipfile lacks
        raise ThesaurusError(f"{path}: {error}. Unpack it and name the files to add.") from error
    except Exception as error:  # each compression method and library has errors of its own
        raise damaged(path, error) from error
