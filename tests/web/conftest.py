import os
import shutil

import pytest

from benchmarks.product.workbench import chromium, served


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


@pytest.fixture(scope="module")
def browser():
    pytest.importorskip("playwright", reason="needs playwright: install varro[test-all]")
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium on the PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser):
    """A laptop's tab, in which no script may fail and nothing may come from another computer."""
    from playwright.sync_api import expect

    expect.set_options(timeout=45_000)
    tab, faults = browser.new_page(viewport={"width": 1366, "height": 800}), []
    tab.set_default_timeout(45_000)
    local = ("http://127.0.0.1:", "file:", "data:")
    tab.on("pageerror", lambda error: faults.append(error.stack))
    tab.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
    tab.on("request", lambda asked: asked.url.startswith(local) or faults.append(asked.url))
    yield tab
    tab.close()
    assert faults == []
