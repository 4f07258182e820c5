"""Reads the works that authors.toml lists."""

import re
import tomllib
from collections.abc import Iterator
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

import numpy as np

from training import hypotactic
from training.data import collection
from varro.readers import load, parse, text_files
from varro.text import Passage
from varro.text.citations import locate

CATALOGUE = tomllib.loads(Path(__file__).with_name("authors.toml").read_text("utf-8"))


def language_and_form(name: str) -> tuple[str, str]:
    language, kind = name.split("-")
    return language, "prose" if kind == "prose" else "verse"


def authors(name: str) -> dict[str, dict[str, list[Passage]]]:
    """The works of one set of profiles, such as ``latin-verse``, by author and title."""
    language, form = language_and_form(name)
    return {
        author: {title: list(_passages(entry, language, form)) for title, entry in works.items()}
        for author, works in CATALOGUE[name].items()
    }


def complete(name: str) -> list[str]:
    return CATALOGUE["complete"][name]


def genre(author: str, title: str) -> str:
    genres = {name: genre for genre, names in CATALOGUE["genres"].items() for name in names}
    return genres.get(f"{author}: {title}") or genres[author]


def _passages(entry: str, language: str, form: str) -> Iterator[Passage]:
    files, sign, citations = re.fullmatch(r"(\S+)(?: ([@!]) (.*))?", entry).groups()
    for passage in _read(files, language, form):
        cited = np.zeros(len(passage), bool)
        for citation in citations.split(", ") if sign else ():
            if any(ref.split(".")[0] == re.split("[.-]", citation)[0] for ref in passage.refs):
                cited[locate(passage.refs, citation)] = True
        if sign != "@":
            cited = ~cited
        _, first = np.unique(passage.lines, return_index=True)
        if len(first) < 0.6 * len(passage):  # the file holds the work twice over
            cited[first.max() + 1 :] = False
        edges = np.flatnonzero(np.diff(np.r_[False, cited, False]))
        yield from (passage[start:stop] for start, stop in edges.reshape(-1, 2).tolist())


def _read(files: str, language: str, form: str) -> list[Passage]:
    source, _, pattern = files.rpartition(":")
    if source == "hypotactic":
        text = "\n".join(line.text for line in _scanned(language) if pattern in line[:2])
        return [parse(text, language=language, form=form)]
    folder = collection(f"{source or 'tesserae'}-{language}")
    paths = [path for path in text_files(folder) if fnmatch(path.stem, pattern)]
    if not paths:
        raise SystemExit(f"No file in {folder} matches {pattern}.")
    return [load(path, language=language, form=form) for path in paths]


@cache
def _scanned(language: str) -> list[hypotactic.Line]:
    return list(hypotactic.lines(language))
