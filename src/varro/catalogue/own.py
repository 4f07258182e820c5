"""The texts in the user's own folders, as works in the library."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from varro.catalogue.authors import (
    Place,
    author_and_work,
    canonical_author,
    places,
    same_author,
    work_of,
)
from varro.catalogue.entries import OWN, Edition, Entry, File, catalogue
from varro.catalogue.names import by, key, slug, titled
from varro.catalogue.shelf import Shelf
from varro.support.folders import text_files


class _Book(NamedTuple):
    author: str
    work: str  # without the number of the book
    title: str
    path: Path


def all_entries(shelf: Shelf) -> list[Entry]:
    """The catalogue's works and the user's. A copy of a catalogued work is its last edition."""
    entries = {entry.id: entry for entry in catalogue().entries}
    for folder in filter(Path.is_dir, map(Path, shelf.folders)):
        for own in own_entries(folder):
            known = entries.get(own.id)
            editions = [*known.editions, *own.editions] if known else own.editions
            entries[own.id] = (known or own)._replace(editions=editions)
    return list(entries.values())


def own_entries(folder: Path) -> list[Entry]:
    """The works whose files name an author, by their subfolder or as Author_Title."""
    files = text_files(folder)
    works: dict[tuple[str, str], list[_Book]] = {}
    for book in map(_book, files, places(folder, files)):
        if key(book.author) and key(book.work):
            works.setdefault((key(book.author), key(book.work)), []).append(book)
    return list(map(_entry, works.values()))


def _book(file: Path, place: Place) -> _Book:
    named, work = author_and_work(file.stem)
    subfolders = place.subfolders
    if place.wrapper and not named:
        subfolders = (place.wrapper, *subfolders)
    author, *inner = subfolders or [named or ""]
    if inner:
        title = work = inner[0]
    elif named and same_author(named, author):
        title = file.stem[len(named) + 1 :]
    else:
        title, work = file.stem, work_of(file.stem)
    author, work, title = (name.replace("_", " ").strip() for name in (author, work, title))
    return _Book(canonical_author(author), work, title, file)


def _entry(books: Sequence[_Book]) -> Entry:
    author, work, title, _ = books[0]
    title = work if len(books) > 1 else title  # Heroides 15 alone is not the Heroides
    editions = [Edition(OWN, [File(str(book.path), book.path.stat().st_size) for book in books])]
    if known := titled(title, by(author, catalogue().entries)):
        return known[0]._replace(editions=editions)
    return Entry(f"{slug(author)}/{slug(title)}", author, title, editions)
