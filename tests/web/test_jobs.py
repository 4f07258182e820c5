"""The server's work, through its addresses."""

import io
import json
import os
import shlex
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openpyxl
import pytest

import varro
from benchmarks.product.workbench import served, until
from varro.cli import main
from varro.web.files import UserFiles

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="looks for processes in /proc")
STORED = Path(__file__).with_name("stored")  # a workbench as the first release kept it
LINE = "Arma virumque cano, Troiae qui primus ab oris\n"
SECOND = "Italiam fato profugus Laviniaque venit\n"


def download(bench, job, format, **query):
    return bench.request("GET", f"/api/jobs/{job['id']}/download/{format}", **query).content


def alive(pid):
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and ") Z " not in stat.read_text()


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("analyse", {}),
        ("read", {"passage": "3-9", "language": "latin"}),
        ("scan", {"pattern": "-uu-uu"}),
        ("tag", {}),
        ("rhythm", {}),
        ("search", {"query": "-amor", "within": True, "lemma": True}),
        ("attribute", {"candidates": ["Ovid", "Valerius Flaccus"], "window": 32}),
        ("verify", {"author": "Ovid"}),
        ("features", {"set": "words", "most_frequent": 20, "culling": 1}),
        ("generate", {"author": "Ovid", "lines": 2, "prompt": "arma; nec", "temperature": 1}),
    ],
)
def test_the_command_shown_gives_the_same_result(bench, remedia, write, capsys, command, options):
    text = bench.upload(write(remedia.read_bytes(), "Ovid's $(cure) & `more`.txt"))
    options = options | {"within": [text]} if "within" in options else options
    job = bench.run(command, [] if command in ("generate", "search") else [text], **options)
    assert job["state"] == "done", job
    assert main([command, "--format", "json", *shlex.split(job["command_line"])[2:]]) == 0
    assert json.loads(download(bench, job, "json")) == json.loads(capsys.readouterr().out)


def test_twenty_requests_at_once_each_get_their_own_answer(bench, remedia, write):
    lines = remedia.read_text("utf-8").splitlines(keepends=True)
    paths = [write("".join(lines[n : 2 * n + 20]), f"part {n}.txt") for n in range(20)]
    with ThreadPoolExecutor(20) as pool:
        jobs = list(pool.map(lambda path: bench.run("scan", [bench.upload(path)]), paths))
    for job, path in zip(jobs, paths, strict=True):
        assert download(bench, job, "json").decode() == varro.scan(path).render("json")


def test_reports_tables_and_figures_download(bench, ovid, remedia):
    job, report = bench.run("attribute", [ovid]), varro.attribute(remedia)
    assert download(bench, job, "html").decode().count("<i ") == report.render("html").count("<i ")
    assert download(bench, job, "csv", part="channels").startswith(b"channel,nearest")
    for format, magic in {"svg": b"<svg", "png": b"PNG", "pdf": b"%PDF"}.items():
        assert magic in download(bench, job, format, part="probabilities")[:4]
    workbook = openpyxl.load_workbook(io.BytesIO(download(bench, job, "xlsx")))
    assert "candidates" in workbook.sheetnames
    assert b"no such table" in download(bench, job, "csv", part="nothing")


def test_a_correction_reaches_every_analysis_and_its_command(bench, write, remedia, capsys):
    text, other = bench.upload(write(LINE + SECOND + LINE * 38, "arma.txt")), bench.upload(remedia)
    refused = bench.ask("PUT", "corrections", {"ref": "2", "ruling": "SSSSS"}, text=text)
    assert refused == {"error": "The words of that line cannot be read as SSSSS."}
    assert "error" in bench.ask("PUT", "corrections", {"ref": "2", "ruling": "D\n3: D"}, text=text)
    assert bench.ask("PUT", "corrections", {"ref": "2", "ruling": "none"}, text=text) == {
        "2": "none"
    }
    assert bench.request("GET", "/api/corrections/download", text=text).content == b"2: none\n"
    job, several = bench.run("scan", [text]), bench.run("features", [other, text], set="metre")
    assert bench.ask("DELETE", "corrections", text=text, ref="2") == {}

    assert "1 line does not scan" in job["headline"]
    assert main(shlex.split(job["command_line"])[1:]) == 0  # even after it was undone
    assert "1 line does not scan" in capsys.readouterr().out
    assert bench.run("scan", [text])["headline"] == "40 hexameters."
    tables = [several, bench.run("features", [other, text], set="metre")]
    (ovid, arma), (ovid_again, arma_again) = (
        download(bench, j, "csv").split(b"\n")[1:3] for j in tables
    )
    assert ovid == ovid_again
    assert arma != arma_again


def test_a_layer_of_sentences_fits_the_sentences_of_prose(bench, write):
    prose = (
        "Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae, aliam Aquitani, "
        "tertiam qui ipsorum lingua Celtae, nostra Galli appellantur. Hi omnes lingua, institutis, "
        "legibus inter se differunt.\n\nGallos ab Aquitanis Garumna flumen, a Belgis Matrona et "
        "Sequana dividit. Horum omnium fortissimi sunt Belgae, propterea quod a cultu xzq absunt.\n"
    )
    order = {"texts": [bench.upload(write(prose, "prose.txt"))], "options": {"form": "prose"}}
    jobs = [bench.ask("POST", "jobs", {"layer": n, **order}, wait=99) for n in ("text", "surprise")]
    marks = bench.ask("GET", "note", layers=",".join(job["id"] for job in jobs), line=3)["surprise"]
    assert max(marks["marks"], key=lambda mark: mark["weight"])["text"] in "xzq"
    assert "xzq" in "".join(mark["text"] for mark in marks["marks"])


def test_dropped_rows_stay_out_of_every_analysis_and_corrections_follow(bench, ovid, write):
    text = bench.upload(write(LINE + SECOND + LINE * 8, "dropping.txt"))
    bench.ask("PUT", "corrections", {"ref": "2", "ruling": "none"}, text=text)
    assert "lose its correction" in bench.ask("PUT", "settings", {"drop": "2"}, text=text)["error"]
    assert "no row" in bench.ask("PUT", "settings", {"drop": "99"}, text=text)["error"]
    assert bench.ask("PUT", "settings", {"drop": "1,9-10"}, text=text) == {"drop": "1,9-10"}
    assert bench.ask("GET", "corrections", text=text) == {"1": "none"}

    alone, together = bench.run("scan", [text]), bench.run("features", [ovid, text])
    assert alone["headline"] == "6 hexameters. 1 line does not scan."
    assert "--drop 1,9-10" in alone["command_line"]
    sizes = json.loads(download(bench, together, "json"))["tables"]["texts"]
    assert (sizes[1]["words"], together["with_settings"]) == (6 * 8 + 5, [text])
    assert bench.ask("PUT", "settings", {"form": "verse"}, text=text) == {"form": "verse"}
    assert bench.ask("GET", "corrections", text=text) == {"2": "none"}


def test_a_removal_is_not_undone_over_a_namesake(bench, write):
    undo = bench.ask("DELETE", "files/texts", id=bench.upload(write(LINE, "gone.txt")))["undo"]
    bench.upload(write(SECOND, "gone.txt"))
    assert "taken its name" in bench.ask("POST", f"undo/{undo}")["error"]


def test_a_layer_is_made_anew_for_another_file_of_the_same_name(bench, write):
    for lines in (1, 2):
        text = bench.upload(write(LINE * lines, "fickle.txt"))
        job = bench.ask("POST", "jobs", {"layer": "text", "texts": [text]}, wait=99)
        assert len(bench.view(job)["lines"]) == lines
        bench.ask("DELETE", "files/texts", id=text)


def test_without_pytorch_the_page_opens_and_says_what_networks_need(tmp_path, monkeypatch, write):
    hiding = write("import sys; sys.modules['torch'] = None", "site/sitecustomize.py")
    monkeypatch.setenv("PYTHONPATH", str(hiding.parent), prepend=os.pathsep)
    with served(tmp_path) as bench:
        assert "explain" in bench.ask("GET", "forms")
        assert "Ovid" in bench.ask("GET", "authors")["generate"]
        job = bench.run("train additive", [bench.upload(write(LINE))])
        assert "pip install" in job["error"]


def test_a_work_that_is_not_downloaded_says_so(bench):
    assert "Get it from the Library" in bench.run("read", ["homer/odyssey"])["error"]
    assert "library lists" in bench.ask("POST", "library", {"texts": ["perseus-latin"]})["error"]


@linux_only
def test_cancelling_stops_the_work_and_workers_die_with_the_server(tmp_path, endless):
    with served(tmp_path) as bench:
        other = endless | {"options": endless["options"] | {"author": "Ovid"}}
        first, again, second = (bench.ask("POST", "jobs", job) for job in (endless, endless, other))
        assert first["id"] == again["id"]  # asked for twice, it is done once
        until(lambda: bench.ask("GET", f"jobs/{first['id']}")["progress"])
        before = bench.workers()
        assert bench.ask("POST", f"jobs/{first['id']}/cancel")["state"] == "cancelled"
        assert sum(map(alive, before)) == len(before) - 1
        workers = bench.workers()
        bench.process.kill()
        until(lambda: not any(map(alive, workers)))
    with served(tmp_path) as bench:
        assert "stopped before" in bench.ask("GET", f"jobs/{second['id']}")["error"]


@linux_only
def test_a_worker_that_is_killed_costs_only_its_job(bench, ovid, endless):
    job = bench.ask("POST", "jobs", endless)
    until(lambda: bench.ask("GET", f"jobs/{job['id']}")["progress"])
    for pid in bench.workers():
        os.kill(pid, 9)
    assert "lack of memory" in bench.ask("GET", f"jobs/{job['id']}", wait=60)["error"]
    until(lambda: not bench.workers())
    assert bench.run("read", [ovid])["state"] == "done"


def test_a_workbench_of_the_first_release_opens(tmp_path):
    shutil.copytree(STORED, tmp_path / "workbench")
    (tmp_path / "workbench/jobs/damaged").mkdir()
    (tmp_path / "workbench/jobs/damaged/job.json").write_text("{")
    with served(tmp_path) as bench:
        (job,) = bench.ask("GET", "jobs")["jobs"]
        assert bench.ask("GET", "draft") == {"text": "μῆνιν ἄειδε", "title": "Wrath"}
        assert bench.ask("GET", "corrections", text=job["texts"][0]) == {"2": "none"}
        assert all(part in bench.view(job)["body"] for part in ("<figure", "<table", 'class="l'))
        assert b"Arma virumque" in download(bench, job, "csv")
        assert "1 line does not scan" in bench.run("scan", job["texts"])["headline"]


def test_a_workbench_of_a_later_release_is_left_alone(write):
    with pytest.raises(varro.VarroError, match="newer Varro"):
        UserFiles(write('{"format_version": 2}', "format.json").parent)
