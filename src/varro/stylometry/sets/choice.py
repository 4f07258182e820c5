"""From the options --set, --ngram, --skip, --most-frequent and --culling to a table."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from varro.errors import VarroError
from varro.readers import normalise
from varro.stylometry.samples import Sample
from varro.stylometry.sets import corrected, greek, original, sequences, tagged
from varro.stylometry.sets.annotations import Notes
from varro.stylometry.sets.counters import Counter, Frequent, Listed, fill
from varro.stylometry.sets.grams import Alphabet, Grams, shapes
from varro.stylometry.sets.measures import Hits
from varro.stylometry.sets.metrical import metrical
from varro.stylometry.table import FeatureTable, side_by_side
from varro.stylometry.texts import Text
from varro.support.options import check_at_least, check_choice, check_unused
from varro.support.phrasing import some

_PER_CHARACTER = "Counts are per character, and lengths are in characters."


class _Set(NamedTuple):
    units: str
    microseconds: float  # roughly what a word takes to tag, scan and measure
    noun: str = ""  # for a set of n-grams: what they are made of
    ngram: int = 1  # their usual length


SETS = {
    "corrected": _Set("Counts are per 1,000 words, and lengths are in words.", 10),
    "original": _Set(_PER_CHARACTER, 2),
    "modified": _Set(_PER_CHARACTER, 12),
    "expanded": _Set(f"{_PER_CHARACTER} Parts of speech are per 100 words.", 12),
    "metre": _Set("Metrical features are per line, among the lines in their metre.", 8),
    "words": _Set("Words are per 100 words.", 0, "word"),
    "characters": _Set("Characters are per 100 characters; _ is a space.", 0, "character", 3),
    "lemmas": _Set("Lemmas are per 100 words, enclitics included.", 12, "lemma"),
    "pos": _Set("Parts of speech are per 100 words, enclitics included.", 10, "POS", 2),
}
_ON_TAGS = {
    "corrected": corrected.corrected,
    "modified": tagged.modified,
    "expanded": tagged.expanded,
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
        gram = f" {length}-{'skip-' * bool(self.skip)}gram" * (length > 1)
        return f"the {count:,} most frequent {noun}{gram}s"

    def settings(self, counted: bool) -> dict[str, Any]:
        ranked = any(isinstance(c, Frequent) and not c.always for c in self._counters)
        return {
            "set": ",".join(self.sets) * counted,
            "ngram": self.ngram,
            "skip": self.skip,
            "most_frequent": self.most_frequent or self.usual_count * ranked,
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
        self._counters = [c for name in self.sets for c in self._counters_for(name, rows[0].text)]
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
            raise VarroError(
                f"There is no feature '{feature}' among those counted ({self.title}). "
                + (
                    f"The nearest: {some(near)}."
                    if near
                    else f"They are: {some([*self._columns], 30)}."
                )
            )
        counter, column = self._columns[name]
        return name, partial(counter.find, column=column)

    def _counters_for(self, name: str, text: Text) -> Iterator[Counter]:
        forms, is_greek = text.passage.work.vocabulary.forms, text.passage.language == "greek"
        match name:
            case "words" | "characters":
                alphabet = sequences.words if name == "words" else sequences.characters
                yield self._frequent(alphabet(forms), [self.ngram or SETS[name].ngram])
            case "original":
                yield Listed(greek.original if is_greek else original.original)
            case "corrected" if is_greek:
                yield Listed(greek.corrected)
            case "metre":
                yield Listed(metrical, every=False)
            case _ if is_greek:
                raise VarroError(
                    f"{text.name} is Greek, and --set {name} needs the tagger, which knows only "
                    "Latin. For Greek choose corrected, original, words, characters or metre."
                )
            case "lemmas":
                yield self._frequent(sequences.lemmas(), [self.ngram or 1])
            case "pos":
                yield self._frequent(sequences.parts_of_speech(), [self.ngram or SETS[name].ngram])
            case _:
                yield Listed(_ON_TAGS[name])
                if name == "expanded":
                    yield from self._pos_grams()

    def _pos_grams(self) -> Iterator[Counter]:
        """Every tag and pair of tags, as in the paper; then the commonest of any others."""
        alphabet = sequences.parts_of_speech(enclitics=False)
        wanted = shapes(range(1, (self.ngram or 2) + 1), self.skip)
        usual = Grams(alphabet, [shape for shape in wanted if shape[-1] < 2])
        every = [
            usual.key(tags, number)
            for number, shape in enumerate(usual.shapes)
            for tags in product(range(alphabet.size), repeat=len(shape))
        ]
        yield Frequent(usual, len(every), 0, every)
        if others := [shape for shape in wanted if shape[-1] >= 2]:
            yield Frequent(
                Grams(alphabet, others), self.most_frequent or self.usual_count, self.culling
            )

    def _frequent(self, alphabet: Alphabet, lengths: Sequence[int]) -> Frequent:
        check_unused("needs --ngram 2 or more", skip=self.skip and lengths[-1] == 1)
        grams = Grams(alphabet, shapes(lengths, self.skip))
        return Frequent(grams, self.most_frequent or self.usual_count, self.culling)

    def _check_used(self) -> None:
        if not any(isinstance(c, Frequent) and not c.always for c in self._counters):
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


def _loosely(name: str) -> str:
    """A name without regard to case, spelling, or the marks between its words."""
    parts = re.findall(r"[^\s_+-]+", name)
    return " ".join(normalise(part) or part for part in parts if part != "the")
