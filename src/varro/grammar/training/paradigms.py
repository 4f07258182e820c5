"""Builds the lexicon: finds stems and endings in annotated words."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from varro.grammar.tagger.keys import Spellings, salted
from varro.grammar.tagger.lexicon import LONGEST_ENDING, Lexicon
from varro.grammar.tags import Tag
from varro.languages.latin.spelling import normalise
from varro.languages.latin.variants import assimilate
from varro.support.arrays import Array, Hashes

_TYPICAL = 0.25  # an ending is typical of a tag if this share of its forms have it
_LONGEST_TAIL = 4  # of a lemma, beyond its stem


class AnalysedForm(NamedTuple):
    form: str
    lemma: int
    tag: int


class Cut(NamedTuple):
    """One way to see a form as a stem and an ending."""

    paradigm: int
    stem: str
    ending: str


class Paradigms:
    """Cuts every entry once, so that a lexicon of any part of them is quick to build.

    A form is cut in two ways: where it parts from its lemma (*am-abat*), which lets a lemma seen
    once be inflected in full, and before the ending typical of its tag (*cecid-erat*), which finds
    irregular stems.
    """

    def __init__(self, entries: Sequence[AnalysedForm], lemmas: Sequence[str], tags: Sequence[Tag]):
        self.tags, self.features = tags, [tag.features for tag in tags]
        self.lemmas = assimilate([normalise(lemma) for lemma in lemmas])
        self.paradigm_ids: dict[tuple[Any, ...], int] = {}
        self.rule_ids: dict[str, int] = {}
        self.first_conjugation = self._first_conjugation(entries)
        self.ending_counts = Counter(
            (entry.tag, ending) for entry in entries for ending in _endings(entry.form)
        )
        self.cuts = {entry: list(self._cuts(entry)) for entry in entries}

    def lexicon(self, counts: Mapping[AnalysedForm, int], *, rules: bool = True) -> Lexicon:
        forms, lemmas, tags = _columns(counts)
        frequencies = np.array(list(counts.values()))
        stems = {(c.stem, e.lemma, c.paradigm) for e in counts for c in self.cuts[e]}
        stem_strings, stem_lemmas, stem_paradigms = _columns(sorted(stems))
        lemma_counts = np.bincount(np.array(lemmas, int), frequencies, len(self.lemmas))
        columns: tuple[Any, ...] = (
            *_table(
                Spellings(forms).whole,
                np.array(tags, np.uint16),
                np.array(lemmas, np.int32),
                frequencies.clip(max=2**16 - 1).astype(np.uint16),
            ),
            *_table(
                Spellings(stem_strings).whole,
                np.array(stem_lemmas, np.int32),
                np.array(stem_paradigms, np.uint16),
            ),
            *self._ending_table(counts, Counter(stem_paradigms)),
            *self._rule_table(counts if rules else {}),
            (np.log2(lemma_counts + 1) / 2).astype(np.float16),
        )
        return Lexicon(*columns)

    def _first_conjugation(self, entries: Sequence[AnalysedForm]) -> set[int]:
        """The lemma does not tell *amat* from *premat*; the vowel in most of its forms does."""
        votes: Counter[int] = Counter()
        for form, lemma, tag in entries:
            if self.tags[tag].upos == "VERB":
                stem = self.lemmas[lemma].removesuffix("r")[:-1]
                votes[lemma] += 1 if form.startswith(f"{stem}a") else -1
        return {lemma for lemma, vote in votes.items() if vote >= 0}

    def _cuts(self, entry: AnalysedForm) -> Iterator[Cut]:
        form, lemma = entry.form, self.lemmas[entry.lemma]
        upos, features = self.tags[entry.tag].upos, self.features[entry.tag]
        gender = features.get("Gender") if upos in ("NOUN", "PROPN") else None
        kind = (upos, gender, lemma[-2:], entry.lemma in self.first_conjugation)
        shared = _shared(form, lemma)
        for tail in range(min(_LONGEST_TAIL + 1, len(lemma))):
            stem = lemma[: len(lemma) - tail]
            if len(stem) == shared and (shared > 2 or tail < 3):
                yield Cut(self._paradigm(*kind, tail), stem, form[shared:])
            elif len(stem) > tail + 1:  # shorter stems would match too many words
                yield Cut(self._paradigm(*kind, tail), stem, "?")
        typical = _TYPICAL * self.ending_counts[entry.tag, ""]
        ending = max(
            (e for e in _endings(form) if self.ending_counts[entry.tag, e] >= typical), key=len
        )
        system = (features.get("Aspect"), "Case" in features, features.get("Degree"))
        if len(form) - len(ending) > 1:
            yield Cut(self._paradigm(*kind, system), form.removesuffix(ending), ending)

    def _paradigm(self, *description: Any) -> int:
        return self.paradigm_ids.setdefault(description, len(self.paradigm_ids))

    def _ending_table(
        self, entries: Mapping[AnalysedForm, int], sizes: Counter[int]
    ) -> tuple[Hashes, Array, Array]:
        uses = Counter(
            (cut.ending, cut.paradigm, entry.tag)
            for entry in entries
            for cut in self.cuts[entry]
            if cut.ending != "?"
        )
        shared = [use for use, lemmas in uses.items() if lemmas > 1]
        keys = salted(Spellings([use[0] for use in shared]).as_endings, [use[1] for use in shared])
        shares = np.log2([uses[use] / (sizes[use[1]] + 2) for use in shared]).astype(np.float16)
        return _table(keys, np.array([use[2] for use in shared], np.uint16), shares)

    def _rule_table(self, entries: Mapping[AnalysedForm, int]) -> tuple[Hashes, Array]:
        """The commonest way to the lemma from each ending under each tag."""
        uses: defaultdict[tuple[str, int], Counter[str]] = defaultdict(Counter)
        for form, lemma, tag in entries:
            shared = _shared(form, self.lemmas[lemma])
            rule = f"{form[shared:]}>{self.lemmas[lemma][shared:]}"
            for ending in _endings(form)[len(form) - shared :]:
                uses[ending, tag][rule] += 1
        rules = {use: counts.most_common(1)[0] for use, counts in uses.items()}
        kept = [
            (ending, tag, self.rule_ids.setdefault(rule, len(self.rule_ids)))
            for (ending, tag), (rule, count) in rules.items()
            if count > 1 and (not ending or rules.get((ending[1:], tag), "_")[0] != rule)
        ]
        keys = salted(Spellings([row[0] for row in kept]).as_endings, [row[1] for row in kept])
        return _table(keys, np.array([row[2] for row in kept], np.int32))


def _columns(triples: Collection[tuple[str, int, int]]) -> tuple[list[str], list[int], list[int]]:
    return [t[0] for t in triples], [t[1] for t in triples], [t[2] for t in triples]


def _shared(form: str, lemma: str) -> int:
    """The length of their common beginning."""
    return len(os.path.commonprefix([form, lemma]))  # noqa: RUF071 (they are not paths)


def _endings(form: str) -> list[str]:
    """From the empty one to the longest that leaves a stem."""
    return [form[len(form) - n :] for n in range(min(LONGEST_ENDING + 1, len(form)))]


def _table(keys: Hashes, *columns: Array) -> Any:
    order = np.argsort(keys, kind="stable")
    return keys[order], *(column[order] for column in columns)
