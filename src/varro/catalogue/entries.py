"""What can be downloaded. ``python -m training.library`` writes the file."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import starmap
from pathlib import Path
from typing import Any, NamedTuple

CATALOGUE = Path(__file__).with_name("catalogue.json")
OWN = "own"  # stands for a collection, where the texts are in a folder of the user's


class Collection(NamedTuple):
    name: str
    contents: str
    repository: str  # on GitHub
    commit: str
    credit: str
    licence: str
    folder: str = ""  # within the repository, with its closing slash


class File(NamedTuple):
    path: str  # COLLECTION/PATH within the library; absolute if it is the user's own
    size: int
    sha256: str = ""
    label: str = ""  # goes before its citations, where each file begins again from 1


class Edition(NamedTuple):
    collection: str
    files: Sequence[File]
    extent: str = ""  # its first and last citations
    flaw: str = ""  # completes "This edition ..."
    strays: Sequence[str] = ()  # books of its files that belong to other works

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


class Entry(NamedTuple):
    """A work, with its editions from best to worst."""

    id: str
    author: str  # under whose name it has come down
    title: str
    editions: Sequence[Edition]
    language: str = ""
    other_titles: Sequence[str] = ()
    doubt: str = ""  # a sentence, if not all of it is securely the author's
    doubted: Sequence[str] = ()  # the books that the doubt is about, if not the whole
    spurious: bool = False
    within: str = ""  # the id of a larger work that holds it

    @property
    def credited(self) -> str:
        return f"Pseudo-{self.author}" if self.spurious else self.author

    @property
    def titles(self) -> list[str]:
        return [self.title, *self.other_titles]

    @property
    def is_doubtful(self) -> bool:
        return bool(self.doubt) and not self.doubted


class Catalogue(NamedTuple):
    collections: Mapping[str, Collection]
    entries: Sequence[Entry]


def catalogue() -> Catalogue:
    return _read(CATALOGUE)


def files_of(editions: Sequence[Edition]) -> list[File]:
    """Each file once, though a work and a larger one may share it."""
    return list({file.path: file for edition in editions for file in edition.files}.values())


@cache
def _read(path: Path) -> Catalogue:
    stored = json.loads(path.read_bytes())
    return Catalogue(
        {row["name"]: Collection(**row) for row in stored["collections"]},
        list(map(_entry, stored["works"])),
    )


def _entry(row: dict[str, Any]) -> Entry:
    row["editions"] = list(map(_edition, row["editions"]))
    return Entry(**row)


def _edition(row: dict[str, Any]) -> Edition:
    row["files"] = list(starmap(File, row["files"]))
    return Edition(**row)
