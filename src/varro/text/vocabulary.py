"""What a word is, and the ids that stand for words."""

import re
import struct
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

_LETTER = r"A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u1e00-\u1eff\u0300-\u036f"
_GREEK = r"\u0386\u0388-\u03ff\u1f00-\u1fbc\u1fc2-\u1fcc\u1fd0-\u1fdb\u1fe0-\u1fec\u1ff2-\u1ffc"
_LETTERS = rf"[{_LETTER}{_GREEK}]+"
_ELISION_MARK = rf"(?<=[{_GREEK}\u0300-\u036f])['\u2019\u02bc\u1fbd\u1fbf]"

# Letters, which an editor's brackets may interrupt, then any Greek elision mark.
WORD = re.compile(rf"{_LETTERS}(?:[\[\]<>⟨⟩]+{_LETTERS})*(?:{_ELISION_MARK})?")
GREEK_LETTER = re.compile(f"[{_GREEK}]")

LACUNA_MARK = "* * *"

# No word runs across these bytes, so splitting at them first spares most of the regex's work.
_SEPARATORS = bytes(b for b in range(1, 128) if not (chr(b).isalpha() or chr(b) in "[]<>'"))
_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_LINE_END = -1
_pack = struct.Struct("=i").pack
_BATCH = 5000  # lines


class Vocabulary(dict[str, int]):
    """Maps each spelling to the id of its normalised form, normalising it only once."""

    def __init__(self, normalise: Callable[[str], str]) -> None:
        self.normalise = normalise
        self.forms: list[str] = []
        self.form_ids: dict[str, int] = {}
        self._runs = _Runs(self)

    def __missing__(self, spelling: str) -> int:
        form = self.normalise(spelling)
        self[spelling] = form_id = self.form_ids.setdefault(form, len(self.forms))
        if form_id == len(self.forms):
            self.forms.append(form)
        return form_id

    def encode(self, spellings: Sequence[str]) -> NDArray[np.int32]:
        return np.fromiter(map(self.__getitem__, spellings), np.int32, len(spellings))

    def encode_lines(self, lines: Sequence[str]) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """The ids of every ``WORD`` in the lines, and where each line starts among them."""
        packed = []
        for start in range(0, len(lines), _BATCH):
            text = " \0 ".join([*lines[start : start + _BATCH], ""])
            runs = text.encode(errors="replace").translate(_TO_SPACES).split()
            packed.append(b"".join(map(self._runs.__getitem__, runs)))
        ids = np.frombuffer(b"".join(packed), np.int32)
        ends = np.flatnonzero(ids == _LINE_END)
        return ids[ids != _LINE_END], np.append(0, ends - np.arange(len(ends)))

    def translate(self, ids: NDArray[np.int32], other: "Vocabulary") -> NDArray[np.int32]:
        """Ids from another vocabulary as ids in this one."""
        used, positions = np.unique(ids, return_inverse=True)
        return self.encode([other.forms[i] for i in used.tolist()])[positions]


class _Runs(dict[bytes, bytes]):
    """Maps a run of letters and marks to the packed ids of its words: usually one."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self[b"\0"] = _pack(_LINE_END)

    def __missing__(self, run: bytes) -> bytes:
        words = WORD.findall(run.decode())
        self[run] = ids = b"".join([_pack(self.vocabulary[word]) for word in words])
        return ids
