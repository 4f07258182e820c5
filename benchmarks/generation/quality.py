"""Metre, novelty and style of generated text, beside a word-trigram model of each author.

python -m benchmarks.generation.quality [--samples 3] [--guidance 0.5]
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

import varro
from benchmarks.generation.quantities import check_quantities
from training.data import collection
from training.generator_corpus import author_of, passages, style_of
from varro.generation.alphabet import UNIT, plain_text
from varro.metre import scan_passage
from varro.readers import load, parse
from varro.text import Passage
from varro.text.runs import passage_hashes, run_hashes

LINES, WORDS = 64, 500
STYLES = [
    *((author, "prose") for author in ("Caesar", "Cicero", "Livy", "Seneca", "Tacitus")),
    *((author, "hexameter") for author in ("Lucan", "Lucretius", "Ovid", "Statius", "Vergil")),
    ("Ovid", "elegiac"),
]


class Sample(NamedTuple):
    author: str
    style: str
    passage: Passage


def sample(author: str, style: str, text: str) -> Sample:
    form = "prose" if style == "prose" else "verse"
    return Sample(author, style, parse(text, language="latin", form=form))


def ours(count: int, **options: float) -> Iterator[Sample]:
    for author, style in STYLES:
        length = {"words": WORDS} if style == "prose" else {"lines": LINES}
        for seed in range(count):
            report = varro.generate(author=author, form=style, seed=seed, **length, **options)
            yield sample(author, style, "\n".join(report.tables["lines"].text))


def trigrams(corpus: Sequence[Passage], count: int) -> Iterator[Sample]:
    """Each word follows the two before it as it does somewhere in the author."""
    for author, style in STYLES:
        texts = [p for p in corpus if (author_of(p), style_of(p)) == (author, style)]
        units = UNIT.findall("".join(plain_text(text.lines) for text in texts))
        following = defaultdict(list)
        for first, second, third in zip(units, units[1:] + units, units[2:] + units, strict=False):
            following[first, second].append(third)
        for seed in range(count):
            chooser = random.Random(seed)
            start = chooser.choice([i for i, unit in enumerate(units[:-2]) if unit == ".\n"])
            written = units[start : start + 2]
            for _ in range(4 * WORDS):
                written.append(chooser.choice(following[written[-2], written[-1]]))
            text = "".join(f" {unit}" if unit.isalpha() else unit for unit in written[1:])
            parts = text.split() if style == "prose" else text.splitlines()
            cut = " ".join(parts[:WORDS]) if style == "prose" else "\n".join(parts[:LINES])
            yield sample(author, style, cut)


def metre(verse: Sequence[Sample]) -> str:
    counts = Counter()
    for _, style, passage in verse:
        scansion = scan_passage(passage)
        divided = scansion.syllables.line[scansion.main_caesura & scansion.syllables.ictus].tolist()
        for line, found in enumerate(scansion.metre):
            wanted = "pentameter" if style == "elegiac" and line % 2 else "hexameter"
            last = passage.line_starts[line + 1] - 1
            closing = scansion.words.syllables[last] or scansion.words.syllables[last - 1]
            counts["lines"] += 1
            counts["scan"] += found == wanted
            counts["have a strong main caesura"] += line in divided
            counts["end in 2 or 3 syllables"] += int(closing in (2, 3))
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())


def novelty(samples: Sequence[Sample], corpora: dict[str, Sequence[Passage]]) -> Iterator[str]:
    """Against the texts themselves, not the shipped hashes."""
    words = [passage_hashes(each.passage) for each in samples]
    runs = np.concatenate([run_hashes(hashes, 5) for hashes in words])
    for name, texts in corpora.items():
        theirs = list(map(passage_hashes, texts))
        attested = _among(np.concatenate(words), np.concatenate(theirs))
        copied = _among(runs, np.concatenate([run_hashes(hashes, 5) for hashes in theirs]))
        yield (
            f"{name}: {attested.mean():.2%} of {len(attested):,} words attested, "
            f"{copied.sum():,} runs of five copied"
        )


def _among(hashes: np.ndarray, others: np.ndarray) -> np.ndarray:
    others = np.sort(others)
    return others[others.searchsorted(hashes).clip(max=len(others) - 1)] == hashes


def attribution(samples: Sequence[Sample]) -> str:
    firsts, own, total = Counter(), 0, Counter(f"{each.author} {each.style}" for each in samples)
    for author, style, passage in samples:
        ranking = list(varro.attribute(passage).tables["candidates"].author)
        firsts[f"{author} {style}"] += ranking[0] == author
        own += next((name for name in ranking if name in dict(STYLES)), None) == author
    each = ", ".join(f"{name} {firsts[name]}/{count}" for name, count in total.items())
    return (
        f"ranked first among all of attribute's authors: {firsts.total()} of {len(samples)} "
        f"({each}); among the generator's: {own}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=3, help="of each author and form")
    parser.add_argument("--guidance", type=float)
    options = parser.parse_args()
    corpus = list(passages())
    pedecerto = [load(file) for file in sorted(collection("pedecerto").rglob("*.xml"))]
    guidance = {} if options.guidance is None else {"guidance": options.guidance}
    models = {
        "Varro": ours(options.samples, **guidance),
        "trigram": trigrams(corpus, options.samples),
    }
    for name, made in models.items():
        samples = list(made)
        verse = [each for each in samples if each.style != "prose"]
        prose = [each for each in samples if each.style == "prose"]
        print(f"{name}, verse", metre(verse), attribution(verse), sep="\n  ")
        print("", *novelty(verse, {"corpus": corpus, "Pedecerto": pedecerto}), sep="\n  ")
        if name == "Varro":
            print(" ", check_quantities([each.passage for each in verse]))
        print(
            f"{name}, prose",
            attribution(prose),
            *novelty(prose, {"corpus": corpus}),
            sep="\n  ",
            flush=True,
        )


if __name__ == "__main__":
    main()
