"""How often untouched works have a run of each strength: python -m training.surprise_runs

It prints the two constants of varro/surprisal/runs.py, and the counts that they are fitted to.
"""

from collections import Counter
from itertools import groupby

import numpy as np

from training.data import collection
from varro.readers import parse
from varro.surprisal import CharacterModel
from varro.surprisal.planning import plan_study
from varro.surprisal.runs import strong_stretches

LEFT_OUT = ("homer", "hesiod", "apollonius")  # benchmarks/surprise_accuracy.py tests on them
WORKS_AN_AUTHOR, FEWEST_BYTES, MOST_BYTES = 2, 60_000, 700_000
MOST_QUOTED = 0.001  # the share of words in the other alphabet: a quotation is a true run
STRENGTHS = np.arange(2.5, 5.1, 0.5)


def works(language):
    """The opening books of each author's first long works."""
    files, taken = sorted(collection(f"tesserae-{language}").rglob("*.tess")), Counter()
    for name, group in groupby(files, lambda file: file.stem.partition(".part.")[0]):
        author, own = name.partition(".")[0], list(group)
        parts = [file for file in own if ".part." in file.name] or own
        sizes = np.cumsum([file.stat().st_size for file in parts])
        parts, sizes = parts[: np.sum(sizes < MOST_BYTES)], sizes[sizes < MOST_BYTES]
        if author in LEFT_OUT or taken[author] == WORKS_AN_AUTHOR or sum(sizes[-1:]) < FEWEST_BYTES:
            continue
        text = "\n".join(file.read_text("utf-8-sig") for file in parts)
        work = parse(text, language=language, input_format="tess")
        if np.mean([word.isascii() != (language == "latin") for word in work.words]) < MOST_QUOTED:
            taken[author] += 1
            yield work


def main():
    counts, lines, used = {}, Counter(), Counter()
    for language in ("latin", "greek"):
        for work in works(language):
            study, kind = plan_study(work, None, CharacterModel()), f"{language} {work.form}"
            stretches = strong_stretches(study.strangeness, study.books)
            strengths = np.array([strength for strength, *_ in stretches])
            counts[kind] = counts.get(kind, 0) + (strengths[:, None] >= STRENGTHS).sum(axis=0)
            lines[kind] += len(study.text)
            used[kind] += 1
    rates = sum(counts.values()) / lines.total()
    slope, intercept = np.polyfit(STRENGTHS, np.log(rates), 1)
    print(f"Runs in 100,000 lines, at strengths {STRENGTHS}")
    for kind, count in counts.items():
        print(
            f"{kind}, {used[kind]} works, {lines[kind]:,} lines:",
            np.rint(count / lines[kind] * 1e5),
        )
    print("fitted:", np.rint(np.exp(intercept + slope * STRENGTHS) * 1e5))
    print(f"_INTERCEPT, _SLOPE = {intercept:.2f}, {-slope:.2f}")


if __name__ == "__main__":
    main()
