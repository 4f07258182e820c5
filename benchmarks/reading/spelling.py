"""What respelling does for medieval texts: ``python -m benchmarks.reading.spelling``.

The Remedia and the medieval works did not serve to make the word list, nor Pedecerto's editions.
"""

import re
from difflib import SequenceMatcher
from pathlib import Path
from unittest.mock import patch

import numpy as np

import varro
from training.data import collection
from varro.readers import load, normalise, parse, text_files, unknown_share

SCRIBAL = {"ae|oe": "e", "(?<=[^stx ])ti(?=[aeiou])": "ci", "(?<=[mn])ihi": "ichi", "mn": "mpn"}
MEDIEVAL = ("dante/*.txt", "walter[0-9]*.txt", "bernardcluny*.txt")


def annotations(text: str) -> dict[str, list[str]]:
    passage = parse(text)
    lines, words = varro.scan(passage).tables["lines"], varro.tag(passage).tables["words"]
    words = words[words["upos"] != "PUNCT"]
    tags = words["lemma"] + words["upos"] + words["feats"]
    return {"words": passage.words, "lines": list(lines["feet"]), "tags": list(tags)}


def agreement(first: list[str], second: list[str]) -> float:
    matcher = SequenceMatcher(None, first, second, autojunk=False)
    return sum(block.size for block in matcher.get_matching_blocks()) / len(first)


def as_a_scribe_would() -> None:
    classical = load(collection("latin-library-all") / "ovid" / "ovid.rem.txt").string
    scribal = classical
    for pattern, letters in SCRIBAL.items():
        scribal = re.sub(pattern, letters, scribal)
    expected, respelt = annotations(classical), annotations(scribal)
    with patch("varro.readers.word_ids.is_later_spelling", lambda words: False):
        as_spelt = annotations(scribal)
    for name, own in expected.items():
        print(
            f"{name}: {agreement(own, as_spelt[name]):.1%} -> {agreement(own, respelt[name]):.1%}"
        )


def changed(file: Path) -> tuple[int, int]:
    passage = load(file)
    spelt = map(normalise, passage.spellings)
    return sum(a != b for a, b in zip(spelt, passage.words, strict=True)), len(passage.words)


def real_texts() -> None:
    for pattern in MEDIEVAL:
        for file in sorted(collection("latin-library-all").glob(pattern)):
            with patch("varro.readers.word_ids.is_later_spelling", lambda words: False):
                before = unknown_share(load(file))
            if changed(file)[0]:
                print(f"{file.name}: unknown {before:.1%} -> {unknown_share(load(file)):.1%}")
    counts = np.array([changed(file) for file in text_files(collection("pedecerto"))])
    print("Pedecerto: {:,} of {:,} words changed".format(*counts.sum(0)))


if __name__ == "__main__":
    as_a_scribe_would()
    real_texts()
