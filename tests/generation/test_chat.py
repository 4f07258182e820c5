"""Every server here is one that the test starts on loopback."""

import json
import shutil
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from benchmarks.generation.server import MODEL, serving
from varro import VarroError
from varro.generation import generate
from varro.generation.composing.request import Request, TextSoFar

pytest.importorskip("openai", reason="needs the chat extra")
KEY = "not-a-real-key"


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)


@pytest.fixture
def scripted():
    """A server that gives the replies it is told to: a text, an error's number, or raw JSON."""
    replies, requests = [], []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append((self.headers, body))
            reply = replies.pop(0)
            answer = {"choices": [{"message": {"content": str(reply)}}], "error": f"Bad key {KEY}"}
            status, answer = reply if isinstance(reply, tuple) else (reply, answer)
            self.send_response(status if isinstance(status, int) else 200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Location", "/elsewhere")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(reply if isinstance(reply, bytes) else json.dumps(answer).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1", replies, requests
        server.shutdown()


def chat(url=None, **options):
    asked = {"author": "Vergil", "lines": 1, "seed": 0, "allow_borrowing": True, **options}
    return generate(backend="chat", model="any", url=url, **asked)


def test_it_retries_faults_and_bad_verses_and_drops_remarks_and_echoes(scripted, monkeypatch):
    url, replies, requests = scripted
    monkeypatch.setenv("OPENAI_BASE_URL", url)
    replies += [
        503,
        429,
        "Nauta videt amorem",
        "I am happy to help!\nNauta videt silvas et magno murmure cantat.",
    ]
    report = chat(prompt="Nauta")
    assert list(report.tables["lines"].text) == ["Nauta videt silvas et magno murmure cantat."]
    assert [headers["Authorization"] for headers, _ in requests] == [f"Bearer {KEY}"] * 4
    assert requests[-1][1]["messages"][-1]["content"].endswith("Opening words: Nauta videt")
    assert all(KEY not in report.render(format) for format in ("text", "json", "html"))


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (401, "refused the key"),
        (307, "error 307"),  # which is not followed
        (404, "no such model"),
        (500, r"error 500.*It said: Bad key \[key\]"),
        ((400, {"error": {"message": "Out of memory"}}), "It said: Out of memory"),
        (b"<html>", "did not answer as"),
        (b"{}", "did not answer as"),
        ("I am sorry, but I cannot write that.", "In 3 attempts"),
    ],
)
def test_a_servers_faults_are_explained_without_the_key(scripted, monkeypatch, reply, message):
    url, replies, _ = scripted
    monkeypatch.setenv("OPENAI_BASE_URL", url)
    replies += [reply] * 3
    with pytest.raises(VarroError, match=message) as raised:
        chat(url, attempts=3)
    assert KEY not in str(raised.value)
    assert raised.value.__context__ is None


def test_a_reasoning_model_is_asked_as_it_wishes(scripted):
    url, replies, requests = scripted
    spent = {"choices": [{"message": {"content": ""}, "finish_reason": "length"}]}
    replies += [
        (400, {"error": {"message": "Unsupported value", "param": "temperature"}}),
        (200, spent),
        (400, {"error": {"message": "Unsupported parameter", "param": "max_tokens"}}),
        "Nauta videt silvas et magno murmure cantat.",
    ]
    assert chat(url).summary["lines"] == 1
    bodies = [body for _, body in requests]
    assert ["temperature" in body for body in bodies] == [True, False, False, False]
    assert [body.get("max_tokens") for body in bodies] == [48, 48, 8048, None]


def test_a_server_named_by_url_alone_gets_nothing_from_the_environment(scripted, monkeypatch):
    url, replies, requests = scripted
    for name in ("OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"api-key: {KEY}")
    replies += ["Nauta videt silvas et magno murmure cantat.", 401]
    report = chat(url.replace("//", f"//me:{KEY}@"))
    assert KEY not in report.render("json")
    with pytest.raises(VarroError, match="Put its address in OPENAI_BASE_URL"):
        chat(url)
    assert all(KEY not in str(sent) and "Authorization" not in sent for sent, _ in requests)


def test_a_server_that_is_down_or_silent(monkeypatch):
    monkeypatch.setattr("varro.generation.backends.chat._RETRIES", 0)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{port.getsockname()[1]}/v1"
        with pytest.raises(VarroError, match="cannot be reached"):
            chat(url)
        port.listen()
        with pytest.raises(VarroError, match=r"no answer in 0\.1 seconds"):
            chat(url, timeout=0.1)


def test_an_address_must_be_one():
    with pytest.raises(VarroError, match="must be addresses"):
        chat("my server")


def test_a_real_server(hub, monkeypatch):
    from varro.generation.backends.chat import Chat

    if not shutil.which("llama-server"):
        pytest.skip("needs llama.cpp's llama-server on the PATH")
    pytest.importorskip("gguf", reason="needs gguf, to convert the model for llama.cpp")
    with serving(Path(hub(MODEL)), KEY) as url:
        monkeypatch.setenv("OPENAI_BASE_URL", url)
        ask = Chat("any", None, timeout=120)
        draft = TextSoFar(Request("Caesar", "prose", "Olim sapiens vir nomine Rufo erat", lines=1))
        assert any(len("".join(ask(draft, seed)).split()) > 2 for seed in range(8))
