"""Downloading, adopting and removing. Each happens whole or not at all."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from varro.errors import VarroError
from varro.readers.folders import text_files
from varro.readers.library.adoption import lies_as_upstream, recognise
from varro.readers.library.catalogue import OWN, Edition, Entry, File, catalogue, files_of
from varro.readers.library.names import collections_named, key, select, within
from varro.readers.library.own import all_entries, own_entries
from varro.readers.library.shelf import Shelf, changing
from varro.readers.paths import existing, find

_NAMED = 5  # files in a warning


class Change(NamedTuple):
    entries: Sequence[Entry]  # the works concerned
    files: Sequence[File]  # those that came or went
    folders: Sequence[str] = ()  # of the user's own, adopted or forgotten
    warnings: Sequence[str] = ()


def download(names: Sequence[str], mirror: str | None) -> Change:
    from varro.readers.library import downloads

    with changing() as shelf:
        entries, editions = _selected(names, shelf), []
        for name in names:
            collection = collections_named(name)
            for entry in within(list(catalogue().collections), _selected([name], shelf)):
                editions += entry.editions if collection else [_to_fetch(entry, shelf)]
        if not editions:
            raise VarroError(f"There is nothing to download: {', '.join(names)} is your own.")
        files = [file for file in files_of(editions) if not shelf.has_intact(file)]
        downloads.download(files, shelf.incoming, mirror)
        shelf.take_in(files)
    return Change(entries, files)


def _to_fetch(entry: Entry, shelf: Shelf) -> Edition:
    """The best edition, unless a sound one is here already."""
    here = shelf.best(entry)
    return here if here and not here.flaw else entry.editions[0]


def adopt(names: Sequence[str]) -> Change:
    """Copy the catalogue's files out of the folders, and remember those of the user's own texts."""
    folders = [existing(name).resolve() for name in names]
    files: dict[str, File] = {}
    own, entries, warnings = [], [], []
    with changing() as shelf:
        for folder in folders:
            texts = text_files(folder)
            others, is_checkout = dict.fromkeys(texts), False
            for path, file, content in recognise(texts):
                del others[path]
                is_checkout |= lies_as_upstream(path, file)
                (shelf.incoming / file.sha256).write_bytes(content)
                files[file.path] = file
            if others and not is_checkout and (works := own_entries(folder)):
                own.append(str(folder))
                entries += works
                placed = {Path(file.path) for work in works for file in work.editions[0].files}
                warnings += _passed_over([p for p in others if p not in placed], "name no author")
            elif len(others) == len(texts):
                raise VarroError(
                    f"Varro recognises no file in {folder}, and cannot tell who wrote them. "
                    "Give each author a subfolder, or name the files Author_Title."
                )
            else:
                warnings += _passed_over(list(others), "are not in the catalogue")
        shelf.folders = list(dict.fromkeys([*shelf.folders, *own]))
        shelf.take_in(list(files.values()))
    known = {entry.id: entry for entry in all_entries(shelf)}
    warnings += [
        f"{work.id} reads another edition that you have. Yours is {OWN}:{work.id}."
        for work in entries
        if (best := shelf.best(known[work.id])) and best.collection != OWN
    ]
    entries += [
        e for e in catalogue().entries if any(f.path in files for f in files_of(e.editions))
    ]
    return Change(entries, list(files.values()), own, warnings)


def _passed_over(paths: Sequence[Path], reason: str) -> list[str]:
    names = ", ".join(path.name for path in paths[:_NAMED]) + ", ..." * (len(paths) > _NAMED)
    return [f"Passed over files that {reason} ({len(paths):,}): {names}"] * bool(paths)


def remove(names: Sequence[str]) -> Change:
    """Delete the library's own copies. A folder of the user's is only forgotten."""
    with changing() as shelf:
        folders = {name: _folders_named(name, shelf) for name in names}
        entries = _selected([name for name in names if not folders[name]], shelf)
        copies = within(list(catalogue().collections), entries)
        files = files_of([edition for entry in copies for edition in entry.editions])
        held = [file for file in files if file.path in shelf.files]
        forgotten = [f for f in shelf.folders if any(f in named for named in folders.values())]
        shelf.folders = [folder for folder in shelf.folders if folder not in forgotten]
        shelf.discard(files)
    kept = ", ".join(entry.id for entry in within([OWN], entries)[:_NAMED])
    advice = (
        f"Varro leaves your own files alone ({kept}). "
        "To forget their folder: varro library remove FOLDER"
    )
    return Change(entries, held, forgotten, [advice] * bool(kept))


def _folders_named(name: str, shelf: Shelf) -> list[str]:
    if key(name) == OWN:
        return shelf.folders
    path = (find(name) or Path(name)).resolve()
    return [folder for folder in shelf.folders if Path(folder) == path]


def _selected(names: Sequence[str], shelf: Shelf) -> list[Entry]:
    entries = all_entries(shelf)
    return [entry for name in names for entry in select(name, entries)]
