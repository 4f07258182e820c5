"""One training corpus from many texts, with duplicates found by their content."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, Unpack

import numpy as np

from varro.catalogue.authors import canonical_author
from varro.errors import VarroError
from varro.generation.alphabet import WORDS, plain_text
from varro.languages import LATIN
from varro.metre import scan_passage
from varro.readers import Reading, TextSource, load_authors, load_corpus
from varro.report import Table
from varro.support.arrays import Flags
from varro.text import Passage
from varro.text.runs import passage_hashes, run_hashes

Style = Literal["prose", "hexameter", "elegiac", "verse"]  # "verse" is any other metre, or a mix

FEWEST_WORDS = 1000  # of an author
_SHINGLE = 4  # words
_STRETCH = 200  # words
_DUPLICATE = 0.4  # the share of a stretch's shingles that were seen before


class TrainingText(NamedTuple):
    author: str  # empty if unknown
    style: Style
    title: str
    lines: Sequence[str]


class Split(NamedTuple):
    training: list[TrainingText]
    validation: list[TrainingText]
    passages: list[Passage]  # all that was read, duplicates included

    @property
    def authors(self) -> dict[str, list[Style]]:
        """Each author's styles, the commonest first."""
        sizes: defaultdict[str, Counter[Style]] = defaultdict(Counter)
        for document in self.training:
            sizes[document.author][document.style] += sum(map(len, document.lines))
        return {name: [style for style, _ in size.most_common()] for name, size in sizes.items()}


def read_corpus(
    texts: Sequence[TextSource], author: str | None, **reading: Unpack[Reading]
) -> Split:
    """Texts by ``author``, or by whom their names say. The last tenth of each validates."""
    if not texts:
        raise VarroError("Name at least one text to learn from.")
    if author is None:
        works = load_authors(texts, **reading)
        named = [(name, p) for name in works for books in works[name].values() for p in books]
    elif author.strip():
        named = [(author, passage) for passage in load_corpus(texts, **reading)]
    else:
        raise VarroError("The author's name is empty.")
    split = Split([], [], [require_latin(passage) for _, passage in named])
    sizes: Counter[str] = Counter()
    for (name, passage), lines in zip(named, without_duplicates(split.passages), strict=True):
        sizes[canonical_author(name)] += sum(len(line.split()) for line in lines)
        about = canonical_author(name), style_of(passage), passage.work.title
        for documents, part in zip(split[:2], _last_tenth_apart(lines), strict=True):
            if part:
                documents.append(TrainingText(*about, part))
    for name, size in sizes.items():
        if size < FEWEST_WORDS:
            raise VarroError(
                f"There are only {size:,} words of {name}, not counting duplicates. "
                f"A model needs at least {FEWEST_WORDS:,}, and does far better with 50,000."
            )
    return split


def _last_tenth_apart(lines: list[str]) -> tuple[list[str], list[str]]:
    text = "\n".join(lines)
    cut = text.rfind(" ", 0, len(text) * 9 // 10) + 1
    return text[:cut].splitlines(), text[cut:].splitlines()


def require_latin(passage: Passage) -> Passage:
    if passage.work.language is not LATIN:
        raise VarroError(f"{passage.name} is Greek. Varro generates and judges Latin only.")
    return passage


def style_of(passage: Passage) -> Style:
    if passage.form == "prose":
        return "prose"
    metres = Counter(scan_passage(passage).metre)
    if metres["hexameter"] + metres["pentameter"] < 0.8 * len(passage):
        return "verse"
    return "elegiac" if metres["pentameter"] > len(passage) / 4 else "hexameter"


def without_duplicates(passages: Sequence[Passage]) -> list[list[str]]:
    """Each passage's lines, less long stretches that came earlier in any edition."""
    shingles = [run_hashes(passage_hashes(passage), _SHINGLE) for passage in passages]
    _, firsts = np.unique(np.concatenate(shingles), return_index=True)
    seen = np.ones(sum(map(len, shingles)), bool)
    seen[firsts] = False
    parts = np.split(seen, np.cumsum([len(hashes) for hashes in shingles])[:-1])
    return [list(_new_lines(*pair)) for pair in zip(passages, parts, strict=True)]


def _new_lines(passage: Passage, seen: Flags) -> Iterator[str]:
    sums = np.append(0, seen.cumsum())
    middles = (passage.line_starts[:-1] + passage.line_starts[1:]) // 2
    starts, stops = ((middles + side * _STRETCH // 2).clip(0, len(seen)) for side in (-1, 1))
    new = sums[stops] - sums[starts] <= _DUPLICATE * (stops - starts)
    return (line for line, keep in zip(passage.lines, new, strict=True) if keep)


def statistics(documents: Sequence[TrainingText]) -> Table:
    """How much there is of each author, the largest first."""
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for document in documents:
        texts[document.author or "unassigned"].append(plain_text(document.lines))
    rows = []
    for author, files in texts.items():
        words = WORDS.findall("".join(files))
        rows.append((author, len(files), sum(map(len, files)), len(words), len(set(words))))
    columns = zip(*sorted(rows, key=lambda row: -row[2]), strict=True)
    names = "author", "files", "characters", "words", "distinct_words"
    return Table("authors", dict(zip(names, columns, strict=True)), "The training corpus")
