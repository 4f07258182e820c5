"""Rebuilds the shipped tagger: python -m training.tagger"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from training.data import collection
from training.tagger_conventions import Translator, from_lasla
from varro.grammar.scoring import evaluate
from varro.grammar.tagger.keys import Spellings, find
from varro.grammar.tagger.model import KIND
from varro.grammar.training.command import fit, without_enclitics
from varro.grammar.training.examples import Treebank, collect
from varro.grammar.words import NO_PAUSE, UNKNOWN, WordSequence, concatenate, passage_words
from varro.models import Manifest, save_model, shipped
from varro.readers import Sentence, load, normalise, read_conllu
from varro.support.arrays import Hashes

EPOCHS, SEED = 10, 0
LICENCE = "CC BY-NC-SA 4.0"
SOURCES = [
    "LASLA (University of Liège), converted by CIRCSE, CC BY-NC-SA 4.0",
    "Universal Dependencies, Latin-Perseus and Latin-UDante, CC BY-NC-SA",
    "Tesserae Project, CLTK edition, UB Public License 1.0 (unannotated)",
]

# Whole works left out, by the names of their LASLA files. Settings were chosen on the first group.
HELD_OUT = {
    "development": "DeAmicitia|AdHelviam|Eclogae|Epodi",
    "prose": "InCatilinam|Agricola|Germania|DeProvidentia|DeVitaBeata|BellumAlexandrinum",
    "verse": "Horatius_Carmina|HerculesFurens|Agamemnon|Oedipus|Persius",
}
# The same works in Tesserae, and the rest of EvaLatin's tests.
_UNREAD = re.compile(
    r"horace.odes|cicero.in_catilinam|tacitus.(agricola|de_origine)|persius|de_bello_civili.part.1"
    r"|seneca.(de_providentia|de_vita_beata|agamemnon|oedipus|hercules_furens)"
    r"|younger.letters.part.10"
)
_TREEBANKS = ["Perseus/*-train", "UDante/*-train", "UDante/*-dev"]
_IN_CATILINAM = "phi0474.phi013"
_ECHO = 5  # words in a row that show two sentences to be one


def lasla_files(group: str | None = None) -> list[Path]:
    """The files of a group that is held out or, by default, those for training."""
    pattern = re.compile(HELD_OUT[group] if group else "|".join(HELD_OUT.values()))
    files = sorted(collection("lasla").glob("*.conllu"))
    return [file for file in files if bool(pattern.search(file.name)) == bool(group)]


def read_lasla(files: Iterable[Path]) -> list[Sentence]:
    return [from_lasla(sentence) for file in files for sentence in read_conllu(file)]


def read_treebank(pattern: str) -> list[Sentence]:
    files = sorted(collection("ud").glob(f"UD_Latin-{pattern}.conllu"))
    return [sentence for file in files for sentence in read_conllu(file)]


def unannotated_files() -> list[Path]:
    files = sorted(collection("tesserae-latin").rglob("*.tess"))
    return [file for file in files if not _UNREAD.search(file.name)]


def annotated() -> Iterator[list[Sentence]]:
    """The training sentences, less any that a UD test set also holds."""
    tested = {echo for sentence in read_treebank("*/*-test") for echo in _echoes(sentence)}

    def untested(sentence: Sentence) -> bool:
        echoes = _echoes(sentence)
        return len(echoes & tested) <= len(echoes) / 4 and not sentence.id.startswith(_IN_CATILINAM)

    lasla = [list(filter(untested, read_lasla([file]))) for file in lasla_files()]
    yield from lasla
    translate = Translator(row for file in lasla for sentence in file for row in sentence.words)
    for pattern in _TREEBANKS:
        yield [translate(sentence) for sentence in filter(untested, read_treebank(pattern))]


_normalise = cache(normalise)


def _echoes(sentence: Sentence) -> set[tuple[str, ...]]:
    forms = list(filter(None, (_normalise(row.form) for row in sentence.words)))
    return {tuple(forms[n : n + _ECHO]) for n in range(len(forms) - _ECHO + 1)}


def punctuate(treebank: Treebank, editions: WordSequence) -> Treebank:
    """LASLA has no punctuation: take it from the same four words in an edition."""
    words = treebank.words
    known = np.flatnonzero(editions.pauses != UNKNOWN)
    keys, first = np.unique(_surroundings(editions)[known], return_index=True)
    rows = find(keys, _surroundings(words))
    pauses = np.where(rows >= 0, editions.pauses[known[first]][rows], NO_PAUSE)
    lengths = np.diff(words.sentence_starts)
    matched = np.add.reduceat(rows >= 0, words.sentence_starts[:-1]) >= 0.7 * lengths
    borrowed = np.repeat(matched, lengths) & (words.pauses == UNKNOWN)
    return replace(treebank, words=replace(words, pauses=np.where(borrowed, pauses, words.pauses)))


def _surroundings(words: WordSequence) -> Hashes:
    """A key for the two words on either side of the gap after each word."""
    forms = Spellings([form[:4] for form in words.forms]).whole[words.ids]  # endings vary more
    forms ^= forms >> np.uint64(29)
    return sum(np.roll(forms, -n) * np.uint64(pow(1_000_003, n + 2, 2**64)) for n in range(-1, 3))


def main() -> None:
    texts = without_enclitics(concatenate(passage_words(load(f)) for f in unannotated_files()))
    treebank = punctuate(collect(annotated()), texts)
    tagger = fit(treebank, texts, EPOCHS, SEED)
    accuracy = {
        group: evaluate(tagger, read_lasla(lasla_files(group))).summary for group in HELD_OUT
    }
    settings = {
        "epochs": EPOCHS,
        "seed": SEED,
        "words": len(treebank.tag_ids),
        "held_out": HELD_OUT,
    }
    save_model(shipped(KIND), Manifest(KIND, settings, SOURCES, LICENCE, accuracy), tagger.arrays())
    print(accuracy)


if __name__ == "__main__":
    main()
