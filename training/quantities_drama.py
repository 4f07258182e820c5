"""Lines of drama for the quantity model to learn from. Hypotactic has few, so it scans more."""

from collections.abc import Iterable, Iterator

import numpy as np

from training.data import collection
from training.quantities_labels import Example
from varro.metre import Scansion, scan_passage
from varro.metre.metres.definitions import shipped_repertoire
from varro.metre.metres.patterns import schemes_of
from varro.metre.prosody.junctions import BIT
from varro.metre.prosody.quantities import QuantityModel
from varro.metre.prosody.readings import LONG
from varro.metre.search.corrections import Corrections
from varro.metre.search.fits import Fits
from varro.metre.search.recognition import recognise
from varro.metre.search.verses import Verses
from varro.readers import load
from varro.text import Passage

# Tesserae's Terence is uncorrected OCR.
PLAYS = {
    "latin": {"tesserae-latin": ("plautus",), "latin-library-all": ("ter",)},
    "greek": {"tesserae-greek": ("sophocles", "euripides", "aristophanes")},
}
# No model learns from these, so that benchmarks.metre.drama can score the shipped ones.
TEST_PLAYS = ("miles_gloriosus", "trinummus", "captivi", "adel", "phormio")
SURE = 0.8


def plays(language: str, left_out: tuple[str, ...] = ()) -> list[Passage]:
    """``left_out`` names authors or plays, as their files do."""
    return [
        load(path, form="verse")
        for folder, authors in PLAYS[language].items()
        for author in authors
        for path in sorted(collection(folder).rglob(f"{author}.*"))
        if set(path.stem.split(".")).isdisjoint(left_out + TEST_PLAYS)
    ]


def expected_junctions(passages: Iterable[Passage], model: QuantityModel) -> np.ndarray:
    """How often each junction has each outcome in drama, each scansion counted by its probability.

    This is the E step of expectation-maximisation. To count the likeliest scansions alone would
    leave out the licences that a line may have but need not.
    """
    counts, repertoire = np.zeros(model.junction_costs.shape), shipped_repertoire(model.language)
    for passage in passages:
        verses = Verses(passage, model, Corrections())
        fits = Fits(verses, schemes_of(repertoire.metres))
        in_metre, _ = recognise(fits.likelihood, verses.new_poem, repertoire, named=False)
        for paths, kept in fits.paths:
            if (spoken := paths.pronunciations).readings.model.is_dramatic:
                probability = fits.probability(paths, kept, in_metre)
                weight = np.bincount(paths.pronunciation, probability, len(spoken.line))
                cell = spoken.readings.ending[spoken.reading], spoken.onset, spoken.outcome
                np.add.at(counts, cell, np.repeat(weight, np.diff(spoken.starts)))
    return counts


def model_scanned_lines(
    passages: Iterable[Passage], model: QuantityModel
) -> Iterator[list[Example]]:
    """Model-labelled lines: those scanned with confidence, less what the metre does not settle."""
    for passage in passages:
        scansion = scan_passage(passage, model=model)
        examples, starts = _examples(scansion), passage.line_starts
        for line in np.flatnonzero(_settled(scansion)).tolist():
            yield examples[starts[line] : starts[line + 1]]


def _settled(scansion: Scansion) -> np.ndarray:
    """Lines of drama whose runner-up is unlikely, or differs only in the weight of an anceps."""
    patterns, first = scansion.patterns, scansion.pattern
    alike = (patterns.places[first] == patterns.places[scansion.runner_up]).all(axis=1)
    sure = scansion.confidence + scansion.runner_up_confidence * alike > SURE
    return sure & patterns.schemes.dramatic[patterns.metre[first]] & ~scansion.shared


def _examples(scansion: Scansion) -> list[Example]:
    """One for each word of the passage."""
    passage, words, s = scansion.passage, scansion.words, scansion.syllables
    shortened = words.licences[s.word] & BIT["iambic shortening"] > 0
    unknown = s.open_weight | (shortened & (s.place & 1 > 0))
    signs = "".join(np.select([unknown, s.long], ["?", "-"], "u"))
    ends = np.cumsum(words.syllables).tolist()
    spoken = [signs[start:end] for start, end in zip([0, *ends], ends, strict=False)]
    for host in np.flatnonzero(words.licences & BIT["prodelision"]).tolist():
        spoken[host], spoken[host + 1] = spoken[host][:-1], "?"  # as the search has it

    def example(form, weights, syllabic, vowels):
        weights = weights.ljust(syllabic.bit_count(), "e")
        lengths = (
            "?" if weight == "?" else "-" if vowels >> 2 * index & 3 == LONG else "u"
            for index, weight in enumerate(weights)
        )
        return Example(form, syllabic, "".join(lengths), weights)

    columns = (column.tolist() for column in (words.syllabic, words.vowels))
    return list(map(example, scansion.prosody.respell(passage.words), spoken, *columns))
