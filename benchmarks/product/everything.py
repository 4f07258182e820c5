"""Times every analysis through Python, the command and the page, from one line to all Latin.

Each cell is wall seconds and peak megabytes. Python and the page are warm, and the command is a
whole process. `generate` writes 1, 10, 100 and 1,000 lines, and `fill` ends the last verse.
A peer is raced in the same run, if its option says where it is.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import varro
from benchmarks.processes import cost
from benchmarks.product.workbench import VARRO, served
from training.data import collection
from varro.readers import load, text_files

SIZES = ("line", "book", "epic", "corpus")
ONE_TEXT = ("analyse", "read", "scan", "tag", "attribute", "verify", "surprise", "explain", "judge")
OTHERS = (
    "rhythm",
    "search",
    "echoes",
    "hands",
    "features",
    "compare",
    "classify",
    "generate",
    "fill",
)
ANALYSES = (*ONE_TEXT, *OTHERS)
EPIC, OTHER_POETS = "valerius_flaccus.argonautica", ("lucan.*.part.[12].*", "statius.theb*.[12].*")
GENERATED = {"warm-up": 2, "line": 1, "book": 10, "epic": 100, "corpus": 1000}
FROM_PYTHON = """
import json, sys, time, varro
for name, texts, options in map(json.loads, sys.argv[1:]):  # the first warms it
    start = time.perf_counter()
    getattr(varro, name)(*texts, **options)
print(time.perf_counter() - start)
"""


class Material(NamedTuple):
    whole: Path
    verse: Path
    parts: list[Path]
    labels: Path
    size: str


def prepare(size, folder):
    """The corpus is Tesserae's Latin. The rest is Valerius Flaccus, and its parts are quarters."""
    texts, folder = collection("tesserae-latin") / "texts", folder / size
    folder.mkdir()
    if size == "corpus":
        parts = text_files(texts)
        labels, lines = [], []
        for text in map(load, parts):
            labels.append(text.form)
            lines += text.lines if text.form == "verse" else ()
    else:
        books = [load(texts / f"{EPIC}.part.{n}.tess").lines for n in range(1, 9)]
        epic = [line for book in books for line in book]
        lines = {"line": epic[:1], "warm-up": books[7], "book": books[0], "epic": epic}[size]
        step, labels = -(-len(lines) // 8), ["early"] * 4 + ["late"] * 4
        cuts = enumerate(range(0, len(lines), step))
        parts = [
            write(folder / f"{size}-{'abefghjk'[n]}.txt", lines[at : at + step]) for n, at in cuts
        ]
    rows = [f"{part.name},{label}" for part, label in zip(parts, labels, strict=False)]
    verse = write(folder / f"{size}.txt", lines)
    table = write(folder / f"{size}.csv", ["file,label", *rows])
    return Material(texts if size == "corpus" else verse, verse, parts, table, size)


def write(path, lines):
    path.write_text("\n".join(lines), "utf-8")
    return path


def order(analysis, material, network):
    """The texts and options of one run."""
    match analysis:
        case "scan" | "judge":
            return [material.verse], {}
        case "search":
            return ["arma"], {"within": [material.whole]}
        case "echoes":
            return [material.verse], {"sources": [network.with_name("poets") / "Lucan_Epic1.tess"]}
        case "explain":
            return [material.verse], {"model": network}
        case "verify":
            return [material.whole], {"author": "Vergil" if material.whole.is_file() else "Livy"}
        case "surprise" if material.size == "line":
            return [material.whole], {"reference": network.with_name("poets") / "Lucan_Epic1.tess"}
        case "features" | "compare":
            return material.parts, {}
        case "classify":
            return material.parts, {"labels": material.labels}
        case "hands":
            last = len(load(material.verse))
            return [material.verse], {"parts": [f"1-{last // 2}", f"{last // 2 + 1}-{last}"]}
        case "fill":
            words = load(material.verse).lines[-1].split()
            return [" ".join([*words[:-1], "..."])], {}
        case "generate":
            return [], {"author": "Vergil", "lines": GENERATED[material.size], "seed": 0}
    return [material.whole], {}


def train_network(folder):
    (poets := folder / "poets").mkdir()
    for pattern in OTHER_POETS:
        for number, file in enumerate(sorted(collection("tesserae-latin").rglob(pattern)), 1):
            shutil.copy(file, poets / f"{file.name.split('.')[0].title()}_Epic{number}.tess")
    if find_spec("torch"):
        varro.train("additive", poets, output=folder / "poets.safetensors")
    return folder / "poets.safetensors"


def by_python(analysis, warm_up, run):
    calls = (json.dumps([analysis, *call], default=str) for call in (warm_up, run))
    with tempfile.TemporaryFile() as said:
        megabytes = cost([sys.executable, "-c", FROM_PYTHON, *calls], stdout=said).megabytes
        said.seek(0)
        return float(said.read()), megabytes


def by_command(analysis, _, run):
    texts, options = run
    flags = [
        word
        for name, value in options.items()
        for word in (f"--{name}", *(value if isinstance(value, list) else [value]))
    ]
    found = cost([*VARRO, analysis, *texts, *flags])
    return found.wall, found.megabytes


def by_page(analysis, warm_up, run):
    """From pressing the button to having the view. The memory is the largest worker's."""
    with tempfile.TemporaryDirectory() as home, served(home) as bench:
        for texts, options in (warm_up, run):
            ids = [bench.upload(as_one_file(t, Path(home))) for t in texts if isinstance(t, Path)]
            kinds = {"model": "models", "labels": "labels", "reference": "texts"}
            sent = {k: bench.upload(v, kinds[k]) for k, v in options.items() if k in kinds}
            if typed := {"search": "query", "fill": "verse"}.get(analysis):
                sent[typed] = texts[0]
            if analysis == "hands":
                sent["parts"] = " ".join(options["parts"])
            for name in options.keys() & {"within", "sources"}:
                sent[name] = [bench.upload(as_one_file(t, Path(home))) for t in options[name]]
            start = time.perf_counter()
            job = bench.run(analysis, ids, **options | sent)
            if job.get("state") != "done":
                raise SystemExit(job["error"])
            bench.view(job)
        seconds = time.perf_counter() - start
        statuses = (Path(f"/proc/{pid}/status").read_text() for pid in bench.workers())
        return seconds, max(int(re.search(r"VmHWM:\s*(\d+)", s)[1]) for s in statuses) / 1024


def as_one_file(text, folder):
    """The page takes no folder as one text."""
    return text if text.is_file() else write(folder / "whole.txt", load(text).lines)


INTERFACES = {"python": by_python, "command": by_command, "page": by_page}


def cell(interface, *job):
    try:
        return "{:.2f} s, {:,.0f} MB".format(*INTERFACES[interface](*job))
    except SystemExit:
        return "refused"


def first_runs(line, folder):
    """With no bytecode cached, for Varro or its libraries; then again."""
    for words in (["--help"], ["scan", line], ["analyse", line]):
        command = ["env", f"PYTHONPYCACHEPREFIX={folder / words[0]}", *VARRO, *words]
        first, *later = (cost(command).wall for _ in range(4))
        print(f"varro {words[0]}: {min(later):.2f} s; with nothing compiled {first:.2f} s")


def race_the_peers(arguments):
    races = {
        "metre.speed": arguments.cltk and [arguments.cltk],
        "surprise.speed": arguments.kenlm and [arguments.kenlm],
        "tagging.speed": [] if arguments.udpipe else None,
        "neural.speed": arguments.keras and ["--keras", arguments.keras, "--threads", "1"],
    }
    for name, words in races.items():
        if words is not None:
            print(f"\n{name}", flush=True)
            one_core = os.environ | {"LOKY_MAX_CPU_COUNT": "1", "OPENBLAS_NUM_THREADS": "1"}
            subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *words], env=one_core)


def main(folder):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--analyses", nargs="*", choices=ANALYSES, default=ANALYSES)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=INTERFACES)
    parser.add_argument("--cltk", help="the folder that benchmarks.metre.speed needs")
    parser.add_argument("--kenlm", help="the folder of KenLM's programs")
    parser.add_argument("--keras", help="a Python that has tensorflow-cpu")
    parser.add_argument("--udpipe", action="store_true", help="ufal.udpipe is installed")
    arguments = parser.parse_args()

    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    network = train_network(folder)
    material = {size: prepare(size, folder) for size in {"warm-up", "line", *arguments.sizes}}
    first_runs(material["line"].whole, folder)
    print("\n| Analysis | Interface |", " | ".join(arguments.sizes), "|")
    print("|---" * (2 + len(arguments.sizes)) + "|")
    for analysis in arguments.analyses:
        warm_up = order(analysis, material["warm-up"], network)
        runs = [order(analysis, material[size], network) for size in arguments.sizes]
        for interface in arguments.interfaces:
            cells = (cell(interface, analysis, warm_up, run) for run in runs)
            print(f"| `{analysis}` | {interface} |", " | ".join(cells), "|", flush=True)
    race_the_peers(arguments)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
