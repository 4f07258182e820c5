"""The corpus, split and windows of Nagy (2022), on Pedecerto's files.

``python -m benchmarks.neural.nagy_split`` counts them beside the published figures.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from training.data import collection
from varro.readers import PedecertoLine, load, read_pedecerto
from varro.text import Passage

WINDOW, STEP = 64, 4

# Author, title, files, and the lines that Table 1 counts.
TABLE_1 = (
    ("Ovid", "Metamorphoses", ["OV-meta"], 12009),
    ("Vergil", "Aeneid", ["VERG-aene"], 9840),
    ("Vergil", "Georgics", ["VERG-geor"], 2188),
    ("Horace", "Satires", ["HOR-sat1", "HOR-sat2"], 2113),
    ("Juvenal", "Satires", ["IVV-satu-no-ojf"], 3832),
    ("Lucretius", "De Rerum Natura", ["LVCR-rena"], 7375),
    ("Statius", "Thebaid", ["STAT-theb"], 9744),
    ("Valerius Flaccus", "Argonautica", ["VAL_FL-argo"], 5561),
    ("Lucan", "Pharsalia", ["LVCAN-phar"], 8060),
    ("Silius Italicus", "Punica", ["SIL-puni"], 12200),
)


@dataclass(frozen=True)
class NagyWork:
    """A work's scanned lines, numbered from 0 with the gaps closed up."""

    author: str
    title: str
    files: Sequence[Path]
    published_lines: int

    @cached_property
    def file_lines(self) -> list[PedecertoLine]:
        """Every line of the files, one after another, as ``load`` gives them."""
        return [line for file in self.files for line in read_pedecerto(file)]

    @cached_property
    def kept(self) -> np.ndarray:
        """Which of ``file_lines`` the paper keeps."""
        unscanned = ("", "corrupt", "not scanned")
        return np.flatnonzero([line.pattern not in unscanned for line in self.file_lines])

    @cached_property
    def lines(self) -> list[PedecertoLine]:
        return [self.file_lines[i] for i in self.kept]

    @property
    def test(self) -> range:
        """The tenth that begins at the middle."""
        n = len(self.kept)
        return range(n // 2, n // 2 + n // 10)

    @property
    def training(self) -> tuple[range, range]:
        """What comes before the test block, and what comes after."""
        return range(self.test.start), range(self.test.stop, len(self.kept))

    def test_passage(self) -> Passage:
        """The test block as a text, with any lines in it that do not scan."""
        first, last = self.kept[self.test.start], self.kept[self.test.stop - 1]
        for text in map(load, self.files):
            if first < len(text):
                break
            first, last = first - len(text), last - len(text)
        return text[first : last + 1]


def works() -> list[NagyWork]:
    folder = collection("pedecerto")
    return [
        NagyWork(author, title, [folder / f"{name}.xml" for name in names], lines)
        for author, title, names, lines in TABLE_1
    ]


def window_starts(block: range, length: int = WINDOW) -> range:
    """The first lines of a block's windows. As in the paper, none reaches the block's last line."""
    return range(block.start, block.stop - length, STEP)


def counts(corpus: Sequence[NagyWork]) -> dict[str, tuple[int, int]]:
    """Each total, as found and as published."""
    return {
        "lines": (sum(len(work.lines) for work in corpus), 72922),
        "words": (sum(len(line.words) for work in corpus for line in work.lines), 470377),
        "training windows": (sum(len(window_starts(b)) for w in corpus for b in w.training), 16093),
        "test windows": (sum(len(window_starts(work.test)) for work in corpus), 1665),
    }


if __name__ == "__main__":
    for name, (found, published) in counts(works()).items():
        print(f"{name:17} {found:8,}  published {published:8,}")
