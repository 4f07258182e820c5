"""The odds on each Latin vowel, given its word's grammar.

A logistic model weighs what the dictionary says of the vowel, the word's ending with its grammar
(*-a* in an ablative), and its beginning (*uēn-* in a perfect). It is trained apart from the
scanner's quantity model, which knows no grammar, and the two are added.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from varro.grammar.tagger.keys import Spellings, find, salted
from varro.languages.latin.variants import assimilate
from varro.metre.macrons.dictionary import CATEGORIES, Dictionary, Entries, Letter, analysis_of
from varro.metre.prosody.quantities import Question
from varro.models import ModelFile, load_model, shipped
from varro.support.arrays import Floats, Ints
from varro.text.ragged import offsets

KIND = "macrons"
LONGEST_WORD = 24
WEIGHT_UNIT = 1 / 16
_INFLECTION = analysis_of(value for values in CATEGORIES[:6] for value in values)
_STEM = analysis_of([*CATEGORIES[0], "name", "perf", "plup", "futperf"])
_MIXER = np.uint64(0x9FB21C651E98DF25)


class Clues:
    """What the model is told of some words, each one of ``forms`` with an analysis."""

    def __init__(
        self, forms: Sequence[str], form: Ints, analysis: Ints, dictionary: Dictionary
    ) -> None:
        usual = zip(assimilate(forms), forms, strict=True)
        spellings = Spellings([new if len(new) == len(old) else old for new, old in usual])
        self.form, self.analysis, self.lengths = form, analysis, spellings.lengths
        self.evidence = dictionary.look_up(spellings, form, analysis)
        self._whole, self._first_cut = spellings.whole, offsets(self.lengths)
        _, self._beginnings, self._endings = spellings.cuts(LONGEST_WORD)

    def kinds(self, word: Ints, letter: Ints) -> tuple[Ints, Ints]:
        """A bit for each ``Letter`` that a letter is in the fitting analyses, and in any."""
        fitting, possible = (
            (kinds[word] >> 2 * letter[:, None] & 1) @ (1 << np.arange(len(Letter)))
            for kinds in (self.evidence.fitting, self.evidence.possible)
        )
        return fitting, possible

    def features(self, word: Ints, letter: Ints, question: Question) -> NDArray[np.uint32]:
        """A row for each feature, and a column for each letter asked about."""
        form, analysis = self.form[word], self.analysis[word]
        length, first_cut = self.lengths[form], self._first_cut[form]
        to_end = length - letter

        def ending(before: int) -> NDArray[np.uint64]:
            """From a few letters before this one."""
            whole = salted(self._whole[form], letter)
            cut = first_cut + np.minimum(to_end + before, length - 1)
            return np.where(before < letter, self._endings[cut], whole)

        def beginning(after: int) -> NDArray[np.uint64]:
            """To a few letters after this one."""
            return salted(self._beginnings[first_cut + np.maximum(to_end - 1 - after, 0)], letter)

        fitting, possible = self.kinds(word, letter)
        verdict = fitting | possible << 4 | self.evidence.agrees[word] << 8
        inflection = (analysis & _INFLECTION) << 5
        whole = beginning(LONGEST_WORD) + to_end.astype(np.uint64)
        rows = [
            (verdict << 2 | np.minimum(to_end, 3)).astype(np.uint64),
            salted(ending(0), fitting << 5),
            salted(ending(0), inflection),
            salted(ending(1), inflection),
            ending(1),
            ending(3),
            beginning(1),
            salted(beginning(2), (analysis & _STEM) << 5),
            beginning(3),
            whole,
            salted(whole, inflection),
        ]
        keys = np.array(rows) + (np.arange(len(rows), dtype=np.uint64)[:, None] << np.uint64(40))
        keys = (keys + np.uint64(question << 48)) * _MIXER
        return ((keys ^ keys >> np.uint64(32)) * _MIXER >> np.uint64(32)).astype(np.uint32)


class MacronModel:
    def __init__(self, file: ModelFile) -> None:
        self.file = file
        self.dictionary = Dictionary(
            *(
                Entries(*(file.arrays[f"{part}.{name}"] for name in Entries._fields))
                for part in Dictionary._fields
            )
        )
        self._keys = file.arrays["keys"].astype(np.uint64) << np.uint64(32)
        self._weights = np.append(file.arrays["weights"], 0)  # the last is for an unknown feature

    def log_odds(self, clues: Clues, word: Ints, letter: Ints, question: Question) -> Floats:
        keys = clues.features(word, letter, question).astype(np.uint64) << np.uint64(32)
        odds: Floats = self._weights[find(self._keys, keys)].sum(axis=0) * WEIGHT_UNIT
        return odds


@cache
def shipped_macron_model() -> MacronModel:
    return MacronModel(load_model(shipped(KIND), KIND))
