"""How high `varro echoes` ranks the parallels that commentators have noticed.

python -m benchmarks.intertext.accuracy [tuning]

Each line is a query, and the lines of the one source poem are ranked. A parallel's rank is the best
among its lines, and ties count against it. One that is not listed counts as never found.
"""

import sys

import numpy as np
import pandas as pd

import varro
from training.parallels import AENEID, LUCAN, Parallel, lucan, poem, valerius
from varro.intertext.echoing.comparison import CANDIDATES


def echoes(text: str, source: str) -> pd.DataFrame:
    return varro.echoes(poem(text), passage="1", sources=poem(source), top=CANDIDATES).tables[
        "echoes"
    ]


def best_ranks(parallels: list[Parallel], table: pd.DataFrame, ranked: pd.Series) -> list[float]:
    rank = ranked.groupby([table.ref, table.source_ref]).min().to_dict()
    return [
        min(rank.get((ours, theirs), np.inf) for ours in each.refs for theirs in each.source_refs)
        for each in parallels
    ]


def ranks(parallels: list[Parallel]) -> np.ndarray:
    found = []
    for poems in sorted({(each.text, each.source) for each in parallels}):
        table = echoes(*poems)
        ranked = table.groupby("ref").score.rank(method="max", ascending=False)
        found += best_ranks([p for p in parallels if (p.text, p.source) == poems], table, ranked)
    return np.array(found)


def main(tuning: bool) -> None:
    found = ranks(list(valerius(tuning)))
    error = np.std(1 / found) / len(found) ** 0.5
    tops = ", ".join(f"top {n} {np.mean(found <= n):.1%}" for n in (1, 10, 100))
    print(f"Valerius, {len(found)} parallels: MRR {np.mean(1 / found):.3f} ± {error:.3f}, {tops}")

    table, meaningful = echoes(LUCAN, AENEID), [each for each in lucan() if each.grade >= 4]
    found = np.array(best_ranks(meaningful, table, table.score.rank(method="max", ascending=False)))
    tops = ", ".join(f"top {n:,} pairs {np.mean(found <= n):.1%}" for n in (1000, 5000))
    print(f"Lucan, {len(found)} of grades 4 and 5: {tops}")


if __name__ == "__main__":
    main(tuning="tuning" in sys.argv)
