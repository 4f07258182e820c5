"""Rebuilds the hashes by which Varro knows a word to be attested.

python -m training.generator_words
"""

from training.generator_corpus import LICENCE, SOURCES, passages
from varro.generation.known import KIND, WORDS, known_arrays
from varro.models import Manifest, save_model, shipped

if __name__ == "__main__":
    words = known_arrays(list(passages()))[WORDS]
    save_model(shipped(KIND), Manifest(KIND, sources=SOURCES, licence=LICENCE), {WORDS: words})
