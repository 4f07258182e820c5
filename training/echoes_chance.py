"""Measures how many strong echoes unrelated works share, for `varro echoes` to compare with.

python -m training.echoes_chance latin|greek

No two ancient works are wholly unrelated. These differ in author and genre, and none is known for
imitating another. The opening of each is compared with the first part of every other.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from training.works import works
from varro.intertext.echoing.comparison import Comparison
from varro.intertext.echoing.ranking import rank
from varro.intertext.echoing.scoring import TUNED, tuned
from varro.intertext.echoing.summary import kind_of_pair
from varro.intertext.index.cache import index_of
from varro.intertext.index.texts import passage_text
from varro.text import Passage

UNRELATED = {
    "latin": "catullus/carmina horace/satires tibullus/elegies manilius/astronomica "
    "silius-italicus/punica plautus/menaechmi caesar/gallic-war cicero/de-officiis "
    "petronius/satyrica vitruvius/de-architectura tacitus/annals",
    "greek": "aratus/phaenomena theocritus/idylls pindar/odes sophocles/ajax aristophanes/birds "
    "hesiod/shield-of-heracles lysias/speeches xenophon/anabasis plato/phaedo "
    "hippocrates/airs-waters-places longus/daphnis-and-chloe",
}
TEXT_WORDS, SOURCE_WORDS = 3000, 15_000


def opening(passage: Passage, words: int) -> Passage:
    return passage[: passage.line_starts.searchsorted(words)]


def measure(passages: list[Passage]) -> Iterator[tuple[str, frozenset, int, int]]:
    """For each pair: its kind, its names, its strong echoes, and its pairs of words."""
    sources = [passage_text(opening(passage, SOURCE_WORDS)) for passage in passages]
    index_of(sources, annotated=True)
    for passage, own in zip(passages, sources, strict=True):
        text = opening(passage, TEXT_WORDS)
        comparison = Comparison(text, index_of([s for s in sources if s is not own], True))
        strong = rank(comparison, 1).strong
        for number, (source, work, other) in enumerate(comparison.works):
            side = comparison.sources[source]
            count = len(set(strong.ours[strong.work == number].tolist()))
            kind = kind_of_pair(text.language, text.form, side.segment.form)
            yield (
                kind,
                frozenset([own.name, other.name]),
                count,
                len(text.word_ids) * side.part.words[work],
            )


def main(language: str) -> None:
    by_id = {work.id: work for work in works(language)}
    pairs = defaultdict(lambda: defaultdict(lambda: np.zeros(2)))
    for kind, names, *counts in measure([by_id[id].load() for id in UNRELATED[language].split()]):
        pairs[kind][names] += counts  # in both directions
    chance = dict(tuned().get("chance", {}))
    for kind, measured in pairs.items():
        echoes, sizes = np.array(list(measured.values())).T
        rates = {"usual": echoes.sum() / sizes.sum(), "high": np.quantile(echoes / sizes, 0.9)}
        chance[kind] = {name: float(f"{rate:.3g}") for name, rate in rates.items()}
        print(
            kind,
            len(echoes),
            "pairs",
            chance[kind],
            "closest:",
            *list(measured)[np.argmax(echoes / sizes)],
        )
    TUNED.write_text(json.dumps({**tuned(), "chance": chance}, indent=1) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
