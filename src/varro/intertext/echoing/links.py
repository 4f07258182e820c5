"""Which words of a source may answer each word of a text: by form, by lemma, or as kin."""

from typing import Any, NamedTuple

import numpy as np

from varro.intertext.echoing.words import WordModel
from varro.intertext.index.cache import Part
from varro.intertext.index.dictionary import bare
from varro.intertext.index.segment import Segment
from varro.support.arrays import Flags, Floats, Hashes, Ints
from varro.text.ragged import offsets, stretches

# Of a lemma this rare the model knows little, and the tagger may be wrong. So it is linked to
# those that begin as it does: Pagasaeus and Pagaseius.
_RARE = 10
_STEM, _ENDING, _MOST_ALIKE, _BEGUN_ALIKE = 5, 3, 20, 0.7


class Side:
    """A segment as the model knows it. A *unit* is a verse, or a clause of prose."""

    def __init__(self, segment: Segment, model: WordModel) -> None:
        self.segment, self.model = segment, model
        self.lemmas = segment.lemmas.words.unpack()
        self.known = model.numbers(self.lemmas)  # each lemma's number in the model
        self.rarity = model.rarity[self.known]
        self.units = len(segment.unit_starts) - 1

    def lemma(self, words: Ints | slice) -> Ints:
        return self.segment.lemma_of.take(self.segment.analyses[words])


class Links(NamedTuple):
    """Parallel arrays, in the order of the text's words or lemmas."""

    ours: Ints
    term: Ints  # a lemma of the source; or, numbered after those, a form of the text
    likeness: Floats  # 1 for the same lemma or form
    shares_root: Flags

    @classmethod
    def join(cls, *kinds: tuple[Any, ...]) -> "Links":
        """Of two links between the same things, the first holds. A term of -1 is no link."""
        columns = zip(*(np.broadcast_arrays(*kind) for kind in kinds), strict=True)
        links = cls(*map(np.concatenate, columns))
        firsts = np.unique(links.ours << 32 | links.term + 1, return_index=True)[1]
        return links.select(firsts[links.term[firsts] >= 0])

    def select(self, kept: Flags | Ints) -> "Links":
        return Links._make(column[kept] for column in self)


class Source(Side):
    def __init__(self, part: Part, text: Side) -> None:
        super().__init__(part.segment, text.model)
        self.part, self.text = part, text
        self.wanted = part.wanted[self.segment.work_of(self.segment.unit_starts[:-1])]  # units
        self._lemma_links = self._link_lemmas()
        self._forms = np.unique(text.segment.form_hashes)
        self.terms = len(self.lemmas) + len(self._forms) + 1  # the last for every other form

    def links(self, words: Ints) -> Links:
        """Those of some of the text's words."""
        lemmas, by_lemma = self.text.lemma(words), self._lemma_links
        counts = np.bincount(by_lemma.ours, minlength=len(self.text.lemmas))
        found = by_lemma.select(stretches(offsets(counts)[lemmas], counts[lemmas]))
        forms = self._form_terms(self.text.segment.hashes(words))
        return Links.join((words.repeat(counts[lemmas]), *found[1:]), (words, forms, 1.0, False))

    def terms_of_words(self) -> tuple[Ints, Ints]:
        """For every word, the term of its lemma and that of its form."""
        segment = self.segment
        forms = self._form_terms(segment.form_hashes).astype(np.int32)[segment.form_of]
        return self.lemma(slice(None)), forms.take(segment.analyses)

    def _form_terms(self, hashes: Hashes) -> Ints:
        places = np.searchsorted(self._forms, hashes)
        places[self._forms.take(places, mode="clip") != hashes] = len(self._forms)
        return len(self.lemmas) + places

    def _link_lemmas(self) -> Links:
        text, model = self.text, self.model
        numbers = dict(zip(self.lemmas, range(len(self.lemmas)), strict=True))
        ours, same = np.arange(len(text.lemmas)), [numbers.get(its, -1) for its in text.lemmas]

        in_source = np.full(model.unknown + 1, -1)
        in_source[self.known] = np.arange(len(self.known))
        counts = np.diff(model.kin_starts)[text.known]
        rows = stretches(model.kin_starts[text.known], counts)
        kin = in_source[model.kin[rows]], model.kin_likeness[rows], model.kin_shares_root[rows]

        rare = np.array([n for n in ours[text.rarity > _RARE] if len(text.lemmas[n]) >= _STEM], int)
        stems = (
            its[: max(len(its) - _ENDING, _STEM)] for its in bare(text.lemmas[n] for n in rare)
        )
        alike = [self.segment.lemmas.starting(stem)[:_MOST_ALIKE] for stem in stems]
        return Links.join(
            (ours, same, 1.0, False),
            (ours.repeat(counts), *kin),
            (
                rare.repeat([*map(len, alike)]),
                np.concatenate([rare[:0], *alike]),
                _BEGUN_ALIKE,
                True,
            ),
        )
