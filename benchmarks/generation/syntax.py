"""Signs of faulty syntax in generated Latin, beside the books that validated the model.

python -m benchmarks.generation.syntax [--seeds 2] [--temperature 0.8] [--guidance 0.5]

Varro's tagger finds them. It errs on genuine Latin too, so it is the gap that counts.
"""

import argparse
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

import varro
from training.data import collection
from varro.grammar import tag_passage
from varro.readers import load, parse
from varro.text import Passage

GENUINE = {
    "verse": ("vergil.eclogues", "statius.thebaid.part.3", "ovid.tristia.part.5"),
    "prose": ("cicero.pro_m_caelio",),
}
REQUESTS = {
    "verse": [{"author": author, "lines": 64} for author in ("Vergil", "Statius", "Ovid")],
    "prose": [{"author": "Cicero", "words": 1000}],
}
NEARBY = 12  # words
LONG = 5  # letters


def agree(one: dict[str, str], other: dict[str, str]) -> bool:
    both = [name for name in ("Case", "Number", "Gender") if name in one and name in other]
    return all(set(one[name].split(",")) & set(other[name].split(",")) for name in both)


def faults(passage: Passage) -> Iterable[tuple[str, bool]]:
    """Each chance of a fault, and whether it was taken."""
    tagging = tag_passage(passage)
    features = [tagging.tag_table[tag].features for tag in tagging.tag_ids]
    finite, nouns = tagging.has("VerbForm=Fin"), tagging.has("NOUN", "PROPN", "PRON")
    governed = tagging.has("Case=Acc", "Case=Abl")
    for start, stop in pairwise(tagging.sentence_starts):
        yield "sentence without a verb", not finite[start:stop].any()
        yield "sentence over 50 words", stop - start > 50
        for word in range(start, stop):
            near = range(max(word - NEARBY // 2, start), min(word + NEARBY // 2 + 1, stop))
            if tagging.upos[word] == "ADJ":
                partners = (nouns[n] and agree(features[word], features[n]) for n in near)
                yield "adjective without a noun", not any(partners)
            if tagging.upos[word] == "ADP":
                yield "preposition without a case", not governed[max(word - 1, 0) : word + 4].any()
    words = passage.words
    for place, word in enumerate(words):
        if len(word) >= LONG:
            yield "long word repeated", word in words[max(place - NEARBY, 0) : place]


def describe(passages: Iterable[Passage]) -> str:
    counts = Counter(chance for passage in passages for chance in faults(passage))
    totals = {name: counts[name, True] + counts[name, False] for name, _ in sorted(counts)}
    return "; ".join(f"{name} {counts[name, True] / n:.1%} of {n}" for name, n in totals.items())


def generated(form: str, seeds: int, **options: float) -> Iterable[Passage]:
    for request in REQUESTS[form]:
        for seed in range(seeds):
            lines = varro.generate(seed=seed, **request, **options).tables["lines"].text
            yield parse("\n".join(lines), language="latin", form=form)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--temperature", type=float, default=argparse.SUPPRESS)
    parser.add_argument("--guidance", type=float, default=argparse.SUPPRESS)
    options = vars(parser.parse_args())
    for form, titles in GENUINE.items():
        files = (next(collection("tesserae-latin").rglob(f"{title}.tess")) for title in titles)
        print(f"genuine {form}: {describe(map(load, files))}")
        print(f"generated {form}: {describe(generated(form, **options))}", flush=True)


if __name__ == "__main__":
    main()
