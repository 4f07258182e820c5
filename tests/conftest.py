import os
from pathlib import Path

import pytest
from hypothesis import settings

# The tests run a process a core, and threads beyond that only get in each other's way.
os.environ |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_home(tmp_path_factory):
    """No test sees or changes the user's library."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VARRO_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def data():
    """The folder of corpora that docs/data.md describes."""
    folder = os.environ.get("VARRO_DATA")
    if not folder:
        pytest.skip("needs the corpora: set VARRO_DATA to their folder")
    return Path(folder)


@pytest.fixture
def write(tmp_path):
    """Saves a text, or bytes, as a file and returns its path."""

    def write(content, name="text.txt"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(scope="session")
def remedia():
    """The opening of Ovid's Remedia amoris, a work that no shipped model has seen."""
    return Path(__file__).parents[1] / "examples" / "remedia.txt"
