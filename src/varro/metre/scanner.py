"""Scans a passage: a quick search of every verse, then a wide one of those still in doubt."""

from collections.abc import Iterable

import numpy as np

from varro.errors import VarroError
from varro.metre.metres.automaton import Automaton, automaton_of
from varro.metre.metres.definitions import Metre, define, shipped_repertoire
from varro.metre.prosody.quantities import QuantityModel, shipped_model
from varro.metre.scansion import Scansion
from varro.metre.search.corrections import NO_METRE, Ruling, read_corrections
from varro.metre.search.habits import habit_odds
from varro.metre.search.paths import Paths
from varro.metre.search.recognition import recognise
from varro.metre.search.verses import Verses
from varro.metre.search.words import ScannedWords, words_of
from varro.support.arrays import Flags, Floats
from varro.text import LACUNA, Passage
from varro.text.ragged import row_sums

# The most that a verse's readings may cost in each search
QUICK, WIDE, FRAGMENT, OVERRULED = 7.0, 16.0, 5.0, 32.0
SETTLED = 3.0  # a verse that costs no more in its neighbours' metre needs no wide search
_NEIGHBOURS = (-4, -2, -1, 1, 2, 4)
UNKNOWN_METRE = "does not scan in any known metre"


def scan_passage(
    passage: Passage,
    metre: str | None = None,
    *,
    model: QuantityModel | None = None,
) -> Scansion:
    """Scan every line, in the metre or kind of poem named, or else in those recognised.

    Any corrections and further metres that were loaded with the passage apply.
    """
    repertoire = shipped_repertoire(passage.language)
    if added := passage.work.metres:
        repertoire = define(added.lines, added.name, repertoire)
    if metre is not None:
        repertoire = repertoire.only(metre)
    fixes = read_corrections(passage, repertoire)
    automaton = automaton_of(repertoire.metres)
    verses = Verses(passage, model or shipped_model(passage.language), fixes)
    fits, choices = _Fits(verses, automaton), _Choices(verses)

    quick = fits.measure(np.ones(len(verses), bool), QUICK)
    doubtful = fits.in_doubt()
    wide = fits.measure(doubtful, WIDE)
    found, expected = recognise(fits.likelihood, verses.new_poem, repertoire, named=bool(metre))
    candidates = [
        *((paths, ~doubtful[paths.line]) for paths in quick),
        *((paths, doubtful[paths.line]) for paths in wide),
    ]
    habits = habit_odds(automaton, fits.expected_lines(candidates, found))
    for paths, wanted in candidates:
        choices.take_likeliest(paths, wanted * paths.likelihood * habits[paths.pattern], found)

    faults = _faults(verses, choices.pattern[0] < 0, expected, automaton.metres)
    rulings = {int(verses.of_line[line]): ruling for line, ruling in fixes.lines.items()}
    faults |= choices.overrule(rulings, automaton)
    first, second = choices.pattern[:, verses.of_line]
    confidence, runner_up_confidence = choices.confidence[:, verses.of_line]
    marked = row_sums(verses.marked, passage.line_starts) > 0
    line_faults = {
        line: _fault(passage.lines[line], faults[verses.of_line[line]], marked[line])
        for line in np.flatnonzero(first < 0).tolist()
    }
    return Scansion(
        passage=passage,
        automaton=automaton,
        model=verses.model.file,
        verse=verses.of_line,
        pattern=first,
        confidence=confidence,
        runner_up=second,
        runner_up_confidence=runner_up_confidence,
        words=choices.words,
        faults=line_faults,
        corrections=fixes,
    )


class _Fits:
    """How well each verse fits each metre."""

    def __init__(self, verses: Verses, automaton: Automaton) -> None:
        self.verses, self.automaton = verses, automaton
        self.likelihood = np.zeros((len(verses), len(automaton.metres)))
        self.ease = np.zeros_like(self.likelihood)  # the probability of the readings that fit

    def measure(self, wanted: Flags, budget: float) -> list[Paths]:
        self.likelihood[wanted] = self.ease[wanted] = 0
        parts = list(self.verses.search(wanted, self.automaton, budget))
        for paths in parts:
            cell = paths.line, self.automaton.metre[paths.pattern]
            np.add.at(self.likelihood, cell, paths.likelihood)
            np.add.at(self.ease, cell, np.exp(-paths.strain))
        return parts

    def in_doubt(self) -> Flags:
        """The verses that fit no metre with ease, or fit one that their neighbours are not in."""
        best = self.likelihood.argmax(axis=1)
        easy = self.ease[np.arange(len(best)), best] > np.exp(-SETTLED)
        alike = [np.roll(easy, step) & (np.roll(best, step) == best) for step in _NEIGHBOURS]
        return ~easy | (np.sum(alike, axis=0) < 2) | (len(best) <= 2 * max(_NEIGHBOURS))

    def expected_lines(self, candidates: list[tuple[Paths, Flags]], in_metre: Floats) -> Floats:
        """How many verses have each pattern, each counted by its probability."""
        lines = np.zeros(len(self.automaton.patterns))
        for paths, wanted in candidates:
            cell = paths.line[wanted], self.automaton.metre[paths.pattern[wanted]]
            share = paths.likelihood[wanted] / self.likelihood[cell]
            np.add.at(lines, paths.pattern[wanted], share * in_metre[cell])
        return lines


class _Choices:
    """The pattern chosen for each verse, and below it the runner-up."""

    def __init__(self, verses: Verses) -> None:
        self.verses = verses
        self.pattern, self.confidence = np.full((2, len(verses)), -1), np.zeros((2, len(verses)))
        self.words = ScannedWords.unscanned(len(verses.ids))

    def take_likeliest(self, paths: Paths, likelihood: Floats, metre_probability: Floats) -> None:
        """Give each verse its likeliest pattern, unless it is likelier to be in no metre."""
        automaton = paths.automaton
        path = np.flatnonzero((likelihood > 0) & (metre_probability[paths.line, -1] < 0.5))
        path = path[np.argsort(-likelihood[path], kind="stable")]
        keys = paths.line[path] * len(automaton.patterns) + paths.pattern[path]
        _, first, group = np.unique(keys, return_index=True, return_inverse=True)
        best = path[first]  # the likeliest path of each pattern of each verse
        verse, metre = paths.line[best], automaton.metre[paths.pattern[best]]
        weight = np.bincount(group, likelihood[path])
        _, same_metre = np.unique(verse * len(automaton.metres) + metre, return_inverse=True)
        share = weight / np.bincount(same_metre, weight)[same_metre]
        probability = share * metre_probability[verse, metre]

        order = np.lexsort((-probability, verse))
        best, verse, probability = best[order], verse[order], probability[order]
        leads = np.diff(verse, prepend=-1) > 0
        follows = np.roll(leads, 1) & ~leads & (probability >= 0.01)
        for rank, chosen in enumerate((leads, follows)):
            self.pattern[rank, verse[chosen]] = paths.pattern[best[chosen]]
            self.confidence[rank, verse[chosen]] = probability[chosen]
        self.words.put(self.verses.words(verse[leads]), words_of(paths, best[leads]))

    def overrule(self, rulings: dict[int, Ruling], automaton: Automaton) -> dict[int, str]:
        """Scan verses as the user says. Returns the fault of those said to be in no metre."""
        ruled = np.isin(np.arange(len(self.verses)), list(rulings))
        self.pattern[:, ruled], self.confidence[:, ruled] = -1, 0
        words = self.verses.words(np.flatnonzero(ruled))
        self.words.put(words, ScannedWords.unscanned(len(words)))
        for paths in self.verses.search(ruled, automaton, OVERRULED):
            pairs = zip(paths.line.tolist(), paths.pattern.tolist(), strict=True)
            obeys = np.array([rulings[v].scansion in automaton.names_of(p) for v, p in pairs], bool)
            shares = np.zeros((len(self.verses), len(automaton.metres) + 1))
            cell = paths.line[obeys], automaton.metre[paths.pattern[obeys]]
            np.add.at(shares, cell, paths.likelihood[obeys])
            self.take_likeliest(
                paths,
                obeys * paths.likelihood,
                shares / (shares.sum(axis=1, keepdims=True) + 1e-300),
            )
        for verse, (scansion, origin) in rulings.items():
            if self.pattern[0, verse] < 0 and scansion != NO_METRE:
                raise VarroError(f"{origin}: the words of that line cannot be read as {scansion}.")
        return dict.fromkeys(rulings, "not verse")


def _faults(
    verses: Verses, failed: Flags, expected: Floats, metres: Iterable[Metre]
) -> dict[int, str]:
    # A few short lines may be half-lines; a long run of them is in some other metre.
    unknown = (expected[:, -1] > 0.5) & (np.convolve(np.pad(failed, 3), np.ones(7))[6:-6] > 3)
    faults = {
        verse: UNKNOWN_METRE if unknown[verse] else "does not scan"
        for verse in np.flatnonzero(failed).tolist()
    }
    likeliest = np.where(failed & ~unknown, expected[:, :-1].argmax(axis=1), -1)
    if failed.all():  # nothing shows the metre, so only the commonest is worth a guess
        likeliest = likeliest.clip(max=0)
    for index, metre in enumerate(metres):
        if (hopeful := likeliest == index).any():
            for paths in verses.search(hopeful, automaton_of(metre.beginnings), FRAGMENT):
                faults |= dict.fromkeys(paths.line.tolist(), f"incomplete {metre.name}")
    return faults


def _fault(line: str, fault: str, marked: bool) -> str:
    if LACUNA.search(line) or not any(map(str.isalpha, line)):
        return "lacuna"
    marked = marked and fault.startswith("does not")
    return f"{fault} with the quantities as marked" if marked else fault
