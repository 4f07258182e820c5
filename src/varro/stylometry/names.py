"""Finds the texts that a name in a label file stands for."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from itertools import takewhile

from varro.catalogue.authors import canonical_author
from varro.catalogue.entries import catalogue
from varro.catalogue.names import key, look_up
from varro.errors import VarroError
from varro.stylometry.texts import Item, Text, unsampled

_SUFFIX = re.compile(r"\.(txt|text|md|docx|odt|x?html?|pdf|tess|xml|tei|conllup?)$")


class Finder:
    """A name may have its suffix and its folders, or not."""

    def __init__(self, entries: Sequence[Item]) -> None:
        self.entries = entries
        self._folders: list[list[str]] = []
        self._exact: dict[str, list[int]] = defaultdict(list)
        self._loose: dict[str, list[int]] = defaultdict(list)
        for index, entry in enumerate(entries):
            text = entry if isinstance(entry, Text) else None
            folders, name = _parts(str(text.path.absolute()) if text and text.path else entry.name)
            self._folders.append(folders)
            self._exact[name].append(index)
            whole = text.passage.work.title if text else unsampled(name)
            self._loose[_loosely(whole)].append(index)

    def find(self, name: str) -> list[int]:
        found = self._named(name)
        if not found and "/" in name:  # perhaps another of the library's titles for a work
            with suppress(VarroError):
                for work in look_up(name, catalogue().entries)[:1]:
                    found = self._named(f"{work.credited}/{work.title}")
        return found

    def _named(self, name: str) -> list[int]:
        """The texts of that name whose folders agree with it the furthest."""
        folders, last = _parts(name)
        named = self._exact.get(last) or self._loose.get(_loosely(last), [])
        agreement = {
            index: sum(takewhile(bool, map(_same_folder, folders, self._folders[index])))
            for index in named
        }
        best = max(agreement.values(), default=0)
        found = [index for index, depth in agreement.items() if depth == best]
        # Seneca/Medea is not Euripides/Medea, though a file may have been moved.
        return [i for i in found if best or not folders or "/" not in self.entries[i].name]

    def nearest(self, name: str) -> str | None:
        near = get_close_matches(_parts(name)[1], self._exact, 1, 0.85)
        return self.entries[self._exact[near[0]][0]].name if near else None


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def has_suffix(name: str) -> bool:
    return bool(_SUFFIX.search(name.casefold()))


def _parts(name: str) -> tuple[list[str], str]:
    """The folders, innermost first, and the name itself."""
    last, *folders = re.split(r"[/\\]", _SUFFIX.sub("", folded(name)))[::-1]
    return [folder.rpartition(":")[2] for folder in folders], last


def _loosely(name: str) -> str:
    """As the library spells titles, but 1.12 is not 11.2."""
    return " ".join([key(name) or name, *re.findall(r"\d+", name)])


@lru_cache(maxsize=1024)
def _same_folder(one: str, other: str) -> bool:
    return key(canonical_author(one)) == key(canonical_author(other))
