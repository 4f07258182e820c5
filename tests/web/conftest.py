import os

import pytest

from benchmarks.product.workbench import served


@pytest.fixture(scope="session")
def bench():
    """One server for the tests that need not restart it. It downloads only from the corpora."""
    mirror = os.environ.get("VARRO_DATA") or os.environ["VARRO_HOME"]
    with served(os.environ["VARRO_HOME"], "--mirror", mirror) as running:
        yield running


@pytest.fixture(scope="session")
def ovid(bench, remedia):
    return bench.upload(remedia)


@pytest.fixture
def endless():
    """A job that lasts for many minutes."""
    return {"command": "generate", "options": {"author": "Vergil", "lines": 10_000}}
