"""Cross-scores: is a line less expected in its own work than in another?"""

from typing import NamedTuple

import numpy as np

from varro.support.arrays import Floats
from varro.surprisal.characters.grams import Split
from varro.surprisal.characters.holm import perplexity
from varro.surprisal.planning import can_train
from varro.surprisal.statistics import compare_shares
from varro.surprisal.study import Study


class CrossScores(NamedTuple):
    own_perplexity: Floats  # for each line of the text
    score: Floats  # that, less its perplexity under the reference
    positive: tuple[int, int]  # lines of the text with a positive score, and all its lines
    reverse: tuple[int, int]  # the same for the reference, against the text
    chi_square: float
    p: float


def cross_scores(study: Study) -> CrossScores | None:
    """Each of two separate works, if they are long enough, under its own model and the other's.

    The paper's model of a line's own work includes the line. The default's leaves its book out,
    since a longer memory would simply recall it.
    """
    overlap = study.is_in_reference or study.holds_reference
    if not study.apart or overlap or not can_train(study.text):
        return None
    fold = np.concatenate([study.folds.of_line, study.own_folds.of_line + len(study.folds.names)])
    leaves_out = study.model.method != "holm"
    by_reference, by_text = (
        perplexity(study.letters.per_letter(study.model.letter_bits(study.letters, split)))
        for learned in (study.in_baseline, ~study.in_baseline)
        for split in [Split(fold, learned, learned & leaves_out)]
    )
    excess = by_text - by_reference
    score, reverse = excess[study.shown], -excess[study.in_baseline]
    here, there = ((int((s > 0).sum()), int(np.isfinite(s).sum())) for s in (score, reverse))
    return CrossScores(by_text[study.shown], score, here, there, *compare_shares(here, there))
