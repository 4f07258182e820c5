"""Rebuilds the library's catalogue from the collections and library.toml, in about a minute."""

import json
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from training.data import collection
from varro.catalogue.authors import canonical_author
from varro.catalogue.entries import CATALOGUE, Collection, Edition, Entry, File
from varro.catalogue.names import key, label, slug
from varro.errors import VarroError
from varro.readers import load, text_files
from varro.support.atomic import write_atomically
from varro.text.citations import cite_range

FACTS = tomllib.loads(Path(__file__).with_name("library.toml").read_text("utf-8"))
_COMPLETE = 0.9  # of the words of the fullest edition
_WELL_CITED = 0.7  # of the lines have a citation of their own
_SMALL_WORDS = {"against", "and", "at", "for", "of", "on", "the", "to", "with"}
_SMALL_WORDS |= {"a", "ad", "an", "aut", "cum", "de", "et", "ex", "in", "pro", "sive", "vel"}


class Copy(NamedTuple):
    """A file of a collection, as Varro reads it."""

    file: File
    stem: str
    language: str
    refs: list[str]
    words: int

    @property
    def collection(self) -> str:
        return self.file.path.partition("/")[0]


def main() -> None:
    entries = {entry.id: entry for entry in map(_judged, _entries())}
    for id_ in FACTS["gathered"]["ids"]:
        entries |= _gathered(entries[id_], list(entries.values()))
    _check(list(entries.values()))
    collections = [Collection(name, **about) for name, about in FACTS["collections"].items()]
    rows = [",\n".join(map(_json, each)) for each in (collections, entries.values())]
    write_atomically(
        CATALOGUE, '{{"collections":[\n{}\n],"works":[\n{}\n]}}\n'.format(*rows).encode()
    )
    print(f"{len(entries)} works, {CATALOGUE.stat().st_size:,} bytes")


@cache
def _copies() -> list[Copy]:
    copies = []
    for name in FACTS["collections"]:
        folder = collection(name)
        # Pedecerto's note lists the files that come from other repositories.
        elsewhere = (folder / "SOURCE.txt").read_text("utf-8") if name == "pedecerto" else ""
        for path in text_files(folder):
            left_out = any(re.fullmatch(p, path.stem) for p in FACTS["left_out"]["files"])
            if path.suffix in (".xml", ".tess") and not left_out and path.name not in elsewhere:
                try:
                    copies.append(_copy(path, folder))
                except VarroError as error:
                    print(f"Left out: {error}")
    return copies


def _copy(path: Path, folder: Path) -> Copy:
    text = load(path)
    name = f"{folder.name}/{path.relative_to(folder).as_posix()}"
    file = File(name, path.stat().st_size, text.work.sources[0].sha256)
    refs = [ref for ref, _ in dict.fromkeys(zip(text.refs, text.lines, strict=True))]
    return Copy(file, path.stem, text.language, refs, len(text.word_ids))


def _entries() -> Iterator[Entry]:
    taken = set()
    for author, works in FACTS["works"].items():
        for titles, patterns in works.items():
            editions = [_matching(pattern, author) for pattern in patterns.split()]
            taken |= {copy.stem for copies in editions for copy in copies}
            yield _entry(author, titles.split("; "), editions)
    unlisted = (c for c in _copies() if c.file.path.endswith(".tess") and c.stem not in taken)
    for author, title in dict.fromkeys(_tesserae_names(copy.stem)[:2] for copy in unlisted):
        yield _entry(author, [_title(title)], [_matching(title, author)])


@cache
def _tesserae_names(stem: str) -> tuple[str, str, str]:
    """A file's author, its work, and its work with its part."""
    author, _, rest = stem.partition(".")
    name = FACTS["authors"].get(author) or canonical_author(author.replace("_", " ").title())
    return name, rest.partition(".part.")[0], rest


def _title(stem: str) -> str:
    first, *words = stem.split("_")
    return " ".join([first.title(), *(w if w in _SMALL_WORDS else w.title() for w in words)])


def _matching(pattern: str, author: str) -> list[Copy]:
    """An edition's files, in order. Where Perseus has several of a book, the best cited."""
    found: dict[str, Copy] = {}
    for copy in _copies():
        if copy.file.path.endswith(".tess"):
            name, work, book = _tesserae_names(copy.stem)
            matches = name == author and (re.fullmatch(pattern, work) or pattern == book)
        else:
            matches = re.fullmatch(pattern, book := ".".join(copy.stem.split(".")[:2]))
        if matches and (book not in found or len(set(copy.refs)) > len(set(found[book].refs))):
            found[book] = copy
    if not found:
        raise SystemExit(f"No file of {author}'s matches {pattern}.")
    return sorted(found.values(), key=lambda copy: not copy.stem.endswith(".part.pr"))


def _entry(author: str, titles: list[str], editions: list[list[Copy]]) -> Entry:
    id_ = f"{slug(author)}/{slug(titles[0])}"
    for copies in editions:
        if ".part." not in (stem := copies[0].stem) or len(copies) > 1:
            titles += [_title(_tesserae_names(stem)[1])] * copies[0].file.path.endswith(".tess")
    title, *others = (t for i, t in enumerate(titles) if key(t) not in map(key, titles[:i]))
    fullest = max((sum(copy.words for copy in copies) for copies in editions), default=0)
    ranked = sorted((_edition(id_, c, fullest) for c in editions), key=lambda e: bool(e.flaw))
    return Entry(id_, author, title, ranked, editions[0][0].language if editions else "", others)


def _edition(id_: str, copies: list[Copy], fullest: int) -> Edition:
    strays = FACTS["strays"].get(id_, ())
    files = [copy.file for copy in copies]
    refs = [ref for copy in copies for ref in copy.refs if ref.split(".")[0] not in strays]
    if len({copy.refs[0] for copy in copies}) < len(copies):  # each begins again from 1
        files = [copy.file._replace(label=_book(copy.stem)) for copy in copies]
        refs = [f"{f.label}.{ref}" for f, c in zip(files, copies, strict=True) for ref in c.refs]
    share = sum(copy.words for copy in copies) / fullest
    flaw = FACTS["flaws"].get(f"{copies[0].collection}:{id_}", "")
    if share < _COMPLETE:
        flaw = f"has only {share:.0%} of the words of the fullest edition"
    elif len(set(refs)) < _WELL_CITED * len(refs):
        flaw = "gives one citation to several lines"
    return Edition(copies[0].collection, files, cite_range(refs[0], refs[-1]), flaw, strays)


def _book(stem: str) -> str:
    """Genesis in ``jerome.vulgate.part.1.genesis``, and 2 in ``HOR-sat2``."""
    return stem.rpartition(".")[2] if "." in stem else stem[-1]


def _judged(entry: Entry) -> Entry:
    if doubted := FACTS["doubted"].get(entry.id):
        return entry._replace(doubt=doubted["doubt"], doubted=doubted["books"])
    for verdict in ("spurious", "disputed"):
        for sentence, ids in FACTS[verdict].items():
            if any(re.fullmatch(pattern, entry.id) for pattern in ids.split()):
                doubt = sentence.format(title=entry.title, author=entry.author)
                return entry._replace(doubt=doubt, spurious=verdict == "spurious")
    return entry


def _gathered(whole: Entry, entries: list[Entry]) -> dict[str, Entry]:
    """The whole, with an edition from each collection that has its parts; and those parts."""
    parts = [
        e._replace(within=whole.id) for e in entries if e.author == whole.author and e != whole
    ]
    labels = [label(part.title) for part in parts]
    editions = list(whole.editions)
    for row in zip(*(part.editions for part in parts), strict=True):
        files = [e.files[0]._replace(label=name) for e, name in zip(row, labels, strict=True)]
        editions.append(Edition(row[0].collection, files, f"{labels[0]}-{labels[-1]}"))
    whole = whole._replace(editions=editions, language=parts[0].language)
    return {entry.id: entry for entry in (whole, *parts)}


def _check(entries: list[Entry]) -> None:
    ids = [entry.id for entry in entries]
    named = [*FACTS["strays"], *FACTS["doubted"], *(name.split(":")[1] for name in FACTS["flaws"])]
    for verdicts in (FACTS["spurious"], FACTS["disputed"]):
        named += " ".join(verdicts.values()).split()
    if unknown := [name for name in named if not any(re.fullmatch(name, id_) for id_ in ids)]:
        raise SystemExit(f"library.toml names works that there are not: {unknown}")


def _json(row: Any) -> str:
    return json.dumps(_stored(row), ensure_ascii=False, separators=(",", ":"))


def _stored(value: Any) -> Any:
    """A record without its empty fields. A file is a list, since there are so many."""
    if isinstance(value, File):
        return list(filter(None, value))
    if hasattr(value, "_asdict"):
        return {name: _stored(field) for name, field in value._asdict().items() if field}
    return list(map(_stored, value)) if isinstance(value, list) else value


if __name__ == "__main__":
    main()
