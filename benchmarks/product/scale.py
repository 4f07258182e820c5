"""What ten times the text costs: python -m benchmarks.product.scale [scan] [surprise] [tag]

Each command takes a tenth of Tesserae's Latin, and then all of it, and writes CSV on one core.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.processes import cost
from training.data import collection


def main(commands):
    os.environ["LOKY_MAX_CPU_COUNT"] = "1"
    files = sorted((collection("tesserae-latin") / "texts").glob("*.tess"))
    by_book = {file.name.partition(".part.")[0] for file in files if ".part." in file.name}
    files = sorted((f for f in files if f.stem not in by_book), key=lambda f: f.stat().st_size)
    with tempfile.TemporaryDirectory() as scratch:
        folders = {Path(scratch, "tenth"): files[::-1][5::10], Path(scratch, "all"): files}
        for folder, chosen in folders.items():
            folder.mkdir()
            for file in chosen:
                shutil.copy(file, folder)
        tenth, whole = (sum(file.stat().st_size for file in some) for some in folders.values())
        for command in commands:
            varro = [sys.executable, "-m", "varro", command, "--format", "csv"]
            small, large = (cost([*varro, folder]) for folder in folders)
            ratio = large.cpu / small.cpu * 10 * tenth / whole
            print(
                f"{command}: {small}; {large}; {ratio:.1f} times for ten times the text", flush=True
            )


if __name__ == "__main__":
    main(sys.argv[1:] or ["scan", "surprise", "tag"])
