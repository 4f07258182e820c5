"""The ``verify`` command."""

import os
from dataclasses import replace
from itertools import compress
from typing import Unpack

import numpy as np

from varro.authorship import explanation
from varro.authorship.candidates import Candidates, choose_panel
from varro.authorship.evidence import weigh
from varro.authorship.learning.history import LOW_RANK
from varro.authorship.learning.profiles import KIND, STANDARD_WINDOW, UNIT
from varro.authorship.panel import Panel
from varro.authorship.verification import exhibits, impostors
from varro.authorship.verification.examination import Examination
from varro.authorship.verification.exhibits import WHOLE
from varro.authorship.verification.judgement import CONSISTENT, INCONSISTENT, LEAST_POWER, doubts
from varro.authorship.wording import CIRCULAR, RUN_ON, extent, gaps
from varro.features.tally import Tally
from varro.models import load_model
from varro.readers import Reading, TextSource, load
from varro.report import Block, Paragraph, Report, Table, sign
from varro.support.phrasing import listed, some
from varro.text.citations import cite_range


def verify(
    text: TextSource,
    *,
    author: str,
    window: int | None = None,
    candidates: Candidates = None,
    model: str | os.PathLike[str] | None = None,
    **reading: Unpack[Reading],
) -> Report:
    """Test whether a text is by one author.

    Args:
        text: A file, a folder, a work in the library, or - for standard input.
        author: One of Varro's authors, or of your own.
        window: Also look for stretches of so many lines or words where the style departs.
        candidates: A folder of your own texts by the author. Others' texts may be in it, each
            author in a subfolder, to serve as impostors beside Varro's.
        model: Authors saved by `varro train profiles`.
    """
    passage = load(text, **reading)
    saved = load_model(model, KIND) if model else None

    def choose(found: Tally) -> Panel:
        panel = choose_panel(found, candidates, saved, author, **reading).narrowed([author])
        return replace(panel, favours_candidates=False)  # the limits were set without favour

    evidence = weigh(passage, window, choose)
    panel = evidence.panel
    examination = Examination(evidence, panel.candidates[0])
    verdict = examination.verdict(WHOLE)

    table, chart = exhibits.evidence_blocks(examination)
    blocks: list[Block] = [Paragraph(_reliability(examination), "How far to trust it"), table]
    if evidence.whole.size:
        blocks += [chart, *([exhibits.metre_table(examination)] if panel.history.metrical else [])]
    blocks += exhibits.window_blocks(examination) if window else []
    if evidence.whole.size:
        blocks.append(explanation.feature_table(evidence, examination.author))
        blocks += explanation.share_blocks(evidence, examination.author)
    summary = {
        "verdict": verdict,
        "author": examination.author,
        "probability": examination.probability(WHOLE) if examination.can_tell(WHOLE) else None,
        "power": examination.power(evidence.whole.length),
        "impostors": examination.impostors,
    }
    settings = {"author": examination.author, "window": window}
    return Report(
        f"Is {passage.name} by {examination.author}?",
        _headline(examination, verdict, table) + _departures(examination),
        summary,
        blocks,
        sign("verify", [passage, *panel.texts], settings, evidence.models, impostors.SEED),
        [*passage.work.warnings, *panel.warnings, *gaps(evidence), *_cautions(examination)],
    )


def _headline(examination: Examination, verdict: str, ranks: Table) -> str:
    evidence, author = examination.evidence, examination.author
    if verdict == CONSISTENT:
        caution = f" {CIRCULAR}" if author in evidence.panel.circular else _low(ranks)
        return f"The style of these {extent(evidence)} is consistent with {author}'s.{caution}"
    if verdict == INCONSISTENT:
        return f"The style of these {extent(evidence)} is inconsistent with {author}'s."
    if not examination.can_tell(WHOLE):
        if not evidence.whole.legible:
            return "Undecided: most of the text is in no metre that the profiles have."
        if not examination.impostors:
            return f"Undecided: there is no one to tell {author} from in this kind of verse."
        return (
            f"Undecided: on {extent(evidence)} the test is too weak. It would catch another "
            f"author less than {LEAST_POWER:.0%} of the time."
        )
    if reasons := _doubts(examination):
        return f"Undecided: the evidence disagrees, since {listed(reasons)}.{_low(ranks)}"
    return f"Undecided: the style is neither clearly {author}'s nor clearly another's."


def _low(ranks: Table) -> str:
    low = listed(compress(ranks.columns["channel"], np.less(ranks.columns["rank"], LOW_RANK)))
    return low and f" In {low} it is less like him than {1 - LOW_RANK:.0%} of his own passages."


def _doubts(examination: Examination) -> list[str]:
    evidence = examination.evidence
    reference = examination.reference(evidence.whole.size)
    passage = examination.summary(WHOLE)[None], evidence.whole.length
    (lagging,), (strays,), (lowest,) = doubts(reference, *passage, evidence.panel.rules)
    channels = zip(evidence.panel.weights.channels, lagging, strict=True)
    reasons = [
        f"its {name} channel is far less like him than the others"
        for name, lags in channels
        if lags
    ]
    if strays:
        reasons.append("its metre is further from his habits than almost any passage of his")
    if lowest:
        reasons.append("it is less like him than almost any known passage of his of this length")
    return reasons


def _departures(examination: Examination) -> str:
    cited = examination.evidence.cite([departure.units for departure in examination.departures])
    places = list(map(cite_range, cited["start"], cited["end"]))
    return f" The style departs from the rest at {some(places)}." if places else ""


def _reliability(examination: Examination) -> str:
    form, length = examination.evidence.passage.form, examination.evidence.whole.length
    rates = examination.measured(length)
    return (
        f"On passages of {round(rates.length * STANDARD_WINDOW[form]):,} {UNIT[form]}s by Varro's "
        f"own authors, with the whole work left out, {rates.genuine_consistent:.0%} of the genuine "
        f"were consistent and {rates.genuine_inconsistent:.1%} inconsistent. Of others' "
        f"passages in the same genre, {rates.impostors_consistent:.1%} were consistent. The power "
        f"of the test here, the share of those it rejects, is {examination.power(length):.0%}. "
        "Consistent is not proof: a close imitator can pass."
    )


def _cautions(examination: Examination) -> list[str]:
    if examination.evidence.is_run_on_verse:
        return [RUN_ON]
    if examination.impostors and examination.same_genre == []:
        return [
            f"No impostor wrote in {examination.author}'s genre, so a likeness to him may be only "
            "the genre's."
        ]
    return []
