"""A text's metrical and sound profile, and how it stands beside those of the chief poets."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import compress, product
from typing import Any

import numpy as np

from varro.metre.scansion import Scansion
from varro.metre.style.drama import DIALOGUE, drama_counts
from varro.metre.style.features import (
    AT_PORSONS_BRIDGE,
    Feature,
    LineFeatures,
    line_features,
    tabulate,
)
from varro.metre.style.places import Places
from varro.metre.style.sound import sound_counts
from varro.models import ModelFile, load_model, shipped
from varro.report import Block, Chart, Table
from varro.support.arrays import Flags, Ints

REFERENCE = "metre-reference"
FEWEST_LINES = 10  # of a metre, for it to be compared with the poets'


def profile(scansion: Scansion) -> LineFeatures:
    """``line_features``, with the patterns of feet, the counts of drama, alliteration and rhyme.

    Where Porson's law is counted, its breaches replace the word-ends at his bridge.
    """
    places = Places(scansion)
    sounds, feet = list(sound_counts(scansion)), np.array(scansion.feet, "U4")

    def counts(metre: str) -> Iterator[tuple[str, Ints | Flags]]:
        if length := {"hexameter": 4, "pentameter": 2}.get(metre):
            for pattern in map("".join, product("DS", repeat=length)):
                yield f"pattern {pattern}", feet == pattern
        if metre in DIALOGUE:
            yield from drama_counts(places, metre)
        yield from sounds

    basic, more = line_features(scansion), tabulate(scansion, counts)
    features, has_law = basic.features + more.features, scansion.prosody.has_bridges
    kept = [not (has_law and feature.name == AT_PORSONS_BRIDGE) for feature in features]
    return LineFeatures(
        list(compress(features, kept)),
        np.hstack([basic.counts, more.counts])[:, kept],
        np.hstack([basic.applies, more.applies])[:, kept],
    )


def rates(table: LineFeatures, fewest_lines: int = 1) -> dict[Feature, float]:
    """Each feature's mean over the lines that it applies to, where there are enough."""
    totals = zip(table.features, table.counts.sum(0), table.applies.sum(0), strict=True)
    return {
        feature: float(count / lines) for feature, count, lines in totals if lines >= fewest_lines
    }


@cache
def reference() -> ModelFile:
    return load_model(shipped(REFERENCE), REFERENCE)


def reference_rates(language: str) -> dict[str, dict[Feature, float]]:
    """The profiles of the chief poems in a language."""
    settings = reference().manifest.settings[language]
    table = reference().arrays[f"{language}.rates"]
    features = [Feature(*feature) for feature in settings["features"]]
    return {
        work: {feature: rate for feature, rate in zip(features, row, strict=True) if rate >= 0}
        for work, row in zip(settings["works"], table.tolist(), strict=True)
    }


def beside_the_poets(scansions: Mapping[str, Scansion]) -> list[Block]:
    """For each metre of some named texts of one language, a chart and a table of their profiles."""
    texts = {name: rates(profile(scansion), FEWEST_LINES) for name, scansion in scansions.items()}
    languages = {scansion.passage.language for scansion in scansions.values()}
    poets = {work: its for language in languages for work, its in reference_rates(language).items()}
    metres = dict.fromkeys(feature.metre for its in texts.values() for feature in its)
    return [block for metre in metres for block in _comparison(metre, texts, poets)]


_Profiles = Mapping[str, Mapping[Feature, float]]


def _comparison(metre: str, texts: _Profiles, poets: _Profiles) -> Iterator[Block]:
    rows = [
        (name, yours, feature.name, round(100 * rate, 2))
        for yours, profiles in ((False, poets), (True, texts))
        for name, its in profiles.items()
        for feature, rate in its.items()
        if feature.metre == metre
    ]
    common = {feature for _, _, feature, rate in rows if rate >= 1}
    rows = [row for row in rows if row[2] in common]
    data = dict(zip(("text", "yours", "feature", "rate"), zip(*rows, strict=True), strict=True))
    caption = "Occurrences in 100 lines. Each grey mark is one of the chief poems in this metre."
    title = f"The {metre} beside the poets'"
    yield Chart(f"{metre}-profile", _STRIPS, data, title, caption)
    features = list(dict.fromkeys(data["feature"]))
    columns: dict[str, list[Any]] = {"feature": features}
    for name, yours, feature, rate in sorted(rows, key=lambda row: not row[1]):
        heading = name if yours or name not in texts else f"{name} (reference)"
        columns.setdefault(heading, [None] * len(features))[features.index(feature)] = rate
    yield Table(
        f"{metre}_profile",
        columns,
        f"The {metre} in figures",
        "Occurrences in 100 lines.",
        terminal_rows=0,
    )


_STRIPS = {
    "width": 420,
    "height": {"step": 15},
    "encoding": {
        "x": {
            "field": "rate",
            "type": "quantitative",
            "title": "in 100 lines",
            "axis": {"orient": "top"},
        },
        "y": {
            "field": "feature",
            "sort": None,
            "title": None,
            "axis": {"labelLimit": 300, "grid": True},
        },
        "tooltip": [{"field": "text"}, {"field": "feature"}, {"field": "rate"}],
    },
    "layer": [
        {
            "transform": [{"filter": "!datum.yours"}],
            "mark": {"type": "tick", "color": "#999", "thickness": 2},
        },
        {
            "transform": [{"filter": "datum.yours"}],
            "mark": {"type": "circle", "size": 60, "opacity": 0.9},
            "encoding": {"color": {"field": "text", "title": None, "legend": {"orient": "top"}}},
        },
    ],
}
