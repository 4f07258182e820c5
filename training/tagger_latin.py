"""Rebuilds the shipped Latin tagger: python -m training.tagger_latin [FIRST]

A first tagger learns from the treebanks. It tags verse and later Latin, and a second goes on from
its weights, with those sentences too, while it guesses the neighbours of words in plain text.
FIRST is a first tagger that is already trained, without the dictionary.
"""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from training.data import collection
from training.tagger_latin_conventions import Translator, from_lasla
from training.tagger_latin_dictionary import with_dictionary
from training.works import CataloguedWork, works
from varro.grammar import Tagger, load_tagger
from varro.grammar.morphology import morphology_of
from varro.grammar.scoring import evaluate
from varro.grammar.tagger.keys import Spellings, find
from varro.grammar.tagger.model import KIND
from varro.grammar.tagger.usage import observe
from varro.grammar.training.command import fit, without_enclitics
from varro.grammar.training.examples import Treebank, collect, with_unlabelled
from varro.grammar.words import (
    NO_PAUSE,
    UNKNOWN,
    WordSequence,
    concatenate,
    passage_words,
    treebank_words,
)
from varro.languages import LATIN
from varro.models import Manifest, save_model, shipped
from varro.readers import Sentence, normalise, read_conllu
from varro.support.arrays import Flags, Hashes
from varro.text.ragged import offsets, renumber, row_sums, stretches

FIRST_EPOCHS, EPOCHS, SEED = 10, 4, 0
VECTORS = 110_000
MORPHOLOGY = morphology_of(LATIN)
OUTPUT = shipped(MORPHOLOGY.shipped_model)
LICENCE = "CC BY-NC-SA 4.0"
SOURCES = [
    "LASLA (University of Liège), converted by CIRCSE, CC BY-NC-SA 4.0",
    "Universal Dependencies, Latin-Perseus and Latin-UDante, CC BY-NC-SA",
    "Morpheus, Perseus Project, CC BY-SA 3.0 US (headwords)",
    "Tesserae Project, UB Public License 1.0 (unannotated)",
    "Perseus Digital Library and CAMENA, CC BY-SA 4.0; The Latin Library (unannotated)",
]

# Whole works left out, by the names of their LASLA files. Settings were chosen on the first group.
HELD_OUT = {
    "development": "DeAmicitia|AdHelviam|Eclogae|Epodi",
    "prose": "InCatilinam|Agricola|Germania|DeProvidentia|DeVitaBeata|BellumAlexandrinum",
    "verse": "Horatius_Carmina|HerculesFurens|Agamemnon|Oedipus|Persius",
}
_TREEBANKS = ["Perseus/*-train", "UDante/*-train", "UDante/*-dev"]
_IN_CATILINAM = "phi0474.phi013"
# The most words to tag automatically in one work, by its form and whether it is classical.
_TAGGED = {("verse", True): 100_000, ("verse", False): 3000, ("prose", False): 800}
_PLAIN = {"verse": 1, "prose": 0.25}  # the share of sentences that are also read without tags
_SHARED = 0.05  # of a test's runs of four words, that show a work to hold or quote it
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


def unannotated() -> Iterator[tuple[CataloguedWork, str, WordSequence]]:
    """Latin to the fourteenth century, with each work's form, less any that holds a test text."""
    files = [file for group in HELD_OUT for file in lasla_files(group)]
    tests = [read_conllu(file) for file in (*files, *collection("evalatin-2020").glob("gold/*"))]
    tests += [read_treebank("ITTB/*-test")]
    runs = [
        _surroundings(without_enclitics(treebank_words(test, MORPHOLOGY)))[::10] for test in tests
    ]
    keys, starts = np.concatenate(runs), offsets(np.array(list(map(len, runs))))
    for work in works("latin"):
        if work.period != "neo-Latin" and "damaged" not in work.edition.flaw:
            passage = work.load(securely=False)
            words = without_enclitics(passage_words(passage))
            shared = row_sums(find(np.sort(_surroundings(words)), keys) >= 0, starts)
            if (shared < _SHARED * np.diff(starts)).all():
                yield work, passage.form, words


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


def _sentences(words: WordSequence, wanted: Flags) -> WordSequence:
    lengths = np.diff(words.sentence_starts)[wanted]
    kept = stretches(words.sentence_starts[:-1][wanted], lengths)
    used, ids = renumber(words.ids[kept])
    forms = [words.forms[n] for n in used.tolist()]
    return WordSequence(forms, ids, words.cases[kept], words.pauses[kept], offsets(lengths))


def to_tag(
    texts: Sequence[tuple[CataloguedWork, str, WordSequence]], treebank: Treebank
) -> WordSequence:
    """A sample of the sentences that the treebank lacks, from verse and from later prose."""
    annotated_runs, chance = np.sort(_surroundings(treebank.words)), np.random.default_rng(SEED)
    chosen = []
    for work, form, words in texts:
        lengths = np.diff(words.sentence_starts)
        most = _TAGGED.get((form, work.period == "classical"), 0)
        some = _sentences(words, chance.random(len(lengths)) * len(words.ids) < most)
        if len(some.ids):
            known = row_sums(find(annotated_runs, _surroundings(some)) >= 0, some.sentence_starts)
            chosen.append(_sentences(some, 5 * known < np.diff(some.sentence_starts)))
    return concatenate(chosen)


def to_guess(texts: Sequence[tuple[CataloguedWork, str, WordSequence]]) -> WordSequence:
    chance = np.random.default_rng(SEED)
    return concatenate(
        _sentences(words, chance.random(len(words.sentence_starts) - 1) < _PLAIN[form])
        for _, form, words in texts
    )


def with_automatic(treebank: Treebank, words: WordSequence, first: Tagger) -> Treebank:
    """The added words have no lemmas, and so stay out of the lexicon."""
    teacher = with_dictionary(replace(first, is_from_first_release=False))
    numbers = np.array([treebank.tags.index(tag) for tag in teacher.tags])
    return replace(
        treebank,
        words=concatenate([treebank.words, words]),
        tag_ids=np.append(treebank.tag_ids, numbers[teacher.tag(teacher.respell(words))]),
        lemma_ids=np.append(treebank.lemma_ids, np.full(len(words.ids), -1)),
        automatic=np.append(treebank.automatic, np.full(len(words.ids), True)),
    )


def save(tagger: Tagger, treebank: Treebank) -> None:
    tagger = with_dictionary(tagger)
    accuracy = {
        group: evaluate(tagger, read_lasla(lasla_files(group))).summary for group in HELD_OUT
    }
    settings = {
        "epochs": [FIRST_EPOCHS, EPOCHS],
        "seed": SEED,
        "words": int((~treebank.automatic).sum()),
        "automatic_words": int(treebank.automatic.sum()),
        "held_out": HELD_OUT,
    }
    save_model(OUTPUT, Manifest(KIND, settings, SOURCES, LICENCE, accuracy), tagger.arrays())
    print(accuracy)


def main() -> None:
    from training.tagger_continuing import adopt  # needs PyTorch, unlike the rest

    texts = list(unannotated())
    editions = concatenate(words for work, _, words in texts if work.period == "classical")
    treebank = punctuate(collect(annotated(), MORPHOLOGY), editions)
    usage = observe(concatenate(words for *_, words in texts), MORPHOLOGY, VECTORS)
    if sys.argv[1:]:
        first = load_tagger(sys.argv[1])
    else:
        first = fit(treebank, usage, FIRST_EPOCHS, SEED, OUTPUT)
    treebank = with_automatic(treebank, to_tag(texts, treebank), first)
    everything = with_unlabelled(treebank, to_guess(texts))
    save(fit(everything, usage, EPOCHS, SEED, OUTPUT, partial(adopt, first, usage)), treebank)


if __name__ == "__main__":
    main()
