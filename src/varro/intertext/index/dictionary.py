"""Finds words by their spelling, whatever the editor's accents and variants, and by wildcards."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import translate
from functools import lru_cache

import numpy as np

from varro.intertext.index.tables import StringTable, string_arrays
from varro.support.arrays import Array, Ints
from varro.text import Language

WILDCARD = re.compile("[*?]")
_SHORTEST_RESPELT = 4  # letters before a wildcard: adfer* is affer*, but poe* is not pae*
_DIACRITICS = re.compile("[\u0300-\u036f]")


def bare(forms: Iterable[str]) -> list[str]:
    """Normalised forms without accents, breathings or a final sigma."""
    text = unicodedata.normalize("NFD", "".join(f"{form}\n" for form in forms))
    return _DIACRITICS.sub("", text).replace("ς", "σ").split("\n")[:-1]


class Dictionary:
    """The forms, or the lemmas, of a segment."""

    def __init__(self, arrays: Mapping[str, Array], name: str, language: Language) -> None:
        self.words, self.language = StringTable(arrays, name), language
        self._bare = _SortedKeys(arrays, f"{name}.bare")
        self._respelt = _SortedKeys(arrays, f"{name}.respelt")

    def find(self, pattern: str) -> Ints:
        """The numbers of the words that a normalised word, or a pattern with * and ?, matches."""
        plain, respelt = _keys(pattern, self.language)
        found = self._bare.find(plain)
        wildcard = WILDCARD.search(plain)
        if not wildcard or wildcard.start() >= _SHORTEST_RESPELT:
            return np.concatenate([found, self._respelt.find(respelt)])
        return found

    def starting(self, letters: str) -> Ints:
        return self._bare.find(f"{letters}*")

    def find_exactly(self, pattern: str) -> Ints:
        found = self.find(pattern)
        matches = re.compile(translate(pattern.replace("ς", "σ"))).match
        return found[[bool(matches(word.replace("ς", "σ"))) for word in self.words.take(found)]]


def dictionary_arrays(
    name: str, words: Sequence[str], language: Language, with_hosts: bool = False
) -> dict[str, Array]:
    """``with_hosts``, a word that has an enclitic is also found without it."""
    keys, numbers = list(words), list(range(len(words)))
    for number, word in enumerate(words if with_hosts else ()):
        host, enclitic = language.split_enclitic(word)
        if enclitic:
            keys.append(host)
            numbers.append(number)
    return {
        **string_arrays(name, words),
        **_sorted_arrays(f"{name}.bare", bare(keys), numbers),
        **_sorted_arrays(f"{name}.respelt", bare(language.respell(keys)), numbers),
    }


@lru_cache(maxsize=1000)  # every segment asks
def _keys(pattern: str, language: Language) -> list[str]:
    return bare([pattern, *language.respell([pattern])])


def _sorted_arrays(name: str, keys: list[str], numbers: list[int]) -> dict[str, Array]:
    order = sorted(range(len(keys)), key=keys.__getitem__)
    in_order = string_arrays(name, map(keys.__getitem__, order))
    return in_order | {f"{name}.numbers": np.array(numbers, np.int32)[order]}


class _SortedKeys(StringTable):
    def __init__(self, arrays: Mapping[str, Array], name: str) -> None:
        super().__init__(arrays, name)
        self.numbers = arrays[f"{name}.numbers"]

    def find(self, pattern: str) -> Ints:
        start, *others = WILDCARD.split(pattern)
        first = bisect_left(self, start)
        stop = bisect_right(self, f"{start}\U0010ffff" if others else start, first)
        if pattern in (start, f"{start}*"):
            return self.numbers[first:stop]
        # Looking for the longest run of letters first is many times faster than the whole pattern.
        letters = re.escape(max(WILDCARD.split(f"{pattern}\n"), key=len).encode())
        found = re.compile(letters).finditer(self.content, self.starts[first], self.starts[stop])
        places = np.array([match.start() for match in found], np.uint32)
        rows = np.searchsorted(self.starts, places, "right") - 1
        if pattern not in (f"*{others[0]}", f"*{others[0]}*"):
            matches = re.compile(translate(pattern)).match
            rows = rows[[bool(matches(key)) for key in self.take(rows)]]
        return self.numbers[rows]
