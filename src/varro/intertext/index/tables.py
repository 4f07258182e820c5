"""Lists of strings that are used where they lie in a file, without being unpacked."""

from collections.abc import Iterable, Mapping

import numpy as np

from varro.support.arrays import Array, Ints
from varro.text.ragged import offsets


class StringTable:
    """Strings in UTF-8, each between line breaks."""

    def __init__(self, arrays: Mapping[str, Array], name: str) -> None:
        self.content, self.starts = arrays[name].data, arrays[f"{name}.starts"]

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, number: int) -> str:
        return self.between(self.starts[number], self.starts[number + 1] - 1)

    def between(self, start: int, stop: int) -> str:
        return str(self.content[start:stop], "utf-8")

    def take(self, numbers: Ints) -> list[str]:
        ends = self.starts[numbers + 1] - 1
        return list(map(self.between, self.starts[numbers].tolist(), ends.tolist()))

    def unpack(self) -> list[str]:
        """All the strings, of which none may hold a line break."""
        return str(self.content, "utf-8").split("\n")[1:-1]


def string_arrays(name: str, strings: Iterable[str]) -> dict[str, Array]:
    encoded = [string.encode(errors="replace") for string in strings]
    lengths = np.fromiter(map(len, encoded), np.int64, len(encoded))
    content = np.frombuffer(b"\n".join([b"", *encoded, b""]), np.uint8)
    return {name: content, f"{name}.starts": (offsets(lengths + 1) + 1).astype(np.uint32)}
