"""How each word of a scanned line is pronounced."""

from dataclasses import dataclass, fields

import numpy as np

from varro.languages.latin import prosody as latin
from varro.metre.prosody.junctions import BIT, Ending, Outcome
from varro.metre.prosody.readings import SHORT
from varro.metre.search.paths import Paths
from varro.support.arrays import Flags, Ints
from varro.text.ragged import offsets, rows_and_places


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
    vowel_starts: Ints  # one bit a letter, the first lowest: where each syllable's vowel starts
    vowel_ends: Ints  # the last letter of each
    glides: Ints  # each i and u that is a consonant

    @classmethod
    def unscanned(cls, count: int) -> "ScannedWords":
        shape, syllables, start, licences, vowels, starts, ends, glides = np.zeros((8, count), int)
        place, stress = np.full((2, count), -1)
        elided = np.zeros(count, bool)
        return cls(
            shape, syllables, start, place, elided, stress, licences, vowels, starts, ends, glides
        )

    def put(self, where: Ints, words: "ScannedWords") -> None:
        for field in fields(self):
            getattr(self, field.name)[where] = getattr(words, field.name)


def words_of(paths: Paths, chosen: Ints) -> ScannedWords:
    """The words of some paths, one path after another."""
    readings, divisions = paths.readings, paths.readings.divisions
    counts = np.diff(paths.starts)[chosen]
    path, index = rows_and_places(counts)
    word = paths.starts[chosen][path] + index
    reading, outcome, licences = paths.reading[word], paths.outcome[word], paths.licences[word]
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
    pattern = paths.pattern[chosen][path]
    place = paths.automaton.places[pattern, np.minimum(start, paths.automaton.lengths[pattern] - 1)]

    written = readings.model.prosody.writes_accents
    stress = divisions.accent[division] if written else _latin_stress(paths, reading, elided)
    return ScannedWords(
        shape,
        syllables,
        start,
        place,
        elided,
        np.where(stress < syllables, stress, -1),
        licences,
        readings.vowels[reading],
        divisions.vowel_starts[division],
        divisions.vowel_ends[division],
        divisions.glides[division],
    )


def _latin_stress(paths: Paths, reading: Ints, elided: Flags) -> Ints:
    """The penultimate law, with an enclitic as part of its word.

    As in Nagy's studies, an elided word that is left ending in a short syllable is stressed as if
    it ended there.
    """
    readings = paths.readings
    letters, form = readings.divisions.vowels.letters, readings.form[reading]
    count = readings.divisions.counts[readings.division[reading]]

    def light(syllable: Ints) -> Flags:
        return readings.vowels[reading] >> 2 * np.maximum(syllable, 0) & 3 == SHORT

    penult = count - 2 - (elided & light(count - 2))
    return np.select(
        [letters.is_one_of(latin.UNSTRESSED)[form], letters.is_one_of(latin.OXYTONES)[form]],
        [-1, count - 1],
        np.maximum(penult - light(penult), 0),
    )
