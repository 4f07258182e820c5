"""Varro's tagger, UDPipe 1 and a CRF, each trained on EvaLatin 2020's training set.

They need `pip install ufal.udpipe python-crfsuite`. Each is trained on first use, in a few minutes,
and kept in ~/.cache/varro-benchmarks.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

import varro
from training.data import collection
from training.tagger_latin import read_treebank, unannotated
from varro.grammar import Score, Tag, Tagging, load_tagger
from varro.grammar.tagging import annotation, tag_sentences
from varro.grammar.words import is_word
from varro.languages import LATIN
from varro.readers import Sentence, normalise, read_conllu
from varro.support.atomic import write_atomically

CACHE = Path.home() / ".cache" / "varro-benchmarks"
EVALATIN = {"classical": "[CPT]*", "cross-genre": "Horatius*", "cross-time": "Summa*"}
TREEBANKS = ["Perseus", "PROIEL", "ITTB", "CIRCSE", "UDante", "LLCT"]


@cache
def test_set(name: str) -> list[Sentence]:
    """One of ``EVALATIN``, or the test set of one of ``TREEBANKS``."""
    if name in TREEBANKS:
        return read_treebank(f"{name}/*-test")
    patterns = [EVALATIN[name], "Seneca*"] if name == "classical" else [EVALATIN[name]]
    files = sorted(f for p in patterns for f in collection("evalatin-2020").glob(f"gold/{p}"))
    return [sentence for file in files for sentence in read_conllu(file)]


def score(tagger: str, test: str) -> Score:
    """One of ``TAGGERS`` on a test set, with its words and sentences given."""
    return Score(TAGGERS[tagger](test_set(test)), annotation(test_set(test), LATIN))


def training_files() -> list[Path]:
    return sorted(collection("evalatin-2020").glob("train/*.conllu"))


def _trained(name: str, train: Callable[[Path], object]) -> Path:
    if not (path := CACHE / name).exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        train(path)
    return path


@cache
def closed_tagger():
    """Varro's, from the training set and unannotated text that holds none of the tests."""

    def train(path):
        varro.train(
            "tagger",
            *training_files(),
            output=path,
            epochs=15,
            unlabelled=[work.load() for work, _, _ in unannotated()],
        )

    return load_tagger(_trained("evalatin.safetensors", train))


@cache
def udpipe_model():
    texts = (file.read_text("utf-8") for file in training_files())
    return trained_udpipe("evalatin.udpipe", texts, iterations=10)


def trained_udpipe(name: str, texts: Iterable[str], iterations: int):
    """A tagger learnt from some CoNLL-U, or kept from an earlier run."""
    from ufal import udpipe

    def train(path):
        reader, sentences = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
        for text in texts:
            reader.setText(text)
            while reader.nextSentence(sentence := udpipe.Sentence()):
                sentences.append(sentence)
        options = ("none", f"iterations={iterations}", "none")  # tokeniser, tagger, parser
        model = udpipe.Trainer.train("morphodita_parsito", sentences, udpipe.Sentences(), *options)
        write_atomically(path, model)

    return udpipe.Model.load(str(_trained(name, train)))


def spellings(sentences: Sequence[Sentence]) -> list[list[str]]:
    """The words as EvaLatin spells them: without punctuation, v or j."""
    folded = str.maketrans("vjVJ", "uiUI")
    return [[row.form.translate(folded) for row in s.words if is_word(row)] for s in sentences]


def udpipe_sentences(sentences: Sequence[Sentence]) -> list:
    from ufal import udpipe

    theirs = [udpipe.Sentence() for _ in sentences]
    for sentence, words in zip(theirs, spellings(sentences), strict=True):
        for word in words:
            sentence.addWord(word)
    return theirs


def udpipe_tagging(sentences: Sequence[Sentence]) -> Tagging:
    model, analyses = udpipe_model(), []
    for sentence in udpipe_sentences(sentences):
        model.tag(sentence, model.DEFAULT)
        analyses += [(word.upostag, word.lemma) for word in list(sentence.words)[1:]]
    return _tagging(sentences, *zip(*analyses, strict=True))


def _crf_features(words: Sequence[str]) -> list[list[str]]:
    """The usual ones: the word, its affixes and capital, and its neighbours and their endings."""
    forms = ["<", "<", *map(normalise, words), ">", ">"]
    return [
        [
            f"capital={word[0].isupper()},{n == 2}",
            *(f"word{step}={forms[n + step]}" for step in range(-2, 3)),
            *(f"ending{step}={forms[n + step][-2:]}" for step in (-1, 1)),
            *(f"suffix{length}={forms[n][-length:]}" for length in range(1, 7)),
            *(f"prefix{length}={forms[n][:length]}" for length in range(2, 7)),
        ]
        for n, word in enumerate(words, 2)
    ]


def crf_tagging(sentences: Sequence[Sentence]) -> Tagging:
    """Parts of speech alone: its lemmas are the forms."""
    import pycrfsuite

    def train(path):
        trainer = pycrfsuite.Trainer("lbfgs", {"c2": 0.1, "max_iterations": 100}, verbose=False)
        gold = [sentence for file in training_files() for sentence in read_conllu(file)]
        for sentence, words in zip(gold, spellings(gold), strict=True):
            trainer.append(_crf_features(words), [r.upos for r in sentence.words if is_word(r)])
        trainer.train(str(path))

    crf, texts = pycrfsuite.Tagger(), spellings(sentences)
    crf.open(str(_trained("evalatin.crf", train)))
    upos = [tag for words in texts for tag in crf.tag(_crf_features(words))]
    return _tagging(sentences, upos, [word for words in texts for word in words])


def _tagging(sentences: Sequence[Sentence], upos: Sequence[str], lemmas: Sequence[str]) -> Tagging:
    names, ids = np.unique(upos, return_inverse=True)
    return replace(
        annotation(sentences, LATIN),
        tag_ids=ids,
        tag_table=[Tag(name) for name in names.tolist()],
        find_lemmas=lambda: np.array(lemmas, object),
    )


TAGGERS: dict[str, Callable[[Sequence[Sentence]], Tagging]] = {
    "Varro": lambda sentences: tag_sentences(sentences, closed_tagger()),
    "UDPipe 1": udpipe_tagging,
    "CRF": crf_tagging,
    "Varro, shipped": lambda sentences: tag_sentences(sentences, load_tagger()),  # from LASLA
}
