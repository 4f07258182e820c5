"""`varro compare`: what is counted, how it is sampled, a distance, and a view."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, Unpack, get_args

from varro.readers import Reading, TextSource
from varro.report import Report
from varro.stylometry.comparison import UNLABELLED, Comparison
from varro.stylometry.distances import DISTANCES, DistanceName
from varro.stylometry.frequency_tables import stylo_folders
from varro.stylometry.labels import LabelFile
from varro.stylometry.sets.choice import Counting
from varro.stylometry.study import Study
from varro.stylometry.texts import read_texts, together
from varro.support.options import check_at_least, check_choice, check_unused

View = Literal["tree", "consensus", "pca", "mds", "rolling", "zeta"]
_ZETA_WORDS = 5000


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
        set: What to count: words (the default), characters, lemmas, pos, metre, rhythm, or
            any other set of `varro features`. Join several with commas.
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
        labels: A CSV or .xlsx file that puts the texts in groups, in place of their authors.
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
    own, others = _sides(texts, against)
    study = Study.of(own, counting, **reading)
    first = len(study.entries)
    if others:
        check_unused("has no part in Zeta with --against", labels=labels and view == "zeta")
        reading["passage"] = None  # it narrows the texts, not what they are set against
        texts_of_both = [*study.texts("--against"), *read_texts(others, **reading)]
        study.entries = together(texts_of_both, study.warnings)
    if labels:
        study.label(LabelFile(labels, column, ignore_missing=True, warnings=study.warnings))
        study.entries = [replace(e, label=e.label or UNLABELLED) for e in study.entries]
    plan = Comparison(study, sample, draws, distance, seed)
    if view == "zeta":
        finding = plan.zeta(first)
    else:
        finding = plan.rolling(first, step) if view == "rolling" else plan.overview(view)
    settings = {"view": view, "distance": plan.distance, "sample": plan.sample, "draws": draws}
    return study.report("compare", "Comparison", finding, seed, **settings, step=step)


def _sides(
    texts: Sequence[TextSource], against: TextSource | list[TextSource] | None
) -> tuple[Sequence[TextSource], Sequence[TextSource]]:
    if against is not None:
        return texts, against if isinstance(against, list) else [against]
    folders = stylo_folders(texts)
    return folders[:1] or texts, folders[1:]
