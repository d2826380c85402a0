import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import settings

from thesaurus import Builder

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

# A test run in the background ignores Ctrl-C, and the programs that it starts would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
SAMPLE = ROOT / "thesaurus" / "demo" / "sample.tsv"
DATA = ROOT / "tests" / "data"


def require(present, what):
    """Skip where an outside resource is missing, except in CI, which must have it."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def shared():
    require(SHARED.is_dir(), "../shared")
    return SHARED


@pytest.fixture(scope="session")
def demo_db(tmp_path_factory):
    """The bundled sample, built once by the real pipeline. Do not write to it."""
    path = tmp_path_factory.mktemp("demo") / "demo.db"
    Builder(path, jobs=1).add(SAMPLE)
    return path


@pytest.fixture
def db(demo_db, tmp_path):
    """A copy of `demo_db` that a test may change."""
    return Path(shutil.copy(demo_db, tmp_path / "test.db"))
