"""The ``attribute`` command."""

import os
from collections.abc import Sequence
from typing import Unpack

import numpy as np

from varro.authorship import charts, explanation, wording
from varro.authorship.candidates import Candidates, choose_panel
from varro.authorship.evidence import Evidence, Finding, weigh
from varro.authorship.learning.sets import STANDARD_WINDOW, UNIT
from varro.authorship.learning.storage import KIND
from varro.authorship.learning.verdicts import ErrorRates
from varro.document import Document
from varro.errors import VarroError
from varro.models import load_model
from varro.readers import Reading, TextSource, load
from varro.report import Block, Paragraph, Report, Table, sign
from varro.report.blocks import Columns
from varro.text import Form

_NETWORKS = ("additive", "cnn", "lstm")
NO_TEST = ("borrowed", "circular", "mixed")  # the reasons for which a probability means nothing
_LIKELY = 0.3  # a probability at which the channels can be said to point to an author


def attribute(
    text: TextSource,
    *,
    candidates: Candidates = None,
    window: int | None = None,
    model: str | os.PathLike[str] | None = None,
    **reading: Unpack[Reading],
) -> Report:
    """Say whose style a text is, how surely, and why.

    Args:
        text: A file, a folder, a work in the library, or - for standard input.
        candidates: Some of Varro's authors, by name; or a folder of your own authors' texts, with
            a subfolder for each or with files named Author_Title.
        window: Also give a verdict on every so many lines of verse or words of prose.
        model: Candidates saved by `varro train`.
    """
    document = Document(load(text, **reading))
    saved = load_model(model, KIND, *_NETWORKS) if model else None
    if saved and saved.manifest.kind in _NETWORKS:
        from varro.neural import attribute_with_network

        if candidates:
            raise VarroError("A network knows only its own authors. Leave out --candidates.")
        return attribute_with_network(document.passage, saved, window)
    panel = choose_panel(document, candidates, saved, **reading)
    return attribution_report(weigh(document, panel, window))


def attribution_report(evidence: Evidence) -> Report:
    passage, whole, panel = evidence.passage, evidence.whole, evidence.panel
    ranking, is_tested = _candidate_table(evidence), whole.reason not in NO_TEST
    blocks: list[Block] = [ranking]
    threshold = float(panel.rules.threshold(whole.length))
    # A bar past the line would contradict a verdict that is withheld.
    if whole.size and is_tested and (whole.verdict or whole.probability < threshold):
        blocks.append(charts.probability_chart(ranking, threshold))
    if is_tested:
        blocks.append(Paragraph(wording.reliability(evidence), "How far to trust it"))
    blocks += [*part_blocks(evidence), *_window_blocks(evidence)]
    if whole.size and is_tested:
        against = whole.reason == "none-of-these"
        blocks += [
            explanation.channel_table(evidence, whole.nearest),
            charts.channel_chart(evidence),
            explanation.feature_table(evidence, whole.nearest, against),
        ]
    blocks += explanation.share_blocks(evidence, whole.nearest)
    blocks.append(error_table(panel.error_rates, passage.form, panel.held_out, is_tested))
    warnings = [*passage.work.warnings, *panel.warnings, *wording.gaps(evidence)]
    if whole.reason in (None, "undecided") and whole.legible and whole.probability >= _LIKELY:
        warnings += explanation.disagreement(evidence, whole.nearest)
    elsewhere = max(1 - float(whole.probabilities @ panel.is_candidate), 0)
    summary = {
        "verdict": whole.verdict,
        "reason": whole.reason,
        "nearest": whole.nearest,
        "probability": whole.probability if is_tested else None,
        "probability_of_none": elsewhere if is_tested else None,
        f"{UNIT[passage.form]}s_used": whole.size,
        "borrowed": evidence.text.borrowings.share,
    }
    chosen = "all" if panel.candidates == panel.settings["candidates"] else list(panel.candidates)
    settings = {"candidates": chosen, "window": evidence.window}
    signature = sign("attribute", [passage, *panel.texts], settings, evidence.models)
    title = f"Whose style is {wording.subject(passage)}?"
    return Report(title, wording.headline(evidence), summary, blocks, signature, warnings)


def _candidate_table(evidence: Evidence) -> Table:
    """It carries the verdict, since a CSV file holds nothing else."""
    authors, whole = evidence.ranking, evidence.whole
    probabilities = whole.probabilities[list(map(evidence.authors.index, authors))]
    is_tested = whole.reason not in NO_TEST
    columns: Columns = {
        "author": authors,
        "probability": probabilities if is_tested else np.full(len(authors), np.nan),
        "verdict": [whole.verdict] * len(authors),
        "reason": [whole.reason] * len(authors),
    }
    caption = f"What is missing from 100% is the probability of none of these {len(authors)}."
    formats, rows = {"probability": ".1%"}, 5 if is_tested else 0
    shown = "author", "probability"
    return Table("candidates", columns, "Candidates", caption, formats, rows, False, shown)


def _finding_columns(evidence: Evidence, findings: Sequence[Finding]) -> Columns:
    return {
        **evidence.cite(findings),
        "verdict": [found.verdict for found in findings],
        "reason": [found.reason for found in findings],
        "nearest": [found.nearest for found in findings],
        "probability": [np.nan if f.reason in NO_TEST else f.probability for f in findings],
    }


def part_blocks(evidence: Evidence) -> list[Block]:
    """Where the hand changes."""
    if evidence.whole.reason != "mixed":
        return []
    caption = "The change is placed where the difference is greatest, and may be some lines out."
    columns = _finding_columns(evidence, evidence.parts)
    return [
        charts.change_chart(evidence),
        Table("parts", columns, "", caption, {"probability": ".1%"}),
    ]


def _window_blocks(evidence: Evidence) -> list[Block]:
    if not evidence.windows:
        return []
    length, columns = evidence.windows[0].length, _finding_columns(evidence, evidence.windows)
    caption = wording.error_rate(evidence.panel, length)
    table = Table("windows", columns, "", caption, {"probability": ".1%"}, 40)
    if evidence.whole.reason == "circular":
        return [table]
    return [charts.window_chart(table, float(evidence.panel.rules.threshold(length))), table]


def error_table(
    rates: Sequence[ErrorRates], form: Form, held_out: str, in_page: bool = True
) -> Table:
    lengths, *outcomes = zip(*rates, strict=True) if rates else [()] * len(ErrorRates._fields)
    columns = {
        f"{UNIT[form]}s": [round(length * STANDARD_WINDOW[form]) for length in lengths],
        **dict(zip(ErrorRates._fields[1:], outcomes, strict=True)),
    }
    caption = f"Measured on {held_out}. Where it is neither right nor wrong, Varro named no one."
    formats = dict.fromkeys(ErrorRates._fields[2:], ".1%")
    return Table("error_rates", columns, "Error rates by length", caption, formats, 0, in_page)
