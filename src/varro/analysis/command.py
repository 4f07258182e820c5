"""The ``analyse`` command."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Unpack

from varro.analysis import habits, methods, summary
from varro.analysis.echoes import find_echoes
from varro.analysis.findings import Findings
from varro.authorship.attribution import NO_TEST, attribution_report
from varro.authorship.candidates import Candidates, choose_panel
from varro.authorship.evidence import weigh
from varro.authorship.learning.sets import STANDARD_WINDOW
from varro.authorship.learning.storage import KIND
from varro.document import Document
from varro.metre import scansion_report
from varro.models import load_model
from varro.readers import Reading, TextSource, load
from varro.readers.command import read
from varro.report import AnnotatedPassage, Block, Chart, Paragraph, Report, Table, sign
from varro.rhythm.command import FEWEST_CLAUSES, rhythm_report
from varro.surprisal import strangest
from varro.text import Passage

_FEWEST_WINDOWS = 4  # a shorter text gets one verdict only
_MOST_ECHOES = 15
_CHART_TITLES = {"probabilities": "Whose style?", "channels": "Each kind of evidence"}
_RHYTHMICAL_WORDS = range(200, 1_000_000)


def analyse(
    text: TextSource,
    *,
    candidates: Candidates = None,
    model: str | os.PathLike[str] | None = None,
    reference: TextSource | None = None,
    sources: TextSource | Sequence[TextSource] = (),
    **reading: Unpack[Reading],
) -> Report:
    """Report everything that applies to a text: author, metre or rhythm, strange lines and echoes.

    The report opens with a summary, and ends with methods and citations to paste into an article.

    Args:
        text: A file, a folder, a work in the library, or - for standard input.
        candidates: Some of Varro's authors, by name; or a folder of your own authors' texts.
        model: Candidates saved by `varro train profiles`.
        reference: Find the lines that are strange beside this text.
        sources: Find its echoes of these texts, in place of your library.
    """
    passage = load(text, **reading)
    saved = load_model(model, KIND) if model else None
    surprise = strangest(passage, reference)  # first, while the annotations take no memory
    document = Document(passage)
    evidence = weigh(
        document, choose_panel(document, candidates, saved, **reading), _window(passage)
    )
    findings = Findings(
        evidence,
        read(passage),
        attribution_report(evidence),
        scansion_report(document.scansion) if passage.form == "verse" else None,
        _rhythm(document),
        surprise,
        find_echoes(document, sources),
    )
    signature = _signature(findings)
    method, citations = methods.paragraph(findings), methods.citations(findings)
    blocks = [
        _lines(findings),
        *_authorship(findings),
        *_text(findings),
        *(findings.rhythm.select(Chart)[:1] if findings.rhythm else ()),
        *_strangeness(findings),
        *_echoes(findings),
        *habits.beside_the_nearest(findings),
        *_what_was_read(findings),
        Paragraph(method, "Methods"),
        Paragraph("\n".join(citations), "Citations"),
    ]
    return Report(
        f"An analysis of {passage.name}",
        summary.in_words(findings),
        summary.in_figures(findings) | {"methods": method, "citations": citations},
        blocks,
        signature,
        list(dict.fromkeys(warning for part in findings.reports for warning in part.warnings)),
    )


def _rhythm(document: Document) -> Report | None:
    """For prose with enough clauses to tell from chance, and no longer than one work can be."""
    passage = document.passage
    if passage.form == "verse" or len(passage.word_ids) not in _RHYTHMICAL_WORDS:
        return None
    enough = len(document.clausulae.counted) >= FEWEST_CLAUSES
    return rhythm_report(document.clausulae) if enough else None


def _window(passage: Passage) -> int | None:
    standard = STANDARD_WINDOW[passage.form]
    size = len(passage if passage.form == "verse" else passage.word_ids)
    return standard if size >= _FEWEST_WINDOWS * standard else None


def _signature(findings: Findings) -> dict[str, Any]:
    """The parts' signatures together."""
    parts = [report.signature for report in findings.reports]
    merged = {
        key: list({str(entry): entry for part in parts for entry in part[key]}.values())
        for key in ("inputs", "models")
    }
    settings = {**findings.attribution.signature["settings"], "reference": findings.learned_from}
    if findings.echoes.report:
        settings |= findings.echoes.report.signature["settings"]
    return sign("analyse", [], settings) | merged


def _table(report: Report | None, name: str) -> Table | None:
    tables = report.select(Table) if report else []
    return next((table for table in tables if table.name == name), None)


def _lines(findings: Findings) -> Table:
    """Each line, with its scansion and its share of the evidence."""
    parts = findings.reading, findings.scansion, findings.attribution
    tables = filter(None, (_table(part, "lines") for part in parts))
    columns = {name: column for table in tables for name, column in table.columns.items()}
    return Table("lines", columns, terminal_rows=0, in_page=False)


def _authorship(findings: Findings) -> Iterator[Block]:
    is_noise = not findings.has_nearest and findings.evidence.whole.reason not in NO_TEST
    if is_noise:  # so only a program gets the ranking
        yield replace(findings.attribution.select(Table)[0], terminal_rows=0, in_page=False)
        return
    for block in findings.attribution.blocks:
        if isinstance(block, Chart):
            yield replace(block, title=_CHART_TITLES.get(block.name, block.title))
        elif isinstance(block, Table) and block.name == "windows":
            yield replace(block, terminal_rows=0)  # the summary has them in words
        elif isinstance(block, Table) and block.name == "channels":
            yield replace(block, terminal_rows=0, in_page=False)  # log-odds, which a chart shows
        elif not isinstance(block, AnnotatedPassage) and getattr(block, "name", "") != "lines":
            yield block


def _text(findings: Findings) -> Iterator[Block]:
    """The text is set once: scanned, and shaded too where there is an author to shade it for."""
    shaded = findings.attribution if findings.has_nearest else findings.scansion
    for passage in shaded.select(AnnotatedPassage) if shaded else ():
        yield replace(passage, title="The text", terminal_lines=0)
    if doubtful := _table(findings.scansion, "doubtful"):
        yield replace(doubtful, title="Scansions to check", terminal_rows=5)


def _strangeness(findings: Findings) -> Iterator[Block]:
    for block in findings.surprise.blocks:
        yield replace(block, title="What is unexpected") if isinstance(block, Chart) else block


def _echoes(findings: Findings) -> Iterator[Block]:
    """The strong ones only, since every line has its best, however poor."""
    if report := findings.echoes.report:
        if strong := min(report.summary["strong"], _MOST_ECHOES):
            quoted = report.select(AnnotatedPassage)[0]  # two lines to an echo
            yield replace(quoted, shown=quoted.line_numbers[: 2 * strong], terminal_lines=6)
        for table in report.select(Table):
            in_page = table.name == "sources" and strong > 0
            yield replace(table, terminal_rows=0, in_page=in_page)


def _what_was_read(findings: Findings) -> Iterator[Block]:
    for name in ("set_aside", "lacunae"):
        if table := _table(findings.reading, name):
            yield replace(table, terminal_rows=min(table.terminal_rows or 0, 5))
