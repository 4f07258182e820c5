"""What a word is, and the ids that stand for words."""

import re
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

_LETTER = r"A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u1e00-\u1eff\u0300-\u036f"
_GREEK = r"\u0386\u0388-\u03ff\u1f00-\u1fbc\u1fc2-\u1fcc\u1fd0-\u1fdb\u1fe0-\u1fec\u1ff2-\u1ffc"
_LETTERS = rf"[{_LETTER}{_GREEK}]+"
_ELISION_MARK = rf"(?<=[{_GREEK}\u0300-\u036f])['\u2019\u02bc\u1fbd\u1fbf]"

# Letters, which an editor's brackets may interrupt, then any Greek elision mark.
WORD = re.compile(rf"{_LETTERS}(?:[\[\]<>⟨⟩]+{_LETTERS})*(?:{_ELISION_MARK})?")


class Vocabulary(dict[str, int]):
    """Maps each spelling to the id of its normalised form, normalising it only once."""

    def __init__(self, normalise: Callable[[str], str]) -> None:
        self.normalise = normalise
        self.forms: list[str] = []
        self.form_ids: dict[str, int] = {}

    def __missing__(self, spelling: str) -> int:
        form = self.normalise(spelling)
        self[spelling] = form_id = self.form_ids.setdefault(form, len(self.forms))
        if form_id == len(self.forms):
            self.forms.append(form)
        return form_id

    def encode(self, spellings: Sequence[str]) -> NDArray[np.int32]:
        return np.fromiter(map(self.__getitem__, spellings), np.int32, len(spellings))
