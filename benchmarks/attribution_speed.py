"""The time and memory of ``attribute`` and ``verify``, as commands and from a warm Python."""

import sys
import time
from pathlib import Path

import varro
from benchmarks.processes import cost
from training.data import collection


def main():
    texts = {
        "64 lines": (Path(__file__).parents[1] / "examples/remedia.txt", "Ovid"),
        "A poem of 12,000 lines": (
            collection("tesserae-latin") / "texts/polignac.antilucretius.tess",
            "Vergil",
        ),
        "A speech of 20,000 words": (
            collection("tesserae-latin") / "texts/cicero.pro_a_cluentio.tess",
            "Cicero",
        ),
    }
    for name, (text, author) in texts.items():
        print(name)
        print("  varro attribute", cost([sys.executable, "-m", "varro", "attribute", text]))
        print(
            "  varro verify   ",
            cost([sys.executable, "-m", "varro", "verify", text, "--author", author]),
        )
        varro.attribute(text, passage="1")
        start = time.process_time()
        varro.attribute(text)
        print(f"  from Python     {time.process_time() - start:7.2f} s CPU")


if __name__ == "__main__":
    main()
