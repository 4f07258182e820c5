"""Surprise in brief, for a text of any length."""

import numpy as np

from varro.readers import TextSource, load
from varro.report import Block, Report, Table, sign
from varro.report.blocks import Columns
from varro.surprisal import account, figures, tables
from varro.surprisal.characters.background import background_model
from varro.surprisal.characters.model import CharacterModel
from varro.surprisal.planning import plan_study
from varro.surprisal.study import Study
from varro.surprisal.units import unit_of
from varro.text import Passage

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
