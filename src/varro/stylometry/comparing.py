"""`varro compare`: what is counted, how it is sampled, a distance, and a view."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Unpack, get_args

from varro.errors import VarroError
from varro.readers import Reading, TextSource
from varro.report import Report
from varro.stylometry import copies, samples
from varro.stylometry.distances import DISTANCES, Distance, DistanceName
from varro.stylometry.frequency_tables import stylo_folders
from varro.stylometry.labels import LabelFile
from varro.stylometry.options import check_at_least, check_choice, check_unused
from varro.stylometry.sets import Counting
from varro.stylometry.study import Study
from varro.stylometry.table import FeatureTable
from varro.stylometry.texts import Text, read_texts, some, together
from varro.stylometry.views import neighbours
from varro.stylometry.views.colours import groups_of
from varro.stylometry.views.finding import Finding
from varro.stylometry.views.rolling import rolling
from varro.stylometry.views.zeta import zeta

View = Literal["tree", "consensus", "pca", "mds", "rolling", "zeta"]
_USUAL_SAMPLE, _ZETA_WORDS, _SHORT = 2000, 5000, 1000


def compare(
    *texts: TextSource,
    set: str | None = None,
    ngram: int | None = None,
    skip: int = 0,
    most_frequent: int | None = None,
    culling: float = 0,
    sample: int | None = None,
    draws: int | None = None,
    distance: DistanceName | None = None,
    view: View | None = None,
    against: TextSource | list[TextSource] | None = None,
    step: int | None = None,
    labels: str | os.PathLike[str] | None = None,
    column: str | None = None,
    seed: int = 0,
    **reading: Unpack[Reading],
) -> Report:
    """Measure and draw how texts differ in style.

    Args:
        texts: Files or folders, a working folder of stylo's, or one table of frequencies.
        set: What to count: words (the default), characters, lemmas, pos, metre, or the features
            corrected, original, modified or expanded. Join several with commas.
        ngram: Count runs of this many words, characters, lemmas or parts of speech.
        skip: Let an n-gram pass over up to this many of them.
        most_frequent: How many of the commonest to count: 500 unless given, or 5,000 for Zeta.
        culling: Count only what occurs in at least this percentage of the texts or samples.
        sample: Cut the texts into samples of this many words; also the size of a rolling window.
        draws: Draw this many samples from each text, word by word at random.
        distance: Burrows's Delta unless given; min-max between only two texts.
        view: One view, in place of the tree, PCA and MDS together. rolling runs a window along
            one text; zeta finds the words that separate two groups.
        against: The candidates for rolling, or the second group for zeta.
        step: How many words a rolling window moves: a fifth of its size unless given.
        labels: A CSV file that puts the texts in groups, in place of their authors.
        column: The column of the label file to use, if it has several.
        seed: Fixes what is drawn at random.
    """
    check_choice("view", view, get_args(View))
    check_choice("distance", distance, DISTANCES)
    check_at_least(1, sample=sample, draws=draws, step=step)
    check_at_least(0, seed=seed)
    check_unused("needs --view rolling", step=step and view != "rolling")
    check_unused("needs --sample", draws=draws and not sample)
    check_unused("needs --labels", column=column and not labels)
    check_unused("has no part in Zeta", distance=distance and view == "zeta")
    counting = Counting("words", set, ngram, skip, most_frequent, culling)
    if view == "zeta":
        counting.usual_count = _ZETA_WORDS
    sides = [list(texts), against if isinstance(against, list) else [against] * bool(against)]
    if not against and (folders := stylo_folders(texts)):
        sides = [[*folders[:1]], [*folders[1:]]]
    study = Study.of(sides[0], counting, **reading)
    first = len(study.entries)
    if sides[1]:
        study.entries = together([*study.texts("--against"), *read_texts(sides[1], **reading)])
    if labels:
        study.label(LabelFile(labels, column, warnings=study.warnings))
    plan = _Plan(study, sample, draws, distance, seed)
    if view == "zeta":
        finding = plan.zeta(first, sides)
    else:
        finding = plan.rolling(first, step) if view == "rolling" else plan.overview(view)
    settings = {"view": view, "distance": plan.distance, "sample": plan.sample, "draws": draws}
    return study.report(
        "compare",
        "Comparison",
        finding.headline,
        finding.summary,
        finding.blocks,
        settings | {"step": step},
        seed,
        {"newick": finding.tree.newick if finding.tree else _no_tree},
    )


@dataclass
class _Plan:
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

    def zeta(self, first: int, sides: Sequence[Sequence[TextSource]]) -> Finding:
        texts = self.study.texts("Zeta")
        if sides[1]:
            names = [_side_name(texts[:first], "first"), _side_name(texts[first:], "second")]
            names = names if names[0] != names[1] else ["first group", "second group"]
            groups = [names[i >= first] for i in range(len(texts))]
        else:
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
        groups = groups_of(texts[1:])
        known = [replace(text, label=group) for text, group in zip(texts[1:], groups, strict=True)]
        if len({*groups}) < 2:
            raise VarroError(f"Rolling classification needs a second candidate beside {groups[0]}.")
        copies.check_sides([replace(texts[0], label=" "), *known])
        size = self._size([replace(texts[0], label=" "), *known], texts[0].size // 5)
        windows = samples.windows(texts[0], size, step or max(size // 5, 1))
        table = self.study.count(self._samples(known), windows)
        return rolling(table, windows, self._distance(table, len(table.rows) - len(windows)))

    def _pairwise_table(self) -> FeatureTable:
        study = self.study
        if study.saved is not None:
            check_unused("needs texts, not a table of their frequencies", sample=self.sample)
            _check_count(len(study.entries))
            return study.table()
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


def _check_count(rows: int) -> None:
    if rows < 2:
        raise VarroError(
            "There is only one text, and nothing to compare it with. Give two or more, or cut it "
            "into parts with --sample 2000."
        )
    neighbours.check_rows(rows)


def _side_name(texts: Sequence[Text], place: str) -> str:
    if len(texts) == 1:
        return texts[0].name
    folders = {text.path.absolute().parent.name if text.path else "" for text in texts}
    for names in ({text.author or "" for text in texts}, folders):
        if len(names) == 1 and all(names):
            return names.pop()
    return f"{place} group"


def _no_tree() -> str:
    raise VarroError("This view has no tree to write as Newick. Choose --view tree or consensus.")
