"""`rhythm` and macrons beside `tag`, as whole processes: python -m benchmarks.rhythm.speed"""

import sys

from benchmarks.processes import cost
from training.data import collection

RUNS = 2
TEXTS = (
    "tesserae-latin/texts/cicero.pro_archia.tess",
    "latin-library-all/caesar/gall7.txt",
    "tesserae-latin/texts/livy.ab_urbe_condita.part.1.books_1-10.tess",
    "tesserae-latin/texts/propertius.elegies.tess",
)
COMMANDS = {
    "tag": ("tag", "--format", "csv"),
    "rhythm": ("rhythm", "--format", "csv"),
    "macrons": ("scan", "--format", "macrons"),
}


def main():
    for text in TEXTS:
        folder, file = text.split("/", 1)
        commands = [
            [sys.executable, "-m", "varro", *words, collection(folder) / file]
            for words in COMMANDS.values()
        ]
        runs = [[cost(command).cpu for command in commands] for _ in range(RUNS)]
        times = dict(zip(COMMANDS, map(min, zip(*runs, strict=True)), strict=True))
        print(file, *(f"{name} {t:.2f} s ({t / times['tag']:.2f})" for name, t in times.items()))


if __name__ == "__main__":
    main()
