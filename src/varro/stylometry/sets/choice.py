"""From the options --set, --ngram, --skip, --most-frequent and --culling to a table."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from functools import partial
from typing import Any, NamedTuple

from varro.document import Document
from varro.errors import VarroError
from varro.features import sequences
from varro.features.measures import Hits
from varro.features.metrical import metrical
from varro.features.published import corrected, greek, original, tagged
from varro.features.rhythm import rhythmical
from varro.features.sequences import SPACE, UPOS
from varro.features.traits import CHANNELS
from varro.readers import normalise
from varro.stylometry.samples import Sample
from varro.stylometry.sets.counters import Counter, Listed, fill
from varro.stylometry.sets.grams import Alphabet, Frequent, shapes
from varro.stylometry.sets.notes import Notes
from varro.stylometry.table import FeatureTable, side_by_side
from varro.stylometry.texts import Text
from varro.support.options import check_at_least, check_choice, check_unused
from varro.support.phrasing import listed, some

_MOST_LABELS = 2_000_000
_WHERE_THEY_APPLY = {"metre": metrical, "rhythm": rhythmical}
# Attribution's channels are sets too, unless a set already has the name.
_FAMILIES = {
    channel.replace(" ", "-"): channel for channel in CHANNELS if channel not in _WHERE_THEY_APPLY
}
_PER_WORDS = (
    "Words are counted per 1,000 words, and lengths are in words. Relative clauses, and "
    "interrogative and vocative sentences, are the share of sentences that have one, from 0 to 1."
)
_PER_CHARACTER = (
    "Words are counted per character, and lengths are in characters. Relative clauses, and in "
    "Greek interrogative and vocative sentences, are the share of sentences that have one."
)


class _Set(NamedTuple):
    units: str
    microseconds: float  # roughly what a word takes to tag, scan and measure
    noun: str = ""  # for a set of n-grams: what they are made of
    ngram: int = 1  # their usual length


SETS = {
    "corrected": _Set(_PER_WORDS, 10),
    "original": _Set(_PER_CHARACTER, 2),
    "modified": _Set(_PER_CHARACTER, 12),
    "expanded": _Set(f"{_PER_CHARACTER} Parts of speech are per 100 words.", 12),
    "metre": _Set("Metrical features are per line, among the lines in their metre.", 8),
    "rhythm": _Set("Endings are shares of the clauses, and hiatus is per word.", 16),
    "words": _Set("Words are per 100 words.", 0, "word"),
    "characters": _Set("Characters are per 100 characters; _ is a space.", 0, "character", 3),
    "lemmas": _Set("Lemmas are per 100 words, enclitics included.", 12, "lemma"),
    "pos": _Set("Parts of speech are per 100 words, enclitics included.", 10, "POS", 2),
    **dict.fromkeys(_FAMILIES, _Set("Traits are per 100 words.", 20)),
}
_LISTED = {
    "corrected": {"latin": corrected.corrected, "greek": greek.corrected},
    "original": {"latin": original.original, "greek": greek.original},
    "modified": {"latin": tagged.modified},
    "expanded": {"latin": tagged.expanded},
}


class Counting:
    def __init__(
        self,
        usual_set: str,
        set: str | None,
        ngram: int | None,
        skip: int,
        most_frequent: int | None,
        culling: float,
    ) -> None:
        self.set, self.ngram, self.skip = set, ngram, skip
        self.most_frequent, self.usual_count, self.culling = most_frequent, 500, culling
        self.sets = list(dict.fromkeys(re.split(r"\s*[,+]\s*", (set or usual_set).strip().lower())))
        self.title = " and ".join(self.sets)
        self.notes: dict[str, Notes] = {}  # on each text, once it is counted
        self._counters: list[Counter] = []
        self._columns: dict[str, tuple[Counter, int]] = {}
        for name in self.sets:
            check_choice("set", name, SETS)
        check_at_least(1, ngram=ngram, most_frequent=most_frequent)
        check_at_least(0, skip=skip, culling=culling)
        if culling > 100:
            raise VarroError(f"--culling is a percentage of the texts: 0 to 100, not {culling:g}.")

    @property
    def units(self) -> str:
        return " ".join(dict.fromkeys(SETS[name].units for name in self.sets))

    def describe(self, count: int) -> str:
        first, *others = self.sets
        if others or not SETS[first].noun:
            return f"{count:,} features ({self.title})"
        noun, length = SETS[first].noun, self.ngram or SETS[first].ngram
        if length > 1:
            noun += f" {length}-skip-gram" if self.skip else f" {length}-gram"
        return f"the {count:,} most frequent {noun}s"

    def settings(self, counted: bool) -> dict[str, Any]:
        ranked = any(isinstance(c, Frequent) and c.most for c in self._counters)
        return {
            "set": ",".join(self.sets) if counted else "",
            "ngram": self.ngram,
            "skip": self.skip,
            "most_frequent": self.most_frequent or (self.usual_count if ranked else 0),
            "culling": self.culling,
        }

    def count(
        self,
        samples: Sequence[Sample],
        others: Sequence[Sample] = (),
        *,
        for_finding: bool = False,
        with_scansions: bool = False,
    ) -> FeatureTable:
        """A row for each sample. Only ``samples`` decide which features are the most frequent."""
        rows = [*samples, *others]
        self._counters = [c for name in self.sets for c in self._counters_for(name, rows)]
        self._check_used()
        self._check_verse(rows)
        for counter in self._counters:
            counter.remember = for_finding
        pace = max(SETS[name].microseconds for name in self.sets) / 1e6
        self.notes = fill(self._counters, rows, pace, with_scansions)
        table = side_by_side([counter.table(rows, len(samples)) for counter in self._counters])
        places = [(c, column) for c in self._counters for column in range(len(c.names))]
        self._columns = dict(zip(table.features, places, strict=True))
        return table

    def finder(self, feature: str) -> tuple[str, Callable[[Text], Hits]]:
        """A counted feature's own name, and a function that finds it in a text."""
        loose = {_loosely(name): name for name in reversed(self._columns)}
        name = feature if feature in self._columns else loose.get(_loosely(feature))
        if name is None:
            longer = [key for key in loose if f" {_loosely(feature)} " in f" {key} "]
            near = [loose[key] for key in longer or get_close_matches(_loosely(feature), loose)]
            hint = (
                f"The nearest: {some(near)}" if near else f"They are: {some([*self._columns], 30)}"
            )
            raise VarroError(
                f"There is no feature '{feature}' among those counted ({self.title}). {hint}."
            )
        counter, column = self._columns[name]
        return name, partial(counter.find, column=column)

    def _counters_for(self, name: str, rows: Sequence[Sample]) -> Iterator[Counter]:
        text, language = rows[0].text, rows[0].text.passage.language
        if name in _LISTED:
            if not (measure := _LISTED[name].get(language)):
                others = listed(s for s in SETS if language in _LISTED.get(s, [language]))
                raise VarroError(
                    f"{text.name} is {language.title()}, and --set {name} is a "
                    f"paper's list of Latin features. The others are {others}."
                )
            yield Listed(measure)
            if name == "expanded":
                yield from self._pos_grams()
        elif name in _WHERE_THEY_APPLY:
            yield Listed(_WHERE_THEY_APPLY[name], every=False)
        elif name in _FAMILIES:
            yield from self._traits(_FAMILIES[name], rows)
        else:
            alphabet = _alphabet(name, text.passage.work.vocabulary.forms)
            yield self._frequent(alphabet, self.ngram or SETS[name].ngram)

    def _traits(self, channel: str, rows: Sequence[Sample]) -> Iterator[Counter]:
        """The commonest labels of each of a channel's traits that all the texts have."""
        check_unused("has no effect on a family of traits", ngram=self.ngram, skip=self.skip)
        first, *others = (sequences.traits_of(Document(row.text.passage)) for row in rows)
        for name, trait in first.items():
            if trait.channel == channel and all(name in traits for traits in others):
                read = partial(sequences.trait, name)
                yield self._frequent(Alphabet(read, [], _MOST_LABELS), 1)

    def _pos_grams(self) -> Iterator[Counter]:
        """Every tag and pair of tags, as in the paper; then the commonest of any others."""
        alphabet = Alphabet(partial(sequences.parts_of_speech, enclitics=False), UPOS, len(UPOS))
        wanted = shapes(range(1, (self.ngram or 2) + 1), self.skip)
        yield Frequent(alphabet, [shape for shape in wanted if shape[-1] < 2])
        if others := [shape for shape in wanted if shape[-1] >= 2]:
            yield Frequent(alphabet, others, self.most_frequent or self.usual_count, self.culling)

    def _frequent(self, alphabet: Alphabet, length: int) -> Frequent:
        check_unused("needs --ngram 2 or more", skip=self.skip and length == 1)
        most = self.most_frequent or self.usual_count
        return Frequent(alphabet, shapes([length], self.skip), most, self.culling)

    def _check_used(self) -> None:
        if not any(isinstance(c, Frequent) and c.most for c in self._counters):
            check_unused(
                f"has no effect on the {self.title} features. It is for words, characters, lemmas "
                f"and pos: add one, as in --set {self.sets[0]},pos",
                ngram=self.ngram and "expanded" not in self.sets,
                skip=self.skip,
                most_frequent=self.most_frequent,
                culling=self.culling,
            )

    def _check_verse(self, rows: Sequence[Sample]) -> None:
        prose = dict.fromkeys(row.text.name for row in rows if row.text.passage.form == "prose")
        if prose and "metre" in self.sets:
            raise VarroError(
                f"There is no metre to count in prose: {some([*prose], 3)}. Leave the prose out "
                "or, if it is verse, give --form verse."
            )


def _alphabet(name: str, forms: list[str]) -> Alphabet:
    match name:
        case "words":
            return Alphabet(sequences.words, forms, len(forms), annotated=False)
        case "characters":
            size = len({SPACE, *"".join(forms)})
            return Alphabet(sequences.characters, [], size, annotated=False, joiner="")
        case "lemmas":
            return Alphabet(sequences.lemmas, [], _MOST_LABELS)
    return Alphabet(sequences.parts_of_speech, UPOS, len(UPOS))


def _loosely(name: str) -> str:
    """A name without regard to case, spelling, or the marks between its words."""
    parts = re.findall(r"[^\s_+-]+", name)
    return " ".join(normalise(part) or part for part in parts if part != "the")
