"""Counts each language's lemmas and their pairs, and finds each lemma's kin, for `varro echoes`.

python -m training.echoes_words latin|greek

Kin are lemmas with like vectors. The vectors are the singular vectors of the lemmas' positive
pointwise mutual information (Levy, Goldberg and Dagan 2015).
"""

import csv
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from training.data import collection
from training.tagger_greek import glaux_files, read_glaux, read_treebank
from training.works import works
from varro.intertext.echoing.words import KIND, WINDOW
from varro.intertext.index.building import EncodedWork
from varro.intertext.index.dictionary import bare
from varro.languages import normalise
from varro.models import Manifest, pack_strings, save_model, shipped

LEMMAS, WITH_VECTORS, DIMENSIONS = 24_000, 12_000, 200
KIN, LEAST_LIKENESS, LEAST_WITH_ROOT, ROOT = 12, 0.3, 0.12, 4
PAIRS = 200_000  # the commonest
COMMONEST = 60  # lemmas, which have no kin and say little of their neighbours
VERSE_WEIGHT = 3  # in the vectors: verse has most of the synonyms, and a fifth of the words
TESTED = {"valerius-flaccus/argonautica"}
VERSE_GENRES = ("poetry", "tragedy", "comedy")

Lemmatised = tuple[list[str], bool]  # a work's lemmas, and whether it is verse


def latin() -> Iterator[Lemmatised]:
    for work in works("latin"):
        editions = [each for each in work.entry.editions if each.collection == "tesserae-latin"]
        if editions and work.id not in TESTED:
            passage = replace(work, edition=editions[0]).load(securely=False)
            lemmas = EncodedWork("", passage, annotated=True).lemmas
            yield [lemmas.table[n] for n in lemmas.numbers], passage.form == "verse"


def greek() -> Iterator[Lemmatised]:
    """GLAUx's own lemmas, and the Greek Dependency Treebank's Homer."""
    with (collection("glaux") / "metadata.txt").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        genres = {row["TLG"]: row["GENRE_STANDARD"].lower() for row in rows}
    homer = sorted((collection("greek-treebanks") / "agdt").glob("tlg0012.*"))
    spelt = cache(normalise)
    for path in [*glaux_files(), *homer]:
        sentences = read_treebank(path) if path in homer else read_glaux(path)
        words = (word for sentence in sentences for word in sentence.words)
        lemmas = [spelt(word.lemma) for word in words if word.xpos[:1] not in "u-"]
        yield lemmas, path in homer or any(genre in genres[path.stem] for genre in VERSE_GENRES)


CORPORA = {
    "latin": (latin, ["Tesserae Project, CLTK edition, as Varro's tagger reads it"]),
    "greek": (greek, ["GLAUx (Alek Keersmaekers)", "Ancient Greek Dependency Treebank (Perseus)"]),
}


def neighbours(texts: list[np.ndarray], size: int, weights: list[float]) -> sparse.csr_array:
    """How often two lemmas come together, with a weight for each distance. -1 is no lemma."""
    ids = np.concatenate([np.append(text, [-1] * len(weights)) for text in texts])
    counts = sparse.csr_array((size, size), dtype=np.float32)
    for distance, weight in enumerate(weights, 1):
        first, second = ids[:-distance], ids[distance:]
        kept = (first >= 0) & (second >= 0)
        keys, times = np.unique(first[kept] << 16 | second[kept], return_counts=True)
        cells = np.float32(weight) * times.astype(np.float32), (keys >> 16, keys & 0xFFFF)
        counts += sparse.csr_array(cells, counts.shape)
    return counts + counts.T


def vectors(texts: list[np.ndarray], is_verse: list[bool]) -> np.ndarray:
    content = [text[(text >= COMMONEST) & (text < WITH_VECTORS)] for text in texts]
    weights = [1 - n / 4 for n in range(4)]
    verse, prose = (
        neighbours(
            [t for t, v in zip(content, is_verse, strict=True) if v == wanted],
            WITH_VECTORS,
            weights,
        )
        for wanted in (True, False)
    )
    counts = (VERSE_WEIGHT * verse + prose).tocoo()
    totals = counts.sum(axis=1) + 1
    contexts = totals**0.75 / (totals**0.75).sum()
    information = np.log(counts.data / totals[counts.row] / contexts[counts.col]).clip(0)
    information *= counts.data / (counts.data + 2)  # a single meeting says little
    matrix = sparse.csr_array(
        (information.astype(np.float32), (counts.row, counts.col)), counts.shape
    )
    matrix.eliminate_zeros()
    left, values, _ = randomized_svd(normalize(matrix), DIMENSIONS, n_iter=3, random_state=0)
    return normalize(left[:, 1:] * values[1:] ** 0.5)  # the first dimension is mere frequency


def relatives(lemmas: list[str]) -> list[set[int]]:
    """For each lemma, those that begin as it does (ignis, igneus) or are its compounds."""
    spelt, stems = bare(lemmas), defaultdict(set)
    numbers = {word: n for n, word in enumerate(spelt)}
    for n, word in enumerate(spelt):
        stems["^" + word[: max(min(ROOT, len(word) - 2), 3)]].add(n)
        if len(word) >= ROOT:
            stems["^" + word[:ROOT]].add(n)
        for cut in range(6):
            if len(word) - cut >= ROOT and word[cut:] in numbers:
                stems[word[cut:]].add(n)
    found = [set() for _ in lemmas]
    for group in stems.values():
        for n in group:
            found[n] |= group
    return found


def kin(lemmas: list[str], space: np.ndarray) -> dict[str, np.ndarray]:
    rows, roots = [[] for _ in range(len(lemmas) + 1)], relatives(lemmas[:WITH_VECTORS])
    for start in range(COMMONEST, WITH_VECTORS, 1000):
        for n, likeness in enumerate(space[start : start + 1000] @ space.T, start):
            likeness[n] = 0
            nearest = np.argpartition(-likeness, KIN)[:KIN].tolist()
            rooted = sorted(roots[n], key=lambda other: -likeness[other])[:KIN]
            chosen = {other for other in nearest if likeness[other] >= LEAST_LIKENESS}
            chosen |= {other for other in rooted if likeness[other] >= LEAST_WITH_ROOT}
            rows[n] = [(other, likeness[other], other in roots[n]) for other in sorted(chosen)]
    others, likeness, shares_root = zip(*(each for row in rows for each in row), strict=True)
    return {
        "kin_counts": np.array([len(row) for row in rows], np.uint8),
        "kin": np.array(others, np.uint16),
        "kin_likeness": np.round(255 * np.array(likeness)).clip(max=250).astype(np.uint8),
        "kin_shares_root": np.packbits(shares_root),
    }


def pairs(texts: list[np.ndarray]) -> dict[str, np.ndarray]:
    counts = sparse.triu(neighbours(texts, LEMMAS + 1, [1] * WINDOW), format="csr")
    counts.data[counts.data <= np.sort(counts.data)[-PAIRS]] = 0
    counts.eliminate_zeros()
    counts.sort_indices()
    return {
        "pair_counts": np.diff(counts.indptr).astype(np.uint16),
        "pair_seconds": counts.indices.astype(np.uint16),
        "pair_log_occurrences": np.round(8 * np.log2(counts.data)).astype(np.uint8),
    }


def train(language: str, corpus: list[Lemmatised]) -> None:
    counts = Counter(lemma for lemmas, _ in corpus for lemma in lemmas)
    lemmas = [lemma for lemma, _ in counts.most_common(LEMMAS)]
    numbers = {lemma: n for n, lemma in enumerate(lemmas)}
    texts = [np.array([numbers.get(lemma, -1) for lemma in its], int) for its, _ in corpus]
    arrays = {
        "lemmas": pack_strings(lemmas),
        "counts": np.array([*map(counts.get, lemmas), counts[lemmas[-1]]], np.int32),
        **kin(lemmas, vectors(texts, [is_verse for _, is_verse in corpus])),
        **pairs(texts),
    }
    settings = {"words": counts.total()}
    manifest = Manifest(KIND, settings, CORPORA[language][1], "CC BY-NC-SA 4.0")
    save_model(shipped(f"{KIND}-{language}"), manifest, arrays)


if __name__ == "__main__":
    train(sys.argv[1], list(CORPORA[sys.argv[1]][0]()))
