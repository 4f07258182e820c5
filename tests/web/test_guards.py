"""What the server refuses."""

import asyncio
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.exceptions import HTTPException
from starlette.requests import Request

from benchmarks.product.workbench import served, until
from varro import VarroError
from varro.cli import main
from varro.support.parameters import may_be_path, options_of
from varro.web.calls import check_call
from varro.web.files import FILE_KINDS, UserFiles, safe_name
from varro.web.forms import forms, function_of
from varro.web.guards import limited


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "https://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
    ],
    ids=str,
)
def test_a_request_from_another_site_is_refused(bench, headers):
    assert bench.request("GET", "/api/files", headers=headers).status == 403
    assert bench.request("POST", "/api/files/texts", b"a", headers, name="foreign").status == 403
    assert "foreign" not in str(bench.ask("GET", "files"))


@pytest.mark.parametrize("token", ["", "0" * 32, "λ"])
def test_without_the_token_nothing_can_be_read_or_deleted(bench, ovid, token):
    for method, path in (("GET", "files"), ("GET", "jobs"), ("DELETE", "files/texts")):
        assert bench.request(method, f"/api/{path}", id=ovid, token=token).status == 401
    assert ovid in str(bench.ask("GET", "files"))
    assert bench.token.encode() not in bench.request("GET", "/", token=token).content


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps a user's data private by itself")
def test_the_folder_is_closed_to_other_users(tmp_path):
    (copied := tmp_path / "copied").mkdir(0o755)
    for folder in (copied, tmp_path / "new"):
        assert UserFiles(folder).folder.stat().st_mode & 0o777 == 0o700


@pytest.mark.skipif(os.name == "nt", reason="its browser is a shell script")
def test_the_browser_is_not_given_the_token_as_an_argument(tmp_path, write, monkeypatch):
    browser = write(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n', "browser")
    browser.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(browser))
    opened, opener = write("", "opened"), tmp_path / "workbench" / "open.html"
    with served(tmp_path, browser=True) as bench:
        until(opened.read_text)
        assert opened.read_text().strip() == opener.as_uri()
        assert bench.address in opener.read_text()


def test_the_page_may_be_linked_to_and_runs_only_its_own_scripts(bench):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    response = bench.request("GET", "/", headers={"Host": f"localhost:{bench.port}", **link})
    assert response.status == 200
    assert "default-src 'none'; script-src 'self';" in response.headers["Content-Security-Policy"]


def test_the_server_listens_on_loopback_alone(bench):
    if not (table := Path("/proc/net/tcp")).exists():
        pytest.skip("needs Linux's table of sockets")
    rows = [row.split() for row in table.read_text().splitlines()]
    listening = [row[1] for row in rows if row[1].endswith(f":{bench.port:04X}") and row[3] == "0A"]
    assert listening == [f"0100007F:{bench.port:04X}"]


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(port := taken.getsockname()[1])]) == 2
    assert f"Port {port} is in use" in capsys.readouterr().err


@pytest.mark.parametrize("path", ["/../app.py", "/%2e%2e/app.py", "/api/jobs/../view", "/app.py"])
def test_only_the_pages_own_files_are_served(bench, path):
    assert bench.request("GET", path).status in (400, 404)


def test_nothing_from_the_page_names_a_path(bench, ovid, remedia):
    paths = [remedia, remedia.parent, "-", ".", "..", "~", "texts", f"texts/../{ovid}"]
    for path in map(str, paths):
        orders = [("read", [path], {}), ("read", [ovid], {"metres": path})]
        orders += [("surprise", [ovid], {"reference": path}), ("tag", [ovid], {"model": path})]
        orders += [("classify", [ovid], {"labels": path}), ("compare", [ovid], {"against": [path]})]
        orders += [("attribute", [ovid], {"candidates": [path]})] * (path != "texts")
        for command, texts, options in orders:
            assert "There is no" in (answer := bench.run(command, texts, **options))["error"]
            assert "id" not in answer
    # The workbench has a folder of this name, and it is taken for an author's all the same.
    assert "no profile of 'texts'" in bench.run("attribute", [ovid], candidates=["texts"])["error"]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("generate", {"author": "Ovid", "backend": "chat"}),
        ("generate", {"author": "Ovid", "url": "anywhere"}),
        ("generate", {"author": "Ovid", "model": "some/model"}),
        ("scan", {"corrections": "file.txt"}),
        ("train additive", {"output": "file"}),
        ("library", {}),
        ("serve", {}),
    ],
    ids=str,
)
def test_only_what_is_listed_reaches_a_function(bench, ovid, command, options):
    texts = [] if command == "generate" else [ovid]
    assert bench.run(command, texts, **options)["error"].startswith("The page has no")


def test_every_option_that_could_be_a_path_draws_on_the_users_files():
    for form in forms():
        for option in options_of(function_of(form.command)):
            if option.name in form.fields and may_be_path(option.hint):
                assert form.fields[option.name].kind in FILE_KINDS


JSON = st.recursive(st.none() | st.booleans() | st.floats() | st.integers() | st.text(), st.lists)


@given(st.data())
def test_any_value_makes_a_call_or_a_message(tmp_path_factory, data):
    user_files = UserFiles(tmp_path_factory.getbasetemp() / "values")
    (user_files.folder / "texts" / "a.txt").touch()
    form = data.draw(st.sampled_from(forms()))
    given = data.draw(st.dictionaries(st.sampled_from(list(form.fields)), JSON, max_size=2))
    try:
        call = check_call(user_files, form.command, ["texts/a.txt"] * (form.texts != "none"), given)
    except VarroError as error:
        assert str(error).endswith(".")
    else:
        assert call.options.keys() <= {*given, "seed", "output"}


@pytest.mark.parametrize("body", [b"", b"[]", b"{", b"[" * 10**5, b'{"command": []}', b"\xff"])
def test_a_malformed_request_gets_a_message(bench, body):
    assert bench.request("POST", "/api/jobs", body).status == 400


def test_an_upload_over_the_limit_is_refused_unread(bench):
    response = bench.request("POST", "/api/files/texts", headers={"Content-Length": 10**9})
    assert (response.status, b"limit of 100 MB" in response.content) == (413, True)


def test_an_upload_of_no_stated_length_is_stopped_at_the_limit(tmp_path):
    sent = []

    async def receive():
        sent.append(1)
        return {"type": "http.request", "body": b"a" * 1000, "more_body": True}

    body = limited(Request({"type": "http", "headers": []}, receive), 5000)
    upload = UserFiles(tmp_path).receive("texts", "endless.txt", body)
    with ThreadPoolExecutor() as pool, pytest.raises(HTTPException):
        pool.submit(asyncio.run, upload).result()  # a browser's loop may be running in this thread
    assert (len(sent), list((tmp_path / "texts").iterdir())) == (6, [])


@given(st.text() | st.sampled_from(["../../a.txt", "C:\\a", "..", ".hidden", "nul.txt", "α" * 999]))
def test_any_name_stays_in_its_folder(name):
    safe = safe_name(name)
    assert Path(safe).name == safe == safe_name(safe)
    assert 0 < len(safe.encode()) < 200
    assert not safe.lower().startswith((".", "nul."))
    assert not set(safe) & set('<>:"/\\|?*\n\0')


def test_a_file_never_replaces_another(bench, write):
    first, again, other = (bench.upload(write(text, "twin.txt")) for text in ("a", "a", "b"))
    assert (first, again, other) == ("texts/twin.txt", "texts/twin.txt", "texts/twin (2).txt")


def test_a_download_is_never_shown_as_part_of_the_page(bench, remedia):
    text = bench.ask("POST", "files/texts", remedia.read_bytes(), name='"; λ\r\nSet-Cookie=a.txt')
    job = bench.run("read", [text["id"]])
    headers = bench.request("GET", f"/api/jobs/{job['id']}/download/html").headers
    assert headers["Content-Disposition"] == (
        "attachment; filename*=UTF-8''%3B%20%CE%BB%20Set-Cookie%3Da.html"
    )
    assert headers["Content-Security-Policy"].startswith("sandbox")
    assert headers["X-Content-Type-Options"] == "nosniff"
