"""The Greek lines that the quantity model learns from."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import accumulate

import numpy as np

from training.data import collection
from training.hypotactic import Line, Word
from varro.languages.greek.prosody import VOWELS
from varro.metre import Scansion, quantities_of, scan_passage
from varro.metre.metres.automaton import patterns
from varro.metre.metres.definitions import shipped_repertoire
from varro.metre.prosody.quantities import QuantityModel
from varro.readers import load

# Dramatists whom Hypotactic lacks
MODEL_SCANNED = ("sophocles", "euripides", "aristophanes")
_ANCIPITIA = (0, 8, 16)  # the places of a trimeter that take either weight
_PLACES = {
    metre.name: {pattern.quantities: pattern.places for pattern in patterns(metre)}
    for metre in shipped_repertoire("greek").metres
}


def reliable_lines(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines whose scansion fits their metre. Lyric has other dialects and other rules.

    Outside Aeschylus, Hypotactic's weights at an anceps often differ from the dictionaries'.
    """
    for line in lines:
        if line.quantities in _PLACES.get(line.metre, ()):
            yield line if line.poet == "aeschylus" else _without_ancipitia(line)


def _without_ancipitia(line: Line) -> Line:
    if line.metre != "trimeter":
        return line
    places = iter(_PLACES[line.metre][line.quantities])

    def hide(weights: str) -> str:
        return "".join("?" if w != "e" and next(places) in _ANCIPITIA else w for w in weights)

    return line._replace(words=tuple(w._replace(weights=hide(w.weights)) for w in line.words))


def respellings(lines: Iterable[Line]) -> Iterator[Word]:
    """Words as other editors print them: with iota adscript, or without a needless diaeresis."""
    for word in dict.fromkeys(word for line in lines for word in line.words):
        letters = unicodedata.normalize("NFD", word.spelling)
        if (plain := re.sub("(?<=[ηω\u0300-\u036f][ιυ])\u0308", "", letters)) != letters:
            yield word._replace(spelling=plain)
        elif letters.count("\u0345") == 1:
            before = sum(c in VOWELS for c in letters.lower().partition("\u0345")[0])
            ends = accumulate(map(len, word.vowels))
            vowels = (v + "ι" * (end == before) for v, end in zip(word.vowels, ends, strict=True))
            yield Word(letters.replace("\u0345", "ι"), word.weights, tuple(vowels))


def model_scanned_lines(model: QuantityModel) -> Iterator[Line]:
    """Model-labelled lines: those scanned with confidence, less what the metre does not settle."""
    for poet in MODEL_SCANNED:
        paths = sorted(collection("tesserae-greek").rglob(f"{poet}*.tess"))
        for path in [path for path in paths if ".part." not in path.name] or paths:
            scansion = scan_passage(load(path, form="verse"), model=model)
            forms, starts = scansion.passage.words, scansion.passage.line_starts
            for line in np.flatnonzero(_settled(scansion)).tolist():
                words = (_word(scansion, w, forms[w]) for w in range(*starts[line : line + 2]))
                found = Line(poet, path.stem, scansion.metre[line], "", tuple(words))
                yield _without_ancipitia(found)


def _settled(scansion: Scansion) -> np.ndarray:
    """Lines whose runner-up is unlikely, or differs only in the weight of an anceps."""
    places = scansion.automaton.places
    alike = (places[scansion.pattern] == places[scansion.runner_up]).all(axis=1)
    return (scansion.confidence + scansion.runner_up_confidence * alike > 0.9) & ~scansion.shared


def _word(scansion: Scansion, word: int, form: str) -> Word:
    words = scansion.words
    letters = [c for c in unicodedata.normalize("NFD", form) if not unicodedata.combining(c)]
    masks = words.vowel_starts, words.vowel_ends
    bounds = zip(*(_set_bits(int(mask[word])) for mask in masks), strict=True)
    vowels = tuple("".join(c for c in letters[a : b + 1] if c in VOWELS) for a, b in bounds)
    return Word(form, quantities_of(int(words.shape[word])).ljust(len(vowels), "e"), vowels)


def _set_bits(mask: int) -> list[int]:
    return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]
