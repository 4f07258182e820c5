"""Every catalogued work once, whatever collections hold it, read straight from VARRO_DATA.

for work in works(language="latin"):
    if work.period == "classical" and work.is_secure:
        passage = work.load()
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Unpack

from training.data import collection
from training.library import facts
from varro.catalogue.entries import Edition, Entry, File, catalogue
from varro.catalogue.shelf import Shelf
from varro.languages import normalise
from varro.readers import Reading
from varro.readers.editions import EditionReader
from varro.readers.works import whole
from varro.text import Passage, Vocabulary

HELD_OUT = {"ovid/remedia-amoris"}  # the README's example rests on no model's having seen it
_UNLICENSED = {"pedecerto"}  # allows no derivatives, and so no models
_PERIODS = {"classical": 2, "late antique": 6, "medieval": 14, "neo-Latin": 21}  # last centuries


@dataclass(frozen=True)
class CataloguedWork:
    id: str
    author: str  # with "Pseudo-" if the work is spurious
    title: str
    language: str
    doubt: str  # a sentence, if not all of it is securely the author's
    century: int  # of the author that it is ascribed to; negative before Christ
    kind: str  # "author", "anthology", "translation" or "anonymous"
    entry: Entry
    edition: Edition  # the best

    @property
    def period(self) -> str:
        return next(name for name, last in _PERIODS.items() if self.century <= last)

    @property
    def size(self) -> int:
        """In bytes, with any markup."""
        return self.edition.size

    @property
    def is_secure(self) -> bool:
        """Whether what ``load`` gives is one known writer's own."""
        return self.kind == "author" and not self.entry.is_doubtful

    def load(
        self,
        securely: bool = True,
        vocabulary: Vocabulary | None = None,
        **reading: Unpack[Reading],
    ) -> Passage:
        """With ``securely``, the books that may be another's are left out."""
        shelf = _DataShelf(collection(self.edition.collection).parent, {}, [])
        words = Vocabulary(normalise) if vocabulary is None else vocabulary
        return whole(EditionReader(shelf, words, reading).read(self.entry, self.edition, securely))


class _DataShelf(Shelf):
    def has_intact(self, file: File) -> bool:
        return True


def works(language: str | None = None, for_training: bool = True) -> list[CataloguedWork]:
    """No text comes twice: of a whole and its parts, as Suetonius's Lives, only the whole."""
    found = []
    for entry in catalogue().entries:
        editions = [e for e in entry.editions if e.collection not in _UNLICENSED]
        if entry.within or not editions or (for_training and entry.id in HELD_OUT):
            continue
        if language in (None, entry.language):
            names = entry.id, entry.credited, entry.title, entry.language, entry.doubt
            century, kind = int(_label("centuries", entry)), _label("kinds", entry) or "author"
            found.append(CataloguedWork(*names, century, kind, entry, editions[0]))
    return found


def _label(table: str, entry: Entry) -> str:
    by_author, by_id = _labels(table)
    matching = (label for pattern, label in by_id.items() if re.fullmatch(pattern, entry.id))
    return next(matching, by_author.get(entry.author, ""))


@cache
def _labels(table: str) -> tuple[Mapping[str, str], Mapping[str, str]]:
    rows = facts("authors")[table].items()
    labels = {name.strip(): label for label, names in rows for name in re.split("[;\n]", names)}
    return labels, {name: label for name, label in labels.items() if "/" in name}
