"""Attribution on the split and windows of Nagy (2022): how often the nearest author is right.

Only the nine poets' training blocks make the profiles, so no test line has a part in them. The
channels' weights are the shipped ones, which were fitted for other works, not for this task.
"""

import time
from dataclasses import replace

import numpy as np

from benchmarks import nagy_split
from varro.authorship.blocks import build_profiles
from varro.authorship.counting import count_works
from varro.authorship.panel import shipped_panel
from varro.authorship.tally import tally
from varro.authorship.weights import fit
from varro.readers import parse

TARGETS = {64: 0.999, 16: 0.993, 8: 0.965}


def passage(work, block):
    text = "\n".join(line.text for line in work.lines[block.start : block.stop])
    return parse(text, language="latin", form="verse")


def main():
    works, start = nagy_split.works(), time.process_time()
    authors = {}
    for work in works:
        authors.setdefault(work.author, {})[work.title] = [passage(work, b) for b in work.training]
    shipped = shipped_panel("latin", ["hexameter"])
    profiles = build_profiles("latin", "verse", count_works(authors, fewest=4))
    weights = fit(replace(profiles, bayes_share=shipped.profiles.bayes_share))
    print(f"Trained in {time.process_time() - start:.0f} s")
    calibration = shipped.rules.calibration
    scores = [weights.score(tally(passage(work, work.test)).units) for work in works]
    for lines, target in TARGETS.items():
        right = [
            calibration.log_odds(own[first : first + lines].mean(0), lines / 64).argmax()
            == weights.authors.index(work.author)
            for work, own in zip(works, scores, strict=True)
            for first in nagy_split.window_starts(range(len(work.test)), lines)
        ]
        print(f"{lines} lines: {np.mean(right):.1%} of {len(right):,} (target {target:.1%})")


if __name__ == "__main__":
    main()
