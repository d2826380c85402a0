"""Where models and downloads are kept."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    return Path(os.environ.get("THESAURUS_CACHE") or platformdirs.user_cache_path("thesaurus"))
