"""The texts in the user's own folders, as works in the library."""

from pathlib import Path

from varro.readers.authors import author_and_work, canonical_author, places, same_author
from varro.readers.folders import text_files
from varro.readers.library.catalogue import OWN, Edition, Entry, File, catalogue
from varro.readers.library.names import by, key, slug, titled
from varro.readers.library.shelf import Shelf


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
    works: dict[tuple[str, str], list[tuple[str, str, Path]]] = {}
    for file, place in zip(files, places(folder, files), strict=True):
        author, title = _author_and_title(file, place.subfolders, place.wrapper)
        if key(author) and key(title):
            works.setdefault((key(author), key(title)), []).append((author, title, file))
    return [_entry(*parts[0][:2], [file for _, _, file in parts]) for parts in works.values()]


def _author_and_title(
    file: Path, subfolders: tuple[str, ...], wrapper: str | None
) -> tuple[str, str]:
    named, title = author_and_work(file.stem)
    if wrapper and not named:
        subfolders = (wrapper, *subfolders)
    author, *works = subfolders or [named or ""]
    if works:
        title = works[0]
    elif not (named and same_author(named, author)):
        title = author_and_work(file.stem.replace("_", " "))[1]
    return canonical_author(author.replace("_", " ")), title.replace("_", " ")


def _entry(author: str, title: str, paths: list[Path]) -> Entry:
    editions = [Edition(OWN, [File(str(path), path.stat().st_size) for path in paths])]
    theirs = by(author, catalogue().entries)
    for known in titled(title, theirs):
        return known._replace(editions=editions)
    author = theirs[0].credited if theirs and "pseud" in key(author) else author
    return Entry(f"{slug(author)}/{slug(title)}", author, title, editions)
