"""David Chamberlain's scanned verse (hypotactic.com, CC BY 4.0), as lines of scanned words."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from lxml import html

from training.data import collection
from varro.languages.greek.prosody import VOWELS
from varro.metre import shape_of
from varro.metre.metres.definitions import MOST_SYLLABLES, shipped_repertoire
from varro.metre.metres.patterns import Patterns, schemes_of
from varro.text import WORD


class Word(NamedTuple):
    spelling: str  # Latin has macrons, v and j
    weights: str  # for each syllable: - long, u short, or e elided
    vowels: tuple[str, ...] = ()  # in Greek, the vowel letters of each syllable


class Line(NamedTuple):
    poet: str
    poem: str
    metre: str  # Chamberlain's label, where the files have kept it
    text: str
    words: tuple[Word, ...]

    @property
    def quantities(self) -> str:
        return "".join(word.weights for word in self.words).replace("e", "")[:-1] + "x"


def lines(language: str) -> Iterator[Line]:
    return _latin_lines() if language == "latin" else _greek_lines()


def metres_fitting(language: str, scanned: Iterable[Line]) -> dict[str, dict[str, str]]:
    """For the quantities of each line: the metres that they fit, with ? at each anceps."""
    schemes = schemes_of(shipped_repertoire(language).metres)
    found = {line.quantities: {} for line in scanned}
    signs = [quantities for quantities in found if len(quantities) <= MOST_SYLLABLES]
    shapes = np.array(list(map(shape_of, signs)))
    rows, codes = schemes.parse(shapes, shapes * 0, np.arange(len(schemes.metres)))
    patterns = Patterns(schemes, codes)
    ancipitia = patterns.unmask(patterns.ancipitia)
    for row, metre, either in zip(rows, patterns.metre, ancipitia, strict=True):
        marked = "".join("?" if x else sign for sign, x in zip(signs[row], either, strict=False))
        found[signs[row]][schemes.metres[metre].name] = marked
    return found


def _latin_lines() -> Iterator[Line]:
    signs = str.maketrans("—∪ ", "-ue")
    for path in sorted(collection("hypotactic-latin").glob("*.json")):
        for poem in json.loads(path.read_text("utf-8")):
            for text, scansion in zip(poem["text"].split("\n"), poem["scansion"], strict=False):
                pairs = zip(text.split(), scansion, strict=False)
                words = tuple(Word(_letters(w), weights.translate(signs)) for w, weights in pairs)
                if words and len(text.split()) == len(scansion):
                    yield Line(path.stem, poem["id"], "", text, words)
    for path in sorted(collection("hypotactic-ovid").glob("*.html")):
        for poem, metre, line in _html_lines(path):
            spans = line.find_class("word")
            texts = ["".join(span.text_content().split()) for span in spans]
            weights = ["".join(map(_weight, span.find_class("syll"))) for span in spans]
            words = tuple(map(Word, map(_letters, texts), weights))
            yield Line("ovid", poem, metre, " ".join(texts), words)


def _greek_lines() -> Iterator[Line]:
    for path in sorted(collection("hypotactic-greek").glob("*.html")):
        work = re.sub(r"\d+$", "", path.stem)
        for poem, metre, line in _html_lines(path):
            text, words = _greek_words(line)
            if words:
                yield Line(_GREEK_POETS.get(work, work), poem, metre, text, words)


_GREEK_POETS = {
    **dict.fromkeys(("iliad", "odyssey"), "homer"),
    **dict.fromkeys(("theogony", "worksanddays", "scutum"), "hesiod"),
    **dict.fromkeys(("HHAphrodite", "HHApollo", "HHDemeter", "HHermes", "HHymns"), "hymns"),
    **dict.fromkeys(("olympians", "pythians", "nemeans", "isthmians"), "pindar"),
    **dict.fromkeys(("persians", "prometheus", "seven"), "aeschylus"),
    **dict.fromkeys(("callimachusEp", "callimachusHymns"), "callimachus"),
    "dionysiaca": "nonnus",
    "theoc": "theocritus",
}
_METRES = {
    "hexameter": "hexameter",
    "pentameter": "pentameter",
    "ia6": "trimeter",
    "tr7": "trochaic tetrameter",
    "an4": "anapaestic dimeter",
    "an2": "anapaestic monometer",
    "an4cat": "paroemiac",
}


def _letters(word: str) -> str:
    return "".join(WORD.findall(word))


def _weight(syllable: html.HtmlElement) -> str:
    classes = syllable.get("class").split()
    return "e" if "elided" in classes else "-" if "long" in classes else "u"


def _html_lines(path: Path) -> Iterator[tuple[str, str, html.HtmlElement]]:
    page = html.fromstring(path.read_text("utf-8"))
    poems: dict[html.HtmlElement | None, int] = {}
    for line in page.find_class("line"):
        poem = next((div for div in line.iterancestors() if "poem" in div.classes), None)
        labels = [*(c for c in line.classes if c in _METRES), line.get("data-metre", "")]
        yield (
            f"{path.stem}-{poems.setdefault(poem, len(poems) + 1)}",
            _METRES.get(labels[0], labels[0]),
            line,
        )


def _greek_words(line: html.HtmlElement) -> tuple[str, tuple[Word, ...]]:
    """An elided word shares a span with the next, so words are found in the running text."""
    text, syllables = "", []
    for word in line.find_class("word"):
        for syllable in word.find_class("syll"):
            letters = unicodedata.normalize("NFD", syllable.text_content().strip())
            letters = re.sub("(['\u2019\u02bc\u1fbd\u1fbf])(?=\\w)", r"\1 ", letters)
            vowels = [(len(text) + i, c) for i, c in enumerate(letters.lower()) if c in VOWELS]
            syllables.append((_weight(syllable), vowels))
            text += letters
        text += " "
    words = []
    for match in WORD.finditer(text):
        weights, groups = "", []
        for weight, vowels in syllables:
            if inside := "".join(c for at, c in vowels if match.start() <= at < match.end()):
                weights += weight if vowels[-1][0] < match.end() else "e"
                groups.append(inside)
        words.append(Word(unicodedata.normalize("NFC", match[0]), weights, tuple(groups)))
    return unicodedata.normalize("NFC", " ".join(text.split())), tuple(words)
