"""Every test here runs in Chromium and in Firefox, each with a server of its own."""

import os
import shutil

import pytest

from benchmarks.product.workbench import launched, served

PATIENCE = int(os.environ.get("VARRO_TEST_PATIENCE", 120)) * 1000


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(request):
    if not (program := next(filter(shutil.which, [request.param, f"{request.param}-esr"]), None)):
        pytest.skip(f"needs {request.param} on the PATH")
    with launched(program) as running:
        yield running


@pytest.fixture(scope="session")
def home(browser, tmp_path_factory):
    return tmp_path_factory.mktemp("browser")


@pytest.fixture(scope="session")
def bench(home):
    """It downloads only from the corpora."""
    with served(home, "--mirror", os.environ.get("VARRO_DATA") or home) as running:
        yield running


@pytest.fixture(autouse=True)
def _without_results(bench):
    """A form opens with the options of its last result, so no test may leave one to the next."""
    yield
    for job in bench.ask("GET", "jobs")["jobs"]:
        if not job["layer"] or job["state"] != "done":
            bench.ask("DELETE", f"jobs/{job['id']}")


@pytest.fixture(scope="session")
def ovid(bench, remedia):
    return bench.upload(remedia)


@pytest.fixture(scope="session")
def tenths(bench, remedia):
    """Six short texts, by two supposed authors."""
    verses = remedia.read_bytes().splitlines(keepends=True)
    parts = {
        f"{'AB'[n % 2]}nonymus_Part {'abcdef'[n]}.txt": verses[10 * n :][:10] for n in range(6)
    }
    return [bench.ask("POST", "files/texts", b"".join(parts[n]), name=n)["id"] for n in parts]


@pytest.fixture
def page(browser):
    """A laptop's tab, in which no script may fail and nothing may come from another computer."""
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE)
    tab, faults = browser.new_page(viewport={"width": 1366, "height": 800}), []
    tab.set_default_timeout(PATIENCE)
    local = ("http://127.0.0.1:", "file:", "data:")
    tab.on("pageerror", lambda error: faults.append(f"{error}\n{error.stack}"))
    tab.on("console", lambda said: "Security" in said.text and faults.append(said.text))
    tab.on("request", lambda asked: asked.url.startswith(local) or faults.append(asked.url))
    yield tab
    tab.close()
    assert faults == []
