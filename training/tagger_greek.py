"""Rebuilds the shipped Greek tagger: python -m training.tagger_greek"""

import csv
import random
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from training.data import collection
from training.tagger_agdt import from_agdt
from training.tagger_greek_conventions import Translator, Word, respelt
from varro.grammar import Tagger
from varro.grammar.morphology import morphology_of
from varro.grammar.scoring import evaluate
from varro.grammar.tagger.model import KIND
from varro.grammar.tagger.usage import observe
from varro.grammar.training.command import fit
from varro.grammar.training.examples import AUTOMATIC, Treebank, collect
from varro.languages import GREEK, normalise
from varro.models import Manifest, save_model, shipped
from varro.readers import Sentence, Token

EPOCHS, SEED = 5, 0
VECTORS = 20_000
MORPHOLOGY = morphology_of(GREEK)
OUTPUT = shipped(MORPHOLOGY.shipped_model)
LICENCE = "CC BY-NC-SA 4.0"
SOURCES = [
    "GLAUx, Alek Keersmaekers and the treebanks' annotators, CC BY-SA 4.0 and CC BY-NC-SA 4.0",
    "Ancient Greek Dependency Treebank (Homer), Perseus Project, CC BY-SA 3.0 US",
    "Vanessa Gorman's treebanks, CC BY-NC-SA 4.0",
    "Pedalion treebanks, CC BY-SA 4.0",
]

# Whole works left out, by their TLG numbers. Settings were chosen on the first two groups.
HELD_OUT = {
    "development prose": "0028-006 0059-029 0031-009 0057-034",
    "development verse": "0085-007 0020-003",
    "prose": "0540-012 0059-003 0014-050 0032-008 0031-006 0007-086 0627-029 0062-020",
    "verse": "0011-002 0085-002 0013-002 1220-001",
}
# The works of the treebanks that GLAUx has not annotated by hand, less Athenaeus, UD's test set.
_HOMER = "agdt/tlg0012"
_TREEBANKS = re.compile(
    f"{_HOMER}|gorman/(hdt|thuc|polybius|xen-cyr|appian|diodsic|dion-hal|aristotle|demosthenes-18)"
    "|pedalion/(menander|xenmem|sappho|semonides|mimn|theoc|charb|genesis|epictetus|sextus|chion)"
)
_UNUSABLE_LICENCE = re.compile("-ND|OpenEdition|GNU")
_JOINED = 0.15  # the share of sentences in which οὐδέ and its like are one word, as in UD


class Annotated(NamedTuple):
    words: list[Word]
    checked: bool


def glaux_files(group: str | None = None) -> list[Path]:
    """The files of a group that is held out or, by default, those for training."""
    folder = collection("glaux")
    if group:
        return [folder / "texts" / f"{work}.tsv" for work in HELD_OUT[group].split()]
    with (folder / "metadata.txt").open(encoding="utf-8") as file:
        works = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    unused = {work["TLG"] for work in works if _UNUSABLE_LICENCE.search(work["SOURCE_LICENSE"])}
    unused.update(*map(str.split, HELD_OUT.values()))
    return [file for file in sorted(folder.glob("texts/*.tsv")) if file.stem not in unused]


@cache
def _glaux_word(line: str) -> Word:
    return Word(*unicodedata.normalize("NFC", line).split("\t"))


def read_glaux(file: Path) -> list[Annotated]:
    blocks = (block.split("\n") for block in file.read_text("utf-8").strip("\n").split("\n\n"))
    return [Annotated(list(map(_glaux_word, rows)), head == "# manual") for head, *rows in blocks]


def read_treebank(file: Path) -> list[Annotated]:
    """Homer counts as checked, for GLAUx has nothing like him."""

    def word(element: etree._Element) -> Word:
        form, lemma = (unicodedata.normalize("NFC", element.get(n, "")) for n in ("form", "lemma"))
        return Word(form, lemma.rstrip("0123456789"), respelt(element.get("postag", "")))

    written = "word[not(@artificial or @insertion_id) and @form != '']"
    return [
        Annotated(list(map(word, sentence.xpath(written))), _HOMER in file.as_posix())
        for sentence in etree.parse(file).iter("sentence")
    ]


@cache
def _token(word: Word) -> Token:
    tag = from_agdt(word.xpos, word.lemma)
    return Token("1", word.form, word.lemma, tag.upos, tag.xpos, tag.feats, "_", "_", "_", "_")


def _sentence(annotated: Annotated) -> Sentence:
    comments = [] if annotated.checked else [AUTOMATIC]
    return Sentence("", comments, list(map(_token, annotated.words)), [])


def gold(files: Iterable[Path]) -> list[Sentence]:
    """The sentences that were annotated by hand."""
    return [_sentence(each) for file in files for each in read_glaux(file) if each.checked]


def _count(works: Iterable[list[Annotated]], checked: bool) -> Counter[Word]:
    sentences = (each for work in works for each in work if each.checked == checked)
    return Counter(word for sentence in sentences for word in sentence.words)


def _translated(sentence: Annotated, translate: Callable[[Word], Word]) -> Annotated:
    return sentence._replace(words=list(map(translate, sentence.words)))


def _joined(sentence: Annotated) -> Annotated:
    words: list[Word] = []
    for word in sentence.words:
        if words and word.form.startswith("-") and word.lemma in ("δέ", "τε"):
            first = words.pop().form
            word = Word(first + word.form[1:], normalise(first + word.lemma), word.xpos)
        words.append(word)
    return sentence._replace(words=words)


def annotated() -> Iterator[list[Sentence]]:
    """The works for training, in one set of conventions and in a random order."""
    works = list(map(read_glaux, glaux_files()))
    manual = _count(works, checked=True)
    as_manual = cache(Translator(manual, share=0.02))
    works = [[s if s.checked else _translated(s, as_manual) for s in work] for work in works]
    as_automatic = Translator(_count(works, checked=False), share=0.05)
    strictly = Translator(manual, share=0.1)
    as_glaux = cache(lambda word: strictly(as_automatic(word)))
    for file in sorted(collection("greek-treebanks").glob("*/*.xml")):
        if _TREEBANKS.search(file.as_posix()):
            works.append([_translated(sentence, as_glaux) for sentence in read_treebank(file)])
    chance = random.Random(0)
    chance.shuffle(works)
    for work in works:
        yield [_sentence(_joined(s) if chance.random() < _JOINED else s) for s in work]


def save(tagger: Tagger, treebank: Treebank) -> None:
    accuracy = {group: evaluate(tagger, gold(glaux_files(group))).summary for group in HELD_OUT}
    settings = {
        "epochs": EPOCHS,
        "seed": SEED,
        "words": int((~treebank.automatic).sum()),
        "automatic_words": int(treebank.automatic.sum()),
        "held_out": HELD_OUT,
    }
    save_model(OUTPUT, Manifest(KIND, settings, SOURCES, LICENCE, accuracy), tagger.arrays())
    print(accuracy)


def main() -> None:
    treebank = collect(annotated(), MORPHOLOGY)
    usage = observe(treebank.words, MORPHOLOGY, VECTORS)
    save(fit(treebank, usage, EPOCHS, SEED, OUTPUT), treebank)


if __name__ == "__main__":
    main()
