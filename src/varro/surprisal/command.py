"""``varro surprise``: how unexpected each verse or sentence is, and why."""

from typing import Any, Unpack

from varro.readers import Reading, TextSource, load
from varro.report import Block, Paragraph, Report, sign
from varro.surprisal import account, figures, tables
from varro.surprisal.characters.background import background_model
from varro.surprisal.characters.model import CharacterModel, MethodName
from varro.surprisal.crossing import CrossScores, cross_scores
from varro.surprisal.planning import plan_study
from varro.surprisal.study import Study
from varro.text import Passage

_HIGHLIGHTED, _SHOWN_WHOLE = 20, 60  # lines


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
    other = None if reference is None else load(reference, language=language, form=form)
    study = plan_study(passage, other, model, without_twins)
    cross = cross_scores(study)
    lines, top = tables.lines_table(study, cross), study.most_unexpected(_HIGHLIGHTED)
    blocks: list[Block] = [
        figures.shaded_text(study, top if len(study.text) > _SHOWN_WHOLE else None),
        *([Paragraph(account.crossing(study, cross), "Cross-scores")] if cross else []),
        lines,
        tables.runs_table(study),
        *figures.shaded_runs(study),
        tables.words_table(study, top),
        tables.books_table(study),
        tables.repeated_table(study),
        tables.correlations_table(lines),
    ]
    inputs = [passage] if other is None else [passage, other]
    settings = {"method": method, "order": model.gram_length, "without_twins": without_twins}
    models = [background_model(), *(scansion.model for scansion in study.scansions[:1])]
    return _report(study, cross, blocks, sign("surprise", inputs, settings, models))


def strangest(
    passage: Passage, reference: TextSource | None = None, *, every_line: bool = False
) -> Report:
    """The most unexpected verses or sentences, shaded; or, with ``every_line``, all in order.

    Unlike ``surprise`` it does not scan, and where there is too little to learn from it scores the
    passage against its language at large.
    """
    model, other = CharacterModel(), None if reference is None else load(reference)
    study = plan_study(passage, other, model, or_at_large=True)
    top = None if every_line else study.most_unexpected(account.MOST_UNEXPECTED)
    blocks: list[Block] = [
        figures.shaded_text(study, top),
        *([tables.runs_table(study)] if study.significant_runs else []),
        tables.brief_table(study),
    ]
    inputs = [passage] if other is None else [passage, other]
    settings = {"method": model.method, "order": model.gram_length}
    return _report(study, None, blocks, sign("surprise", inputs, settings, [background_model()]))


def _report(
    study: Study, cross: CrossScores | None, blocks: list[Block], signature: dict[str, Any]
) -> Report:
    summary, blocks = account.summary(study, cross), [figures.whole_text_chart(study), *blocks]
    title, headline = f"Surprise in {study.text.name}", account.headline(study, summary)
    return Report(title, headline, summary, blocks, signature, list(account.warnings(study)))
