"""One row for each work, for a table or a menu."""

from collections.abc import Iterable
from typing import NamedTuple

from varro.catalogue import searching
from varro.catalogue.entries import Entry
from varro.catalogue.own import all_entries
from varro.catalogue.shelf import Shelf


class Listing(NamedTuple):
    """A work, in the edition that its id would read, or else fetch."""

    id: str
    author: str
    title: str
    other_titles: tuple[str, ...]
    language: str  # empty for a work that is only in a folder of the user's
    collection: str
    size: int  # in bytes
    present: bool
    doubt: str
    extent: str


def list_works(search: str = "") -> list[Listing]:
    """Every work, or those whose author and titles hold the words of ``search``. Reads no text."""
    shelf = Shelf.open()
    entries = all_entries(shelf)
    return listings(searching.search(search, entries) if search else entries, shelf)


def listings(entries: Iterable[Entry], shelf: Shelf) -> list[Listing]:
    rows = []
    for entry in entries:
        here = shelf.best(entry)
        edition = here or entry.editions[0]
        about = entry.id, entry.credited, entry.title, tuple(entry.other_titles), entry.language
        rows.append(
            Listing(
                *about, edition.collection, edition.size, bool(here), entry.doubt, edition.extent
            )
        )
    return sorted(rows, key=lambda row: row.id.partition("/")[0])
