"""How well each verse fits each metre: a quick search of all, then a wide one where in doubt."""

import numpy as np

from varro.metre.metres.patterns import Schemes
from varro.metre.search.paths import Paths
from varro.metre.search.verses import Verses
from varro.support.arrays import Flags, Floats

QUICK, WIDE = 7.0, 16.0  # the most that a verse's pronunciation may cost in each search
SETTLED = 3.0  # a verse that costs no more in its neighbours' metre needs no wide search
MOST = 0.7  # where this share of a stretch fits some metres, others are not tried
NEGLIGIBLE = 1e-3  # a path with less of its verse's likelihood in its metre is not kept
_NEIGHBOURS = (-4, -2, -1, 1, 2, 4)


class Fits:
    """Hexameters and elegiacs are tried first, then lyric, then drama with its own prosody."""

    def __init__(self, verses: Verses, schemes: Schemes) -> None:
        self.verses, self.schemes = verses, schemes
        self.likelihood = np.zeros((len(verses), len(schemes.metres)))
        self._ease = np.zeros_like(self.likelihood)  # the probability of the readings that fit
        self.paths: list[tuple[Paths, Flags]] = []  # and which of them no later search replaced

        dramatic = schemes.dramatic
        epic = np.array([metre.name in ("hexameter", "pentameter") for metre in schemes.metres])
        self._search(np.ones(len(verses), bool), epic, QUICK)
        in_epic = self._among(epic)
        if (~dramatic & ~epic).any():
            self._search(~in_epic, ~dramatic, QUICK)
        may_be_drama = ~self._among(~dramatic)
        may_be_drama |= 2 * may_be_drama.sum() > len(verses)  # then the rest may fit by chance
        self._search(may_be_drama, dramatic, QUICK)

        doubtful = self._in_doubt()
        self._search(doubtful & in_epic, epic, WIDE)
        found = (in_epic & (self.likelihood @ epic > 1)) | (may_be_drama & self._among(dramatic))
        self._search(doubtful & ~found, ~dramatic, WIDE)
        self._search(doubtful & may_be_drama, dramatic, WIDE)

    def _search(self, wanted: Flags, metres: Flags, budget: float) -> None:
        if not wanted.any():
            return
        cells = np.ix_(wanted, metres)
        self.likelihood[cells] = self._ease[cells] = 0
        for paths, kept in self.paths:
            kept &= ~(wanted[paths.line] & metres[paths.metre])
        for paths in self.verses.search(wanted, self.schemes, metres, budget):
            cell = paths.line * len(metres) + paths.metre
            np.add.at(self.likelihood.ravel(), cell, paths.likelihood)
            np.add.at(self._ease.ravel(), cell, np.exp(-paths.strain))
            if paths.pronunciations.readings.model.is_dramatic:  # where they are very many
                total = self.likelihood.take(cell)
                paths = paths.take(paths.likelihood > NEGLIGIBLE * total)
            self.paths.append((paths, np.ones(len(paths.line), bool)))

    def _among(self, metres: Flags) -> Flags:
        """The verses that stand, in their own poem, mostly among verses that fit some metres."""
        fitted, poem = self.likelihood @ metres > 1, np.cumsum(self.verses.new_poem)
        near = [np.roll(poem, step) == poem for step in range(-5, 6)]
        fitting = [np.roll(fitted, step) & same for step, same in enumerate(near, -5)]
        return (np.sum(fitting, axis=0) > MOST * np.sum(near, axis=0)) & ~self._too_short

    @property
    def _too_short(self) -> np.bool_:
        return np.bool_(len(self.verses) <= 2 * max(_NEIGHBOURS))

    def _in_doubt(self) -> Flags:
        """The verses that fit no metre with ease, or fit one that their neighbours are not in."""
        best = self.likelihood.argmax(axis=1)
        easy = self._ease[np.arange(len(best)), best] > np.exp(-SETTLED)
        alike = [np.roll(easy, step) & (np.roll(best, step) == best) for step in _NEIGHBOURS]
        return ~easy | (np.sum(alike, axis=0) < 2) | self._too_short

    def probability(self, paths: Paths, kept: Flags, in_metre: Floats) -> Floats:
        """That of each path, given that of each verse's being in each metre."""
        cell = paths.line, paths.metre
        return kept * paths.likelihood / (self.likelihood[cell] + 1e-300) * in_metre[cell]
