"""Greek words whose quantities are known at second hand: from other spellings, and other forms.

The length of an α, ι or υ belongs to a lemma's stem or to an inflection's ending. So what the metre
or the accent shows in one form holds for every form that GLAUx gives the same stem or ending.
"""

import csv
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import accumulate, chain

from training.data import collection
from training.hypotactic import Line, Word
from training.quantities_labels import Example, syllabic_mask
from varro.languages.greek.prosody import VOWELS
from varro.languages.greek.spelling import ELISION, normalise

AGREEMENT = 0.8  # of the votes on a stem or an ending
FEWEST_FORMS = 3  # that must vote on an ending
# GLAUx's numbers for the poets on whom the scanner is tested: their forms are left out.
TEST_AUTHORS = ("0001", "0085", "0263", "0533", "0653")
_MARKS = "[\u0300-\u036f]*"
_NUCLEUS = re.compile(f"(?:[αεου]ι|[αεηο]υ)(?!\u0308){_MARKS}|[{VOWELS}]{_MARKS}")
_DOUBTFUL = re.compile("[αιυ][\u0300-\u0344]*")
_UNMARKED = dict.fromkeys(range(0x300, 0x370))
_ACUTE, _CIRCUMFLEX = "\u0301", "\u0342"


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


def _free_sentences() -> Iterator[str]:
    """Without non-commercial texts and treebanks: PROIEL's and Gorman's, which are prose."""
    folder = collection("glaux")
    for text in csv.DictReader((folder / "metadata.txt").open(encoding="utf-8"), delimiter="\t"):
        path = folder / "texts" / f"{text['TLG']}.tsv"
        free = re.match("CC.BY(-SA)? ", text["SOURCE_LICENSE"])
        if free and path.exists() and not path.name.startswith(TEST_AUTHORS):
            verse = re.search("poetry|Tragedy|Comedy", text["GENRE_STANDARD"])
            sentences = re.split("^# ", path.read_text("utf-8"), flags=re.MULTILINE)
            yield from (its for its in sentences if verse or its.startswith("automatic"))


@cache
def analyses() -> dict[str, tuple[str, str]]:
    """The commonest lemma and tag of each form in GLAUx that has a doubtful vowel."""
    rows = Counter(chain.from_iterable(map(str.splitlines, _free_sentences())))
    found = {}
    for row, _ in rows.most_common():
        if len(cells := row.split("\t")) == 3 and re.search("[αιυ]", cells[0]):
            found.setdefault(normalise(cells[0]), (cells[1], cells[2].ljust(9)))
    return found


def inferred_lengths(shown: Mapping[tuple[str, int], float]) -> Iterator[Example]:
    """``shown``: for a form and one of its vowel letters, how often verse makes that long."""
    votes, words = defaultdict(list), []
    for form, (lemma, tag) in analyses().items():
        letters = unicodedata.normalize("NFD", form)
        nuclei = list(_NUCLEUS.finditer(letters))
        texts = [nucleus[0] for nucleus in nuclei]
        sizes = [len(text.translate(_UNMARKED)) for text in texts]
        by_accent = {} if form.endswith(ELISION) else _by_accent(texts, letters, tag)
        doubtful = {}
        for index, letter in enumerate(accumulate(sizes)):
            if _DOUBTFUL.fullmatch(texts[index]):
                last = index == len(texts) - 1 and not form.endswith(ELISION)
                doubtful[index] = keys = _keys(letters, nuclei[index], last, lemma, tag)
                long = shown.get((form, letter - 1), by_accent.get(index - len(texts)))
                if (long := _CIRCUMFLEX in texts[index] or long) is not None:
                    for key in keys:
                        votes[key].append(long)
        words.append((form, sizes, doubtful))

    @cache
    def verdict(key):
        cast = votes[key]
        if len(cast) >= (FEWEST_FORMS if key[0] == "ending" else 1):
            share = sum(cast) / len(cast)
            return "-" if share >= AGREEMENT else "u" if 1 - share >= AGREEMENT else ""
        return ""

    def length(*keys):
        return next(filter(None, map(verdict, keys)), "?")

    for form, sizes, doubtful in words:
        lengths = "".join(length(*doubtful[i]) if i in doubtful else "?" for i in range(len(sizes)))
        if lengths.strip("?"):
            syllabic = syllabic_mask([at == 0 for size in sizes for at in range(size)])
            yield Example(form, syllabic, lengths, "?" * len(sizes))


def _keys(letters: str, vowel: re.Match, last: bool, lemma: str, tag: str):
    """What a vowel may belong to: its lemma, the root of a compound, an ending, a class of stem."""
    before, rest = letters[: vowel.start()].translate(_UNMARKED), letters[vowel.start() :]
    rest, bare = rest.translate(_UNMARKED), lemma.translate(_UNMARKED)
    tense = tag[3].replace("i", "p")  # the imperfect has the present's stem
    augmented = not before and tag[3] in "ial" and tag[4] == "i"
    place = tense, augmented, before[-1:], rest[:2], tag if last else ""
    keys = [(lemma, place)]
    if before and before[-1] + rest[0] in bare[-6:]:
        keys.append((bare[-6:], place))
    keys.append(("ending", tag, rest, bare[-2:], _CIRCUMFLEX in letters))
    if not last and tag[0] == "v" and before[-2:] + rest[0] in bare[-6:] and rest[0] in bare[-4:]:
        keys.append(("ending", bare[bare.rindex(rest[0]) :], tense, rest[:2]))  # -ύνω, -αίνω, -ίζω
    return keys


def _by_accent(nuclei: list[str], letters: str, tag: str) -> dict[int, bool]:
    """What the laws of accent show of the last two vowels, which are -1 and -2."""
    if len(nuclei) < 2:
        return {}
    penult, ultima = nuclei[-2:]
    if _CIRCUMFLEX in penult or _ACUTE in "".join(nuclei[-3:-2]):
        return {-1: False}
    if _ACUTE not in penult or tag[0] not in "nav":  # ὥστε and ἥτις are two words each
        return {}
    if ultima in ("ε", "ο") or (letters.endswith(("αι", "οι")) and tag[4] != "o"):
        return {-2: False}
    return {-1: True} if re.match("[ηω]|[αεου][ιυ]|.*\u0345", penult) else {}
