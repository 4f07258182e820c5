"""Random queries, each with its hits as a plain scan of the words finds them, using no index.

python -m benchmarks.intertext.scan
"""

import random
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import cache
from itertools import groupby
from typing import NamedTuple

import varro
from training.works import works
from varro.document import Document
from varro.intertext.index.dictionary import bare
from varro.languages import normalise
from varro.text import Passage

TEXTS = {
    "latin": (
        140,
        "lucretius/de-rerum-natura",
        "propertius/elegies",
        "ovid/amores",
        "caesar/gallic-war",
    ),
    "greek": (60, "homer/odyssey", "xenophon/anabasis", "herodotus/histories"),
}
GRAMMAR = {"abl": "Case=Abl", "genitive": "Case=Gen", "participle": "VerbForm=Part", "adj": "ADJ"}
SLIGHT = ("ADP", "AUX", "CCONJ", "DET", "PART")


class Word(NamedTuple):
    work: str
    line: int
    typed: str
    printed: frozenset[str]  # without accents, with and without any enclitic
    respelt: frozenset[str]
    lemma: str
    marks: frozenset[str]
    ends_hexameter: bool


Test = Callable[[Word], bool]


def words_of(passage: Passage) -> list[Word]:
    document, language = Document(passage), passage.work.language
    tags, metres = document.tags, document.scansion.metre if passage.form == "verse" else None

    @cache
    def spellings(form):
        forms = [form, language.split_enclitic(form)[0]]
        return frozenset(bare(forms)), frozenset(bare(language.respell(forms)))

    words, pieces = [], groupby(range(len(tags)), tags.hosts.__getitem__)
    lines = passage.line_of_word.tolist()
    for (n, its), typed, form in zip(pieces, passage.spellings, passage.words, strict=True):
        piece, line = min(its, key=lambda piece: tags.upos[piece] in SLIGHT), lines[n]
        marks = tags.tag_table[tags.tag_ids[piece]].marks
        is_last = bool(metres) and metres[line] == "hexameter" and lines[n + 1 : n + 2] != [line]
        about = *spellings(form), normalise(tags.lemmas[piece]), marks, is_last
        words.append(Word(passage.work.title, passage.start + line, typed, *about))
    return words


def describe(word: Word, passage: Passage, chance: random.Random) -> tuple[str, Test]:
    """One of the ways to ask for a word, and the test of a word that it stands for."""

    @cache
    def respelt(form):
        return bare(passage.work.language.respell([form]))[0]

    form, kind = normalise(word.typed), chance.randrange(8)
    plain, lemma = bare([form])[0], respelt(word.lemma)
    if kind == 0 and len(plain) > 4:
        pattern = chance.choice([f"{plain[:3]}*", f"*{plain[-4:]}", f"{plain[0]}?{plain[2:4]}*"])
        return pattern, lambda other: any(fnmatchcase(its, pattern) for its in other.printed)
    if kind == 1 and (terms := [term for term, mark in GRAMMAR.items() if mark in word.marks]):
        term = chance.choice(terms)
        return f"[{term}]", lambda other: GRAMMAR[term] in other.marks
    if kind in (2, 3) and word.ends_hexameter:
        query = f"lemma:{lemma}[end of hexameter]"
        return query, lambda other: other.ends_hexameter and respelt(other.lemma) == lemma
    if kind in (2, 3):
        return f"lemma:{lemma}", lambda other: respelt(other.lemma) == lemma
    return word.typed, lambda other: respelt(form) in other.respelt or plain in other.printed


def queries(passages: list[Passage], count: int, seed: int) -> Iterator[tuple[str, list]]:
    """Words, phrases and near pairs from texts of one language, with each hit's work and line."""
    chance, texts = random.Random(seed), [words_of(passage) for passage in passages]
    for _ in range(count):
        words, kind = chance.choice(texts), chance.choice(["word", "phrase", "near"])
        start, distance = chance.randrange(len(words) - 4), chance.randint(2, 6)
        steps = {"word": [0], "phrase": range(chance.randint(2, 4)), "near": [2, 0]}[kind]
        described = [describe(words[start + step], passages[0], chance) for step in steps]
        typed, tests = zip(*described, strict=True)
        if kind == "near":
            query, hits = f" NEAR {distance} ".join(typed), _near(texts, *tests, distance)
            hits = hits if typed[0] != typed[1] else list(dict.fromkeys(hits))
        else:
            query, hits = " ".join(typed), _phrases(texts, tests)
        yield (
            query,
            sorted((texts[text][first].work, texts[text][first].line) for text, first, *_ in hits),
        )


def _phrases(texts: list[list[Word]], tests: tuple[Test, ...]) -> list[tuple[int, ...]]:
    return [
        (text, start)
        for text, words in enumerate(texts)
        for start in range(len(words) - len(tests) + 1)
        if tests[0](words[start]) and all(test(words[start + n]) for n, test in enumerate(tests))
    ]


def _near(texts: list[list[Word]], first: Test, second: Test, distance: int) -> list[tuple]:
    hits = []
    for text, at in _phrases(texts, (first,)):
        others = (at + side * step for step in range(1, distance + 1) for side in (-1, 1))
        near = [n for n in others if 0 <= n < len(texts[text]) and second(texts[text][n])]
        hits += [(text, *sorted((at, other))) for other in near[:1]]
    return hits


def searched(query: str, passages: list[Passage]) -> list[tuple[str, int]]:
    hits = varro.search(query, within=passages, limit=1_000_000).blocks[0].columns
    return sorted(zip(hits["work"], hits["line"], strict=True))


if __name__ == "__main__":
    for language, (count, *ids) in TEXTS.items():
        passages = [work.load().select("1") for work in works(language) if work.id in ids]
        searched("[noun]", passages)  # which indexes them, once
        expected = list(queries(passages, count, seed=1))
        wrong = [query for query, hits in expected if searched(query, passages) != hits]
        words, hits = sum(len(its.word_ids) for its in passages), sum(len(h) for _, h in expected)
        print(f"{language}: {count} queries, {hits:,} hits in {words:,} words. Wrong: {wrong}")
