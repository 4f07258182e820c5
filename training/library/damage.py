"""Finds damaged editions by their share of unknown words.

A word list that was learnt from an edition knows that edition's errors, so a word counts as known
here only if other authors use it. Dialect and subject make words unknown too, as a fifth of
Callimachus's are. So an edition is compared with the others of its work, and is judged alone only
by those of its unknown words that look like misprints.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from training.library.identity import FoundWork, length
from training.library.survey import Copy
from varro.catalogue.entries import File

WordsByFile = Mapping[File, Mapping[str, int]]

_KNOWN = 3  # authors use the word: this one, and more than one who may be quoting him
_COMMON = 15  # authors
_FEWEST = 20  # words, for a verdict of damage
_MORE_UNKNOWN, _MORE_MISPRINTED = 0.005, 0.002  # of the words, beyond another edition's share
_MISPRINTED = 0.01  # of the words; sound editions have 0.1-0.5% that look so
_FEWEST_MISPRINTS, _TIMES_AS_MANY = 5, 3  # that another edition lacks, against the converse
# What a scanner reads, and what was printed.
_MISREADINGS = {"rn": "m", "cl": "d", "li": "h", "ii": "u", "ri": "n", "c": "e", "n": "u", "f": "s"}
# Compounds, enclitics and archaic superlatives, which only look like two words.
_COMPOUND = re.compile(
    r"(ante|anti|archi|bene|circum|con|dis|inter|male|multi|omni|per|post|prae|pro|semi|sub|super"
    r"|trans).*|.*(que|met|st|ssum.*)"
)
_GREEK_WITHOUT_ACCENT = re.compile("[α-ω]{4,}")


class WordList:
    def __init__(self, works: Sequence[FoundWork]) -> None:
        by_author: dict[str, list[Copy]] = {}
        for work in works:
            by_author.setdefault(work.author, []).extend(c for e in work.editions for c in e)
        authors: Counter[str] = Counter()
        for copies in by_author.values():
            authors.update(set().union(*(copy.forms.split(" ") for copy in copies)))
        unknown = {form for form, count in authors.items() if count < _KNOWN}
        self.common = {form for form, count in authors.items() if count >= _COMMON}
        self.unaccented = set(map(_unaccented, self.common))
        self.trigrams = {t for form in authors.keys() - unknown for t in _trigrams(form)}
        misprints = set(filter(self._looks_misprinted, unknown))
        copies = [copy for each in by_author.values() for copy in each]
        self.unknown = {copy.file: copy.counts_of(unknown) for copy in copies}
        self.misprints = {
            file: {form: words[form] for form in words.keys() & misprints}
            for file, words in self.unknown.items()
        }

    def damage(self, edition: Sequence[Copy], work: FoundWork) -> str:
        """Completes "This edition ...", if it is damaged."""
        words, misprints = length(edition), _share(edition, self.misprints)
        if misprints >= max(_MISPRINTED, _FEWEST / words):
            return f"may be damaged: {misprints:.1%} of its words look misprinted or foreign"
        unknown = _share(edition, self.unknown)
        for other in _peers(edition, work):
            theirs = _share(other, self.unknown)
            # An editor's archaic spellings are unknown too, but seldom look misprinted.
            if unknown - theirs >= max(_MORE_UNKNOWN, _FEWEST / words) and (
                misprints - _share(other, self.misprints) >= _MORE_MISPRINTED
            ):
                figures = f"{unknown:.1%} of its words are unknown, against {theirs:.1%} in another"
                return f"may be damaged: {figures}"
        return ""

    def blemishes(self, edition: Sequence[Copy], work: FoundWork) -> str:
        """The same, if another well-cited edition has clearly fewer misprints."""
        own = _forms(edition, self.misprints)
        for other in _peers(edition, work):
            theirs = _forms(other, self.misprints)
            more, fewer = own - theirs, theirs - own
            if other[0].is_cited and len(more) >= max(
                _FEWEST_MISPRINTS, _TIMES_AS_MANY * len(fewer)
            ):
                return f"has {len(more)} words that look misprinted and that another edition lacks"
        return ""

    def _looks_misprinted(self, form: str) -> bool:
        """Two words in one, a misread letter, or Latin in Greek letters."""
        rests = (form[i:] for i in range(3, len(form) - 2) if form[:i] in self.common)
        if not form.isascii():
            fused = any(len(rest) > 3 and _unaccented(rest) in self.unaccented for rest in rests)
            return fused or bool(_GREEK_WITHOUT_ACCENT.fullmatch(form))
        mended = (form.replace(*pair, 1) for pair in _MISREADINGS.items())
        return len(form) > 4 and (
            (len(form) > 8 and not _COMPOUND.fullmatch(form) and not self.common.isdisjoint(rests))
            or not self.common.isdisjoint(mended)
            or not self.trigrams.issuperset(_trigrams(form))
        )


def _peers(edition: Sequence[Copy], work: FoundWork) -> list[list[Copy]]:
    """The other editions of about the same length."""
    return [
        e for e in work.editions if e is not edition and 0.8 < length(e) / length(edition) < 1.25
    ]


def _forms(edition: Sequence[Copy], words: WordsByFile) -> set[str]:
    return {form for copy in edition for form in words[copy.file]}


def _share(edition: Sequence[Copy], words: WordsByFile) -> float:
    return sum(sum(words[copy.file].values()) for copy in edition) / length(edition)


def _trigrams(form: str) -> list[str]:
    return [f" {form} "[i : i + 3] for i in range(len(form))] if form.isascii() else []


def _unaccented(form: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", form))
