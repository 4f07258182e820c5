"""The kinds of ending that students of prose count."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import compress, product

import numpy as np

from varro.metre import quantities_of
from varro.rhythm.endings import SYLLABLES
from varro.support.arrays import Flags, Ints
from varro.support.phrasing import listed

OTHER = "other"


class Types:
    """Each name's patterns, the plain one first. The longest pattern that fits decides."""

    def __init__(
        self, patterns: Mapping[str, str], fewest_syllables: int, artistic: Sequence[str] = ()
    ) -> None:
        self.patterns = {name: signs.split() for name, signs in patterns.items()}
        self.names = list(patterns)
        self.fewest_syllables = fewest_syllables  # a shorter clause is left out
        self.artistic: Flags = np.isin(self.names, artistic)
        self.last_counts = not any("x" in signs for signs in patterns.values())

    @property
    def legend(self) -> str:
        """What the artistic types are, if there are any."""
        kinds = [
            f"{name} ({self.patterns[name][0]})" for name in compress(self.names, self.artistic)
        ]
        return (
            f"The artistic endings, those that orators sought, are the {listed(kinds)}, with their "
            "resolutions: - is long, u short, and x either."
            if kinds
            else ""
        )

    def of(self, shapes: Ints) -> Ints:
        """Indices into ``names``."""
        return self._tables[0][shapes]

    def pattern_of(self, shapes: Ints) -> list[str]:
        return list(map(self._tables[1].__getitem__, shapes.tolist()))

    def signs(self, shape: int) -> str:
        signs = quantities_of(shape)
        return signs if self.last_counts or not signs else f"{signs[:-1]}x"

    @cached_property
    def _tables(self) -> tuple[Ints, list[str]]:
        kinds = {p: n for n, patterns in enumerate(self.patterns.values()) for p in patterns}
        longest_first = sorted(kinds, key=len, reverse=True)
        endings = map(self.signs, range(2 << SYLLABLES))
        found = [next(filter(ending.endswith, longest_first), "") for ending in endings]
        return np.array([kinds.get(pattern, len(self.names) - 1) for pattern in found]), found


# Keeline and Kirby, "Auceps syllabarum", Journal of Roman Studies 109 (2019)
_ARTISTIC = {
    "cretic-trochee": "-u--x uuu--x -uuu-x -u-uux",
    "double cretic": "-u--ux uuu--ux -uuu-ux -u-uuux",
    "molossus-cretic": "----ux uu---ux --uu-ux ---uuux -uu--ux -u---ux",
    "double trochee": "-u-x uuu-x -uuux",
    "hypodochmiac": "-u-ux uuu-ux -uuuux",
}
_PLAIN = {"spondaic": "---x", "heroic": "-uu-x", OTHER: ""}
_LAST_FIVE = {signs: signs for signs in map("".join, product("-u", repeat=5))}
TYPES = {
    "latin": Types(_ARTISTIC | _PLAIN, fewest_syllables=4, artistic=list(_ARTISTIC)),
    # In a dialogue the shorter sentences are formulas of assent.
    "greek": Types(_LAST_FIVE, fewest_syllables=10),
}

# The unaccented syllables between the last two accents, and after the last
_CURSUS = {"planus": (2, 1), "tardus": (2, 2), "velox": (4, 1), "trispondaicus": (3, 1)}
CURSUS = [*_CURSUS, OTHER]
REGULAR_CURSUS: Flags = np.isin(CURSUS, ["planus", "tardus", "velox"])


def cursus_of(between: Ints, after: Ints) -> Ints:
    """Indices into ``CURSUS``."""
    fits = [(between == gap) & (after == rest) for gap, rest in _CURSUS.values()]
    return np.select(fits, range(len(fits)), len(fits))
