"""Morpheus's Latin stems and endings, with their quantities and grammar, as a ``Dictionary``."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np

from training.data import collection
from varro.grammar.tagger.keys import Spellings, salted
from varro.languages.latin.spelling import normalise
from varro.languages.latin.variants import assimilate
from varro.metre.macrons.dictionary import (
    CATEGORIES,
    LONGEST_ENDING,
    Dictionary,
    Entries,
    Letter,
    analysis_of,
)

Row = tuple[str, str, frozenset[str]]  # letters as Morpheus marks them, a paradigm, grammar

_UNINFLECTED = ""
_DERIVED = {  # the stems of a regular verb: what each adds, and its paradigm
    "are_vb": (("", "conj1"), ("", "avperf"), ("a_t", "pp4")),
    "ire_vb": (("", "conj4"), ("", "ivperf"), ("i_t", "pp4")),
}
_CLASSES = {"no": "noun", "aj": "adjective adverbial", "vs": "verb", "de": "verb", "vb": "verb"}
_SYNONYMS = {"adverb": "adverbial", "conj": "particle", "prep": "particle", "exclam": "particle"}
_STEM = re.compile(r"^(?::(no|aj|vs|de|wd|vb):)?([A-Za-z][\w^@+-]*)[ \t]+(\w+)(.*)", re.MULTILINE)
_LETTER = re.compile("([a-z])([_^]*)")


def _terms(text: str) -> frozenset[str]:
    return frozenset(_SYNONYMS.get(term, term) for term in re.findall(r"\w+", text))


def _narrowed(outer: frozenset[str], inner: frozenset[str]) -> frozenset[str] | None:
    """The grammar of an ending in a table that another includes, unless they conflict."""
    terms = set[str]()
    for values in map(set, CATEGORIES):
        one, other = outer & values, inner & values
        if one and other and not one & other:
            return None
        terms |= one & other or one or other
    return frozenset(terms)


def _expanded(written: str, terms: frozenset[str]) -> Iterator[tuple[str, frozenset[str]]]:
    """``a_@imperf`` stands for *ā* with every ending of the table ``imperf``."""
    start, _, table = written.replace("*", "").partition("@")
    for ending, inner in endings(table):
        if (both := _narrowed(terms, inner)) is not None:
            yield start + ending, both


@cache
def endings(table: str) -> list[tuple[str, frozenset[str]]]:
    if table == _UNINFLECTED:
        return [("", frozenset())]
    found = []
    for path in sorted(collection("morpheus-latin").glob(f"endtables/*/{table}.end"))[:1]:
        for written, grammar in re.findall(r"^([^#\s]+)(.*)", path.read_text("latin-1"), re.M):
            if not written.endswith(f"@{table}"):
                terms = _terms(grammar)
                declined = {"noun", "adjective", "verb"} if terms & set(CATEGORIES[1]) else set()
                found += _expanded(written, terms | declined)
    return found


def stems() -> Iterator[Row]:
    for path in sorted(collection("morpheus-latin").glob("stemsrc/*")):
        for kind, stem, table, grammar in _STEM.findall(path.read_text("latin-1")):
            terms = _terms(f"{table} {grammar} {_CLASSES.get(kind, '')}")
            terms |= {"name" if stem[0].isupper() else "common"}
            if kind in ("wd", "vb") or (not kind and path.match("irreg.*")):
                yield from ((form, _UNINFLECTED, its) for form, its in _expanded(stem, terms))
            elif kind:
                for suffix, paradigm in _DERIVED.get(table, (("", table),)):
                    yield stem + suffix, paradigm, terms


def _spelt(marked: str) -> tuple[str, int]:
    """A stem or ending as a form, and its ``Letter``s."""
    found = _LETTER.findall(marked.lower())
    kinds = {"_": Letter.LONG, "^": Letter.SHORT}
    letters = (
        Letter.CONSONANT if letter in "vj" else kinds.get(marks, Letter.UNMARKED)
        for letter, marks in found
    )
    form = normalise("".join(letter for letter, _ in found))
    return form, sum(kind << 2 * n for n, kind in enumerate(letters))


def _entries(rows: Iterable[Row], paradigms: list[str], *, of_stems: bool) -> Entries:
    longest, number = (24 if of_stems else LONGEST_ENDING), {p: n for n, p in enumerate(paradigms)}
    distinct = {(*_spelt(text), number[table], analysis_of(terms)) for text, table, terms in rows}
    forms, letters, tables, analyses = zip(
        *sorted(row for row in distinct if len(row[0]) <= longest), strict=True
    )
    if of_stems:
        usual = zip(assimilate(forms), forms, strict=True)
        keys = Spellings([new if len(new) == len(old) else old for new, old in usual]).whole
    else:
        keys = salted(Spellings(forms).as_endings, tables)
    order = np.argsort(keys, kind="stable")
    columns = (keys, np.array(tables, np.uint8), np.array(letters), np.array(analyses, np.uint32))
    return Entries(*(column[order] for column in columns))


def dictionary() -> Dictionary:
    # A name without a mark is from a list that has no quantities.
    rows = [row for row in stems() if endings(row[1]) and not re.fullmatch("[A-Z][a-z]*", row[0])]
    paradigms = sorted({paradigm for _, paradigm, _ in rows})
    inflections = ((text, table, terms) for table in paradigms for text, terms in endings(table))
    return Dictionary(
        _entries(rows, paradigms, of_stems=True), _entries(inflections, paradigms, of_stems=False)
    )
