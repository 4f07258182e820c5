"""Rebuilds the indexes in which Varro looks for borrowed words.

python -m training.borrowing [latin] [greek]
"""

import csv
import sys
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from training.data import collection
from training.works import CataloguedWork, works
from varro.borrowing import SourceIndex, SourceWork
from varro.borrowing.index import KIND
from varro.models import Manifest, save_model, shipped
from varro.readers import parse
from varro.text import Passage

BIBLE = "Bible"
_TESSERAE = "Tesserae Project (UB Public License 1.0)"
_PERSEUS = "Perseus Digital Library (CC BY-SA 4.0)"
SOURCES = {
    "latin": [_TESSERAE, _PERSEUS, "The Latin Library (public domain)"],
    "greek": [_TESSERAE, _PERSEUS, "The Septuagint in GLAUx, Alek Keersmaekers (CC BY-SA 3.0)"],
}
LICENCE = "CC BY-SA 4.0"

_LAST_CENTURY = 6
_GENERATOR_COLLECTIONS = {"tesserae-latin", "perseus-latin"}
_YEARS = tomllib.loads(Path(__file__).with_name("borrowing_years.toml").read_text("utf-8"))
# The Vulgate is dated by the Old Latin versions, which it revises and the early Fathers quote.
_BIBLE_YEARS = {"jerome/vulgate": 180, "new-testament/": 70}
_SEPTUAGINT_YEAR = -200


def source_work(work: CataloguedWork) -> SourceWork:
    for prefix, year in _BIBLE_YEARS.items():
        if work.id.startswith(prefix):
            return SourceWork(work.id, BIBLE, work.title, year)
    middle = 100 * work.century + (50 if work.century < 0 else -50)
    year = _YEARS[work.language].get(work.author.removeprefix("Pseudo-"), middle)
    # An imitator is later than the author whose name he bears.
    return SourceWork(work.id, work.author, work.title, year + work.author.startswith("Pseudo-"))


def septuagint() -> Iterator[tuple[SourceWork, Passage]]:
    """The books that GLAUx has. It marks no chapters, so they are cited by name alone."""
    folder = collection("glaux")
    with (folder / "metadata.txt").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        path = folder / "texts" / f"{row['TLG']}.tsv"
        if row["AUTHOR_STANDARD"] == "Septuaginta" and path.exists():
            lines = path.read_text("utf-8").splitlines()
            text = " ".join(line.split("\t")[0] for line in lines if "\t" in line)
            title = f"Septuagint {row['TITLE_STANDARD']}"
            passage = parse(text, language="greek", form="prose")
            uncited = replace(passage.work, refs=[""] * len(passage))
            work = SourceWork(f"septuagint/{row['TLG']}", BIBLE, title, _SEPTUAGINT_YEAR)
            yield work, replace(passage, work=uncited)


def _taught_the_generator(work: CataloguedWork) -> bool:
    return any(edition.collection in _GENERATOR_COLLECTIONS for edition in work.entry.editions)


def texts(language: str) -> Iterator[tuple[SourceWork, Passage]]:
    """The ancient works, and any later ones that the generator must not copy."""
    for work in works(language):
        if work.century <= _LAST_CENTURY or _taught_the_generator(work):
            yield source_work(work), work.load(securely=False)
    if language == "greek":
        yield from septuagint()


def build(language: str) -> SourceIndex:
    taught = {work.id for work in works(language) if _taught_the_generator(work)}

    def words_per_cell(work: SourceWork, passage: Passage) -> int:
        """The bits go where short borrowings are likeliest."""
        if passage.form == "verse" and (work.year or 0) <= 100 * _LAST_CENTURY:
            return 1
        if work.author == BIBLE:
            return 2
        return 3 if work.id in taught else 5

    return SourceIndex.compact(texts(language), words_per_cell)


if __name__ == "__main__":
    for language in sys.argv[1:] or SOURCES:
        index, path = build(language), shipped(f"{KIND}-{language}")
        save_model(path, Manifest(KIND, sources=SOURCES[language], licence=LICENCE), index.arrays())
        words = {table.shortest: int(table.starts[-1]) for table, _ in index.tables}
        print(f"{path.name}: {path.stat().st_size:,} bytes; words by shortest run: {words}")
