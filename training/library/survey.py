"""Reads each file of the collections once, and keeps what the catalogue needs to know of it."""

import os
import re
from collections.abc import Set
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from joblib import Memory

from training.data import collection
from training.library import facts
from varro.catalogue.entries import File
from varro.errors import VarroError
from varro.readers import load, text_files
from varro.support.progress import track

RUN = 4  # words
ONE_IN = 8  # of the runs are kept, chosen by their hash, so that two copies keep the same ones

_SUFFIXES = (".xml", ".tess", ".txt")

# With VARRO_SURVEY_CACHE a second run takes seconds. Empty that folder when the readers change.
_memory = Memory(os.environ.get("VARRO_SURVEY_CACHE"), verbose=0)


class Copy(NamedTuple):
    """A file of a collection, as Varro reads it."""

    file: File
    language: str
    form: str
    refs: list[str]
    forms: str  # its distinct words, with spaces between them
    counts: np.ndarray  # of each
    runs: np.ndarray  # a sample of the hashes of its runs of words

    @property
    def collection(self) -> str:
        return self.file.path.partition("/")[0]

    @property
    def stem(self) -> str:
        return self.file.path.rpartition("/")[2].rpartition(".")[0]

    @property
    def is_cited(self) -> bool:
        """Whether its format gives the usual citations, as plain text seldom does."""
        return not self.file.path.endswith(".txt")

    @property
    def words(self) -> int:
        return int(self.counts.sum())

    def counts_of(self, forms: Set[str]) -> dict[str, int]:
        pairs = zip(self.forms.split(" "), self.counts.tolist(), strict=True)
        return {form: count for form, count in pairs if form in forms}


def copies(name: str) -> list[Copy]:
    """The files of a collection that Varro can read, in their natural order."""
    folder, found = collection(name), []
    # Pedecerto's note lists the files that come from other repositories.
    elsewhere = (folder / "SOURCE.txt").read_text("utf-8") if name == "pedecerto" else ""
    for path in track(text_files(folder), f"Reading {name}"):
        if path.suffix in _SUFFIXES and path.name not in elsewhere and not _left_out(path):
            try:
                found.append(_copy(path, folder))
            except VarroError as error:
                print(f"Unreadable: {error}")
    return found


def _left_out(path: Path) -> bool:
    return any(matches(each, path.as_posix()) for each in facts("collections")["left_out"]["files"])


def matches(pattern: str, path: str) -> bool:
    """Whether a regular expression matches a file's stem, and the folders that it names."""
    return bool(re.search(f"/(?:{pattern})$", path.rpartition(".")[0]))


def _copy(path: Path, folder: Path) -> Copy:
    file, language, form, refs, *rest = _measure(str(path))
    name = f"{folder.name}/{path.relative_to(folder).as_posix()}"
    return Copy(File(name, *file), language, form, refs.split("\n"), *rest)


@_memory.cache
def _measure(path: str) -> tuple:
    text = load(path)
    forms = text.work.vocabulary.forms
    hashes = np.array([crc32(form.encode()) for form in forms], np.uint32)[text.word_ids]
    runs = np.zeros(max(len(hashes) - RUN + 1, 0), np.uint64)
    for i in range(RUN):
        runs = (runs + hashes[i : i + len(runs)]) * np.uint64(0x9E3779B97F4A7C15)
    refs = [ref for ref, _ in dict.fromkeys(zip(text.refs, text.lines, strict=True))]
    counts = np.bincount(text.word_ids, minlength=len(forms)).astype(np.int32)
    return (
        (Path(path).stat().st_size, text.work.sources[0].sha256),
        str(text.language),
        text.form,
        "\n".join(refs),
        " ".join(np.array(forms, object)[counts > 0]),
        counts[counts > 0],
        np.unique(runs[runs < 2**64 // ONE_IN]),
    )
