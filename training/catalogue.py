"""Reads the works that authors.toml and casebook.toml list, and cuts them to size."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from training import hypotactic
from training.data import collection
from varro.authorship.learning.sets import SCHOOL, ProfileSet
from varro.languages import normalise
from varro.metre import scan_passage
from varro.readers import load, parse, text_files
from varro.readers.word_ids import encode
from varro.readers.works import whole
from varro.text import Passage, Vocabulary
from varro.text.citations import locate

CANDIDATES, CASEBOOK = (
    tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))
    for name in ("authors.toml", "casebook.toml")
)
_COLLECTIONS = {
    "latin": {"": "tesserae-latin", "more": "tesserae-latin-more", "ll": "latin-library-all"},
    "greek": {"": "tesserae-greek", "perseus": "perseus-greek-all"},
}
# A longer work is sampled, in stretches of so many lines of verse or words of prose.
_LONGEST = {"verse": 16_000, "prose": 40_000}
_LONGEST_IMITATION = {"verse": 2_000, "prose": 10_000}
_STRETCH = {"verse": 192, "prose": 2_000}


class Text(NamedTuple):
    author: str
    title: str
    passage: Passage
    genre: str = ""


def candidates(kind: ProfileSet) -> Iterator[Text]:
    for author, works in CANDIDATES[kind.name].items():
        for title, entry in works.items():
            passage = sample(list(_passages(entry, kind)), kind, _LONGEST[kind.form])
            yield Text(author, title, passage, genre(author, title, kind))


def imitations(kind: ProfileSet) -> Iterator[Text]:
    for author, works in CASEBOOK["spurious"].get(kind.name, {}).items():
        for title, (entry, _) in works.items():
            passage = sample(list(_passages(entry, kind)), kind, _LONGEST_IMITATION[kind.form])
            yield Text(SCHOOL + author, title, passage)


def listed_background(kind: ProfileSet) -> Iterator[Text]:
    for author, entries in CANDIDATES["background"].get(kind.name, {}).items():
        for entry in entries:
            passage = sample(list(_passages(entry, kind)), kind, _LONGEST_IMITATION[kind.form])
            yield Text(author, entry.rpartition(":")[2], passage)


def genre(author: str, title: str, kind: ProfileSet) -> str:
    if kind.name == "latin-lyric":
        return "lyric"
    genres = {name: genre for genre, names in CANDIDATES["genres"].items() for name in names}
    return genres.get(f"{author}: {title}") or genres.get(author, "")


def sample(books: Sequence[Passage], kind: ProfileSet, longest: int) -> Passage:
    """The books' lines in a set's metres, as one passage; evenly spread stretches, if too many."""
    lines = [line for book in books for line in lines_in(book, kind)]
    return of_lines(thinned(lines, kind, longest), books[0])


def lines_in(passage: Passage, kind: ProfileSet) -> list[str]:
    """A few stray lines are kept, since their neighbours' scansion may depend on them."""
    if kind.form == "prose":
        return list(passage.lines)
    wanted = np.isin(_metres(passage), kind.metres)
    wanted[1:-1] |= wanted[:-2] & wanted[2:] & (len(kind.metres) <= 2)
    return [passage.lines[line] for line in np.flatnonzero(wanted)]


@cache
def _metres(passage: Passage) -> list[str]:
    return scan_passage(passage).kind


def thinned(lines: Sequence[str], kind: ProfileSet, longest: int) -> list[str]:
    sizes = np.array([len(line.split()) if kind.form == "prose" else 1 for line in lines], int)
    stretch = (np.cumsum(sizes) - sizes) // _STRETCH[kind.form]
    share = min(longest / max(sizes.sum(), 1), 1)
    kept = np.floor((stretch + 1) * share + 0.5) > np.floor(stretch * share + 0.5)
    return [lines[line] for line in np.flatnonzero(kept)]


def of_lines(lines: Sequence[str], like: Passage) -> Passage:
    vocabulary = Vocabulary(normalise)
    word_ids, line_starts = encode(lines, vocabulary)
    text = {"lines": lines, "refs": [str(number + 1) for number in range(len(lines))]}
    words = {"vocabulary": vocabulary, "word_ids": word_ids, "line_starts": line_starts}
    return whole(
        replace(like.work, **text, **words, sentence_starts=None, scansion=None, counted=())
    )


def read_glaux(name: str) -> Passage:
    """A text of GLAUx, whose tokens part crasis and compounds: κα- κἀγώ, μη -δέ."""
    rows = (collection("glaux") / "texts" / f"{name}.tsv").read_text("utf-8").splitlines()
    forms = ("\n" if row.startswith("#") else row.partition("\t")[0] for row in rows)
    text = " ".join(form for form in forms if not form.endswith("-")).replace(" -", "")
    lines = [line.strip() for line in unicodedata.normalize("NFC", text).splitlines()]
    return of_lines(list(filter(None, lines)), parse("λόγος", language="greek", form="prose"))


def _passages(entry: str, kind: ProfileSet) -> Iterator[Passage]:
    files, sign, citations = re.fullmatch(r"(\S+)(?: ([@!]) (.*))?", entry).groups()
    for passage in _read(files, kind):
        cited = np.zeros(len(passage), bool)
        books = {ref.split(".")[0] for ref in passage.refs}
        for citation in citations.split(", ") if sign else ():
            if re.split("[.-]", citation)[0] in books:
                cited[locate(passage.refs, citation)] = True
        if sign != "@":
            cited = ~cited
        _, first = np.unique(passage.lines, return_index=True)
        if len(first) < 0.6 * len(passage):  # the file holds the work twice over
            cited[first.max() + 1 :] = False
        edges = np.flatnonzero(np.diff(np.r_[False, cited, False]))
        yield from (passage[start:stop] for start, stop in edges.reshape(-1, 2).tolist())


def _read(files: str, kind: ProfileSet) -> list[Passage]:
    source, _, pattern = files.rpartition(":")
    reading = {"language": kind.language, "form": kind.form}
    if source == "glaux":
        return [read_glaux(pattern)]
    if source == "hypotactic":
        text = "\n".join(line.text for line in _scanned(kind.language) if pattern in line[:2])
        return [parse(text, **reading)]
    name = _COLLECTIONS[kind.language][source]
    paths = [path for path in _files(name) if fnmatch(path.stem, pattern)]
    if source == "perseus":  # which has translations too, and several editions
        paths = [path for path in paths if "grc" in path.stem][-1:]
    if not paths:
        raise SystemExit(f"No file in {name} matches {pattern}.")
    parts = [path for path in paths if ".part." in path.name]  # a work may be there both ways
    wholes = {path.name.partition(".part.")[0] for path in parts}
    return [load(path, **reading) for path in paths if path.stem not in wholes]


@cache
def _files(name: str) -> list[Path]:
    return list(text_files(collection(name)))


@cache
def _scanned(language: str) -> list[hypotactic.Line]:
    return list(hypotactic.lines(language))
