"""From raw files to Delta on all of Tesserae's Latin, beside R's stylo where it is installed.

python -m benchmarks.stylometry
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.processes import cost
from training.data import collection
from varro.readers import text_files

RECORDED_STYLO = 32.9  # seconds: stylo 0.7.7 on 748 Tesserae texts, 6.75 million words
STYLO = """
library(stylo)
texts <- load.corpus.and.parse(corpus.dir = commandArgs(TRUE)[1], corpus.lang = "Latin.corr")
words <- make.frequency.list(texts, head = 500)
invisible(dist.delta(make.table.of.frequencies(texts, words)))
"""


def measure(name: str, command: list[str | Path]) -> float:
    """Run a whole process, start-up included, and return its CPU seconds."""
    spent = cost(command)
    print(f"{name:44}{spent}")
    return spent.cpu


def has_stylo() -> bool:
    probe = ["Rscript", "-e", "library(stylo)"]
    return (
        bool(shutil.which("Rscript")) and not subprocess.run(probe, capture_output=True).returncode
    )


def main() -> None:
    files = text_files(latin := collection("tesserae-latin"))
    varro = [sys.executable, "-m", "varro"]
    print(f"{len(files)} files")
    ours = measure(
        "varro compare: Delta on 500 words, as CSV", [*varro, "compare", latin, "--format", "csv"]
    )
    if has_stylo():
        with tempfile.TemporaryDirectory() as folder:
            for file in files:
                shutil.copy(file, folder)
            peer = measure("stylo", ["Rscript", "-e", STYLO, folder])
    else:
        peer = RECORDED_STYLO
        print(f"stylo is not installed. Its recorded time, not measured in this run: {peer} s")
    print(f"Varro takes {ours / peer:.2f} of stylo's time; the target is 0.20.\n")
    epics = [file for file in files if file.name.startswith(("vergil.aen", "ovid.met", "lucan"))]
    measure("compare, 37 books of epic", [*varro, "compare", *epics])
    measure("features, one book", [*varro, "features", epics[0]])
    for features in ("original", "corrected", "metre"):
        measure(
            f"features --set {features}, 37 books", [*varro, "features", *epics, "--set", features]
        )


if __name__ == "__main__":
    main()
