"""Fetching a spaCy model from conda-forge."""

import asyncio
import tempfile
from collections.abc import Callable, Mapping
from multiprocessing.pool import ThreadPool
from pathlib import Path

from rattler import Gateway
from rattler.networking import Client
from rattler.package_streaming import download_and_extract

CHANNEL = "conda-forge"
FETCH_SECONDS = 600


def fetch_first(
    folders: Mapping[str, Path], series: str, announce: Callable[[str], None]
) -> Path | None:
    """Fetch the first of the named models that the channel has into its folder, and return that."""
    fetch = asyncio.wait_for(_fetch_first(folders, series, announce), FETCH_SECONDS)
    # A notebook's own thread already runs a loop. This pool does not wait after Ctrl-C.
    with ThreadPool(1) as thread:
        return thread.apply(asyncio.run, [fetch])


async def _fetch_first(
    folders: Mapping[str, Path], series: str, announce: Callable[[str], None]
) -> Path | None:
    gateway = Gateway()
    for name, folder in folders.items():
        spec = f"spacy-model-{name} {series}.*"
        found = await gateway.query([CHANNEL], ["noarch"], [spec], recursive=False)
        if not (records := [record for channel in found for record in channel]):
            continue
        record = max(records, key=lambda record: (record.version, record.build_number))
        announce(name)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            await download_and_extract(Client(), record.url, Path(scratch), record.sha256)
            model = next(Path(scratch).glob("site-packages/*/*/config.cfg")).parent
            try:
                model.rename(folder)
            except OSError:
                if not folder.is_dir():  # or else another build has fetched it meanwhile
                    raise
        return folder
    return None
