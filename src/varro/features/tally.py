"""Counts a passage's features, unit by unit. A unit is a line of verse, or words of prose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from varro.document import Document
from varro.features.labels import Labels
from varro.features.observation import sound
from varro.features.traits import CHANNELS, METRE, SOUND, TRAITS, sound_runs
from varro.metre import Scansion, line_features
from varro.support.arrays import Array
from varro.text import Passage

PROSE = "prose"  # stands where a line of verse has its metre


class Occurrences(NamedTuple):
    features: Sequence[str]
    matrix: csr_array  # words or units x features

    def over(self, columns: Mapping[str, int]) -> csr_array:
        """The same counts in another's columns, less the features that it lacks."""
        targets = np.fromiter(map(columns.get, self.features, repeat(-1)), int)
        return self.matrix @ indicator(targets, len(columns))


class Units(NamedTuple):
    sizes: Array  # in lines of verse or words of prose
    metres: Array  # empty for a line that does not scan
    counts: dict[str, Occurrences]  # by channel

    def take(self, rows: Array) -> "Units":
        counts = {name: Occurrences(f, matrix[rows]) for name, (f, matrix) in self.counts.items()}
        return Units(self.sizes[rows], self.metres[rows], counts)


@dataclass(frozen=True)
class Tally:
    text: Document
    starts: Array  # unit i holds the words starts[i]:starts[i + 1]
    units: Units
    by_word: dict[str, Occurrences]  # all but the features of whole lines

    @property
    def unit_of_word(self) -> Array:
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))


def indicator(columns: Array, width: int) -> csr_array:
    """A row for each item, with a 1 in its column unless that is negative."""
    found = columns >= 0
    row_starts = np.r_[0, np.cumsum(found)].astype(np.int32)
    entries = np.ones(row_starts[-1], np.float32), columns[found].astype(np.int32), row_starts
    return csr_array(entries, (len(columns), width))


def members(groups: Array, count: int) -> csr_array:
    """The matrix that sums rows into their groups."""
    return indicator(groups, count).T.tocsr()


def tally(passage: Passage, words_in_unit: int = 1) -> Tally:
    text, count = Document(passage), len(passage.word_ids)
    if passage.form == "verse":
        starts, sizes = passage.line_starts, np.ones(len(passage), int)
        metres = np.array(text.scansion.metre)
    else:
        starts = np.r_[np.arange(0, count, words_in_unit), count]
        sizes, metres = np.diff(starts), np.full(len(starts) - 1, PROSE)
    parts: dict[str, list[Occurrences]] = {channel: [] for channel in CHANNELS}
    for name, trait in TRAITS[passage.language, passage.form].items():
        parts[trait.channel].append(_count(name, trait.labels(text)))
    parts[SOUND].append(_count_sounds(sound(text)))
    by_word = {channel: _side_by_side(found) for channel, found in parts.items() if found}
    in_unit = members(np.repeat(np.arange(len(sizes)), np.diff(starts)), len(sizes))
    counts = {name: Occurrences(f, in_unit @ matrix) for name, (f, matrix) in by_word.items()}
    if passage.form == "verse":
        counts[METRE] = _side_by_side([counts[METRE], *_count_lines(text.scansion)])
    return Tally(text, starts, Units(sizes, metres, counts), by_word)


def _count(trait: str, labels: Labels) -> Occurrences:
    features = list(map(f"{trait}:".__add__, labels.names))
    return Occurrences(features, indicator(labels.codes, len(features)))


def _count_sounds(words: Labels) -> Occurrences:
    """Each distinct word is cut up once."""
    runs = list(map(sound_runs, words.names))
    features, run_is = _count("sounds", Labels.of(chain.from_iterable(runs)))
    in_word = members(np.repeat(np.arange(len(runs)), [len(own) for own in runs]), len(runs))
    return Occurrences(features, indicator(words.codes, len(runs)) @ (in_word @ run_is))


def _count_lines(scansion: Scansion) -> list[Occurrences]:
    features, counts, _ = line_features(scansion)
    names = [f"line:{feature.metre} {feature.name}" for feature in features]
    feet = Labels.of(scansion.metre).then(Labels.of(scansion.feet), 0)
    return [Occurrences(names, csr_array(counts).astype(np.float32)), _count("feet", feet)]


def _side_by_side(parts: Sequence[Occurrences]) -> Occurrences:
    features = [name for part in parts for name in part.features]
    return Occurrences(features, hstack([part.matrix for part in parts], format="csr"))
