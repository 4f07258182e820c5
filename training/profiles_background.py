"""The background: authors who are never named, but show what is merely Latin, or Greek.

They are the library's other authors, those that authors.toml lists, and GLAUx's in Greek prose.
"""

import csv
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from training.catalogue import (
    CANDIDATES,
    Text,
    lines_in,
    listed_background,
    of_lines,
    read_glaux,
    thinned,
)
from training.data import collection
from training.works import CataloguedWork, works
from varro.authorship.learning.sets import SCHOOL, SETS, STANDARD_WINDOW, ProfileSet
from varro.errors import VarroError
from varro.text import Passage

_WORKS = 2  # of each author, so that his works can be compared with one another
_WORKS_TRIED = 5
_WINDOWS = {"verse": 24, "prose": 16}  # of each author
_FEWEST_WINDOWS = 3  # of each work
_SCANNED = 2000  # lines of each work, in search of a set's metres
# Under other names these are candidates, or hold their works or the casebook's.
_ELSEWHERE = {"Philostratus the Athenian", "Thomas May", "Maffeo Vegio", "Angelo Sabino"}
_ELSEWHERE |= {"Oppian of Apamea", "Homeric Hymns", "Martin of Braga"}
_GLAUX_ELSEWHERE = {"0018", "2042", "0547", "0061", "0094"}  # by their numbers in the TLG


def background(kind: ProfileSet) -> Iterator[Text]:
    named = {*CANDIDATES[kind.name], *_ELSEWHERE}
    for author, its in _by_author(kind.language).items():
        if author not in named:
            passages = ((work.title, _read(work.id, kind.language)) for work in its)
            yield from _choose(author, passages, kind)
    yield from listed_background(kind)
    if kind.name == "greek-prose":
        for author, names in _glaux().items():
            yield from _choose(author, ((name, read_glaux(name)) for name in names), kind)


def periods(language: str) -> dict[str, str]:
    """Of every author, candidates too."""
    found = {work.author: work.period for work in works(language) if work.is_secure}
    for row in _glaux_rows() if language == "greek" else ():
        period = "classical" if int(row["STARTDATE"]) < 200 else "late antique"
        found.setdefault(_glaux_author(row), period)
    return found


def _choose(author: str, passages, kind: ProfileSet) -> Iterator[Text]:
    window, found = STANDARD_WINDOW[kind.form], []
    for title, passage in passages:
        if passage is not None and passage.form == kind.form:
            lines = lines_in(passage, kind)
            size = len(lines) if kind.form == "verse" else len(passage.word_ids)
            if size >= _FEWEST_WINDOWS * window:
                found.append((title, lines, passage))
        if len(found) == _WORKS:
            break
    for title, lines, passage in found:
        longest = _WINDOWS[kind.form] * window // len(found)
        if kept := thinned(lines, kind, longest):
            yield Text(author, title, of_lines(kept, passage))


@cache
def _by_author(language: str) -> dict[str, list[CataloguedWork]]:
    """Each author's longest works. An anonymous work or a translation stands for its own."""
    found = defaultdict(list)
    sound = (work for work in works(language) if "damaged" not in work.edition.flaw)
    for work in sorted(sound, key=lambda work: -work.size):
        if work.is_secure:
            found[work.author].append(work)
        elif work.kind == "anonymous" and work.author == "Anonymous" and not work.doubt:
            found[work.title].append(work)
    return {author: its[:_WORKS_TRIED] for author, its in sorted(found.items())}


@cache
def _read(name: str, language: str) -> Passage | None:
    """Enough of a work to choose from."""
    work = next(w for its in _by_author(language).values() for w in its if w.id == name)
    try:
        passage = work.load()
    except VarroError:
        return None
    prose = passage.form == "prose"
    kind = next(kind for kind in SETS.values() if kind.form == passage.form)
    longest = 2 * _WINDOWS["prose"] * STANDARD_WINDOW["prose"] if prose else _SCANNED
    return of_lines(thinned(passage.lines, kind, longest), passage)


@cache
def _glaux_rows() -> list[dict[str, str]]:
    folder = collection("glaux")
    with (folder / "metadata.txt").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return [row for row in rows if (folder / "texts" / f"{row['TLG']}.tsv").exists()]


def _glaux_author(row: dict[str, str]) -> str:
    name = row["AUTHOR_STANDARD"].replace(SCHOOL, "Ps. ")  # he is of no candidate's school
    return f"{name} (TLG {row['TLG'][:4]})"


def _glaux() -> dict[str, list[str]]:
    """The freely licensed prose of authors whom Perseus lacks."""
    known = {path.name[3:] for path in (collection("perseus-greek-all") / "data").iterdir()
             if any(path.glob("*/*grc*.xml"))}  # fmt: skip
    found = defaultdict(list)
    for row in sorted(_glaux_rows(), key=lambda row: -int(row["TOKENS"])):
        licence, genre = row["SOURCE_LICENSE"], row["GENRE_STANDARD"].lower()
        is_free = licence.startswith("CC") and "NC" not in licence
        is_verse = any(word in genre for word in ("poetry", "tragedy", "comedy", "oracle"))
        if is_free and not is_verse and row["TLG"][:4] not in known | _GLAUX_ELSEWHERE:
            found[_glaux_author(row)].append(row["TLG"])
    return found
