"""Scans a passage: a quick search of every line, then a wide one of those still in doubt."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from varro.metre.automaton import Automaton, automaton_of
from varro.metre.definitions import Metre, shipped_repertoire
from varro.metre.marks import marked_forms
from varro.metre.quantities import QuantityModel, shipped_model
from varro.metre.ragged import Flags, Floats, Ints, offsets, spread
from varro.metre.readings import Readings
from varro.metre.recognition import Recognition, recognise
from varro.metre.scansion import Scansion
from varro.metre.search import Paths, search
from varro.metre.words import words_of
from varro.text import LACUNA, Passage

# The most that a line's readings may cost in each search
QUICK, WIDE, FRAGMENT = 7.0, 16.0, 5.0
SETTLED = 3.0  # a line whose expected metre costs no more than this needs no wide search
MOST_WORDS = 24  # in a verse
_LINES_AT_ONCE = 2000
_FORMS_OF_LINES_AT_ONCE = 100_000


def scan_passage(
    passage: Passage, metre: str | None = None, *, model: QuantityModel | None = None
) -> Scansion:
    """Scan every line, in the metre or kind of poem named, or else in those recognised."""
    repertoire = shipped_repertoire(passage.language)
    if metre is not None:
        repertoire = repertoire.only(metre)
    automaton = automaton_of(repertoire.metres)
    text = _Text(passage, model or shipped_model(passage.language))
    fits, new_poem = _Fits(len(passage), automaton), _poem_starts(passage.refs)

    lines = np.flatnonzero(text.counts <= MOST_WORDS)
    quick = fits.measure(lines, text.search(lines, automaton, QUICK))
    expected = recognise(fits.likelihood, new_poem, repertoire, certain=bool(metre)).expected
    doubtful = np.sum(expected[:, :-1] * (fits.ease > np.exp(-SETTLED)), axis=1) < 0.9
    lines = lines[doubtful[lines]]
    wide = fits.measure(lines, text.search(lines, automaton, WIDE))
    recognition = recognise(fits.likelihood, new_poem, repertoire, certain=bool(metre))

    scansion = Scansion.blank(passage, automaton, text.model.file)
    for paths in quick:
        _decide(scansion, paths, ~doubtful[paths.line], recognition.metre)
    for paths in wide:
        _decide(scansion, paths, doubtful[paths.line], recognition.metre)
    _explain_failures(scansion, text, recognition)
    return scansion


class _Text:
    """A passage's words as the scanner takes them: by form, with any marks of quantity."""

    def __init__(self, passage: Passage, model: QuantityModel) -> None:
        self.model, self.starts = model, passage.line_starts
        self.counts = np.diff(self.starts)
        self.forms, self.ids = marked_forms(passage)

    def search(self, lines: Ints, automaton: Automaton, budget: float) -> Iterator[Paths]:
        for part in _in_parts(lines, _FORMS_OF_LINES_AT_ONCE):
            used = np.zeros(len(self.forms), bool)
            used[self.ids[self._words(part)]] = True
            forms = [self.forms[form] for form in np.flatnonzero(used).tolist()]
            readings, renumbered = Readings(["", *forms], self.model, budget), np.cumsum(used)
            for some in _in_parts(part, _LINES_AT_ONCE):
                words, starts = renumbered[self.ids[self._words(some)]], offsets(self.counts[some])
                paths = search(words, starts, readings, automaton, budget)
                yield replace(paths, line=some[paths.line])

    def _words(self, lines: Ints) -> Ints:
        line, index = spread(self.counts[lines])
        return self.starts[lines][line] + index


class _Fits:
    """How well each line fits each metre."""

    def __init__(self, lines: int, automaton: Automaton) -> None:
        self.likelihood = np.zeros((lines, len(automaton.metres)))
        self.ease = np.zeros_like(self.likelihood)  # the probability of the readings that fit

    def measure(self, lines: Ints, found: Iterator[Paths]) -> list[Paths]:
        self.likelihood[lines] = self.ease[lines] = 0
        parts = list(found)
        for paths in parts:
            cell = paths.line, paths.automaton.metre[paths.pattern]
            np.add.at(self.likelihood, cell, paths.likelihood)
            np.add.at(self.ease, cell, np.exp(-paths.strain))
        return parts


def _in_parts(lines: Ints, size: int) -> Iterator[Ints]:
    return (lines[start : start + size] for start in range(0, len(lines), size))


def _poem_starts(refs: Sequence[str]) -> Flags:
    poems = np.array([ref.rpartition(".")[0] for ref in refs], object)
    return poems != np.roll(poems, 1)


def _decide(scansion: Scansion, paths: Paths, wanted: Flags, metre_probability: Floats) -> None:
    """Give each line its likeliest pattern, unless it is likelier to be in no metre."""
    automaton, likelihood = paths.automaton, paths.likelihood
    path = np.flatnonzero(wanted)
    path = path[np.argsort(-likelihood[path], kind="stable")]
    keys = paths.line[path] * len(automaton.patterns) + paths.pattern[path]
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    best = path[first]  # the likeliest path of each pattern of each line
    line, metre = paths.line[best], automaton.metre[paths.pattern[best]]
    weight = np.bincount(group, likelihood[path])
    _, same_metre = np.unique(line * len(automaton.metres) + metre, return_inverse=True)
    share = weight / np.bincount(same_metre, weight)[same_metre]
    probability = share * metre_probability[line, metre]

    order = np.lexsort((-probability, line))
    best, line, probability = best[order], line[order], probability[order]
    leads = np.diff(line, prepend=-1) > 0
    scans = metre_probability[line, -1] < 0.5
    winner, second = leads & scans, np.roll(leads, 1) & ~leads & scans
    scansion.pattern[line[winner]] = paths.pattern[best[winner]]
    scansion.confidence[line[winner]] = probability[winner]
    scansion.runner_up[line[second]] = paths.pattern[best[second]]
    scansion.runner_up_confidence[line[second]] = probability[second]
    starts = scansion.passage.line_starts
    which, index = spread(np.diff(starts)[line[winner]])
    scansion.words.put(starts[line[winner]][which] + index, words_of(paths, best[winner]))


def _explain_failures(scansion: Scansion, text: _Text, recognition: Recognition) -> None:
    failed = np.flatnonzero(scansion.pattern < 0)
    metres, expected = scansion.automaton.metres, recognition.expected
    unknown = expected[:, -1] > 0.5
    for line in failed.tolist():
        where = "in any known metre" if unknown[line] else ""
        scansion.faults[line] = f"does not scan {where}".strip()
    # On its own, a half-line is more like prose than verse; in a run of prose it is not verse.
    hopeful = failed[(expected[failed, -1] < 0.95) & (text.counts[failed] <= MOST_WORDS)]
    likeliest = expected[hopeful, :-1].argmax(axis=1)
    for metre in np.unique(likeliest):
        beginnings = automaton_of(_beginnings(metres[metre]))
        for paths in text.search(hopeful[likeliest == metre], beginnings, FRAGMENT):
            for line in paths.line.tolist():
                scansion.faults[line] = f"incomplete {metres[metre].name}"
    for line in failed.tolist():
        if not text.counts[line] or LACUNA.search(scansion.passage.lines[line]):
            scansion.faults[line] = "lacuna"


def _beginnings(metre: Metre) -> tuple[Metre, ...]:
    """The metre broken off after each element, up to three short of its end."""
    elements = tuple(element._replace(then="") for element in metre.elements)
    return tuple(Metre(metre.name, elements[:n]) for n in range(2, max(len(elements) - 2, 3)))
