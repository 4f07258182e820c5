"""The shipped taggers' speed beside UDPipe 1's: python -m benchmarks.tagging.speed

Run it on one thread (OPENBLAS_NUM_THREADS=1). UDPipe's models are trained for one iteration, which
is enough for a race. Two have the whole tags that Varro gives; the third has EvaLatin's 15.
"""

import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from ufal import udpipe

import varro
from benchmarks.tagging.peers import trained_udpipe, training_files
from training import tagger_greek, tagger_latin
from training.data import collection
from varro.readers import Sentence, load

REPEATS = 3
TRAINING_WORDS = 60_000  # for UDPipe's models with whole tags
LATIN_TEXTS = [
    "lucan.bellum_civile.part.1",
    "caesar.de_bello_civili.part.1",
    "livy.ab_urbe_condita.part.4.books_41-45",
]
GREEK_TEXTS = ["apollonius.argonautica.part.1", "xenophon.anabasis"]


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


def _conllu(sentences: Iterable[Sentence]) -> Iterator[str]:
    words = 0
    for sentence in sentences:
        rows = (
            f"{n}\t" + "\t".join(row[1:6]) + "\t_" * 4 for n, row in enumerate(sentence.words, 1)
        )
        yield "\n".join(rows) + "\n\n"
        if (words := words + len(sentence.words)) > TRAINING_WORDS:
            return


def _udpipe(name: str, training: Iterable[str]) -> udpipe.Model:
    return trained_udpipe(f"{name}-race.udpipe", training, iterations=1)


@cache
def lasla_udpipe() -> udpipe.Model:
    files = tagger_latin.lasla_files()[::9]
    return _udpipe("lasla", _conllu(s for f in files for s in tagger_latin.read_lasla([f])[::2]))


def raw_text(file: Path, title: str, model: udpipe.Model) -> None:
    """From a file to CoNLL-U, with UDPipe's rule-based tokeniser. Varro also scans Latin verse."""
    passage, default = load(file), udpipe.Pipeline.DEFAULT
    pipeline = udpipe.Pipeline(model, "generic_tokenizer", default, "none", "conllu")
    text = unicodedata.normalize("NFC", passage.string).translate(str.maketrans("vjVJ", "uiUI"))
    race(
        f"{file.stem}, {title}",
        len(passage.word_ids),
        lambda: varro.tag(file).render("conllu"),
        lambda: pipeline.process(text),
    )


def main() -> None:
    evalatin = (file.read_text("utf-8") for file in training_files())
    glaux = (s for file in tagger_greek.glaux_files() for s in tagger_greek.gold([file])[::4])
    for title, model, source, texts in (
        ("15 tags", _udpipe("evalatin", evalatin), "tesserae-latin", LATIN_TEXTS),
        ("whole tags", lasla_udpipe(), "tesserae-latin", LATIN_TEXTS),
        ("whole tags", _udpipe("glaux", _conllu(glaux)), "tesserae-greek", GREEK_TEXTS),
    ):
        for text in texts:
            raw_text(next(collection(source).rglob(f"{text}.tess")), title, model)


if __name__ == "__main__":
    main()
