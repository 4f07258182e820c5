"""The workbench beside the command: a warm analysis, twenty at once, scrolling and search.

python -m benchmarks.product.workbench

It needs the corpora, and Linux for the server's CPU time. Scrolling needs Chromium on the PATH.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode

from benchmarks.processes import cost

VARRO = [sys.executable, "-m", "varro"]
_ADDRESS = re.compile(r":(\d+)/\?token=(\w+) ")
# Scrolls so many pixels a second for so many seconds, and returns each frame's milliseconds.
SCROLL = """async ([speed, seconds]) => {
  const edition = document.querySelector(".text-pane"), frames = [];
  const frame = () => new Promise(requestAnimationFrame);
  for (let last = await frame(), end = last + 1000 * seconds; last < end; ) {
    const now = await frame();
    edition.scrollTop += (speed * (now - last)) / 1000;
    frames.push(now - last);
    last = now;
  }
  return frames;
}"""


class Served:
    """A running `varro serve`, used as the page uses it."""

    def __init__(self, process, port, token):
        self.process, self.port, self.token = process, port, token
        self.origin = f"http://127.0.0.1:{port}/"
        self.address = f"{self.origin}?token={token}"

    def request(self, method, path, body=None, headers=None, **query):
        """The response, with its body as ``content``."""
        connection = HTTPConnection("127.0.0.1", self.port)
        body = json.dumps(body) if isinstance(body, dict) else body
        query = {"token": self.token} | query
        connection.request(method, f"{path}?{urlencode(query)}", body, headers or {})
        response = connection.getresponse()
        response.content = response.read()
        connection.close()
        return response

    def ask(self, method, path, body=None, **query):
        return json.loads(self.request(method, f"/api/{path}", body, **query).content)

    def upload(self, path, kind="texts"):
        return self.ask("POST", f"files/{kind}", path.read_bytes(), name=path.name)["id"]

    def run(self, command, texts, **options):
        """The job, once it has ended."""
        order = {"command": command, "texts": texts, "options": options}
        return self.ask("POST", "jobs", order, wait=600)

    def view(self, job):
        return self.ask("GET", f"jobs/{job['id']}/view")

    def workers(self):
        listed = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return [int(pid) for file in listed for pid in file.read_text().split()]

    def cpu(self):
        """The seconds that the server and its living workers have used."""
        stats = (
            Path(f"/proc/{pid}/stat").read_text() for pid in [self.process.pid, *self.workers()]
        )
        ticks = sum(int(n) for stat in stats for n in stat.rpartition(")")[2].split()[11:13])
        return ticks / os.sysconf("SC_CLK_TCK")


@contextmanager
def served(home, *options, port=0, browser=False):
    command = [*VARRO, "serve", "--port", str(port), f"--browser={browser}", *map(str, options)]
    environment = os.environ | {"VARRO_HOME": str(home)}
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen(command, env=environment, stderr=log)
        try:
            while not (found := _ADDRESS.search(said := Path(log.name).read_text())):
                if process.poll() is not None:
                    raise RuntimeError(f"The server did not start: {said}")
                time.sleep(0.02)
            yield Served(process, int(found[1]), found[2])
        finally:
            process.terminate()
            process.wait()
            sys.stderr.write(Path(log.name).read_text().partition("\n")[2])


def until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return outcome


@contextmanager
def launched(program):
    """The system's own Chromium or Firefox. Playwright drives a stock Firefox by WebDriver BiDi."""
    from playwright.sync_api import sync_playwright

    settings = {"executable_path": shutil.which(program), "timeout": 0}
    with sync_playwright() as playwright:
        if program == "chromium":
            browser = playwright.chromium.launch(
                args=["--disable-background-networking"], **settings
            )
        else:
            browser = playwright.firefox.launch(channel="moz-firefox", **settings)
        yield browser
        browser.close()


def passages(folder, work, count, citation=None):
    """Different passages of 100 lines, so that no answer could be remembered."""
    from varro.readers import load

    lines = load(work, passage=citation).lines
    for number in range(count):
        path = folder / f"{Path(work).name} {number}.txt"
        path.write_text("\n".join(lines[100 * number : 100 * number + 100]), "utf-8")
        yield path


def analysed(bench, path):
    job = bench.run("analyse", [bench.upload(path)])
    assert "body" in bench.view(job), job
    return job["headline"]


def warm_beside_the_command(bench, kind, paths):
    analysed(bench, paths[0])
    page, command = [], []
    for path in paths[1:]:
        wall, cpu = time.perf_counter(), bench.cpu()
        analysed(bench, path)
        page.append((time.perf_counter() - wall, bench.cpu() - cpu))
        command.append(cost([*VARRO, "analyse", path])[:2])
    for i, clock in enumerate(("wall", "CPU")):
        ours, theirs = (median(run[i] for run in runs) for runs in (page, command))
        print(f"{kind}, {clock}: page {ours:.2f} s, command {theirs:.2f} s, {ours / theirs:.0%}")


def twenty_at_once(bench, paths):
    start = time.perf_counter()
    with ThreadPoolExecutor(len(paths)) as pool:
        together = list(pool.map(lambda path: analysed(bench, path), paths))
    seconds = time.perf_counter() - start
    right = sum(said == analysed(bench, path) for said, path in zip(together, paths, strict=True))
    print(f"{len(paths)} at once: {seconds:.1f} s; {right} are as they are alone")


def searching(bench):
    """From the request to the page's view of the first 2,000 hits, with the index built."""
    bench.run("search", [], query="lemma:sum")
    for query in ("arma virumque", "ferrum NEAR sanguis", "lemma:clades", "lemma:amor"):
        wall, cpu = time.perf_counter(), bench.cpu()
        bench.view(job := bench.run("search", [], query=query))
        wall, cpu = time.perf_counter() - wall, bench.cpu() - cpu
        print(f"{job['headline']} {wall:.2f} s, {cpu:.2f} s of CPU")


def scrolling(bench):
    with launched("chromium") as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 800})
        start = time.perf_counter()
        page.goto(f"{bench.address}#read?text=homer/iliad&layers=metre,surprise,evidence")
        for what, selector in {"text": "p", "layers": "i.evidence i.metre i.surprise"}.items():
            page.wait_for_selector(f".text-pane {selector}", timeout=120_000)
            print(f"Iliad, {what} shown: {time.perf_counter() - start:.1f} s")
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def busy():
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

        for speed in (0, 1500, 6000):
            before, frames = busy(), page.evaluate(SCROLL, [speed, 8])
            slow = sum(frame > 34 for frame in frames) / len(frames)
            print(
                f"{speed} pixels a second: median frame {median(frames):.1f} ms, 95th percentile "
                f"{quantiles(frames, n=20)[-1]:.1f} ms, {slow:.1%} over two frames; "
                f"{1000 * (busy() - before) / len(frames):.1f} ms of the page's CPU a frame"
            )


def main():
    import varro

    with tempfile.TemporaryDirectory() as home:
        os.environ["VARRO_HOME"] = home
        works = "homer/iliad", "statius/thebaid", "ovid/heroides"
        varro.library("download", *works, mirror=os.environ["VARRO_DATA"])
        paths = list(passages(Path(home), "statius/thebaid", 30))
        unseen = list(passages(Path(home), "ovid/heroides", 10, "16-21"))
        with served(home) as bench:
            warm_beside_the_command(bench, "100 new lines", unseen)
            # Here the profiles are fitted again without the passage.
            warm_beside_the_command(bench, "100 profiled lines", paths[:10])
            twenty_at_once(bench, paths[10:])
            scrolling(bench)
            varro.library("download", "tesserae-latin", mirror=os.environ["VARRO_DATA"])
            searching(bench)


if __name__ == "__main__":
    main()
