"""A write that is killed, or that races another, leaves a whole file."""

import os
import stat
import subprocess
import sys

import pytest

import varro
from tests.sturdiness.make_stored import HEXAMETERS, verses
from varro import VarroError
from varro.models import load_model
from varro.readers import text_files
from varro.support.atomic import write_atomically

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and files")

# Runs a command, but waits for a line on standard input once its output is written under the
# draft's name: the worst moment at which to be stopped or overtaken.
PAUSING = """
import os, sys
def pause(_):
    print("paused", flush=True)
    sys.stdin.readline()
os.fsync = pause
from varro.cli import main
main()
"""


def paused(*arguments):
    command = [sys.executable, "-c", PAUSING, *map(str, arguments)]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert "paused\n" in process.stdout
    return process


def kill(process):
    process.kill()
    process.communicate()


def test_a_killed_command_leaves_the_old_report_and_no_new_text(remedia, write):
    output = write("Arma virumque cano", "out/report.txt")
    kill(paused("read", remedia, "-o", output))
    assert output.read_text() == "Arma virumque cano"
    assert text_files(output.parent) == [output]
    assert varro.read(output.parent).warnings == []
    varro.read(remedia).save(output)
    assert "Legerat" in output.read_text()


def test_two_commands_with_one_output(remedia, tmp_path):
    output = tmp_path / "lines.csv"
    first, second = (paused("read", remedia, "--passage", p, "-o", output) for p in ("1-9", "1-2"))
    for process, rows in ((second, 3), (first, 10)):
        process.communicate("\n")
        assert process.returncode == 0
        assert len(output.read_text("utf-8").splitlines()) == rows
    assert list(tmp_path.iterdir()) == [output]


def test_a_killed_training_leaves_no_model_and_can_be_repeated(write, tmp_path):
    for poet in HEXAMETERS:
        write(verses(poet, 200, 0), f"{poet}_Carmina.txt")
    model = tmp_path / "poets.safetensors"
    kill(paused("train", "profiles", tmp_path, "-o", model))
    assert not model.exists()
    varro.train("profiles", tmp_path, output=model)
    assert load_model(model, "profiles").arrays


def test_a_failure_midway_leaves_the_old_file_and_no_draft(write):
    def pieces():
        yield b"new"
        raise OSError(28, "No space left on device")

    old = write("old")
    with pytest.raises(VarroError, match="No space left"):
        write_atomically(old, pieces())
    assert [file.read_text() for file in old.parent.iterdir()] == ["old"]


def test_a_private_file_stays_private_and_a_link_a_link(write, tmp_path):
    (private := write("old")).chmod(0o600)
    (link := tmp_path / "link").symlink_to(private)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (private.read_text(), stat.S_IMODE(private.stat().st_mode)) == ("new", 0o600)


def test_a_device_is_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(VarroError, match="device"):
        write_atomically(pipe, b"new")
    assert pipe.is_fifo()
