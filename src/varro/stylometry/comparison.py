"""The samples and the distance that each kind of view needs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from varro.errors import VarroError
from varro.stylometry import copies, samples
from varro.stylometry.distances import DISTANCES, Distance, DistanceName
from varro.stylometry.study import Finding, Study
from varro.stylometry.table import FeatureTable
from varro.stylometry.texts import Text
from varro.stylometry.views import neighbours
from varro.stylometry.views.colours import groups_of
from varro.stylometry.views.rolling import rolling
from varro.stylometry.views.zeta import zeta
from varro.support.options import check_unused
from varro.support.phrasing import some

UNLABELLED = "unlabelled"
MAX_ROWS = 3000
_USUAL_SAMPLE, _SHORT = 2000, 1000


@dataclass
class Comparison:
    """Settles the sample size and the distance, where the user has not."""

    study: Study
    sample: int | None
    draws: int | None
    distance: DistanceName | None
    seed: int

    def overview(self, view: Literal["tree", "consensus", "pca", "mds"] | None) -> Finding:
        table = self._pairwise_table()
        distance = self._distance(table, len(table.rows))
        finding = neighbours.overview(table, distance, view, self.seed)
        rows = f"{len(table.rows):,} {'samples' if self.sample else 'texts'}"
        basis = f"{rows}, by {distance.title} on {self.study.describe(table)}."
        summary = {"texts": len(table.rows), "features": len(table.features)}
        return finding._replace(
            headline=f"{basis} {finding.headline}",
            summary=summary | {"distance": self.distance},
            blocks=[*finding.blocks, table.block("What was counted", terminal_rows=0)],
        )

    def zeta(self, first: int) -> Finding:
        """Between the ``first`` texts and the rest or, if there are no more, two authors."""
        texts = self.study.texts("Zeta")
        if first < len(texts):
            names = [_side_name(texts[:first], "first"), _side_name(texts[first:], "second")]
            names = names if names[0] != names[1] else ["first group", "second group"]
            groups = [names[i >= first] for i in range(len(texts))]
        else:
            texts = _labelled(texts)
            groups = [text.name for text in texts] if len(texts) == 2 else groups_of(texts)
        if len(found := list(dict.fromkeys(groups))) != 2:
            raise VarroError(
                f"Zeta sets two groups against each other, and these texts make {len(found)}: "
                f"{some(found)}. Give the second group with --against."
            )
        texts = [replace(text, label=group) for text, group in zip(texts, groups, strict=True)]
        copies.check_sides(texts)
        smaller = min(sum(text.size for text in texts if text.label == name) for name in found)
        size = self._size(texts, smaller // 10)
        return zeta(self.study.count(self._samples(texts)), size, self.seed)

    def rolling(self, first: int, step: int | None) -> Finding:
        texts = self.study.texts("Rolling classification")
        if first != 1 or len(texts) == 1:
            raise VarroError(
                "Rolling classification runs along one text. Name that text, and give the "
                "candidates' texts with --against."
            )
        known = _labelled(texts[1:])
        groups = groups_of(known)
        known = [replace(text, label=group) for text, group in zip(known, groups, strict=True)]
        if len({*groups}) < 2:
            raise VarroError("Rolling classification needs texts of two candidates or more.")
        both = [replace(texts[0], label="the text in question"), *known]
        copies.check_sides(both)
        size = self._size(both, texts[0].size // 5)
        windows = samples.windows(texts[0], size, step or max(size // 5, 1))
        table = self.study.count(self._samples(known), windows)
        return rolling(table, windows, self._distance(table, len(table.rows) - len(windows)))

    def _pairwise_table(self) -> FeatureTable:
        study = self.study
        if study.saved is not None:
            check_unused("needs texts, not a table of their frequencies", sample=self.sample)
            _check_count(len(study.entries))
            return study.table(study.entries)
        texts = copies.without_twins(study.texts(), study.warnings)
        rows = self._samples(texts)
        _check_count(len(rows))
        study.warnings += copies.overlap_warnings(texts)
        short = [text.name for text in texts if (self.sample or text.size) < _SHORT]
        if short:
            study.warnings.append(
                f"Distances are largely chance below {_SHORT:,} words: "
                + ("the samples are shorter." if self.sample else f"{some(short)}.")
            )
        return study.count(rows)

    def _size(self, texts: Sequence[Text], fitting: int) -> int:
        """The size of a sample: as given, or else one that every group can fill."""
        longest = {text.group: text.size for text in sorted(texts, key=lambda text: text.size)}
        self.sample = self.sample or min(_USUAL_SAMPLE, max(fitting, 100), *longest.values())
        return self.sample

    def _samples(self, texts: Sequence[Text]) -> list[samples.Sample]:
        if self.sample is None:
            return samples.whole(texts)
        kept = [text for text in texts if text.size >= self.sample]
        if {text.group for text in kept} != {text.group for text in texts}:
            kept = [text for text in texts if text.group not in {long.group for long in kept}]
        elif short := [text.name for text in texts if text.size < self.sample]:
            self.study.warnings.append(f"Left out, as shorter than one sample: {some(short)}.")
        if self.draws:
            return samples.at_random(kept, self.sample, self.draws, self.seed)
        return samples.consecutive(kept, self.sample)

    def _distance(self, table: FeatureTable, known: int) -> Distance:
        self.distance = self.distance or ("delta" if known > 2 else "minmax")
        distance = DISTANCES[self.distance]
        if distance.standardised and known == 2:
            raise VarroError(
                f"{distance.title} needs three texts or more: between two it is the same whatever "
                "they say. Add texts, give --sample, or choose --distance minmax."
            )
        if self.distance == "eder" and not table.ranked:
            self.study.warnings.append(
                "Eder's Delta weights words by their rank. These features are weighted in the "
                "order of their columns."
            )
        return distance


def _labelled(texts: Sequence[Text]) -> list[Text]:
    return [text for text in texts if text.label != UNLABELLED]


def _check_count(rows: int) -> None:
    if rows < 2:
        raise VarroError(
            "There is only one text, and nothing to compare it with. Give two or more, or cut it "
            "into parts with --sample 2000."
        )
    if rows > MAX_ROWS:
        raise VarroError(
            f"That makes {rows:,} texts or samples to compare, and the limit is {MAX_ROWS:,}. "
            "Give fewer texts, or a larger --sample."
        )


def _side_name(texts: Sequence[Text], place: str) -> str:
    if len(texts) == 1:
        return texts[0].name
    folders = {text.path.absolute().parent.name if text.path else "" for text in texts}
    for names in ({text.author or "" for text in texts}, folders):
        if len(names) == 1 and all(names):
            return names.pop()
    return f"{place} group"
