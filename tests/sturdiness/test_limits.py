"""Input past a limit in docs/limits.md is refused, under a cap on memory and CPU time."""

import json
import struct
import subprocess
import sys
import zipfile
import zlib

import numpy as np
import pytest

from varro.models import Manifest, save_model

resource = pytest.importorskip("resource")

MEMORY, SECONDS = 1_200_000_000, 10
MB = 10**6
CALLS = {
    "text": "from varro.readers import load; load(sys.argv[1])",
    "model": "from varro.models import load_model, unpack_strings; "
    "unpack_strings(load_model(sys.argv[1], 'test').arrays['words'])",
}


def outcome(kind, path, stdin=None):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))

    command = [sys.executable, "-c", f"import sys; {CALLS[kind]}", path]
    done = subprocess.run(command, preexec_fn=cap, stdin=stdin, capture_output=True, text=True)
    return done.stderr.splitlines()[-1] if done.stderr else f"exit {done.returncode}"


def assert_refused(kind, path, cause, stdin=None):
    last_line = outcome(kind, path, stdin)
    assert last_line.startswith("varro.errors.VarroError")
    assert cause in last_line


def sparse(path, size):
    with path.open("wb") as file:
        file.truncate(size)


def tei(body, entities=""):
    return f"<!DOCTYPE TEI [{entities}]><TEI><text>{body}</text></TEI>"


def packed(path, megabytes, declared=None):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as member,
    ):
        member.writelines([b" " * MB] * megabytes)
    if declared:
        true, false = struct.pack("<I", megabytes * MB), struct.pack("<I", declared)
        path.write_bytes(path.read_bytes().replace(true, false))


def crowded(path):
    with zipfile.ZipFile(path, "w") as archive:
        for number in range(10_001):
            archive.writestr(str(number), "")


LAUGHS = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
TEXTS = {
    "file": (lambda path: sparse(path, 50_000 * MB), "limit of 100 MB"),
    "lines": (lambda _: "a\n" * 3_000_001, "3,000,000 lines"),
    "odd line ends": (lambda _: "a\x0b" * 5 * MB, "3,000,000 lines"),
    "word": (lambda _: "a" * 5 * MB, "over 1,000 letters"),
    "accents": (lambda _: "α" + "\u0301\u0323" * MB, "over 1,000 letters"),
    "depth": (lambda _: tei("<div>" * MB + "</div>" * MB), "256 elements deep"),
    "tags": (lambda _: tei("<l/>" * 5_000_001), "5,000,000 XML tags"),
    "run": (lambda _: tei(f"<p>{'arma ' * 2_100_000}</p>"), "limit of 10 MB"),
    "nested entities": (lambda _: tei("<l>&e12;</l>", f'<!ENTITY e0 "a ">{LAUGHS}'), "entities"),
    "long entity": (
        lambda _: tei("<l>&e;</l>" * 50_000, f'<!ENTITY e "{"a " * 50_000}">'),
        "entities",
    ),
    "citation": (
        lambda _: tei(f'<div n="{"1" * MB}">{"<l>a</l>" * 50_000}</div>'),
        "500 characters",
    ),
    "columns": (lambda _: "ref,text\n" + "1,arma\n" * 50 + "a," * MB, "100 columns"),
    "packed": (lambda path: packed(path, 101), "unpacks to more than"),
    "packed, with a false size": (lambda path: packed(path, 101, 1000), "not a sound"),
    "members": (crowded, "10,000 files"),
}


@pytest.mark.parametrize("limit", TEXTS)
def test_a_text_past_a_limit(limit, tmp_path):
    make, cause = TEXTS[limit]
    if content := make(path := tmp_path / "text"):
        path.write_text(content, "utf-8")
    assert_refused("text", path, cause)
    path.unlink()


def test_a_folder_past_its_limits(tmp_path):
    for number in range(11):
        sparse(tmp_path / f"{number}.txt", 99 * MB)
    assert_refused("text", tmp_path, "limit of 1,000 MB")
    for number in range(11, 20_001):
        (tmp_path / f"{number}.txt").touch()
    assert_refused("text", tmp_path, "limit of 20,000 files")


def test_standard_input_past_the_limit(tmp_path):
    sparse(tmp_path / "input", 50_000 * MB)
    with (tmp_path / "input").open("rb") as stream:
        assert_refused("text", "-", "limit of 100 MB", stream)


@pytest.mark.parametrize(
    "content",
    [
        lambda: "arma virumque cano, " * 200_000,
        lambda: tei(f'<div n="1">{"<p>arma virumque cano</p><div/>" * 60_000}</div>'),
        lambda: "".join(f"Ab{i}: Arma, cano. Troiae qui.\n" for i in range(30_000)),
    ],
    ids=["one line", "one section in many parts", "many speakers"],
)
def test_an_odd_text_within_the_limits_is_read(content, write):
    assert outcome("text", write(content())) == "exit 0"


def header(path, fields, length=None):
    content = json.dumps(fields).encode()
    path.write_bytes(struct.pack("<Q", length or len(content)) + content)


def swollen(path):
    words = np.frombuffer(zlib.compress(b"\n" * 201 * MB, 1), np.uint8)
    save_model(path, Manifest("test"), {"words": words})


TERABYTE = {"dtype": "U8", "shape": [10**12], "data_offsets": [0, 10**12]}
MODELS = {
    "file": (lambda path: sparse(path, 50_000 * MB), "limit of 2 GB"),
    "header's length": (lambda path: header(path, {}, 2**60), "damaged"),
    "array's length": (lambda path: header(path, {"words": TERABYTE}), "damaged"),
    "depth": (lambda path: header(path, {"__metadata__": {"varro": "[" * MB}}), "damaged"),
    "no manifest": (lambda path: header(path, {"__metadata__": {"varro": "[]"}}), "damaged"),
    "no arrays": (lambda path: save_model(path, Manifest("test"), {}), "lacks its array"),
    "packed words": (swollen, "limit of 200 MB"),
}


@pytest.mark.parametrize("limit", MODELS)
def test_a_model_past_a_limit(limit, tmp_path):
    make, cause = MODELS[limit]
    make(path := tmp_path / "model.safetensors")
    assert_refused("model", path, cause)
    path.unlink()
