"""How each word of a scanned line is pronounced."""

from dataclasses import dataclass, fields

import numpy as np

from varro.metre.metres.patterns import Patterns
from varro.metre.prosody.junctions import BIT, Ending, Outcome
from varro.metre.search.paths import Paths
from varro.support.arrays import Flags, Ints
from varro.text.ragged import offsets, renumber, stretches


@dataclass
class ScannedWords:
    """Arrays parallel to a passage's words. In a line that does not scan, ``shape`` is 0."""

    shape: Ints  # the weights of its pronounced syllables: see ``quantities_of``
    syllables: Ints  # how many those are
    start: Ints  # how many syllables of the line come before it
    place: Ints  # of its first syllable: twice the element of the metre, plus 1 for a second short
    elided: Flags  # it loses its last syllable or, in Greek, is written without it
    stress: Ints  # which of its syllables has the accent, or -1
    licences: Ints  # bits in the order of ``LICENCES``
    vowels: Ints  # as in ``Readings``
    syllabic: Ints  # as in ``Divisions``
    vowel_starts: Ints  # one bit a letter, the first lowest: where each syllable's vowel starts
    vowel_ends: Ints  # the last letter of each
    glides: Ints  # each i and u that is a consonant

    @classmethod
    def unscanned(cls, count: int) -> "ScannedWords":
        words = cls(*np.zeros((len(fields(cls)), count), int))
        words.place[:] = words.stress[:] = -1
        words.elided = np.zeros(count, bool)
        return words

    def put(self, where: Ints, words: "ScannedWords") -> None:
        for field in fields(self):
            getattr(self, field.name)[where] = getattr(words, field.name)


def words_of(paths: Paths, chosen: Ints) -> ScannedWords:
    """The words of some paths, one path after another."""
    spoken, which = paths.pronunciations, paths.pronunciation[chosen]
    readings, divisions = spoken.readings, spoken.readings.divisions
    counts = np.diff(spoken.starts)[which]
    path, word = np.repeat(np.arange(len(counts)), counts), stretches(spoken.starts[which], counts)
    reading, outcome, licences = spoken.reading[word], spoken.outcome[word], spoken.licences[word]
    division = readings.division[reading]

    # The search drops the syllable before est, but it is the e of est that is lost.
    host = np.flatnonzero(licences & BIT["prodelision"])
    outcome[host], outcome[host + 1] = outcome[host + 1], Outcome.LOST
    keeps_last = outcome != Outcome.LOST
    body_length = readings.body_length[reading]
    shape = (1 << body_length | readings.body[reading]) << keeps_last | outcome & 1
    syllables = body_length + keeps_last
    elided = (licences & (BIT["elision"] | BIT["hypermetric"]) > 0) | (
        readings.ending[reading] == Ending.NONE
    )
    before = offsets(syllables)
    start = before[:-1] - before[offsets(counts)[path]]
    used, pattern = renumber(paths.pattern[chosen])
    patterns = Patterns(paths.patterns.schemes, paths.patterns.codes[used])
    length = patterns.lengths[pattern][path]
    place = patterns.places[pattern[path], np.minimum(start, length - 1)]
    shortened = (spoken.shape[which] & ~patterns.shapes[pattern])[path]
    shortened = shortened >> length - start - syllables & (1 << syllables) - 1
    shape ^= shortened
    licences[shortened > 0] |= BIT["iambic shortening"]

    stress = readings.stress(reading, elided)
    return ScannedWords(
        shape,
        syllables,
        start,
        place,
        elided,
        np.where(stress < syllables, stress, -1),
        licences,
        readings.vowels[reading],
        divisions.syllabic[division],
        divisions.vowel_starts[division],
        divisions.vowel_ends[division],
        divisions.glides[division],
    )
