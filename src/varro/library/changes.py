"""Downloading, adopting and removing. A work is in the library only when all its files are."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from varro.catalogue.entries import OWN, Edition, Entry, File, catalogue, files_of
from varro.catalogue.names import key, within
from varro.catalogue.own import all_entries
from varro.catalogue.searching import interpret, select
from varro.catalogue.shelf import Shelf, changing
from varro.errors import VarroError
from varro.library.adoption import examine
from varro.readers.paths import existing, find

_NAMED = 5  # works in a warning


class Change(NamedTuple):
    entries: Sequence[Entry]  # the works concerned
    files: Sequence[File]  # those that came or went
    folders: Sequence[str] = ()  # of the user's own, adopted or forgotten
    warnings: Sequence[str] = ()


def download(names: Sequence[str], mirror: str | None) -> Change:
    from varro.library import downloads

    with changing() as shelf:
        wanted = [interpret(name, all_entries(shelf)) for name in names]
        entries = _selected([meant.name for meant in wanted], shelf)
        editions = [_to_fetch(entry, shelf) for entry in _catalogued(entries)]
        if not editions:
            raise VarroError(f"There is nothing to download: {', '.join(names)} is your own.")
        files = [file for file in files_of(editions) if not shelf.has_intact(file)]
        try:
            downloads.download(files, shelf.incoming, mirror)
        finally:
            if arrived := downloads.arrived(files, shelf.incoming):
                shelf.take_in(arrived)
    return Change(entries, files, warnings=[meant.warning for meant in wanted if meant.warning])


def _to_fetch(entry: Entry, shelf: Shelf) -> Edition:
    """The best edition, unless a sound one is here already."""
    here = shelf.best(entry)
    return here if here and not here.flaw else entry.editions[0]


def adopt(names: Sequence[str]) -> Change:
    """Copy the catalogue's files out of the folders, and remember those of the user's own texts."""
    folders = [existing(name).resolve() for name in names]
    with changing() as shelf:
        finds = {str(folder): examine(folder, shelf.incoming) for folder in folders}
        files = {file.path: file for found in finds.values() for file in found.files}
        own = [folder for folder, found in finds.items() if found.own]
        shelf.folders = list(dict.fromkeys([*own, *shelf.folders]))
        shelf.take_in(list(files.values()))
    works = [work for found in finds.values() for work in found.own]
    copied = [e for e in catalogue().entries if any(f.path in files for f in files_of(e.editions))]
    warnings = [warning for found in finds.values() for warning in found.warnings]
    return Change([*works, *copied], [*files.values()], own, warnings + _hidden(works, shelf))


def _hidden(own: Sequence[Entry], shelf: Shelf) -> list[str]:
    downloaded = {entry.id for entry in catalogue().entries if shelf.best(entry)}
    return [
        f"{work.id} still reads the edition that you downloaded. Yours is {OWN}:{work.id}."
        for work in own
        if work.id in downloaded
    ]


def remove(names: Sequence[str]) -> Change:
    """Delete the library's own copies. A folder of the user's is only forgotten."""
    with changing() as shelf:
        folders = {name: _folders_named(name, shelf) for name in names}
        entries = _selected([name for name in names if not folders[name]], shelf)
        files = files_of([edition for entry in _catalogued(entries) for edition in entry.editions])
        held = [file for file in files if file.path in shelf.files]
        forgotten = [f for f in shelf.folders if any(f in named for named in folders.values())]
        shelf.folders = [folder for folder in shelf.folders if folder not in forgotten]
        shelf.discard(files)
    kept = ", ".join(entry.id for entry in within([OWN], entries)[:_NAMED])
    advice = (
        f"Varro leaves your own files alone ({kept}). "
        "To forget their folder: varro library remove FOLDER"
    )
    return Change(entries, held, forgotten, [advice] if kept else [])


def _folders_named(name: str, shelf: Shelf) -> list[str]:
    if key(name) == OWN:
        return shelf.folders
    path = (find(name) or Path(name)).resolve()
    return [folder for folder in shelf.folders if Path(folder) == path]


def _catalogued(entries: Sequence[Entry]) -> list[Entry]:
    return within(list(catalogue().collections), entries)


def _selected(names: Sequence[str], shelf: Shelf) -> list[Entry]:
    entries = all_entries(shelf) if names else []
    return [entry for name in names for entry in select(name, entries)]
