"""An author's profile is counts: how often each feature occurs in each block of his works."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from varro.authorship.learning.counting import Features, Units
from varro.authorship.learning.sets import STANDARD_WINDOW
from varro.features.tally import members
from varro.support.arrays import Array, Flags
from varro.text import Form, LanguageName

_BLOCK = 12  # standard windows
_FEWEST, _MOST = 4, 10  # blocks to an author: he must be comparable with himself
_IN_BACKGROUND = 2
_SHARED = 0.1  # of a passage's fingerprints, or of a block's: more than quotation or formula


class CountedWork(NamedTuple):
    author: str
    title: str
    genre: str  # empty if it is not known
    units: Units


class Block(NamedTuple):
    """A stretch of one work."""

    author: str
    work: str
    part: int
    genre: str = ""


class Counts(NamedTuple):
    features: Sequence[str]
    table: Array  # blocks x features


@dataclass(frozen=True, eq=False)
class Profiles:
    language: LanguageName
    form: Form
    metres: Sequence[str]
    blocks: Sequence[Block]
    sizes: Array  # blocks x metres, in lines of verse or words of prose
    traits: Mapping[str, Counts]
    fingerprints: Sequence[Array]  # of each block's wording; see overlap.py
    background: Collection[str] = ()  # the authors who are never scored

    @property
    def kind(self) -> str:
        return f"{self.language.title()} {self.form}"

    @cached_property
    def authors(self) -> list[str]:
        return [a for a in dict.fromkeys(b.author for b in self.blocks) if a not in self.background]

    @cached_property
    def author_of_block(self) -> Array:
        return np.array([block.author for block in self.blocks])

    @cached_property
    def genre_of_block(self) -> Array:
        return np.array([block.genre for block in self.blocks])

    @cached_property
    def windows(self) -> Array:
        """Each block's size, in standard windows."""
        return self.sizes.sum(1) / STANDARD_WINDOW[self.form]

    def by(self, author: str) -> Flags:
        return self.author_of_block == author

    def works(self, author: str) -> dict[str, Flags]:
        """The blocks of each of his works."""
        titles = np.array([block.work for block in self.blocks])
        his = self.by(author)
        return {title: his & (titles == title) for title in dict.fromkeys(titles[his].tolist())}

    def holding(self, fingerprints: Array) -> Flags:
        """The blocks made from the same stretch of text as any part of a passage."""
        prints = np.setdiff1d(fingerprints, [0])
        lengths = np.array([len(block) for block in self.fingerprints])
        found = np.isin(np.concatenate(self.fingerprints), prints)
        block = np.repeat(np.arange(len(lengths)), lengths)
        shared = np.bincount(block[found], minlength=len(lengths))
        enough = np.maximum(_SHARED * np.minimum(len(prints), lengths), min(len(prints), 2))
        holds = (shared >= enough) & (shared > 0)
        # A passage may reach only a little way into the next block of its work.
        follows = np.array([block.part > 0 for block in self.blocks])
        beside = np.roll(holds, 1) & follows | np.roll(holds & follows, -1)
        return holds | beside & (shared >= 2)

    def without(self, blocks: Flags) -> "Profiles":
        if not blocks.any():
            return self
        rows = np.flatnonzero(~blocks).tolist()
        return replace(
            self,
            blocks=[self.blocks[i] for i in rows],
            sizes=self.sizes[rows],
            traits={name: Counts(f, table[rows]) for name, (f, table) in self.traits.items()},
            fingerprints=[self.fingerprints[i] for i in rows],
        )

    def __add__(self, other: "Profiles") -> "Profiles":
        """Both sets of blocks, over the traits that both have."""
        sizes = _stack(Counts(self.metres, self.sizes), Counts(other.metres, other.sizes))
        shared = [name for name in self.traits if name in other.traits]
        return replace(
            self,
            metres=sizes.features,
            blocks=[*self.blocks, *other.blocks],
            sizes=sizes.table,
            traits={name: _stack(self.traits[name], other.traits[name]) for name in shared},
            fingerprints=[*self.fingerprints, *other.fingerprints],
        )


def _stack(upper: Counts, lower: Counts) -> Counts:
    columns = {name: i for i, name in enumerate(dict.fromkeys([*upper.features, *lower.features]))}
    shape = len(upper.table) + len(lower.table), len(columns)
    table = np.zeros(shape, np.result_type(upper.table, lower.table))
    table[: len(upper.table), : len(upper.features)] = upper.table
    table[len(upper.table) :, [columns[name] for name in lower.features]] = lower.table
    return Counts(list(columns), table)


def cut(
    form: Form, works: Sequence[CountedWork], background: Collection[str] = ()
) -> tuple[list[Block], list[Array]]:
    """The blocks, and for each work the block of each unit."""
    bulk: Counter[str] = Counter()
    for work in works:
        bulk[work.author] += work.units.sizes.sum()
    blocks: list[Block] = []
    places = []
    for author, title, genre, (sizes, _, _) in works:
        fewest = _IN_BACKGROUND if author in background else _FEWEST
        size = np.clip(_BLOCK * STANDARD_WINDOW[form], bulk[author] / _MOST, bulk[author] / fewest)
        parts = max(round(sizes.sum() / size), 1)
        places.append(len(blocks) + np.arange(len(sizes)) * parts // len(sizes))
        blocks += [Block(author, title, part, genre) for part in range(parts)]
    return blocks, places


def build_profiles(
    language: LanguageName,
    form: Form,
    metres: Sequence[str],
    works: Sequence[CountedWork],
    features: Features,
    background: Collection[str] = (),
) -> Profiles:
    blocks, places = cut(form, works, background)
    sizes = np.zeros((len(blocks), len(metres)), np.float32)
    tables = {
        trait: np.zeros((len(blocks), len(its)), np.uint32) for trait, its in features.items()
    }
    fingerprints = []
    for work, place in zip(works, places, strict=True):
        own = np.unique(place)
        in_block = members(place - own[0], len(own))
        sizes[own] = in_block @ work.units.sizes
        for trait, matrix in work.units.counts.items():
            tables[trait][own] = (in_block @ matrix).toarray().round()
        fingerprints += [
            np.setdiff1d(work.units.fingerprints[place == b], np.uint32(0)) for b in own
        ]
    traits = {trait: Counts(features[trait], table) for trait, table in tables.items()}
    return Profiles(language, form, metres, blocks, sizes, traits, fingerprints, background)
