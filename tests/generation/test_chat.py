"""Every server here is one that the test starts on loopback."""

import json
import shutil
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from benchmarks.generation_server import MODEL, serving
from varro import VarroError
from varro.generation import generate
from varro.generation.composing.draft import Draft
from varro.generation.composing.request import Request

pytest.importorskip("openai", reason="needs the chat extra")
KEY = "not-a-real-key"


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)


@pytest.fixture
def scripted():
    """A server that gives the replies it is told to: a text, an error's number, or raw bytes."""
    replies, requests = [], []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append((self.headers["Authorization"], body))
            reply = replies.pop(0)
            answer = {"choices": [{"message": {"content": str(reply)}}], "error": f"Bad key {KEY}"}
            self.send_response(reply if isinstance(reply, int) else 200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(reply if isinstance(reply, bytes) else json.dumps(answer).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1", replies, requests
        server.shutdown()


def chat(url, **options):
    asked = {"author": "Vergil", "lines": 1, "seed": 0, "allow_borrowing": True, **options}
    return generate(backend="chat", model="any", url=url, **asked)


def test_it_retries_faults_and_bad_verses_and_drops_remarks_and_echoes(scripted):
    url, replies, requests = scripted
    replies += [
        503,
        429,
        "Nauta videt amorem",
        "I am happy to help!\nNauta videt silvas et magno murmure cantat.",
    ]
    report = chat(url, prompt="Nauta")
    assert list(report.tables["lines"].text) == ["Nauta videt silvas et magno murmure cantat."]
    assert [header for header, _ in requests] == [f"Bearer {KEY}"] * 4
    assert requests[-1][1]["messages"][-1]["content"].endswith("Opening words: Nauta videt")
    assert all(KEY not in report.render(format) for format in ("text", "json", "html"))


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (401, "refused the key"),
        (404, "no such model"),
        (500, "error 500"),
        (b"<html>", "did not answer as"),
        (b"{}", "did not answer as"),
        ("I am sorry, but I cannot write that.", "In 3 attempts"),
    ],
)
def test_a_servers_faults_are_explained_without_the_key(scripted, reply, message):
    url, replies, _ = scripted
    replies += [reply] * 3
    with pytest.raises(VarroError, match=message) as raised:
        chat(url, attempts=3)
    assert KEY not in str(raised.value)
    assert raised.value.__context__ is None


def test_a_server_that_is_down_or_silent():
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{port.getsockname()[1]}/v1"
        with pytest.raises(VarroError, match="cannot be reached"):
            chat(url)
        port.listen()
        with pytest.raises(VarroError, match=r"no answer in 0\.1 seconds"):
            chat(url, timeout=0.1)


def test_an_address_must_be_one():
    with pytest.raises(VarroError, match="--url must be"):
        chat("my server")


def test_a_real_server(hub):
    from varro.generation.backends.chat import Chat

    if not shutil.which("llama-server"):
        pytest.skip("needs llama.cpp's llama-server on the PATH")
    pytest.importorskip("gguf", reason="needs gguf, to convert the model for llama.cpp")
    with serving(Path(hub(MODEL)), KEY) as url:
        ask = Chat("any", url, timeout=120)
        draft = Draft(Request("Caesar", "prose", "Olim sapiens vir nomine Rufo erat", lines=1))
        assert any(len("".join(ask(draft, seed)).split()) > 2 for seed in range(8))
