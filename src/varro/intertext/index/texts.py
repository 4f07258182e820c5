"""The texts to be indexed, each known by a key that changes when the text does."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from varro.catalogue.entries import OWN, Edition, Entry
from varro.catalogue.names import look_up, names_a_work
from varro.catalogue.own import all_entries
from varro.catalogue.searching import interpret
from varro.catalogue.shelf import Shelf
from varro.errors import VarroError
from varro.languages import normalise
from varro.readers import Reading, TextSource
from varro.readers.editions import EditionReader
from varro.readers.loading import gather
from varro.readers.paths import find
from varro.readers.works import whole
from varro.support.options import check_unused
from varro.support.phrasing import some
from varro.text import Passage, Vocabulary

_BYTES_A_WORD = 8  # roughly, and with markup more


class Text(NamedTuple):
    name: str  # an id in the library, or a title
    label: str  # as a citation begins
    id: str  # what opens it as a TEXT; empty if nothing does
    author: str
    language: str  # empty until it is read, for a user's own work in the library
    words: int  # an estimate
    key: str
    read: Callable[[], Passage]
    passage: Passage | None = None  # where it is read already: outside the library


def digest(*parts: object) -> str:
    return blake2b(repr(parts).encode(errors="replace"), digest_size=12).hexdigest()


def library_texts() -> list[Text]:
    """Every work that is here, once."""
    shelf = Shelf.open()
    return _present(all_entries(shelf), shelf)


def chosen_texts(
    names: TextSource | Sequence[TextSource], reading: Reading
) -> tuple[list[Text], list[str]]:
    """The texts that some arguments name, or with none the library's; and any warnings."""
    if isinstance(names, str | os.PathLike | Passage):
        names = [names]
    if not names:
        check_unused("goes with texts that you name", **reading)
        if not (everything := library_texts()):
            raise VarroError(
                "Your library is empty. Name some texts, or fetch some: "
                "varro library download vergil"
            )
        return everything, []
    texts: list[Text] = []
    warnings: list[str] = []
    for name in names:
        in_library = not isinstance(name, Passage) and find(name) is None
        if in_library and not any(reading.values()):
            found, notes = _from_library(os.fspath(name))  # type: ignore[arg-type]
            if found:
                texts, warnings = texts + found, warnings + notes
                continue
        # Reading a name that the library lacks explains what is wrong with it.
        (group,) = gather([name], Vocabulary(normalise), reading)
        ids = [str(file) for file in group.files] or [name if isinstance(name, str) else ""]
        ids = ids if len(ids) == len(group.passages) else [""] * len(group.passages)
        texts += map(passage_text, group.passages, ids)
    return _told_apart(list({text.key: text for text in texts}.values())), warnings


def passage_text(passage: Passage, id: str = "") -> Text:
    work = passage.work
    key = digest(work.sources, passage.start, passage.language, passage.form, *passage.refs)
    key = digest(key, passage.string)
    author, words = work.author or "", len(passage.word_ids)
    return Text(
        work.title, work.title, id, author, passage.language, words, key, lambda: passage, passage
    )


def _told_apart(texts: list[Text]) -> list[Text]:
    """Files of one title go by their paths."""
    ids: dict[str, set[str]] = {}
    for text in texts:
        ids.setdefault(text.name, set()).add(text.id)
    return [
        text._replace(name=text.id, label=text.id) if text.id and len(ids[text.name]) > 1 else text
        for text in texts
    ]


def _from_library(name: str) -> tuple[list[Text], list[str]]:
    """A work, or all that is here under an author's name."""
    shelf = Shelf.open()
    known = all_entries(shelf)
    name, guess = interpret(name, known)
    entries = look_up(name, known)[: 1 if names_a_work(name) else None]
    texts = _present(entries, shelf)
    held = {text.id for text in texts}
    absent = [entry.title for entry in entries if not {entry.id, entry.within} & held]
    if ":" in name:  # another edition than the id alone would open
        ids = [f"{name.partition(':')[0]}:{text.id}" for text in texts]
        texts = [text._replace(id=id) for text, id in zip(texts, ids, strict=True)]
    lacking = f"Not in your library yet: {some(absent)}." if absent else ""
    return texts, [warning for warning in (guess, lacking) if warning]


def _present(entries: Sequence[Entry], shelf: Shelf) -> list[Text]:
    editions = {entry.id: edition for entry in entries if (edition := shelf.best(entry))}
    here = [entry for entry in entries if entry.id in editions and entry.within not in editions]
    return [_library_text(entry, editions[entry.id]) for entry in here]


def _library_text(entry: Entry, edition: Edition) -> Text:
    """A downloaded file is known by its checksum, and a user's own by its size and time."""
    own = edition.files if edition.collection == OWN else []
    key = digest(entry.id, entry.doubt, edition, [Path(f.path).stat().st_mtime_ns for f in own])
    words, read = edition.size // _BYTES_A_WORD, partial(_read, entry, edition)
    label = f"{entry.credited}, {entry.title}"
    return Text(entry.id, label, entry.id, entry.credited, entry.language, words, key, read)


def _read(entry: Entry, edition: Edition) -> Passage:
    return whole(EditionReader(Shelf.open(), Vocabulary(normalise), {}).read(entry, edition))
