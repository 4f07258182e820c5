"""A study in words and in summary: its headline and its warnings."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from varro.surprisal.crossing import CrossScores
from varro.surprisal.planning import ENOUGH_WORDS
from varro.surprisal.study import Study
from varro.surprisal.units import unit_of

MOST_UNEXPECTED = 5  # lines that a summary names


def summary(study: Study, cross: CrossScores | None) -> dict[str, Any]:
    bits = study.bits_per_char
    figures = {
        "unit": unit_of(study.text),
        "lines": len(study.text),
        "learned_from": study.learned_from,
        "left_out": None if study.apart or study.at_large else study.folds.kind,
        "bits_per_char": float(np.nanmean(bits[study.shown])),
        "baseline_bits_per_char": float(np.nanmean(bits[study.in_baseline])),
        "percentile": _percentile(study),
        "most_unexpected": [study.refs[line] for line in study.most_unexpected(MOST_UNEXPECTED)],
        "runs": len(study.runs),
        "significant_runs": len(study.significant_runs),
    }
    if cross:
        figures |= {
            "positive_cross_scores": cross.positive[0],
            "reference_positive_cross_scores": cross.reverse[0],
            "chi_square": cross.chi_square,
            "chi_square_p": cross.p,
        }
    return figures


def _percentile(study: Study) -> float | None:
    """How many in a hundred of the baseline's other stretches, as long, are less unexpected."""
    others = study.split.learned & np.isfinite(study.bits_per_char)
    others[study.shown] = False
    own = study.bits_per_char[study.shown]
    own, totals = own[np.isfinite(own)], np.append(0, np.cumsum(study.bits_per_char[others]))
    if len(totals) <= 10 * len(own):
        return None
    return float(100 * np.mean(totals[len(own) :] - totals[: -len(own)] < own.sum()))


def headline(study: Study, figures: dict[str, Any]) -> str:
    unit, mean = figures["unit"], f"{figures['bits_per_char']:.2f} bits per character"
    sentences = [f"To a model of {study.learned_from}, the average {unit} costs {mean}."]
    if study.apart or len(study.text) < len(study.baseline):
        sentences.append(
            f"In {study.baseline.name} as a whole it costs {figures['baseline_bits_per_char']:.2f}."
        )
    if figures["percentile"] is not None:
        share = int(figures["percentile"])
        others = "every stretch" if share == 100 else f"{share}% of the stretches"
        sentences.append(f"The passage is more unexpected than {others} of its length there.")
    if study.seeks_runs:
        sentences.append(_runs_in_words(figures))
    if len(study.text) > 1:
        sentences.append(f"The most unexpected {unit} is {figures['most_unexpected'][0]}.")
    return " ".join(sentences)


def _runs_in_words(figures: dict[str, Any]) -> str:
    count, unit = figures["significant_runs"], figures["unit"]
    if not count:
        return f"No run of unexpected {unit}s stands out from those of untouched works."
    runs, verb = ("One run", "is") if count == 1 else (f"{count} runs", "are")
    return f"{runs} of unexpected {unit}s {verb} stronger than untouched works usually have."


def crossing(study: Study, cross: CrossScores) -> str:
    text, reference = study.text.name, study.baseline.name
    counts = (
        f"{cross.positive[0]:,} of the {cross.positive[1]:,} {unit_of(study.text)}s of {text} are "
        f"less unexpected to a model of {reference} than to one of their own work. The other way "
        f"round, {cross.reverse[0]:,} of {cross.reverse[1]:,} are."
    )
    if np.isnan(cross.p):
        return counts
    chance = "p < 0.001" if cross.p < 0.001 else f"p = {cross.p:.3f}"
    return (
        f"{counts} For the difference, χ² = {cross.chi_square:.2f} and {chance}. A longer "
        "work makes a better model, which by itself draws more lines to it."
    )


def warnings(study: Study) -> Iterator[str]:
    text, baseline = study.text, study.baseline
    yield from dict.fromkeys(w for passage in study.passages for w in passage.work.warnings)
    if len(baseline.word_ids) < ENOUGH_WORDS and not study.at_large:
        yield (
            f"The model learned from only {len(baseline.word_ids):,} words, so most words are new "
            "to it and the scores are rough. A longer --reference would steady them."
        )
    if text.form != baseline.form:
        yield f"The text is {text.form} and the reference {baseline.form}, which raises all scores."
    if study.drops_text:
        yield "The reference holds the text itself. Those lines were kept from the model."
    elif study.is_in_reference:
        yield "The reference holds the text itself, so the model has already seen these lines."
    if study.holds_reference:
        yield "The text holds the reference. Those lines are scored with their own part left out."
    if study.apart and _unknown_letters(study) > 0.01:
        yield (
            "The text has many letters that the reference lacks. If one has accents and the other "
            "has none, the scores measure only that."
        )


def _unknown_letters(study: Study) -> float:
    """The share of the text's letters that never occur in the reference."""
    known, new = np.split(study.letters.symbols, [study.letters.line_starts[study.shown.start]])
    return float(np.isin(new, known, invert=True).mean())
