"""The scansion chosen for each verse: the likeliest, or the one that the user lays down."""

from collections.abc import Sequence

import numpy as np

from varro.errors import VarroError
from varro.metre.metres.patterns import Schemes, metre_of
from varro.metre.search.corrections import NO_METRE, Ruling
from varro.metre.search.grammar import ablatives
from varro.metre.search.paths import Paths
from varro.metre.search.verses import Verses
from varro.metre.search.words import ScannedWords, words_of
from varro.support.arrays import Floats, Ints
from varro.text.ragged import changes, offsets

OVERRULED = 32.0  # the most that a pronunciation may cost where the user has laid down the scansion
BY_GRAMMAR = 0.8  # the confidence in a verse that rests on the tagger
_Weighed = Sequence[tuple[Paths, Floats]]


class Choices:
    """The code of each verse's pattern, or 0, and below it the runner-up's."""

    def __init__(self, verses: Verses) -> None:
        self.verses = verses
        self.code, self.confidence = np.zeros((2, len(verses)), int), np.zeros((2, len(verses)))
        self.words = ScannedWords.unscanned(len(verses.ids))

    def take_likeliest(self, weighed: _Weighed, in_metre: Floats) -> None:
        """Give each verse its likeliest quantities, unless it is likelier to be in no metre."""
        if not weighed:
            return
        columns = [
            (p.line, p.metre, p.patterns.codes[p.pattern], p.patterns.shapes[p.pattern], weight)
            for p, weight in weighed
        ]
        verse, metre, code, shape, weight = map(np.concatenate, zip(*columns, strict=True))
        path = np.flatnonzero((weight * in_metre[verse, metre] > 0) & (in_metre[verse, -1] < 0.5))
        path = path[np.argsort(-weight[path], kind="stable")]
        cell = verse * in_metre.shape[1] + metre
        _, first, group = np.unique(
            (cell << 31 | shape)[path], return_index=True, return_inverse=True
        )
        best = path[first]  # the likeliest path of each scansion of each verse
        total, same_metre = np.bincount(group, weight[path]), np.cumsum(changes(cell[best])) - 1
        share = total / np.bincount(same_metre, total)[same_metre]
        probability = share * in_metre.ravel()[cell[best]]

        order = np.lexsort((-probability, verse[best]))
        best, probability = best[order], probability[order]
        leads = changes(verse[best])
        follows = np.roll(leads, 1) & ~leads & (probability >= 0.01)
        for rank, chosen in enumerate((leads, follows)):
            self.code[rank, verse[best[chosen]]] = code[best[chosen]]
            self.confidence[rank, verse[best[chosen]]] = probability[chosen]
        self._take_words([paths for paths, _ in weighed], np.sort(best[leads]))

    def _take_words(self, parts: Sequence[Paths], chosen: Ints) -> None:
        starts = offsets(np.array([len(paths.line) for paths in parts]))
        own = np.split(chosen, np.searchsorted(chosen, starts[1:-1]))
        for paths, start, some in zip(parts, starts, own, strict=False):
            if len(some := some - start):
                some = some[np.argsort(paths.line[some])]  # in the order of memory
                self.words.put(self.verses.words(paths.line[some]), words_of(paths, some))

    def obey_grammar(self, schemes: Schemes, in_metre: Floats) -> None:
        """Scan again the dactylic verses in which agreement shows an ablative."""
        verses, again = self.verses, np.zeros(len(self.verses), bool)
        for verse, word, form in list(ablatives(verses, self.words)):
            if schemes.dactylic[metre_of(self.code[0, verse])]:
                verses.mark(word, form)
                again[verse] = True
        before = self.code[0].copy()
        found = verses.search(again, schemes, schemes.dactylic, OVERRULED)
        self.take_likeliest([(paths, paths.likelihood) for paths in found], in_metre)
        changed = self.code[0] != before
        self.code[1, changed] = before[changed]
        self.confidence[:, changed] = [[BY_GRAMMAR], [1 - BY_GRAMMAR]]

    def overrule(self, rulings: dict[int, Ruling], schemes: Schemes, expected: Floats) -> None:
        """Scan verses as the user says and, of the metres that allow it, in that expected."""
        ruled = np.isin(np.arange(len(self.verses)), list(rulings))
        self.code[:, ruled], self.confidence[:, ruled] = 0, 0
        words = self.verses.words(np.flatnonzero(ruled))
        self.words.put(words, ScannedWords.unscanned(len(words)))
        every_metre = np.ones(len(schemes.metres), bool)
        weighed, shares = [], np.zeros((len(self.verses), len(every_metre) + 1))
        for paths in self.verses.search(ruled, schemes, every_metre, OVERRULED):
            names = list(map(paths.patterns.names, range(len(paths.patterns.codes))))
            pairs = zip(paths.line.tolist(), paths.pattern.tolist(), strict=True)
            weight = paths.likelihood * [rulings[v].scansion in names[p] for v, p in pairs]
            np.add.at(shares, (paths.line, paths.metre), weight)
            weighed.append((paths, weight))
        shares[:, :-1] *= expected[:, :-1] + 1e-6
        self.take_likeliest(weighed, shares / (shares.sum(axis=1, keepdims=True) + 1e-300))
        for verse, (scansion, origin) in rulings.items():
            if not self.code[0, verse] and scansion != NO_METRE:
                raise VarroError(f"{origin}: the words of that line cannot be read as {scansion}.")
