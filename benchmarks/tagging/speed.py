"""The shipped tagger's speed beside UDPipe 1's: python -m benchmarks.tagging.speed

Run it on one thread (OPENBLAS_NUM_THREADS=1).
UDPipe's model has only 15 tags to choose from, which is to its advantage.
"""

import time
from collections.abc import Callable
from pathlib import Path

from ufal import udpipe

import varro
from benchmarks.tagging.peers import test_set, udpipe_model, udpipe_sentences
from training.data import collection
from varro.grammar import load_tagger, tag_passage
from varro.grammar.tagging import tag_sentences
from varro.readers import load

REPEATS = 3
TEXTS = ["lucan.bellum_civile.part.1", "livy.ab_urbe_condita.part.4.books_41-45"]


def race(title: str, words: int, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    """The best CPU time of each, in turns."""
    times = [[_seconds(ours), _seconds(theirs)] for _ in range(REPEATS)]
    varro_time, udpipe_time = map(min, zip(*times, strict=True))
    print(
        f"{title}, {words:,} words: Varro {words / varro_time:,.0f} a second, "
        f"UDPipe {words / udpipe_time:,.0f}; {udpipe_time / varro_time:.2f} times"
    )


def _seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def given_words() -> None:
    sentences, model = test_set("classical"), udpipe_model()
    theirs = udpipe_sentences(sentences)
    race(
        "EvaLatin's classical test",
        sum(len(sentence.words) for sentence in sentences),
        lambda: tag_sentences(sentences, load_tagger()).lemmas,
        lambda: [model.tag(sentence, model.DEFAULT) for sentence in theirs],
    )


def raw_text(file: Path) -> None:
    """From a file to CoNLL-U, with UDPipe's rule-based tokeniser."""
    passage, default = load(file), udpipe.Pipeline.DEFAULT
    pipeline = udpipe.Pipeline(udpipe_model(), "generic_tokenizer", default, "none", "conllu")
    text = passage.string.translate(str.maketrans("vjVJ", "uiUI"))
    race(
        f"{file.stem} to CoNLL-U",
        len(tag_passage(passage)),
        lambda: varro.tag(file).render("conllu"),
        lambda: pipeline.process(text),
    )


if __name__ == "__main__":
    texts = collection("tesserae-latin") / "texts"
    given_words()
    for name in TEXTS:
        raw_text(texts / f"{name}.tess")
