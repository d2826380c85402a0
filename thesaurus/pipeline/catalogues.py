"""Which dictionaries and wordnets there are for a language, and fetching them."""

import json
import os
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import requests

from thesaurus.errors import ThesaurusError
from thesaurus.pipeline import fetch
from thesaurus.progress import Progress
from thesaurus.readers.formats.wordnet import licence_name
from thesaurus.readers.languages import language_of

FREEDICT = "https://freedict.org/freedict-database.json"


class Release(NamedTuple):
    """A dictionary or wordnet that can be downloaded."""

    name: str
    format: str
    langs: tuple[str, ...]
    licence: str
    url: str
    size: int  # in bytes; 0 if the server does not say
    checksum: str = ""

    def download(self, progress: Progress) -> Path:
        """The file to read, fetched and unpacked unless the cache has it."""
        path = fetch.download(self.url, progress, self.checksum)
        if self.format == "dictd":
            return fetch.unpack(path, ["*.index", "*.dict*"])[0]
        return fetch.unpack(path, ["*.xml"])[0] if ".tar" in path.suffixes else path


def dictionaries(langs: Collection[str], progress: Progress) -> list[Release]:
    """The newest release of each FreeDict dictionary that has one of these languages."""
    url = os.environ.get("THESAURUS_FREEDICT") or FREEDICT
    path = fetch.download(url, progress)
    found = []
    try:
        for entry in json.loads(path.read_bytes()):
            pair = tuple(language_of(code) or "" for code in entry.get("name", "").split("-"))
            releases = [r for r in entry.get("releases", ()) if r["platform"] == "dictd"]
            if releases and all(pair) and len(set(pair)) == 2 and set(pair) & set(langs):
                newest = max(releases, key=lambda release: release.get("date", ""))
                # The list names no licences. Each dictionary states its own, which `info` shows.
                licence = "CC BY-SA" if "wikdict" in entry.get("sourceURL", "") else "mostly GPL"
                place = newest["URL"], int(newest["size"]), newest["checksum"]
                found.append(Release(f"freedict-{entry['name']}", "dictd", pair, licence, *place))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ThesaurusError(f"{url} is not FreeDict's list. Try again later.") from error
    finally:
        fetch.forget(path)  # it changes with every release
    return sorted(found)


def wordnet(lang: str) -> Release | None:
    """The newest version of the first wordnet that `wn` lists for the language, if any."""
    import wn

    for name, project in wn.config.index.items():
        if language_of(project["language"] or "") == lang and not project["error"]:
            for version in project["versions"].values():
                for url in version["resource_urls"]:
                    licence = licence_name(version["license"] or project["license"] or "")
                    return Release(name, "wordnet", (lang,), licence, url, _size(url))
    return None


def _size(url: str) -> int:
    try:
        response = requests.head(url, allow_redirects=True, timeout=5)
        return int(response.headers["Content-Length"]) if response.ok else 0
    except (requests.RequestException, KeyError, ValueError):
        return 0
