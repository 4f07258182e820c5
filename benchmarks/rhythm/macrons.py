"""Verse by poets left out, marked as if it were prose: python -m benchmarks.rhythm.macrons

It trains the scanner's quantity model and the macron model without those poets, which takes two
minutes. --development scores other poets, on whom the settings were chosen.
"""

import re
import sys
from itertools import groupby

import numpy as np

from training import hypotactic, macrons, quantities
from training.macrons_labels import as_prose, labelled_words, usable
from varro.metre.macrons import find_quantities
from varro.metre.macrons.model import MacronModel
from varro.metre.prosody.quantities import QuantityModel

TEST = ("lucan", "martial", "catullus")  # the tagger learned from Catullus, and not the others
DEVELOPMENT = ("valerius_flaccus", "juvenal")
_DACTYLIC = re.compile("(-uu|--){5}-x|(-uu|--){2}--uu-uux")  # no anceps but the last syllable


def fixed_vowels(lines):
    """Each one's word and letter; whether it is long; and whether it is its word's last."""
    dactylic = (bool(_DACTYLIC.fullmatch(x.quantities)) for x in lines for _ in x.words)
    rows = [
        (word, vowel.letter, vowel.long, vowel is vowels[-1])
        for word, (vowels, counts) in enumerate(zip(labelled_words(lines), dactylic, strict=True))
        for vowel in vowels
        if counts and vowel.fixed
    ]
    return np.array(rows).T


def score(lines, models):
    """For each vowel: is it right; shown as a guess; its word's last; a final o that is short?"""
    passage = as_prose(lines)
    found = find_quantities(passage, models=models)
    word, letter, long, last = fixed_vowels(lines)
    right = (found.long[word] >> letter & 1) == long
    words = passage.words
    final_o = np.array([words[w][n:] == "o" for w, n in zip(word, letter, strict=True)])
    return np.array([right, found.guessed[word] >> letter & 1, last, final_o & (long == 0)], bool)


def report(name, right, guessed, last, short_o):
    print(
        f"{name}: {right.mean():.2%} of {len(right):,} vowels; last of a word "
        f"{right[last].mean():.2%}, others {right[~last].mean():.2%}; "
        f"{right[~short_o].mean():.2%} without the {short_o.sum():,} short final o. "
        f"{guessed.mean():.1%} are shown as guesses, right in {right[guessed].mean():.1%}; "
        f"the rest are right in {right[~guessed].mean():.2%}"
    )


def main(poets):
    lines = list(hypotactic.lines("latin"))
    kept = [line for line in lines if line.poet not in {*poets, *TEST}]
    models = QuantityModel(quantities.fit_latin(kept)), MacronModel(macrons.train(kept))
    scores = []
    for poet, verses in groupby(lines, lambda line: line.poet):
        if poet in poets:
            scores.append(score(usable(verses), models))
            report(poet, *scores[-1])
    report("together", *np.hstack(scores))


if __name__ == "__main__":
    main(DEVELOPMENT if "--development" in sys.argv else TEST)
