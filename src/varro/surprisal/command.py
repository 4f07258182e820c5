"""``varro surprise``: how unexpected each verse or sentence is, and why."""

from collections.abc import Iterator
from typing import Any, Unpack

import numpy as np

from varro.errors import VarroError
from varro.readers import Reading, TextSource, load
from varro.report import Block, Paragraph, Report, sign
from varro.surprisal import figures, tables
from varro.surprisal.crossing import CrossScores, cross_scores
from varro.surprisal.letters import Indices, stretches
from varro.surprisal.models import CharacterModel, MethodName
from varro.surprisal.runs import FEWEST_LINES, SIGNIFICANCE
from varro.surprisal.study import Study
from varro.surprisal.units import in_units
from varro.text import Passage

FEWEST_WORDS, ENOUGH_WORDS = 500, 5000  # to train on at all, and to train on well
_HIGHLIGHTED, _SHOWN_WHOLE, _RUNS_SHOWN = 20, 100, 5


def surprise(
    text: TextSource,
    *,
    reference: TextSource | None = None,
    method: MethodName = "kneser-ney",
    order: int | None = None,
    without_twins: bool = False,
    **reading: Unpack[Reading],
) -> Report:
    """Find the unexpected verses or sentences.

    Each is scored, letter by letter, by a model that has learned the rest of the work: all but
    its own book. With --passage, the rest of the work is still what the model learns.

    Args:
        text: The text to score: a file, a folder, or - for standard input.
        reference: Learn from this text instead. A short passage needs one.
        method: The model: a smoothed one, or that of the HoLM paper, to repeat its scores.
        order: How many letters the model sees at once: 1 to 12. By default 8, and 5 for holm.
        without_twins: Keep a line's exact and near repetitions from the model, so that a
            repeated line does not vouch for itself.
    """
    model, passage = CharacterModel(method, order), load(text, **reading)
    units = in_units(passage)
    if not len(units.word_ids):
        raise VarroError(f"There are no words to score in {passage.name}.")
    if reference is None:
        baseline = Passage(units.work, 0, len(units.work.lines))
        inputs, remedy = [passage], "Give the whole work with --passage, or a text to learn from"
        remedy += ", such as a work by the same author, with --reference"
    else:
        inputs, remedy = (
            [passage, _load_reference(reference, passage, reading)],
            "Give a longer one",
        )
        baseline = in_units(inputs[1])
    if not _can_train(baseline):
        raise VarroError(
            f"{'The text' if reference is None else 'The reference'} is too short to train on: it "
            f"has {len(baseline.word_ids):,} words, and needs {FEWEST_WORDS} in at least ten "
            f"{_unit(baseline)}s. {remedy}."
        )
    study = Study(units, baseline, reference is not None, model, without_twins)
    if study.drops_text and study.split.learned @ study.letters.words_per_line < FEWEST_WORDS:
        raise VarroError(
            "The reference is the text itself. Leave out --reference to score each book against "
            "the others."
        )
    settings = {"method": method, "order": model.gram_length, "without_twins": without_twins}
    return _report(study, sign("surprise", inputs, settings))


def _load_reference(reference: TextSource, text: Passage, reading: Reading) -> Passage:
    loaded = load(reference, language=reading.get("language"), form=reading.get("form"))
    if loaded.language != text.language:
        raise VarroError(
            f"The text is {text.language.title()} but the reference is {loaded.language.title()}. "
            "Give a reference in the same language."
        )
    return loaded


def _can_train(passage: Passage) -> bool:
    return (
        len(passage.word_ids) >= FEWEST_WORDS
        and np.count_nonzero(np.diff(passage.line_starts)) >= 10
    )


def _unit(passage: Passage) -> str:
    return "verse" if passage.form == "verse" else "sentence"


def _report(study: Study, signature: dict[str, Any]) -> Report:
    crossable = study.apart and _can_train(study.text) and not study.is_in_reference
    cross = cross_scores(study) if crossable else None
    lines, top = tables.lines_table(study, cross), _most_unexpected(study)
    summary = _summary(study, top, cross)
    blocks: list[Block] = [
        figures.whole_text_chart(study),
        *_passages(study, top),
        *([Paragraph(_crossing(study, cross), "Cross-scores")] if cross else []),
        lines,
        tables.runs_table(study),
        *_runs(study),
        tables.words_table(study, top),
        tables.books_table(study),
        tables.repeated_table(study),
        tables.correlations_table(lines),
    ]
    title, headline = f"Surprise in {study.text.name}", _headline(study, summary)
    return Report(title, headline, summary, blocks, signature, list(_warnings(study)))


def _most_unexpected(study: Study) -> Indices:
    """By bits per character, except that a short sentence's are too unsteady to rank."""
    scores = (study.bits_per_char if study.text.form == "verse" else study.strangeness)[study.shown]
    ranked = np.argsort(-scores, kind="stable")[: min(_HIGHLIGHTED, np.isfinite(scores).sum())]
    return ranked + study.shown.start


def _passages(study: Study, top: Indices) -> Iterator[Block]:
    if len(study.text) > _HIGHLIGHTED:
        yield figures.shaded_lines(study, top, f"The most unexpected {_unit(study.text)}s", None)
    if len(study.text) <= _SHOWN_WHOLE:
        every = np.arange(study.shown.start, study.shown.stop)
        yield figures.shaded_lines(
            study, every, "The text", 0 if len(every) > _HIGHLIGHTED else None
        )


def _runs(study: Study) -> Iterator[Block]:
    if strongest := sorted(study.runs, key=lambda run: run.p_text)[:_RUNS_SHOWN]:
        starts, stops = (
            np.array([run[:2] for run in strongest]).clip(study.shown.start, study.shown.stop).T
        )
        yield figures.shaded_lines(
            study, stretches(starts, stops - starts), "The strongest runs", 0
        )


def _summary(study: Study, top: Indices, cross: CrossScores | None) -> dict[str, Any]:
    bits = study.bits_per_char
    summary = {
        "unit": _unit(study.text),
        "lines": len(study.text),
        "left_out": None if study.apart else study.folds.kind,
        "bits_per_char": float(np.nanmean(bits[study.shown])),
        "baseline_bits_per_char": float(np.nanmean(bits[study.in_baseline])),
        "percentile": _percentile(study),
        "most_unexpected": [study.refs[line] for line in top[:5]],
        "runs": len(study.runs),
    }
    if cross:
        summary |= {
            "positive_cross_scores": cross.positive[0],
            "reference_positive_cross_scores": cross.reverse[0],
            "chi_square": cross.chi_square,
            "chi_square_p": cross.p,
        }
    return summary


def _percentile(study: Study) -> float | None:
    """The share of the baseline's other stretches, as long as the text, that are less unexpected."""
    others = study.split.learned & np.isfinite(study.bits_per_char)
    others[study.shown] = False
    own = study.bits_per_char[study.shown]
    own, totals = own[np.isfinite(own)], np.append(0, np.cumsum(study.bits_per_char[others]))
    if len(totals) <= 10 * len(own):
        return None
    return float(100 * np.mean(totals[len(own) :] - totals[: -len(own)] < own.sum()))


def _headline(study: Study, summary: dict[str, Any]) -> str:
    unit, mean = summary["unit"], f"{summary['bits_per_char']:.2f} bits per character"
    teacher = study.baseline.name if study.apart else f"the other {study.folds.kind}s"
    sentences = [f"To a model of {teacher}, the average {unit} costs {mean}."]
    if study.apart or len(study.text) < len(study.baseline):
        sentences.append(
            f"In {study.baseline.name} as a whole it costs {summary['baseline_bits_per_char']:.2f}."
        )
    if summary["percentile"] is not None:
        share = int(summary["percentile"])
        sentences.append(f"The passage is more unexpected than {share}% of those as long there.")
    if len(study.text) > 1:
        sentences.append(f"The most unexpected {unit} is {summary['most_unexpected'][0]}.")
    if study.own.stop - study.own.start >= FEWEST_LINES:
        sentences.append(_runs_in_words(study, unit))
    return " ".join(sentences)


def _runs_in_words(study: Study, unit: str) -> str:
    count, firm = len(study.runs), sum(run.p_text < SIGNIFICANCE for run in study.runs)
    if not count:
        return f"No run of {unit}s stands out beyond chance."
    found = f"{count} runs of {unit}s stand" if count > 1 else f"One run of {unit}s stands"
    if firm == count:
        return f"{found} out beyond chance."
    return f"{found} out within a book; {firm or 'none'} would, allowing for the whole text."


def _crossing(study: Study, cross: CrossScores) -> str:
    text, reference = study.text.name, study.baseline.name
    return (
        f"{cross.positive[0]:,} of the {cross.positive[1]:,} {_unit(study.text)}s of {text} are "
        f"less unexpected to a model of {reference} than to one of their own work. The other way "
        f"round, {cross.reverse[0]:,} of {cross.reverse[1]:,} are."
        + f" For the difference, χ² = {cross.chi_square:.2f} and p = {cross.p:.2g}; a longer work "
        "makes a better model, which by itself draws more lines to it." * (cross.p == cross.p)
    )


def _warnings(study: Study) -> Iterator[str]:
    text, baseline = study.text, study.baseline
    yield from dict.fromkeys(w for passage in study.passages for w in passage.work.warnings)
    if len(baseline.word_ids) < ENOUGH_WORDS:
        yield (
            f"The model learned from only {len(baseline.word_ids):,} words, so most words are new "
            "to it and the scores are rough. A longer --reference would steady them."
        )
    if text.form != baseline.form:
        yield f"The text is {text.form} and the reference {baseline.form}: that alone is surprising."
    if study.drops_text:
        yield "The reference holds the text itself. Those lines were kept from the model."
    elif study.is_in_reference:
        yield "The reference holds the text itself, so the model has already seen these lines."
    if study.apart and _unknown_letters(study) > 0.01:
        yield (
            "The text has many letters that the reference lacks. If one has accents and the other "
            "has none, the scores measure only that."
        )


def _unknown_letters(study: Study) -> float:
    """The share of the text's letters that never occur in the reference."""
    known, new = np.split(study.letters.symbols, [study.letters.line_starts[study.shown.start]])
    return float(np.isin(new, known, invert=True).mean())
