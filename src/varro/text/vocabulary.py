"""The ids that stand for words."""

import struct
from collections.abc import Callable, Sequence
from functools import cached_property
from string import ascii_letters

import numpy as np
from numpy.typing import NDArray

from varro.support.arrays import Ints
from varro.text.ragged import renumber
from varro.text.words import ABBREVIATING_SEMICOLON, BRACKETS, WORD

# No word runs across these bytes, so splitting at them first spares most of the regex's work.
_IN_WORDS = f"{BRACKETS}'&"
_SEPARATORS = bytes(b for b in range(1, 128) if not (chr(b).isalpha() or chr(b) in _IN_WORDS))
_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_TO_SPACES_BUT_SEMICOLONS = bytes(b if b == ord(";") else to for b, to in enumerate(_TO_SPACES))
_GREEK_BYTES = b"\xce\xcf\xe1"  # with which its letters begin in UTF-8
_LINE_END = -1
_pack = struct.Struct("=i").pack
_LONG_WORD = 100  # letters; normalising may refuse such a one
_BATCH = 5000  # lines


class Vocabulary(dict[str, int]):
    """Maps each spelling to the id of its normalised form, normalising it only once."""

    def __init__(self, normalise: Callable[[str], str]) -> None:
        self.normalise = normalise
        self.forms: list[str] = []
        self.form_ids: dict[str, int] = {}

    @cached_property
    def _runs(self) -> "_Runs":
        return _Runs(self)

    def __missing__(self, spelling: str) -> int:
        self[spelling] = form_id = self.intern(self.normalise(spelling))
        return form_id

    def intern(self, form: str) -> int:
        """The id of a normalised form."""
        new_id = len(self.forms)
        if (form_id := self.form_ids.setdefault(form, new_id)) == new_id:
            self.forms.append(form)
        return form_id

    def forms_of(self, ids: Ints) -> list[str]:
        return list(map(self.forms.__getitem__, ids.tolist()))

    def distinct(self, ids: Ints) -> tuple[list[str], Ints]:
        """The forms that some ids stand for, each once, and each id's place among them."""
        used, places = renumber(ids)
        return self.forms_of(used), places

    def encode(self, spellings: Sequence[str]) -> NDArray[np.int32]:
        return np.fromiter(map(self.__getitem__, spellings), np.int32, len(spellings))

    def encode_lines(self, lines: Sequence[str]) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """The ids of every ``WORD`` in the lines, and where each line starts among them."""
        packed = []
        for start in range(0, len(lines), _BATCH):
            text = " \0 ".join([*lines[start : start + _BATCH], ""])
            table = _TO_SPACES_BUT_SEMICOLONS if ABBREVIATING_SEMICOLON.search(text) else _TO_SPACES
            content = text.encode(errors="replace")
            if not any(map(content.__contains__, _GREEK_BYTES)):  # among which A may be an alpha
                table = table.translate(self._runs.letters)
            runs = content.translate(table).split()
            packed.append(b"".join(map(self._runs.__getitem__, runs)))
        ids = np.frombuffer(b"".join(packed), np.int32)
        ends = np.flatnonzero(ids == _LINE_END)
        return ids[ids != _LINE_END], np.append(0, ends - np.arange(len(ends)))

    def translate(self, ids: NDArray[np.int32], other: "Vocabulary") -> NDArray[np.int32]:
        """Ids from another vocabulary as ids in this one."""
        used, places = np.unique(ids, return_inverse=True)
        return np.array(list(map(self.intern, other.forms_of(used))), np.int32)[places]


class _Runs(dict[bytes, bytes]):
    """Maps a run of letters and marks to the packed ids of its words: usually one."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self[b"\0"] = _pack(_LINE_END)
        # A word of plain letters is normalised one letter at a time, which a table does faster.
        normalised = "".join(map(vocabulary.normalise, ascii_letters))
        self.letters = bytes.maketrans(ascii_letters.encode(), normalised.encode())

    def __missing__(self, run: bytes) -> bytes:
        if run.isalpha() and len(run) < _LONG_WORD:
            ids = _pack(self.vocabulary.intern(run.translate(self.letters).decode()))
        else:
            ids = b"".join(map(_pack, map(self.vocabulary.__getitem__, WORD.findall(run.decode()))))
        self[run] = ids
        return ids
