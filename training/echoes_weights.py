"""Tunes the weights of `varro echoes` on Lucan's parallels and half of Valerius's.

python -m training.echoes_weights

The weights maximise the probability, under a softmax over each line's candidates, of the source
that a commentator names. Some features depend on the weights, so this is done several times.
"""

import json
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from training.parallels import Parallel, comparison, lucan, units, valerius
from varro.intertext.echoing.comparison import CANDIDATES
from varro.intertext.echoing.scoring import TUNED, tuned
from varro.text.ragged import offsets

ROUNDS, RIDGE, FOLDS = 3, 20, 3
POWER = 0.1  # of the generalised cross-entropy (Zhang and Sabuncu 2018), which forgives bad labels


class Example(NamedTuple):
    parallel: Parallel
    features: np.ndarray  # a row for each candidate of the parallel's lines
    unit: np.ndarray
    is_right: np.ndarray

    def rank(self, weights: np.ndarray) -> float:
        scores, right = self.features @ weights, np.flatnonzero(self.is_right)
        ranks = (((scores >= scores[n]) & (self.unit == self.unit[n])).sum() for n in right)
        return min(ranks, default=np.inf)


def examples(parallels: list[Parallel], weights: dict) -> tuple[list[str], list[Example]]:
    found = []
    for poems in sorted({(each.text, each.source) for each in parallels}):
        compared = comparison(*poems)
        ((scores,),) = (each.values() for each in compared.scores(CANDIDATES, weights))
        ours, theirs = scores.evidence.candidates
        table = np.column_stack(list(scores.features.values())).astype(np.float32)
        our_units, their_units = units(compared.text.segment), units(compared.sources[0].segment)
        for each in parallels:
            if (each.text, each.source) == poems:
                rows = np.isin(ours, [unit for ref in each.refs for unit in our_units[ref]])
                right = [unit for ref in each.source_refs for unit in their_units[ref]]
                found.append(Example(each, table[rows], ours[rows], np.isin(theirs[rows], right)))
    return list(scores.features), found


def fit(examples: list[Example]) -> np.ndarray:
    examples = [each for each in examples if each.is_right.any()]
    table = np.concatenate([each.features for each in examples])
    is_right = np.concatenate([each.is_right for each in examples])
    counts = np.array([len(each.unit) for each in examples])
    starts, deviation = offsets(counts)[:-1], table.std(axis=0) + 0.02
    table /= deviation

    def loss(weights):
        scores = (table @ weights.astype(np.float32)).astype(float)
        odds = np.exp(scores - scores.max())
        total, right = np.add.reduceat(odds, starts), np.add.reduceat(odds * is_right, starts)
        gain = (right / total) ** POWER
        slope = odds * ((gain / total).repeat(counts) - is_right * (gain / right).repeat(counts))
        gradient = slope.astype(np.float32) @ table + 2 * RIDGE * weights
        return RIDGE * weights @ weights - gain.sum() / POWER, gradient

    return minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B").x / deviation


def cross_validate(examples: list[Example]) -> None:
    ranks = defaultdict(list)
    folds = [int(each.parallel.refs[0].partition(".")[2]) // 20 % FOLDS for each in examples]
    for fold in range(FOLDS):
        weights = fit([each for each, its in zip(examples, folds, strict=True) if its != fold])
        for each, its in zip(examples, folds, strict=True):
            if its == fold:
                ranks[each.parallel.text].append(each.rank(weights))
    for text, found in ranks.items():
        found = np.array(found)
        print(f"{text}: MRR {np.mean(1 / found):.3f}, top ten {np.mean(found <= 10):.1%}")


def main() -> None:
    meaningful = (each for each in lucan() if each.grade >= 4 or (each.grade == 3 and each.noted))
    parallels = [*valerius(tuning=True), *meaningful]
    weights = defaultdict(float, {"pair: any": 1, "pair: closeness": 1, "pair: content": 1})
    for _ in range(ROUNDS):
        names, found = examples(parallels, weights)
        weights = dict(zip(names, fit(found).round(3).tolist(), strict=True))
    cross_validate(found)
    TUNED.write_text(json.dumps({**tuned(), "weights": weights}, indent=1) + "\n")


if __name__ == "__main__":
    main()
