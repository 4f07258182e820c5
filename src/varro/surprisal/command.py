"""``varro surprise``: how unexpected each verse or sentence is, and why."""

from collections.abc import Iterator
from typing import Any, Unpack

import numpy as np

from varro.readers import Reading, TextSource, load
from varro.report import Block, Paragraph, Report, Table, sign
from varro.report.blocks import Columns
from varro.support.arrays import Ints
from varro.surprisal import account, figures, tables
from varro.surprisal.characters.background import background_model
from varro.surprisal.characters.model import CharacterModel, MethodName
from varro.surprisal.crossing import cross_scores
from varro.surprisal.planning import can_train, plan_study
from varro.surprisal.study import Study
from varro.surprisal.units import unit_of
from varro.text import Passage
from varro.text.ragged import stretches

_HIGHLIGHTED, _SHOWN_WHOLE, _RUNS_SHOWN = 20, 60, 5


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
    language, form = reading.get("language"), reading.get("form")
    teacher = None if reference is None else load(reference, language=language, form=form)
    study = plan_study(passage, teacher, model, without_twins)
    inputs = [passage] if teacher is None else [passage, teacher]
    settings = {"method": method, "order": model.gram_length, "without_twins": without_twins}
    models = [background_model(), *(scansion.model for scansion in study.scansions[:1])]
    return _report(study, sign("surprise", inputs, settings, models))


def _report(study: Study, signature: dict[str, Any]) -> Report:
    overlap = study.is_in_reference or study.holds_reference
    crossable = study.apart and can_train(study.text) and not overlap
    cross = cross_scores(study) if crossable else None
    lines, top = tables.lines_table(study, cross), study.most_unexpected(_HIGHLIGHTED)
    summary = account.summary(study, top, cross)
    blocks: list[Block] = [
        figures.whole_text_chart(study),
        *_passages(study, top),
        *([Paragraph(account.crossing(study, cross), "Cross-scores")] if cross else []),
        lines,
        tables.runs_table(study),
        *_runs(study),
        tables.words_table(study, top),
        tables.books_table(study),
        tables.repeated_table(study),
        tables.correlations_table(lines),
    ]
    title, headline = f"Surprise in {study.text.name}", account.headline(study, summary)
    return Report(title, headline, summary, blocks, signature, list(account.warnings(study)))


def _passages(study: Study, top: Ints) -> Iterator[Block]:
    if len(study.text) > _SHOWN_WHOLE:
        yield figures.shaded_lines(study, top, f"The most unexpected {unit_of(study.text)}s", None)
    else:
        every = np.arange(study.shown.start, study.shown.stop)
        yield figures.shaded_lines(study, every, "The text", None)


def _runs(study: Study) -> Iterator[Block]:
    runs = [run for run in study.runs if run.stands_out]
    if strongest := sorted(runs, key=lambda run: run.p_text)[:_RUNS_SHOWN]:
        starts, stops = (
            np.array([run[:2] for run in strongest]).clip(study.shown.start, study.shown.stop).T
        )
        yield figures.shaded_lines(
            study, stretches(starts, stops - starts), "The runs that stand out", 0
        )


_MOST_UNEXPECTED = 5


def strangest(
    passage: Passage, reference: TextSource | None = None, *, every_line: bool = False
) -> Report:
    """The most unexpected verses or sentences, shaded; or, with ``every_line``, all in order.

    Unlike ``surprise`` it does not scan, and where there is too little to learn from it scores the
    passage against its language at large.
    """
    model, teacher = CharacterModel(), None if reference is None else load(reference)
    study = plan_study(passage, teacher, model, or_at_large=True)
    unit, top = unit_of(study.text), study.most_unexpected(_MOST_UNEXPECTED)
    shaded = np.arange(study.shown.start, study.shown.stop) if every_line else top
    title = "The text" if every_line else f"The most unexpected {unit}s"
    blocks: list[Block] = [
        figures.whole_text_chart(study),
        figures.shaded_lines(study, shaded, title, None),
        *([tables.runs_table(study)] if any(run.stands_out for run in study.runs) else []),
        _scores(study),
    ]
    summary = account.summary(study, top, None)
    inputs = [passage] if teacher is None else [passage, teacher]
    settings = {"method": model.method, "order": model.gram_length}
    return Report(
        f"Surprise in {study.text.name}",
        account.headline(study, summary),
        summary,
        blocks,
        sign("surprise", inputs, settings, [background_model()]),
        list(account.warnings(study)),
    )


def _scores(study: Study) -> Table:
    columns: Columns = {
        "ref": study.text.refs,
        "text": study.text.lines,
        "bits_per_char": study.bits_per_char[study.shown],
        "word": tables.strangest_words(study)[study.shown],
    }
    return Table("surprise", columns, "Every score", terminal_rows=0, in_page=False)
