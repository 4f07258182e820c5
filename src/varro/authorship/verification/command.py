"""The ``verify`` command."""

import math
import os
from collections.abc import Sequence
from itertools import compress
from typing import Unpack

import numpy as np

from varro.authorship import explanation
from varro.authorship.attribution import NO_TEST, part_blocks
from varro.authorship.candidates import Candidates, choose_panel
from varro.authorship.evidence import weigh
from varro.authorship.learning.claims import CONSISTENT, INCONSISTENT, UNDECIDED
from varro.authorship.learning.sets import STANDARD_WINDOW, UNIT
from varro.authorship.learning.storage import KIND
from varro.authorship.verification import impostors
from varro.authorship.verification.blocks import control_blocks, evidence_blocks, window_blocks
from varro.authorship.verification.examination import Examination
from varro.authorship.verification.reference import LOW_RANK
from varro.authorship.wording import RUN_ON, extent, gaps, no_test, opening
from varro.document import Document
from varro.models import load_model
from varro.readers import Reading, TextSource, load
from varro.report import Block, Paragraph, Report, Table, sign
from varro.support.phrasing import listed, some
from varro.text.citations import cite_range

_LEAST_POWER = 0.25
# The verbal scale of the European Network of Forensic Science Institutes (2015), by the least ratio
# for each word. It stops where the casebook's few hundred works can vouch for no more.
_STRENGTHS = {100: "moderately strong", 10: "moderate", 2: "weak"}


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
        candidates: His rivals among Varro's authors, by name. Or a folder of your own texts by
            him, with any impostors' in subfolders, and known imitations in Pseudo-AUTHOR.
        model: Authors saved by `varro train profiles`.
    """
    document = Document(load(text, **reading))
    saved = load_model(model, KIND) if model else None
    everyone = choose_panel(document, candidates, saved, author, **reading)
    evidence = weigh(document, everyone.narrowed([author]), window)
    passage, panel, whole = evidence.passage, evidence.panel, evidence.whole
    examination = Examination(evidence, panel.candidates[0])
    verdict, can_tell = examination.whole.verdict, examination.can_tell(whole)
    reason = _reason(examination) if verdict == UNDECIDED else None

    table, ranks = evidence_blocks(examination, reason)
    blocks: list[Block] = []
    if reason not in NO_TEST:
        blocks.append(Paragraph(_reliability(examination), "How far to trust it"))
    blocks += [table, *ranks, *part_blocks(evidence), *control_blocks(examination)]
    if candidates and not panel.texts and can_tell:
        blocks.append(_rivals(examination, everyone.candidates))
    blocks += window_blocks(examination) if window else []
    if whole.size and reason not in NO_TEST:
        against = examination.whole.log_ratio < 0
        blocks.append(explanation.feature_table(evidence, examination.author, against))
    blocks += explanation.share_blocks(evidence, examination.author)
    summary = {
        "verdict": verdict,
        "reason": reason,
        "author": examination.author,
        "likelihood_ratio": math.exp(examination.whole.log_ratio) if can_tell else None,
        "strength": _strength(examination) if can_tell else None,
        "probability": _probability(examination) if can_tell else None,
        "power": examination.on_passages(whole.length).impostors_inconsistent,
        "tested_as": "work" if examination.is_whole_work else "passage",
        "impostors": examination.impostors,
    }
    settings = {"author": examination.author, "window": window}
    return Report(
        f"Is {passage.name} by {examination.author}?",
        opening(passage) + _headline(examination, reason, table) + _departures(examination),
        summary,
        blocks,
        sign("verify", [passage, *panel.texts], settings, evidence.models, impostors.SEED),
        [*passage.work.warnings, *panel.warnings, *gaps(evidence), *_cautions(examination)],
    )


def _probability(examination: Examination) -> float:
    """At even odds beforehand."""
    return 1 / (1 + math.exp(-examination.whole.log_ratio))


def _reason(examination: Examination) -> str:
    whole, rules = examination.evidence.whole, examination.rules
    if whole.reason in NO_TEST:
        return whole.reason
    if not whole.legible:
        return "metre"
    if not examination.can_tell(whole):
        return "too-short" if examination.impostors else "no-impostors"
    ratio, (below, above) = examination.whole.log_ratio, rules.limits(whole.length)
    if ratio >= above:
        return "disagreement" if examination.whole.beats_school else "school"
    if ratio <= below:
        return "thin" if examination.is_thin else examination.foreign
    is_weak = examination.on_passages(whole.length).impostors_inconsistent < _LEAST_POWER
    return "too-short" if is_weak else "undecided"


def _headline(examination: Examination, reason: str | None, ranks: Table) -> str:
    evidence, author, verdict = examination.evidence, examination.author, examination.whole.verdict
    if reason in NO_TEST:
        return no_test(evidence)
    if not evidence.whole.legible:
        return f"Undecided: most of the text is in no metre that Varro has of {author}'s."
    if reason == "no-impostors":
        return f"Undecided: there is no one to tell {author} from in this kind of verse."
    if reason == "too-short":
        return (
            f"Undecided: on {extent(evidence)} the test is too weak. It would catch another "
            f"author less than {_LEAST_POWER:.0%} of the time."
        )
    weight = f"The evidence is {_strength(examination)}."
    if verdict in (CONSISTENT, INCONSISTENT):
        low = _low(ranks) if verdict == CONSISTENT else ""
        if low and not examination.reference.is_ample:
            low += " Varro has few of this length, so that is also true of some genuine works."
        return f"The style of these {extent(evidence)} is {verdict} with {author}'s. {weight}{low}"
    if reason == "disagreement":
        return f"Undecided: the evidence disagrees. Overall the text is like {author}.{_low(ranks)}"
    if reason == "school":
        return (
            f"Undecided: the test cannot tell {author} from his school here. The text is like him, "
            "but so are known imitations, and they as much or more."
        )
    if reason == "thin":
        return (
            f"Undecided: the text is unlike {author}'s, but Varro has too little of his to judge."
        )
    if reason in ("genre", "metre"):
        return (
            f"Undecided: the text is unlike {author}'s known works, but it seems to be in a "
            f"{reason} that they lack, and his own might then differ as much."
        )
    return f"Undecided: the style is neither clearly {author}'s nor clearly another's. {weight}"


def _strength(examination: Examination) -> str:
    log_ratio, author = examination.whole.log_ratio, examination.author
    ratio = math.exp(abs(log_ratio))
    word = next((word for least, word in _STRENGTHS.items() if ratio >= least), "")
    if not word:
        return "evenly balanced: such a text is about as likely from him as from another"
    times = "over 100" if ratio >= 100 else f"about {float(f'{ratio:.1g}'):.0f}"
    sides = ["him", "an imitator or another author"][:: 1 if log_ratio > 0 else -1]
    return (
        f"{word}, {'for' if log_ratio > 0 else 'against'} {author}: such a text is {times} times "
        f"as likely from {sides[0]} as from {sides[1]}"
    )


def _low(ranks: Table) -> str:
    low = listed(compress(ranks.columns["channel"], np.less(ranks.columns["rank"], LOW_RANK)))
    return low and f" Yet in {low} it is less like him than nearly all his own passages."


def _departures(examination: Examination) -> str:
    places = list(map(cite_range, *examination.evidence.cite(examination.departures).values()))
    return f" The style departs from the rest at {some(places)}." if places else ""


def _rivals(examination: Examination, names: Sequence[str]) -> Table:
    total = dict(
        zip(examination.evidence.authors, examination.evidence.whole.scores.total, strict=True)
    )
    authors = sorted(total.keys() & set(names), key=lambda author: -total[author])
    columns = {"author": authors, "score": [total[author] for author in authors]}
    caption = "An author's own text scores nearly 1, and others' about 0."
    return Table("rivals", columns, "Beside the rivals that you named", caption, {"score": ".2f"})


def _reliability(examination: Examination) -> str:
    form, length = examination.evidence.passage.form, examination.evidence.whole.length
    if examination.is_whole_work:
        rates = examination.on_works
        genuine, others = f"{rates.genuine} genuine whole works", f"{rates.impostors} spurious ones"
    else:
        rates = examination.on_passages(length)
        size = round((rates.length or 0) * STANDARD_WINDOW[form])
        genuine = f"{rates.genuine:,} genuine passages of {size:,} {UNIT[form]}s"
        others = f"{rates.impostors:,} by imitators or others of the genre"
    return (
        f"Of {genuine} by Varro's own authors, each tried with its work left out, "
        f"{rates.genuine_inconsistent:.1%} were inconsistent. Of {others}, at most "
        f"{rates.impostors_consistent:.1%} were consistent, and "
        f"{rates.impostors_inconsistent:.0%} were inconsistent. Consistent is not proof: a close "
        "imitator can pass."
    )


def _cautions(examination: Examination) -> list[str]:
    profiles, author = examination.evidence.panel.profiles, examination.author
    if examination.evidence.is_run_on_verse:
        return [RUN_ON]
    genres = set(profiles.genre_of_block[profiles.by(author)].tolist()) - {""}
    rivals = genres & set(profiles.genre_of_block[~profiles.by(author)].tolist())
    if examination.whole.verdict == CONSISTENT and genres and not rivals:
        return [
            f"No other ancient author here is in {author}'s genre, and the likeness may be that."
        ]
    return []
