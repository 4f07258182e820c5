import json
import os
import subprocess
import sys
from types import SimpleNamespace
from typing import Literal, Unpack

import pytest

from varro.cli import main
from varro.commands import COMMANDS, TRAINERS
from varro.readers import Reading, TextSource
from varro.report import Report, Table, sign

GREEK = "μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος\n"
VARRO = [sys.executable, "-m", "varro"]


@pytest.fixture
def calls(monkeypatch):
    """Adds the command `probe` and the trainer `toy`, and records what they are called with."""
    calls = []

    def probe(
        text: TextSource,
        *,
        candidates: list[str] | TextSource | None = None,
        window: int | None = None,
        method: Literal["delta", "cosine"] = "delta",
        on_line=None,
        **reading: Unpack[Reading],
    ) -> Report:
        """Probe a text.

        Args:
            window: Lines in a window.
        """
        calls.append({"text": text, "candidates": candidates, "window": window, **reading})
        if text == "interrupted":
            raise KeyboardInterrupt
        if on_line:
            on_line("at once")
        return Report("Probe", "Done.", {}, [Table("t", {"a": [1]})], sign("probe", []), ["Beware"])

    def toy(*texts: TextSource, output: str | os.PathLike[str]) -> Report:
        calls.append({"texts": texts, "output": output})
        return Report("Toy", "Trained.", {}, [], sign("train", []))

    monkeypatch.setitem(COMMANDS, "probe", SimpleNamespace(load=lambda: probe, summary=""))
    monkeypatch.setitem(TRAINERS, "toy", SimpleNamespace(load=lambda: toy, summary=""))
    return calls


@pytest.mark.parametrize(
    ("options", "candidates"),
    [
        ("--candidates Vergil Ovid", ["Vergil", "Ovid"]),
        ("--candidates Vergil --candidates Ovid", ["Vergil", "Ovid"]),
        ("--candidates folder", "folder"),
    ],
)
def test_options_reach_the_function(calls, options, candidates):
    assert main(f"probe - {options} --window 5 --passage 2.567-588".split()) == 0
    assert calls == [{"text": "-", "candidates": candidates, "window": 5, "passage": "2.567-588"}]


def test_help_comes_from_the_docstrings(calls, capsys):
    assert main(["probe", "--help"]) == 0
    text = capsys.readouterr().out
    assert all(words in text for words in ("Lines in a window", "--input-format", "by citation"))
    assert "on-line" not in text


@pytest.mark.parametrize(
    "words", [[name] for name in COMMANDS] + [["train", kind] for kind in TRAINERS], ids=" ".join
)
def test_every_command_has_help(words, capsys):
    assert main([*words, "--help"]) == 0
    text = capsys.readouterr().out
    assert ("--format" in text) == (words != ["serve"])
    assert "PATHLIKE" not in text


def test_a_trainer_is_given_its_output(calls, tmp_path):
    assert main(["train", "toy", "a", "b", "-o", str(tmp_path / "model")]) == 0
    assert calls == [{"texts": ("a", "b"), "output": str(tmp_path / "model")}]
    assert not list(tmp_path.iterdir())


def test_only_the_result_goes_to_standard_output(calls, capsys):
    main(["probe", "x", "--format", "csv"])
    assert tuple(capsys.readouterr()) == ("a\n1\n", "Warning: Beware\n")
    main(["probe", "x"])
    assert capsys.readouterr().out.startswith("at once\nProbe")


def test_the_suffix_chooses_the_format_unless_one_is_named(calls, tmp_path):
    main(["probe", "x", "-o", str(tmp_path / "a.JSON")])
    main(["probe", "x", "-o", str(tmp_path / "b.dat"), "--format", "csv"])
    assert json.loads((tmp_path / "a.JSON").read_text())["warnings"] == ["Beware"]
    assert (tmp_path / "b.dat").read_text() == "a\n1\n"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("prob x", "Did you mean 'probe'"),
        ("train nothing x", "Choose from"),
        ("train toy x", "--output"),
        ("train toy texts -o texts/a.txt", "one of the inputs"),
        ("probe", "TEXT"),
        ("probe x --window many", "--window"),
        ("probe x --method guess", "cosine"),
        ("probe x --colour", "--colour"),
        ("probe x --format conllu", "no format 'conllu'"),
        ("probe x --format png", "needs a file"),
        ("probe x -o out.doc", "End its name with"),
        ("probe x -o missing/out.html", "no folder missing"),
        ("probe x -o texts", "folder"),
        ("probe texts/a.txt -o ./texts/../texts/a.txt", "one of the inputs"),
        ("probe texts/a.txt -o link.txt", "one of the inputs"),
        ("probe x --candidates texts -o texts/a.txt", "one of the inputs"),
    ],
)
def test_a_bad_command_is_refused_before_any_work(
    calls, capsys, write, tmp_path, monkeypatch, command, message
):
    (tmp_path / "link.txt").symlink_to(write("arma", "texts/a.txt"))
    monkeypatch.chdir(tmp_path)
    assert main(command.split()) == 2
    out, error = capsys.readouterr()
    assert message in error
    assert (calls, out, error.count("\n")) == ([], "", 1)


def test_an_interruption_is_quiet(calls, capsys):
    assert main(["probe", "interrupted"]) == 130
    assert tuple(capsys.readouterr()) == ("", "")


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_and_version_load_no_analysis(flag):
    code = f"import sys, varro.cli; varro.cli.main(['{flag}']); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_output_is_utf8_whatever_the_locale():
    done = subprocess.run(
        [*VARRO, "read", "-", "--format", "csv"],
        input=GREEK.encode(),
        capture_output=True,
        env={**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii"},
    )
    assert GREEK.strip() in done.stdout.decode()


def test_a_closed_pipe_is_quiet(write):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*VARRO, "read", write(GREEK)], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
