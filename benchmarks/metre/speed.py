"""The scanner's speed beside CLTK's: python -m benchmarks.metre.speed FOLDER

FOLDER holds CLTK 1.5, from `pip install --no-deps --target FOLDER cltk==1.5.* rapidfuzz`.
Every figure is processor time for a whole process: start-up, models and reading are included.
Varro's runs are short, so each figure is the median of five.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.processes import cost
from training.data import collection
from varro.readers import load

LINES, REPEATS = 50_000, 5
LATIN = ("SIL-puni", "OV-meta", "STAT-theb", "VERG-aene", "LVCAN-phar")
GREEK = ("homer.iliad", "homer.odyssey", "apollonius.argonautica", "nonnus_of_panopolis")
VARRO = """
import sys
from varro.metre import scan_passage
from varro.readers import load
scan_passage(load(sys.argv[1])).feet
"""
# CLTK's own __init__ imports its neural pipelines, which the scanner does not need.
CLTK = """
import sys, types
sys.path.insert(0, sys.argv[2])
sys.modules["cltk"] = types.ModuleType("cltk")
sys.modules["cltk"].__path__ = [sys.argv[2] + "/cltk"]
from cltk.prosody.lat.hexameter_scanner import HexameterScanner
scanner = HexameterScanner()
for line in open(sys.argv[1], encoding="utf-8"):
    try:
        scanner.scan(line.strip())
    except Exception:
        pass
"""


def seconds(*arguments):
    return cost([sys.executable, *arguments]).cpu


def write(folder, name, paths, count=LINES):
    lines = [line for path in paths for line in load(path).lines][:count]
    assert len(lines) == count
    (folder / name).write_text("\n".join(lines), "utf-8")
    return folder / name


def main(cltk, folder):
    pedecerto = [collection("pedecerto") / f"{name}.xml" for name in LATIN]
    tesserae = collection("tesserae-greek")
    books = [path for name in GREEK for path in sorted(tesserae.rglob(f"{name}*.part.*.tess"))]
    latin, greek = write(folder, "latin.txt", pedecerto), write(folder, "greek.txt", books)
    one = write(folder, "one.txt", pedecerto[:1], 1)

    peer = seconds("-c", CLTK, latin, cltk)
    print(f"CLTK: {LINES / peer:,.0f} lines a second")
    for name, arguments in {
        "Latin, scan_passage": ("-c", VARRO, latin),
        "Latin, varro scan --format csv": ("-m", "varro", "scan", latin, "--format", "csv"),
        "Greek, scan_passage": ("-c", VARRO, greek),
        "Greek, varro scan --format csv": ("-m", "varro", "scan", greek, "--format", "csv"),
    }.items():
        time = median(seconds(*arguments) for _ in range(REPEATS))
        print(f"{name}: {LINES / time:,.0f} lines a second, {peer / time:.1f} times CLTK")
    print(f"One line, varro scan: {seconds('-m', 'varro', 'scan', one):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(sys.argv[1], Path(temporary))
