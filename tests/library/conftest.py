"""A small catalogue, its files, and a server for them on loopback."""

import hashlib
import json
import os
import subprocess
import sys
import threading
import time
from email.utils import formatdate
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from varro.catalogue import entries as catalogue
from varro.library import downloads

ARMA = "Arma virumque cano, Troiae qui primus ab oris"
CONTICUERE = "Conticuere omnes intentique ora tenebant"
TITYRE = "Tityre, tu patulae recubans sub tegmine fagi"
LUSIMUS = "Lusimus, Octavi, gracili modulante Thalia"
GALLIA = "Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae."
COACTUS = "Coactus assiduis tuis vocibus, Balbe, rem difficillimam suscepi."
FILES = {
    "sample/texts/aen.1.tess": f"<verg. aen. 1.1> {ARMA}\n",
    "sample/texts/aen.2.tess": f"<verg. aen. 2.1> {CONTICUERE}\n",
    "sample/texts/ecl.tess": f"<verg. ecl. 1.1> {TITYRE}\n" * 2,
    "sample/texts/culex.tess": f"<verg. cul. 1> {LUSIMUS}\n",
    "sample/texts/gall.tess": f"<caes. gal. 1.1> {GALLIA}\n<caes. gal. 8.1> {COACTUS}\n",
    "other/aen.tess": f"<verg. aen. 1.1> {ARMA.replace('v', 'u')}\n",
}


def edition(*paths, **facts):
    files = [[p, len(FILES[p]), hashlib.sha256(FILES[p].encode()).hexdigest()] for p in paths]
    return {"collection": paths[0].split("/")[0], "files": files, **facts}


def work(author, title, *editions, **facts):
    id_ = f"{author}/{title}".lower().replace(" ", "-")
    return dict(id=id_, author=author, title=title, language="latin", editions=editions, **facts)


ABOUT = {"contents": "", "repository": "none/none", "commit": "1234567890", "credit": "A. Scribe"}
CATALOGUE = {
    "collections": [
        {"name": "sample", "licence": "CC0 1.0", **ABOUT},
        {"name": "other", "licence": "CC BY 4.0", "folder": "corpus/", **ABOUT},
    ],
    "works": [
        work(
            "Vergil",
            "Aeneid",
            edition("sample/texts/aen.1.tess", "sample/texts/aen.2.tess"),
            edition("other/aen.tess", flaw="lacks book 2"),
            other_titles=["Aeneis"],
        ),
        work("Vergil", "Eclogues", edition("sample/texts/ecl.tess")),
        work(
            "Vergil", "Culex", edition("sample/texts/culex.tess"), doubt="Not his.", spurious=True
        ),
        work(
            "Caesar",
            "Gallic War",
            edition("sample/texts/gall.tess"),
            other_titles=["De bello Gallico"],
            doubt="Book 8 is by Hirtius.",
            doubted=["8"],
        ),
    ],
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("VARRO_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def corpora(write, monkeypatch):
    """Puts the small catalogue in the place of the shipped one. Returns its files' folder."""
    monkeypatch.setattr(catalogue, "CATALOGUE", write(json.dumps(CATALOGUE), "catalogue.json"))
    monkeypatch.setattr(downloads, "RETRIES", 0)
    return [write(text, f"corpora/{path}") for path, text in FILES.items()][-1].parents[1]


@pytest.fixture
def snapshot(home):
    """Everything in the library, to compare before and after."""
    return lambda: {p: p.is_file() and p.read_bytes() for p in (home / "library").rglob("*")}


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if reply := self.server.replies.get(self.path.rpartition("/")[2]):
            reply(self)
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def server(corpora):
    """Serves the corpora as http.server does, but for the file names in its ``replies``."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=corpora)) as server:
        server.asked, server.replies = [], {}
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def limited(server, write, monkeypatch):
    """Serves 68 works, and answers 429 after each 20 until the client has waited."""
    state = SimpleNamespace(address=server.address, served=[], waited=0, retry_after=None)
    state.left = state.allowance = 20
    lock = threading.Lock()

    def reply(handler):
        with lock:
            if state.left:
                state.left -= 1
                state.served.append(handler.path)
                return SimpleHTTPRequestHandler.do_GET(handler)
        handler.send_response(429)
        if after := state.retry_after:
            date = formatdate(time.time() + 100, usegmt=True)
            handler.send_header("Retry-After", date if after == "date" else after)
        return handler.end_headers()

    def sleep(seconds):
        state.waited += seconds
        state.left = state.allowance

    works = []
    for number in range(68):
        monkeypatch.setitem(FILES, path := f"sample/{number}.tess", f"<pl. {number}> {ARMA}\n")
        write(FILES[path], f"corpora/{path}")
        server.replies[f"{number}.tess"] = reply
        works.append(work("Plato", f"Letter {number}", edition(path)))
    many = write(json.dumps(CATALOGUE | {"works": works}), "many.json")
    monkeypatch.setattr(catalogue, "CATALOGUE", many)
    monkeypatch.setattr(downloads, "time", SimpleNamespace(sleep=sleep))
    return state


@pytest.fixture
def start(corpora):
    """Starts ``varro library ...`` in a process of its own, with the small catalogue."""
    script = (
        "import pathlib, signal, sys; from varro.cli import main;"
        "from varro.catalogue import entries as catalogue;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "catalogue.CATALOGUE = pathlib.Path(sys.argv[1]); sys.exit(main(sys.argv[2:]))"
    )
    started = []

    def start(*words):
        command = [sys.executable, "-c", script, os.fspath(catalogue.CATALOGUE), "library", *words]
        pipe = subprocess.PIPE
        started.append(subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()
