"""`compare` beside R's stylo, where that is installed; then the three commands at each size.

python -m benchmarks.stylometry.speed [corpus]

`corpus` adds all of Tesserae's Latin, whose features take minutes. CPU time
includes the worker processes; memory is that of the largest process.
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
    print(f"{name:48}{spent}")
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
    aeneid = [file for file in files if file.name.startswith("vergil.aeneid")]
    with tempfile.TemporaryDirectory() as folder:
        line, labels, table = (Path(folder, n) for n in ("line.txt", "labels.csv", "table.csv"))
        line.write_text("Arma virumque cano, Troiae qui primus ab oris")
        sizes = {"one line": [line], "one book": aeneid[:1], "one epic": aeneid}
        if "corpus" in sys.argv[1:]:
            sizes |= {"a tenth of the corpus": files[::10], "the corpus": files}
        for size, texts in sizes.items():
            measure(f"features, {size}", [*varro, "features", *texts, "-o", table])
            if texts != [line]:
                cut = ["--sample", 1000] * (len(texts) == 1)
                measure(f"compare, {size}", [*varro, "compare", *texts, *cut])
            if len(texts) > 1:
                labels.write_text("".join(f"{t.stem},{n % 2}\n" for n, t in enumerate(texts)))
                options = ["--labels", labels, "--group", "none"]
                measure(f"classify, {size}, once counted", [*varro, "classify", table, *options])


if __name__ == "__main__":
    main()
