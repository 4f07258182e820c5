"""The ``attribute`` command."""

import os
from collections.abc import Sequence
from typing import Unpack

from varro.authorship import charts, explanation, wording
from varro.authorship.candidates import Candidates, choose_panel
from varro.authorship.evidence import Evidence, weigh
from varro.authorship.learning.profiles import KIND, STANDARD_WINDOW, UNIT
from varro.authorship.learning.verdicts import ErrorRates
from varro.errors import VarroError
from varro.models import load_model
from varro.readers import Reading, TextSource, load
from varro.report import Block, Paragraph, Report, Table, sign
from varro.report.blocks import Columns
from varro.text import Form

_NETWORKS = ("additive", "cnn", "lstm")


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
    passage = load(text, **reading)
    saved = load_model(model, KIND, *_NETWORKS) if model else None
    if model and saved and saved.manifest.kind in _NETWORKS:
        from varro.neural import attribute_with_network

        if candidates:
            raise VarroError("A network knows only its own authors. Leave out --candidates.")
        return attribute_with_network(passage, saved, window)

    return attribution_report(
        weigh(passage, window, lambda found: choose_panel(found, candidates, saved, **reading))
    )


def attribution_report(evidence: Evidence) -> Report:
    passage, whole, panel = evidence.passage, evidence.whole, evidence.panel
    ranking = _candidate_table(evidence)
    blocks: list[Block] = [ranking, Paragraph(wording.reliability(evidence), "How far to trust it")]
    warnings = [*passage.work.warnings, *panel.warnings, *wording.gaps(evidence)]
    blocks += _window_blocks(evidence)
    if whole.size:
        blocks.insert(1, charts.probability_chart(evidence, ranking))
        blocks += _explanation_blocks(evidence, ranking)
    if whole.verdict.reason in (None, "undecided") and whole.size and whole.legible:
        warnings += explanation.disagreement(evidence, whole.nearest)
    summary = {
        "verdict": whole.verdict.author,
        "reason": whole.verdict.reason,
        "nearest": whole.nearest,
        "probability": ranking.columns["probability"][0],
        "probability_of_none": max(1 - sum(ranking.columns["probability"]), 0),
        f"{UNIT[passage.form]}s_used": whole.size,
    }
    chosen = "all" if panel.candidates == panel.profiles.people else list(panel.candidates)
    settings = {"candidates": chosen, "window": evidence.window}
    signature = sign("attribute", [passage, *panel.texts], settings, evidence.models)
    title = f"Whose style is {passage.name}?"
    blocks.append(error_table(panel.measured, passage.form, panel.held_out))
    return Report(title, wording.headline(evidence), summary, blocks, signature, warnings)


def _candidate_table(evidence: Evidence) -> Table:
    authors = evidence.ranking
    probabilities = evidence.whole.probabilities[list(map(evidence.authors.index, authors))]
    columns = {"author": authors, "probability": probabilities.tolist()}
    caption = f"What is missing from 100% is the probability of none of these {len(authors)}."
    return Table(
        "candidates", columns, "Candidates", caption, {"probability": ".1%"}, 5, in_page=False
    )


def _explanation_blocks(evidence: Evidence, ranking: Table) -> list[Block]:
    author = evidence.whole.nearest
    return [
        explanation.channel_table(evidence, author),
        charts.channel_chart(evidence, ranking),
        explanation.feature_table(evidence, author),
        *explanation.share_blocks(evidence, author),
    ]


def _window_blocks(evidence: Evidence) -> list[Block]:
    windows, findings = evidence.windows(), evidence.window_findings
    if not windows:
        return []
    columns: Columns = {
        **evidence.cite(windows),
        "verdict": [found.verdict.author for found in findings],
        "reason": [found.verdict.reason for found in findings],
        "nearest": [found.nearest for found in findings],
        "probability": [f.probabilities[evidence.authors.index(f.nearest)] for f in findings],
    }
    caption = wording.error_rate(evidence.panel, findings[0].length)
    table = Table("windows", columns, "", caption, {"probability": ".1%"}, 40)
    return [charts.window_chart(evidence, table), table]


def error_table(rates: Sequence[ErrorRates], form: Form, held_out: str) -> Table:
    lengths, *outcomes = zip(*rates, strict=True) if rates else [()] * len(ErrorRates._fields)
    columns = {
        f"{UNIT[form]}s": [round(length * STANDARD_WINDOW[form]) for length in lengths],
        **dict(zip(ErrorRates._fields[1:], outcomes, strict=True)),
    }
    caption = f"Measured on {held_out}. Where it is neither right nor wrong, Varro named no one."
    formats = dict.fromkeys(ErrorRates._fields[2:], ".1%")
    return Table("error_rates", columns, "Error rates by length", caption, formats, 0)
