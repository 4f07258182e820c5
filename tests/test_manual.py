"""Runs the manual's examples: its `sh` and `python` blocks, page by page, and the notebook.

A block that needs a server, a long training or a text of the reader's own is fenced as `text`.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

import varro
from varro.readers import load

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
NEED_NO_CORPORA = {"README", "analyse", "api"}
# The files that the examples name, and the passages that stand in for them.
TEXTS = {
    "caesar.txt": ("caesar/gallic-war", "1"),
    "poets/Ovid_Amores.txt": ("ovid/amores", "1"),
    "poets/Ovid_Fasti.txt": ("ovid/fasti", "1"),
    "poets/Tibullus_Elegies.txt": ("tibullus/elegies", "1"),
    "poets/Lucan_Pharsalia.txt": ("lucan/civil-war", "1"),
    "poets/Vergil_Aeneid.txt": ("vergil/aeneid", "1"),
    "poets/Vergil_Eclogues.txt": ("vergil/eclogues", None),
    "genuine/Ovid_Fasti.txt": ("ovid/fasti", "2"),
    "genuine/Vergil_Georgics.txt": ("vergil/georgics", "1"),
}
TYPED = {
    "genres.csv": "text,genre\nOvid_Amores,elegy\nOvid_Fasti,elegy\nTibullus_Elegies,elegy\n"
    "Lucan_Pharsalia,epic\nVergil_Aeneid,epic\n",
    "answers.csv": "reader,passage,author\nA,1,Ovid\n,2,unrecognisable\n",
    "mine.txt": "1: DDDSD\n",
}
WORKS = "vergil ovid homer catullus horace/odes lucan silius tibullus caesar/gallic-war"
EDITIONS = "pedecerto tesserae:caesar/gallic-war tesserae:homer/iliad"


def examples(page):
    return re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def stock(folder, data):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VARRO_HOME", str(folder / "home"))
        for names in (WORKS, EDITIONS):
            varro.library("download", *names.split(), mirror=str(data))
        texts = {name: load(work, passage=part).string for name, (work, part) in TEXTS.items()}
    for name, content in (texts | TYPED).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content, "utf-8")


@pytest.fixture(scope="session")
def stocked(data, tmp_path_factory, worker_id):
    """A reader's folder, with a library in it. The workers of a run share it."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "reader"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "mine.txt").exists():
            stock(folder, data)
    return folder


@pytest.fixture
def desk(tmp_path, monkeypatch, remedia):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copy(remedia, tmp_path / "passage.txt")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VARRO_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    return tmp_path


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.stem)
def test_the_examples_run(page, desk, request):
    mirror, names = desk, {}
    if page.stem not in NEED_NO_CORPORA:
        mirror = request.getfixturevalue("data")
        shutil.copytree(request.getfixturevalue("stocked"), desk, dirs_exist_ok=True)
    if not shutil.which("sh") and "sh" in dict(examples(page)):
        pytest.skip("needs a POSIX shell")
    if page.stem == "neural":
        pytest.importorskip("torch", reason="needs the neural extra")
    for language, code in examples(page):
        if language == "python":
            exec(code, names)
            continue
        code = re.sub(r"library download.*", rf"\g<0> --mirror {shlex.quote(str(mirror))}", code)
        run = subprocess.run(["sh", "-ex", "-c", code], capture_output=True, encoding="utf-8")
        assert run.returncode == 0, run.stderr


def test_the_notebook_runs(desk, monkeypatch, capsys):
    monkeypatch.chdir("examples")
    names = {}
    for cell in json.loads(Path("tour.ipynb").read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert "The style is Ovid's" in capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
