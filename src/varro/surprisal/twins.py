"""Lines that recur, exactly or nearly: formulas.

Two lines are twins if, with at most two words taken from each, they have the same words in any
order, and what they share is at least three words and 60% of the letters of each.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from varro.support.arrays import Flags, Hashes, Ints
from varro.surprisal.characters.letters import Letters
from varro.text.ragged import changes, offsets, sort_with_places
from varro.text.runs import bag_hashes, line_hashes, word_hashes

_FEWEST_WORDS, _LEAST_SHARE = 3, 0.6
_LONGEST_FOR_TWO = 16  # words: longer sentences may differ by one word only
_MOST_VARIANTS = 100  # of one formula, that are paired with each other
_FILTER_BITS = 22  # of a key, that tell most of those that no other line has


@dataclass(frozen=True)
class Twins:
    wording: Ints  # for each line: exact repeats share a number
    near: Ints  # pairs of wordings, each pair in both orders, sorted

    @classmethod
    def among(cls, letters: Letters) -> "Twins":
        word = word_hashes(letters.forms)[letters.form_ids]
        ordered = line_hashes(word, letters.word_starts)
        wordless = np.flatnonzero(letters.words_per_line == 0)
        ordered[wordless] = wordless  # one lacuna does not repeat another
        _, example, wording = np.unique(ordered, return_index=True, return_inverse=True)
        keys, lines = _shortened(letters, word)
        distinct = example[wording[lines]] == lines
        return cls(wording, _pairs(keys[distinct], wording[lines[distinct]], len(example)))

    @cached_property
    def repeats(self) -> Ints:
        """For each line, how many others have exactly its words."""
        return np.bincount(self.wording)[self.wording] - 1

    @cached_property
    def _by_wording(self) -> tuple[list[int], list[int]]:
        starts = offsets(np.bincount(self.wording))
        return sort_with_places(self.wording)[1].tolist(), starts.tolist()

    def lines_with(self, wording: int, most: int | None = None) -> list[int]:
        lines, starts = self._by_wording
        start, stop = starts[wording], starts[wording + 1]
        return lines[start : min(stop, start + most) if most else stop]

    def near_lines(self, most: int) -> dict[int, list[int]]:
        """For each wording that has near twins, the first lines that hold them."""
        near: dict[int, list[int]] = {}
        for wording, other in zip(*self.near.T.tolist(), strict=True):
            near.setdefault(wording, []).extend(self.lines_with(other, most))
        return {wording: sorted(lines)[:most] for wording, lines in near.items()}

    def of(self, lines: Flags) -> Flags:
        """Whether each line is one of ``lines``, or an exact or near twin of one."""
        found = np.zeros(len(self.wording), bool)
        found[self.wording[lines]] = True
        found[self.near[found[self.near[:, 0]], 1]] = True
        return found[self.wording]


def _shortened(letters: Letters, word: Hashes) -> tuple[Hashes, Ints]:
    """A hash of each line's words, less none, one or two of them; and the line of each hash."""
    whole, line = bag_hashes(word, letters.word_starts), letters.line_of_word
    size, words = letters.word_lengths, letters.words_per_line[line]
    spare = ((1 - _LEAST_SHARE) * letters.line_lengths)[line]
    full = np.flatnonzero(letters.words_per_line >= _FEWEST_WORDS)
    one = np.flatnonzero((size <= spare) & (words > _FEWEST_WORDS))
    keys, lines = [whole[full], whole[line[one]] - word[one]], [full, line[one]]
    first = one[(words[one] > _FEWEST_WORDS + 1) & (words[one] <= _LONGEST_FOR_TWO)]
    for gap in range(1, _LONGEST_FOR_TWO):
        first = first[first + gap < letters.word_starts[line[first] + 1]]
        two = first[size[first] + size[first + gap] <= spare[first]]
        keys.append(whole[line[two]] - word[two] - word[two + gap])
        lines.append(line[two])
    return np.concatenate(keys), np.concatenate(lines)


def _pairs(keys: Hashes, wordings: Ints, count: int) -> Ints:
    """Every two different wordings that share a key."""
    ordered, suspect = np.sort(keys), np.zeros(1 << _FILTER_BITS, bool)
    suspect[ordered[~changes(ordered)] >> np.uint64(64 - _FILTER_BITS)] = True
    order = np.flatnonzero(suspect[keys >> np.uint64(64 - _FILTER_BITS)])
    order = order[np.argsort(keys[order])]
    group = offsets(changes(keys[order]).astype(np.int64))[1:]
    shared = np.bincount(group)[group] > 1
    group, wordings = np.divmod(np.unique(group[shared] * count + wordings[order[shared]]), count)
    first, found = np.arange(len(group)), [np.zeros(0, np.int64)]
    for gap in range(1, _MOST_VARIANTS):
        first = first[first + gap < len(group)]
        first = first[group[first] == group[first + gap]]
        one, other = wordings[first], wordings[first + gap]
        found += [one * count + other, other * count + one]
    return np.column_stack(np.divmod(np.unique(np.concatenate(found)), count))
