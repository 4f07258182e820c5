"""Several texts, each with its author and work."""

import re
from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple, Unpack

from varro.catalogue.authors import (
    Place,
    author_and_work,
    canonical_author,
    places,
    same_author,
    work_of,
)
from varro.errors import VarroError
from varro.languages import normalise
from varro.readers.loading import TextSource, gather
from varro.readers.options import Reading
from varro.text import Passage, Vocabulary

_CTS_NUMBER = re.compile(r"(tlg|phi|stoa)\d+")  # Perseus's folders are numbered, not named


class Authored(NamedTuple):
    author: str | None
    work: str  # the books of one work share this
    passage: Passage
    path: Path | None  # None unless it was read from a file that the user named


def load_authored(texts: Iterable[TextSource], **reading: Unpack[Reading]) -> list[Authored]:
    """Each text with its author and work: from the library, or its subfolder, name or header."""
    groups, authored = gather(texts, Vocabulary(normalise), reading), []
    for passages, files, folder, from_library in groups:
        if from_library:
            authored += [Authored(p.work.author, p.work.title, p, None) for p in passages]
            continue
        found = places(folder, files, alone=len(groups) == 1) if folder else [Place()]
        for place, passage, file in zip_longest(found, passages, files):
            authored.append(Authored(*_identify(place, passage), passage, file))
    return authored


def load_authors(
    texts: Iterable[TextSource], otherwise: str | None = None, **reading: Unpack[Reading]
) -> dict[str, dict[str, list[Passage]]]:
    """Texts by author, then by work. One that names no author is by ``otherwise``."""
    authors: dict[str, dict[str, list[Passage]]] = {}
    for author, work, passage, _ in load_authored(texts, **reading):
        author = author or otherwise
        if author is None:
            raise VarroError(
                f"Varro cannot tell who wrote '{passage.work.title}'. Give each author a "
                "subfolder, or name the files Author_Title."
            )
        name = next((known for known in authors if same_author(known, author)), author)
        authors.setdefault(name, {}).setdefault(work, []).append(passage)
    return authors


def _identify(place: Place, passage: Passage) -> tuple[str | None, str]:
    title = passage.work.title
    in_header = passage.work.author and canonical_author(passage.work.author)
    if in_header and any(map(_CTS_NUMBER.fullmatch, place.subfolders)):
        return in_header, ".".join(place.subfolders[-2:])
    if place.subfolders:
        author, *works = place.subfolders
        return author, works[0] if works else work_of(title)
    named, work = author_and_work(title)
    # Pedecerto's file names are abbreviations, such as VAL_FL-argo.
    if in_header and (not named or passage.work.input_format == "pedecerto"):
        return in_header, work_of(title)
    return named or place.wrapper, work
