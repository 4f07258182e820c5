"""Builds the lexicon: finds stems and endings in annotated words."""

import os
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from varro.grammar.morphology import Morphology
from varro.grammar.tagger.keys import Spellings, salted, shortened
from varro.grammar.tagger.lexicon import LONGEST_ENDING, Lexicon
from varro.grammar.tags import Tag
from varro.languages import normalise
from varro.support.arrays import Array, Floats, Hashes, Ints
from varro.text.ragged import numbered

_TYPICAL = 0.25  # an ending is typical of a tag if this share of its forms have it
_LONGEST_TAIL = 4  # of a lemma, beyond its stem
_LEAST_USE = 0.5  # for a form to be listed: a single automatic tag is not enough


class Entries(NamedTuple):
    """The distinct analyses of forms in a treebank."""

    forms: Sequence[str]
    lemmas: Ints
    tags: Ints


class Paradigms:
    """Cuts every entry once, so that a lexicon of any part of them is quick to build.

    A form is cut in two ways: where it parts from its lemma (*am-abat*), which lets a lemma seen
    once be inflected in full, and before the ending typical of its tag (*cecid-erat*), which finds
    irregular stems.
    """

    def __init__(
        self, entries: Entries, lemmas: Sequence[str], tags: Sequence[Tag], morphology: Morphology
    ) -> None:
        self.entries, self.tags, self.morphology = entries, tags, morphology
        self.spellings = morphology.spellings(entries.forms)
        self.features = [tag.features for tag in tags]
        self.lemmas = morphology.letters([normalise(lemma) for lemma in lemmas])
        forms = morphology.letters(entries.forms)
        self.rows = list(zip(forms, entries.lemmas.tolist(), entries.tags.tolist(), strict=True))
        self.a_stems = self._a_stems()
        self.ending_counts = Counter((tag, e) for form, _, tag in self.rows for e in _endings(form))

        cuts = [(n, *cut) for n, row in enumerate(self.rows) for cut in self._cuts(*row)]
        self.cut_entries = np.array([cut[0] for cut in cuts], int)
        self.cut_paradigms = numbered(cut[1] for cut in cuts)[1]
        stems, stem_ids = numbered(cut[2] for cut in cuts)
        endings, ending_ids = numbered(cut[3] for cut in cuts)
        self.cut_stems = Spellings(stems).whole[stem_ids]
        self.cut_endings = salted(Spellings(endings).as_endings[ending_ids], self.cut_paradigms)
        self.has_ending = np.array([ending != "?" for ending in endings], bool)[ending_ids]

    def lexicon(self, counts: Floats) -> Lexicon:
        """Of the entries as often as they are counted, and without rules."""
        listed = np.flatnonzero(counts > _LEAST_USE)
        listed = listed[np.argsort(self.spellings.whole[listed], kind="stable")]
        lemma_counts = np.bincount(self.entries.lemmas, counts, len(self.lemmas))
        usable = (counts > 0.01) & (lemma_counts[self.entries.lemmas] > _LEAST_USE)
        cuts = np.flatnonzero(usable[self.cut_entries])
        lemmas = self.entries.lemmas[self.cut_entries[cuts]]
        stems = _distinct(self.cut_stems[cuts], lemmas * 2**16 + self.cut_paradigms[cuts])[0]
        paradigms = self.cut_paradigms[cuts[stems]]
        accents = shortened(self.spellings.exact[listed], np.uint16)
        return Lexicon(
            shortened(self.spellings.whole[listed]),
            self.entries.tags[listed].astype(np.uint16),
            self.entries.lemmas[listed].astype(np.int32),
            counts[listed].round().clip(1, 2**16 - 1).astype(np.uint16),
            shortened(self.cut_stems[cuts[stems]]),
            lemmas[stems].astype(np.int32),
            paradigms.astype(np.uint16),
            *self._ending_table(cuts[self.has_ending[cuts]], np.bincount(paradigms)),
            np.zeros(0, np.uint32),
            np.zeros(0, np.int32),
            (np.log2(lemma_counts + 1) / 2).astype(np.float16),
            accents if self.morphology.has_accents else None,
        )

    def with_rules(self, lexicon: Lexicon) -> tuple[Lexicon, list[str]]:
        """Adds the commonest way to the lemma from each ending under each tag."""
        uses = Counter[tuple[str, int, str]]()
        for form, lemma, tag in self.rows:
            shared = _shared(form, self.lemmas[lemma])
            rule = f"{form[shared:]}>{self.lemmas[lemma][shared:]}"
            uses.update((ending, tag, rule) for ending in _endings(form)[len(form) - shared :])
        usual = {(e, tag): rule for (e, tag, rule), n in reversed(uses.most_common()) if n > 1}
        kept = {
            (ending, tag): rule
            for (ending, tag), rule in usual.items()
            if not ending or usual.get((ending[1:], tag)) != rule
        }
        keys = salted(Spellings([use[0] for use in kept]).as_endings, [use[1] for use in kept])
        (rules, ids), order = numbered(kept.values()), np.argsort(keys)
        ids = ids[order].astype(np.int32)
        return replace(lexicon, rule_keys=shortened(keys[order]), rule_ids=ids), rules

    def _a_stems(self) -> set[int]:
        """The lemma does not tell *amat* from *premat*; the vowel in most of its forms does."""
        votes: Counter[int] = Counter()
        for form, lemma, tag in self.rows:
            if self.tags[tag].upos == "VERB":
                stem = self.lemmas[lemma].removesuffix("r")[:-1]
                votes[lemma] += 1 if form.startswith(f"{stem}a") else -1
        return {lemma for lemma, vote in votes.items() if vote >= 0}

    def _cuts(self, form: str, lemma_id: int, tag: int) -> Iterator[tuple[Hashable, str, str]]:
        """Each way to see a form as a paradigm, a stem and an ending, which may be unknown: "?"."""
        lemma, upos, features = self.lemmas[lemma_id], self.tags[tag].upos, self.features[tag]
        gender = features.get("Gender") if upos in ("NOUN", "PROPN") else None
        # The first conjugation is the same after any consonant.
        kind = (upos, gender, (lemma[-1:],) if lemma_id in self.a_stems else lemma[-2:])
        shared = _shared(form, lemma)
        for tail in range(min(_LONGEST_TAIL + 1, len(lemma))):
            stem = lemma[: len(lemma) - tail]
            if len(stem) == shared and (shared > 2 or tail < 3):
                yield (kind, tail), stem, form[shared:]
            elif len(stem) > tail + 1:  # shorter stems would match too many words
                yield (kind, tail), stem, "?"
        typical = _TYPICAL * self.ending_counts[tag, ""]
        ending = next(e for e in _endings(form)[::-1] if self.ending_counts[tag, e] >= typical)
        if len(form) - len(ending) > 1:
            system = ("Case" in features, *map(features.get, self.morphology.stem_features))
            yield (kind, system), form.removesuffix(ending), ending

    def _ending_table(self, cuts: Ints, sizes: Ints) -> tuple[Array, Array, Array]:
        """The endings that several stems of a paradigm take, with the share that do."""
        tags = self.entries.tags[self.cut_entries[cuts]]
        first, uses = _distinct(self.cut_endings[cuts], tags)
        first, uses = first[uses > 1], uses[uses > 1]
        shares = np.log2(uses / (sizes[self.cut_paradigms[cuts[first]]] + 2))
        keys = shortened(self.cut_endings[cuts[first]])
        return keys, tags[first].astype(np.uint16), shares.astype(np.float16)


def _distinct(keys: Hashes, numbers: Ints) -> tuple[Ints, Ints]:
    """Where each distinct pair first is, in the order of the keys, and how often it occurs."""
    _, first, counts = np.unique(salted(keys, numbers), return_index=True, return_counts=True)
    order = np.argsort(keys[first], kind="stable")
    return first[order], counts[order]


def _shared(form: str, lemma: str) -> int:
    """The length of their common beginning."""
    return len(os.path.commonprefix([form, lemma]))  # noqa: RUF071 (they are not paths)


def _endings(form: str) -> list[str]:
    """From the empty one to the longest that leaves a stem."""
    return [form[len(form) - n :] for n in range(min(LONGEST_ENDING + 1, len(form)))]
