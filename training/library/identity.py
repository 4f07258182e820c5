"""Which work each file belongs to: by the tables, by its own name, or by its words."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from training.data import collection
from training.library import facts
from training.library.survey import Copy, copies, matches
from varro.catalogue.authors import canonical_author
from varro.catalogue.names import key, slug

# works.toml names the works of these together. Each other collection has a table of its own.
_CORE = ("perseus-latin", "perseus-greek", "tesserae-latin", "tesserae-greek", "pedecerto")
_SAME_TEXT = 0.3  # of the runs of words: two editors' texts share 40-95%, a quotation far fewer
_SAME_LENGTH = 0.8
_FEWEST_RUNS = 3
_SMALL_WORDS = {"against", "and", "at", "for", "of", "on", "the", "to", "with"}
_SMALL_WORDS |= {"a", "ad", "an", "aut", "cum", "de", "et", "ex", "in", "pro", "sive", "vel"}


@dataclass(eq=False)
class FoundWork:
    author: str
    titles: list[str]
    editions: list[list[Copy]] = field(default_factory=list)

    @property
    def id(self) -> str:
        return f"{slug(self.author)}/{slug(self.titles[0])}"

    @property
    def words(self) -> int:
        return max(map(length, self.editions), default=0)

    @cached_property
    def runs(self) -> np.ndarray:
        return _runs(max(self.editions, key=length, default=[]))

    def holds(self, other: "FoundWork") -> bool:
        return _share(other.runs, self.runs) >= _SAME_TEXT

    def has_title(self, titles: Sequence[str]) -> bool:
        return not set(map(key, titles)).isdisjoint(map(key, self.titles))


def length(edition: Sequence[Copy]) -> int:
    return sum(copy.words for copy in edition)


def identify() -> list[FoundWork]:
    core = [copy for name in _CORE for copy in copies(name)]
    works = list(_core_works(core))
    for whole in [work for work in works if work.id in facts("collections")["divided"]]:
        author = facts("collections")["divided"][whole.id]
        works += [FoundWork(author, [_title(book_of(c.stem))], [[c]]) for c in whole.editions[0]]
    known = {copy.file.sha256 for copy in core}
    for name in facts("collections")["collections"]:
        if name not in _CORE:
            _add_collection(name, [c for c in copies(name) if c.file.sha256 not in known], works)
    return works


def larger_work(part: FoundWork, works: Sequence[FoundWork]) -> FoundWork | None:
    """The largest work that holds this one, as Lysias's Speeches hold each speech."""
    larger = (w for w in works if part.words < _SAME_LENGTH * w.words)
    holders = (w for w in larger if _share(part.runs, w.runs) >= 2 * _SAME_TEXT)
    return max(holders, key=lambda work: work.words, default=None)


def book_of(stem: str) -> str:
    """Genesis in ``jerome.vulgate.part.1.genesis``, and 2 in ``HOR-sat2`` or ``ovid.met2``."""
    if ".part." in stem:
        return stem.rpartition(".")[2]
    ending = re.search(r"(\d+([.-]\d+)*|[A-Za-z]+)$", stem)[0]
    return ".".join(level.lstrip("0") for level in re.split("[.-]", ending))


def _core_works(core: Sequence[Copy]) -> Iterator[FoundWork]:
    taken = set()
    for author, works in facts("works").items():
        for titles, patterns in works.items():
            editions = [_core_edition(pattern, author, core) for pattern in patterns.split()]
            taken |= {copy.stem for edition in editions for copy in edition}
            whole = [e[0].stem for e in editions if len(e) > 1 or ".part." not in e[0].stem]
            more = [_title(_tesserae_names(stem)[1]) for stem in whole if _is_tesserae(stem)]
            yield FoundWork(author, [*titles.split("; "), *more], editions)
    unlisted = (c for c in core if _is_tesserae(c.stem) and c.stem not in taken)
    for author, title in dict.fromkeys(_tesserae_names(copy.stem)[:2] for copy in unlisted):
        yield FoundWork(author, [_title(title)], [_core_edition(title, author, core)])


def _core_edition(pattern: str, author: str, core: Sequence[Copy]) -> list[Copy]:
    """An edition's files, in order. Where Perseus has several of a book, the best cited."""
    books: dict[str, list[Copy]] = {}
    expression = re.compile(pattern)
    for copy in core:
        if _is_tesserae(copy.stem):
            name, work, book = _tesserae_names(copy.stem)
            found = name == author and (expression.fullmatch(work) or pattern == book)
        else:
            found = expression.fullmatch(book := _perseus_work(copy.stem))
        if found:
            books.setdefault(book, []).append(copy)
    if not books:
        raise SystemExit(f"No file of {author}'s matches {pattern}.")
    return _preface_first(list(map(_best_cited, books.values())))


def _add_collection(name: str, files: Sequence[Copy], works: list[FoundWork]) -> None:
    listed = list(_listed(name, files))
    taken = {copy.file for work in listed for copy in work.editions[0]}
    rest = [copy for copy in files if copy.file not in taken]
    if name.startswith("tesserae"):
        listed += _named_by_tesserae(rest)
    elif name.startswith("perseus"):
        listed += _named_by_perseus(rest)
    for new in listed:
        if same := next((work for work in works if _is_same(new, work)), None):
            theirs = [work for work in works if work.author == new.author]
            same.titles += [t for t in new.titles if not any(w.has_title([t]) for w in theirs)]
            same.editions += new.editions
        else:
            works.append(new)
    if name.startswith("latin-library"):
        _add_by_words(rest, works)


def _is_same(new: FoundWork, work: FoundWork) -> bool:
    if new.author != work.author:
        return False
    shorter, longer = sorted([new.words, work.words])
    return work.has_title(new.titles) or (shorter >= _SAME_LENGTH * longer and work.holds(new))


def _listed(name: str, files: Sequence[Copy]) -> Iterator[FoundWork]:
    for author, works in facts(name).items():
        for titles, patterns in works.items():
            edition = [c for p in patterns.split() for c in files if matches(p, c.file.path)]
            if edition:
                yield FoundWork(author, titles.split("; "), [_preface_first(edition)])
            else:
                print(f"No readable file of {name} matches {patterns}.")


def _named_by_tesserae(files: Sequence[Copy]) -> list[FoundWork]:
    works: dict[tuple[str, str], list[Copy]] = {}
    for copy in files:
        works.setdefault(_tesserae_names(copy.stem)[:2], []).append(copy)
    return [FoundWork(author, [_title(title)], [each]) for (author, title), each in works.items()]


def _named_by_perseus(files: Sequence[Copy]) -> Iterator[FoundWork]:
    works: dict[str, list[Copy]] = {}
    for copy in files:
        works.setdefault(_perseus_work(copy.stem), []).append(copy)
    for copy in map(_best_cited, works.values()):
        path = collection(copy.collection).parent / copy.file.path
        author = facts("collections")["authors"].get(copy.stem.partition(".")[0])
        author = author or canonical_author(_element("groupname|author", path.parents[1], path))
        title = _element("title", path.parent, path)
        yield FoundWork(author, [re.sub(r"\s*\(Greek\).*|\.$", "", title)], [[copy]])


def _element(names: str, folder: Path, text: Path) -> str:
    """The first of these elements in a folder's CTS metadata, or else in the text's header."""
    files = filter(Path.exists, [folder / "__cts__.xml", text])
    heads = b"".join(file.read_bytes()[:9000] for file in files).decode(errors="ignore")
    found = re.search(rf"<(?:\w+:)?(?:{names})(?: [^>]*)?>([^<]+)", heads)
    return " ".join(html.unescape(found[1]).split())


def _add_by_words(files: Sequence[Copy], works: Sequence[FoundWork]) -> None:
    """Give each file to the smallest work that has about as much of its text as any has."""
    runs = np.concatenate([work.runs for work in works])
    order = np.argsort(runs)
    runs, owners = runs[order], np.repeat(range(len(works)), [len(w.runs) for w in works])[order]
    editions: dict[FoundWork, list[Copy]] = {}
    for copy in files:
        spans = map(slice, runs.searchsorted(copy.runs), runs.searchsorted(copy.runs, "right"))
        shared = np.bincount(np.concatenate([[0], *(owners[span] for span in spans)]))
        if shared.max() < max(_SAME_TEXT * len(copy.runs), _FEWEST_RUNS):
            print(f"In no work: {copy.file.path}")
            continue
        holders = [works[i] for i in np.flatnonzero(shared >= _SAME_LENGTH * shared.max())]
        editions.setdefault(min(holders, key=lambda work: work.words), []).append(copy)
    for work, edition in editions.items():
        if all(known[0].collection != edition[0].collection for known in work.editions):
            work.editions.append(_preface_first(edition))


def _runs(edition: Sequence[Copy]) -> np.ndarray:
    return np.unique(np.concatenate([np.zeros(0, np.uint64), *(copy.runs for copy in edition)]))


def _share(runs: np.ndarray, among: np.ndarray) -> float:
    found = among.searchsorted(runs, "right") - among.searchsorted(runs)
    return found.sum() / max(len(runs), _FEWEST_RUNS)


def _best_cited(versions: Sequence[Copy]) -> Copy:
    return max(versions, key=lambda copy: len(set(copy.refs)))


def _preface_first(edition: Sequence[Copy]) -> list[Copy]:
    preface = re.compile(r"(\.pr|nhpr|praef|praefatio|prologus|proem)$")
    return sorted(edition, key=lambda copy: not preface.search(copy.stem))


@cache
def _is_tesserae(stem: str) -> bool:
    return not re.match(r"(phi|tlg|stoa)\d|[A-Z]", stem)


@cache
def _perseus_work(stem: str) -> str:
    return ".".join(stem.split(".")[:2])


@cache
def _tesserae_names(stem: str) -> tuple[str, str, str]:
    """A file's author, its work, and its work with its part."""
    author, _, rest = stem.partition(".")
    author = author.removesuffix("_pseudo")
    name = facts("collections")["authors"].get(author) or canonical_author(_title(author))
    return name, rest.partition(".part.")[0], rest


def _title(stem: str) -> str:
    first, *words = stem.split("_")
    return " ".join([first.title(), *(w if w in _SMALL_WORDS else w.title() for w in words)])
