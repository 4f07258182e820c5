"""Scans a passage: how well each verse fits each metre, which metre it is in, and how it runs."""

from dataclasses import replace

import numpy as np

from varro.errors import VarroError
from varro.metre.metres.definitions import Repertoire, define, shipped_repertoire
from varro.metre.metres.patterns import Patterns, schemes_of
from varro.metre.prosody.quantities import QuantityModel, shipped_model
from varro.metre.scansion import Scansion
from varro.metre.search.choices import Choices
from varro.metre.search.corrections import Corrections, read_corrections
from varro.metre.search.fits import Fits
from varro.metre.search.grammar import by_endings, ending_log_odds
from varro.metre.search.habits import habit_log_odds
from varro.metre.search.recognition import recognise
from varro.metre.search.verses import Verses
from varro.support.arrays import Flags, Floats
from varro.text import LACUNA, Passage
from varro.text.ragged import row_sums

FRAGMENT = 5.0  # the most that the pronunciation of an incomplete verse may cost
FEW = 0.05  # a text is tagged if more than this share of it is not in dactyls
TOO_FEW = 3  # verses, to show a permissive metre
UNKNOWN_METRE = "does not scan in any known metre"


def scan_passage(
    passage: Passage,
    metre: str | None = None,
    *,
    model: QuantityModel | None = None,
    strict: bool = False,
) -> Scansion:
    """Scan every line, in the metre or kind of poem named, or else in those recognised.

    Any corrections and further metres that were loaded with the passage apply. If ``strict``,
    a correction whose macrons keep its line from scanning is refused.
    """
    repertoire = shipped_repertoire(passage.language)
    if added := passage.work.metres:
        repertoire = define(added.lines, added.name, repertoire)
    if metre is not None:
        repertoire = repertoire.only(metre)
    model = model or shipped_model(passage.language)
    fixes = read_corrections(passage, repertoire)
    scansion = _scan(passage, repertoire, bool(metre), model, fixes)
    lost = [line for line in fixes.marked_lines if not scansion.scanned[line]]
    if strict and lost:
        unmarked = _scan(passage, repertoire, bool(metre), model, replace(fixes, words={}))
        for line in lost:
            if unmarked.scanned[line] and line not in fixes.lines:
                marks, origin = fixes.marked_lines[line]
                raise VarroError(
                    f"{origin}: with {marks}, line {passage.refs[line]} cannot be scanned. "
                    f"Without it, the line runs {unmarked.quantities[line]}."
                )
    return scansion


def _scan(
    passage: Passage, repertoire: Repertoire, named: bool, model: QuantityModel, fixes: Corrections
) -> Scansion:
    schemes, verses = schemes_of(repertoire.metres), Verses(passage, model, fixes)
    fits, choices = Fits(verses, schemes), Choices(verses)
    found, expected = recognise(fits.likelihood, verses.new_poem, repertoire, named=named)
    habits = habit_log_odds(schemes, ((p, fits.probability(p, k, found)) for p, k in fits.paths))
    weighed = [
        (paths, kept * paths.likelihood * np.exp(paths.patterns.total(habits))[paths.pattern])
        for paths, kept in fits.paths
    ]
    not_in_dactyls = found[:, :-1].sum(0) @ ~schemes.dactylic
    if model.prosody.endings_need_grammar and not_in_dactyls > FEW * len(verses):
        endings = ending_log_odds(verses)
        weighed = [
            (paths, weight * by_endings(paths, verses, endings)) for paths, weight in weighed
        ]
    choices.take_likeliest(weighed, found)
    choices.obey_grammar(schemes, found)

    faults = _faults(verses, choices.code[0] == 0, expected, repertoire)
    faults |= _suggestions(choices.code[0] == 0, fits.likelihood, repertoire)
    if rulings := {int(verses.of_line[line]): ruling for line, ruling in fixes.lines.items()}:
        choices.overrule(rulings, schemes, expected)
        faults |= dict.fromkeys(rulings, "not verse")
    code = choices.code[:, verses.of_line]
    codes = np.unique(code[code > 0])
    first, second = np.where(code > 0, np.searchsorted(codes, code), -1)
    confidence, runner_up_confidence = choices.confidence[:, verses.of_line]
    marked = row_sums(verses.marked, passage.line_starts) > 0
    line_faults = {
        line: _fault(passage.lines[line], faults[verses.of_line[line]], marked[line])
        for line in np.flatnonzero(first < 0).tolist()
    }
    return Scansion(
        passage=passage,
        patterns=Patterns(schemes, np.append(codes, 0)),
        model=model.file,
        verse=verses.of_line,
        pattern=first,
        confidence=confidence,
        runner_up=second,
        runner_up_confidence=runner_up_confidence,
        words=choices.words,
        faults=line_faults,
        corrections=fixes,
    )


def _faults(
    verses: Verses, failed: Flags, expected: Floats, repertoire: Repertoire
) -> dict[int, str]:
    # A few short lines may be half-lines; a long run of them is in some other metre.
    unknown = (expected[:, -1] > 0.5) & (np.convolve(np.pad(failed, 3), np.ones(7))[6:-6] > 3)
    faults = {
        verse: UNKNOWN_METRE if unknown[verse] else "does not scan"
        for verse in np.flatnonzero(failed).tolist()
    }
    likeliest = np.where(failed & ~unknown, expected[:, :-1].argmax(axis=1), -1)
    if failed.all():  # nothing shows the metre, so only the commonest is worth a guess
        likeliest = likeliest.clip(max=0)
    for index, metre in enumerate(repertoire.metres):
        if (hopeful := likeliest == index).any():
            beginnings = schemes_of(metre.beginnings)
            for paths in verses.search(hopeful, beginnings, beginnings.counts > 0, FRAGMENT):
                lines = paths.line[paths.strain < FRAGMENT].tolist()
                faults |= dict.fromkeys(lines, f"incomplete {metre.name}")
    return faults


def _suggestions(failed: Flags, likelihood: Floats, repertoire: Repertoire) -> dict[int, str]:
    """A verse or two may fit a permissive metre, and yet be too little to tell from prose."""
    if not failed.all() or len(failed) > TOO_FEW:
        return {}
    return {
        verse: f"may be {repertoire.names[odds.argmax()]}, or prose: name the metre to scan it"
        for verse, odds in enumerate(likelihood)
        if odds.max() > 1
    }


def _fault(line: str, fault: str, marked: bool) -> str:
    if LACUNA.search(line) or not any(map(str.isalpha, line)):
        return "lacuna"
    marked = marked and fault.startswith("does not")
    return f"{fault} with the quantities as marked" if marked else fault
