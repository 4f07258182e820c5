"""Tokenises the generator's corpus into one file, which is all that training then needs.

python -m training.generator_tokens -o corpus.safetensors
"""

import argparse
import json
from itertools import pairwise
from pathlib import Path

import numpy as np

from training import generator_corpus, generator_later
from training.generator_corpus import LICENCE, TEST, VALIDATION, corpus, passages, tesserae
from training.works import HELD_OUT, works
from varro.generation.alphabet import plain_text
from varro.generation.corpus import TrainingText, statistics
from varro.generation.transformer.lexicon import gather_words, lexicon_arrays
from varro.generation.transformer.model import Dimensions, shipped_generator
from varro.generation.transformer.tokens import Tokeniser
from varro.models import Manifest, ModelFile, pack_strings, save_model, unpack_strings
from varro.report import Report
from varro.text.ragged import offsets

KIND = "generator-corpus"
ANCIENT, BIBLE, LATER = "ancient", "bible", "later"
SAMPLE = f"{TEST} {VALIDATION} vergil.georgics.* caesar.de_bello_gallico.part.[12]"


def tokenised(file: ModelFile) -> list[tuple[str, str, str, np.ndarray]]:
    """Each author's tokens in each style, after their part of the corpus, author and style."""
    parts = (file.arrays["tokens"][a:b] for a, b in pairwise(file.arrays["starts"]))
    return [(*k, part) for k, part in zip(file.manifest.settings["streams"], parts, strict=True)]


def held_out(file: ModelFile, name: str) -> list[TrainingText]:
    """The books for ``validation`` or for the ``test``."""
    return [TrainingText(*json.loads(book)) for book in unpack_strings(file.arrays[name])]


def part_of(text: TrainingText) -> str:
    return BIBLE if text.title.startswith("jerome.vulg") else ANCIENT


def new_tokeniser(texts: list[TrainingText]) -> Tokeniser:
    """Verse counts twice, and the Bible not at all."""
    verse = [text for text in texts if text.style != "prose"]
    sample = (plain_text(text.lines) for text in texts + verse if part_of(text) != BIBLE)
    return Tokeniser.learn(sample, Dimensions().tokens)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--new-tokens", action="store_true", help="not the shipped model's")
    parser.add_argument("--sample", type=int, help="a few ancient books, and one later work in N")
    options = parser.parse_args()
    ancient = list(tesserae(SAMPLE) if options.sample else passages())
    unseen = [work.load() for work in works("latin", for_training=False) if work.id in HELD_OUT]
    texts = corpus(ancient, unseen)
    books = [*tesserae(f"{TEST} {VALIDATION}"), *unseen]
    chosen = generator_later.later_works()[:: options.sample or 1]
    later = list(generator_later.later_texts(chosen, [*ancient, *unseen], books))
    print(Report("Corpus", "", {}, [statistics([*texts.training, *later])], {}))

    tokeniser = shipped_generator().tokeniser
    if options.new_tokens:
        tokeniser = new_tokeniser(texts.training)
    streams: dict[tuple[str, str, str], list[np.ndarray]] = {}
    for part, text in [*((part_of(t), t) for t in texts.training), *((LATER, t) for t in later)]:
        tokens = tokeniser.encode(plain_text(text.lines)).astype(np.uint16)
        streams.setdefault((part, text.author, text.style), []).append(tokens)
    joined = list(map(np.concatenate, streams.values()))
    lexicon = gather_words([*texts.training, *texts.validation], fewest=3)
    arrays = {
        "tokens": np.concatenate(joined),
        "starts": offsets(np.array(list(map(len, joined)))),
        "validation": pack_strings(map(json.dumps, texts.validation)),
        "test": pack_strings(map(json.dumps, texts.test)),
        **lexicon_arrays(lexicon, tokeniser),
    }
    settings = {"pieces": tokeniser.pieces, "streams": list(streams)}
    sources = [*generator_corpus.SOURCES, *generator_later.SOURCES]
    save_model(options.output, Manifest(KIND, settings, sources, LICENCE), arrays)
    print(f"{len(arrays['tokens']):,} tokens")


if __name__ == "__main__":
    main()
