"""The ``library`` command: what there is, what is here, and fetching the rest."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, get_args

from varro.catalogue.entries import Entry, catalogue, files_of
from varro.catalogue.listing import Listing, listings
from varro.catalogue.names import within
from varro.catalogue.own import all_entries
from varro.catalogue.searching import advice, interpret, search, select
from varro.catalogue.shelf import Shelf
from varro.errors import VarroError
from varro.library import changes
from varro.report import Paragraph, Report, Table, sign
from varro.report.blocks import Block
from varro.support.phrasing import counted

Action = Literal["list", "search", "download", "remove", "adopt", "index"]

_EXAMPLES = {
    "search": "gallic war",
    "download": "vergil/aeneid",
    "remove": "vergil/aeneid",
    "adopt": "FOLDER",
}
_MEGABYTE = 1e6


def library(
    action: str | None = None,
    *names: str | os.PathLike[str],
    mirror: str | os.PathLike[str] | None = None,
    index: bool = True,
) -> Report:
    """List, search and download Latin and Greek texts.

    A work in your library can be the TEXT of any command: `varro surprise homer/iliad`.

    Args:
        action: One of list, search, download, remove, adopt and index. With none, show the
            collections.
        names: Collections (perseus-latin), authors (vergil) or works (vergil/aeneid). For search,
            words. For adopt, a folder that holds a copy of a collection, or your own texts.
        mirror: Download from this address or folder, which has a subfolder for each collection.
        index: Index the new works for `search` and `echoes` now, and not when they first need it.
    """
    given = [os.fspath(name) for name in names]
    _check(action, given, mirror)
    match action:
        case None:
            return _overview()
        case "list" | "search":
            return _listing(action, given)
        case "download":
            address = None if mirror is None else os.fspath(mirror)
            report = _arrival("Downloaded", changes.download(given, address))
        case "adopt":
            report = _arrival("Copied", changes.adopt(given))
        case "remove":
            report = _removal(changes.remove(given))
        case _:
            report = _report("Your library is indexed for search and echoes.", {}, [])
    from varro.intertext.index import cache, updating

    if action == "remove":
        cache.prune(spared=0)
    elif index or action == "index":
        warnings = updating.update_index(completely=action == "index")
        return replace(report, warnings=[*report.warnings, *warnings])
    return report


def _check(action: str | None, names: Sequence[str], mirror: object) -> None:
    if action not in (None, *get_args(Action)):
        raise VarroError(
            f"The library cannot '{action}'. Choose from: {', '.join(get_args(Action))}. "
            "For example: varro library download vergil/aeneid"
        )
    if action in _EXAMPLES and not any(map(str.strip, names)):
        raise VarroError(f"Say what to {action}, as in: varro library {action} {_EXAMPLES[action]}")
    if mirror is not None and action != "download":
        raise VarroError(
            "--mirror goes with download: varro library download NAME --mirror ADDRESS"
        )


def _overview() -> Report:
    shelf = Shelf.open()
    entries = all_entries(shelf)
    present = sum(bool(shelf.best(entry)) for entry in entries)
    blocks: list[Block] = [_collections(shelf)]
    if shelf.folders:
        found = [os.path.isdir(folder) for folder in shelf.folders]  # noqa: PTH112
        blocks.append(Table("folders", {"folder": shelf.folders, "found": found}, "Your own texts"))
    blocks.append(
        Paragraph(
            "Find a work with `varro library search gallic war`, and fetch it with `varro library "
            "download caesar/gallic-war`. An author's or a collection's name fetches all of it."
        )
    )
    headline = f"Your library has {present:,} of {len(entries):,} works, in {shelf.root}."
    return _report(headline, {"works": len(entries), "present": present}, blocks)


def _listing(action: str, names: Sequence[str]) -> Report:
    shelf = Shelf.open()
    entries = all_entries(shelf)
    if action == "search":
        found = search(" ".join(names), entries)
    else:
        wanted = [interpret(name, entries).name for name in names]
        found = [entry for name in wanted for entry in select(name, entries)] if names else entries
    rows = _rows(found, shelf)
    present = sum(row.present for row in rows)
    headline = f"{counted(len(rows), 'work')}; your library has {present:,}."
    if not rows:
        headline = f"No work matches. {advice(' '.join(names), entries)}".strip()
    return _report(headline, {"works": len(rows), "present": present}, [_works(rows, None)])


def _arrival(verb: str, change: changes.Change) -> Report:
    shelf = Shelf.open()
    rows = [row for row in _rows(change.entries, shelf) if row.present]
    size = sum(file.size for file in change.files)
    said = _moved(verb, len(change.files), size)
    said += [f"Varro will read your texts where they are, in {each}." for each in change.folders]
    works = len({row.id for row in rows})
    example = f": try `varro read {rows[0].id}`" if rows else ""
    headline = (
        f"{' '.join(said) or 'Nothing was missing.'} {counted(works, 'work')} ready{example}."
    )
    sources = {row.collection for row in rows} | {f.path.split("/")[0] for f in change.files}
    blocks: list[Block] = [_works(rows, 12)]
    blocks += [_credit(name) for name in catalogue().collections if name in sources]
    summary = {"works": works, "files": len(change.files), "bytes": size}
    return _report(headline, summary, blocks, change.warnings)


def _removal(change: changes.Change) -> Report:
    size = sum(file.size for file in change.files)
    said = _moved("Removed", len(change.files), size)
    said += [f"Forgot {folder}; its files are untouched." for folder in change.folders]
    headline = " ".join(said) or "There was nothing to remove."
    table = Table("files", {"file": [file.path for file in change.files]}, terminal_rows=0)
    return _report(headline, {"files": len(change.files), "bytes": size}, [table], change.warnings)


def _report(
    headline: str, summary: dict[str, int], blocks: Sequence[Block], warnings: Sequence[str] = ()
) -> Report:
    return Report("Library", headline, summary, blocks, sign("library", []), warnings)


def _rows(entries: Sequence[Entry], shelf: Shelf) -> list[Listing]:
    return list(dict.fromkeys(listings(entries, shelf)))


def _works(rows: Sequence[Listing], terminal_rows: int | None) -> Table:
    columns = {name: [getattr(row, name) for row in rows] for name in Listing._fields}
    columns["other_titles"] = ["; ".join(row.other_titles) for row in rows]
    columns["MB"] = [row.size / _MEGABYTE for row in rows]
    columns["authorship"] = list(map(_authorship, rows))
    shown = ["id", "collection", "extent", "MB", "present", "authorship"]
    shown = shown if any(columns["authorship"]) else shown[:-1]
    return Table("works", columns, "Works", "", {"MB": ".2f"}, terminal_rows, shown=shown)


def _authorship(row: Listing) -> str:
    if row.author.startswith("Pseudo-"):
        return "spurious"
    return "doubts" if row.doubt else ""


def _collections(shelf: Shelf) -> Table:
    rows = []
    for name, about in catalogue().collections.items():
        editions = [entry.editions[0] for entry in within([name], catalogue().entries)]
        size = sum(file.size for file in files_of(editions)) / _MEGABYTE
        counts = {"works": len(editions), "present": sum(map(shelf.holds, editions)), "MB": size}
        rows.append({"collection": name, **counts, **about._asdict()})
    shown = ["collection", "works", "present", "MB", "licence", "credit"]
    columns = {c: [row[c] for row in rows] for c in (*shown, "contents", "repository", "commit")}
    return Table("collections", columns, "Collections", formats={"MB": ".0f"}, shown=shown)


def _credit(name: str) -> Paragraph:
    about = catalogue().collections[name]
    return Paragraph(
        f"{about.credit}. Licence: {about.licence}. "
        f"From {about.repository} on GitHub, at commit {about.commit[:7]}.",
        f"Credit for {name}",
    )


def _moved(verb: str, files: int, size: int) -> list[str]:
    amount = f"{size / _MEGABYTE:,.1f} MB" if size >= _MEGABYTE else f"{size / 1000:.0f} kB"
    return [f"{verb} {counted(files, 'file')} ({amount})."] if files else []
