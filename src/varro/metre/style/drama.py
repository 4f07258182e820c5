"""What students of drama count: resolutions, sense-pauses, final -o, and breaches of the laws."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from varro.languages.latin.prosody import ALWAYS_SHORT_O
from varro.metre.metres.patterns import PAIR
from varro.metre.prosody.letters import Letters
from varro.metre.scansion import Scansion
from varro.metre.style.places import Places
from varro.report import Table
from varro.report.blocks import Columns
from varro.support.arrays import Flags, Ints
from varro.text.ragged import row_sums
from varro.text.words import match_starts

# The metres of dialogue, and how many elements each has before its last twelve, an iambic trimeter
DIALOGUE = {"trimeter": 0, "senarius": 0, "trochaic septenarius": 3, "trochaic tetrameter": 3}
_STOP = re.compile(r"[.?!:;—·\u037e\u0387]")


class Law(NamedTuple):
    name: str
    applies: Flags  # the lines with a word-end at its place
    broken: Flags


def laws(places: Places, metre: str) -> Iterator[Law]:
    """Those that govern a metre of dialogue. The flags mean nothing in lines of another metre."""
    start, scansion = DIALOGUE[metre], places.scansion
    if scansion.prosody.has_bridges:
        yield _porson(places, start + 8)
    elif metre != "trimeter":

        def polysyllable_ends(element: int) -> Flags:
            long = places.is_long(element)
            return long & places.break_after(element) & ~places.break_after(element - 1)

        def short(element: int) -> Flags:
            return ~places.is_long(element) & ~places.is_pair(element)

        # A word that ends the second or fourth foot must end in an iamb.
        second, fourth = polysyllable_ends(start + 3), polysyllable_ends(start + 7)
        broken = (second & ~short(start + 2)) | (fourth & ~short(start + 6))
        yield Law("Meyer's law", second | fourth, broken)
        # Before a last word that is an iamb, a word must not end in another.
        fifth = polysyllable_ends(start + 9) & ~places.break_after(start + 10)
        yield Law("Luchs's law", fifth, fifth & short(start + 8))


def _porson(places: Places, anceps: int) -> Law:
    """No polysyllable ends on a long last anceps, unless elided or joined to the next word."""
    scansion = places.scansion
    s, prosody, (letters, form) = scansion.syllables, scansion.prosody, _letters(scansion)
    joined = letters.is_one_of(prosody.prepositives)[form]
    joined |= np.roll(letters.is_one_of(prosody.postpositives)[form], -1)
    free = ~joined & ~scansion.words.elided & (scansion.words.syllables > 1)
    ends = places.at(places.of(s.ends_word & free[s.word]), 2 * anceps)
    return Law("Porson's law", ends, ends & places.is_long(anceps))


def _letters(scansion: Scansion) -> tuple[Letters, Ints]:
    forms, form = scansion.passage.distinct_words()
    return Letters(forms), form


def sense_pauses(places: Places) -> tuple[Ints, Ints]:
    """Inside each verse, and at its end: stops heavier than a comma, and changes of speaker.

    After Fitch, "Sense-pauses and relative dating in Seneca, Sophocles and Shakespeare" (1981).
    """
    scansion, passage = places.scansion, places.scansion.passage
    stops = match_starts(_STOP, passage.string)
    after_word = np.zeros(len(passage.word_ids) + 1, bool)
    after_word[np.searchsorted(passage.spans[:, 0], stops)] = True
    after_word[passage.line_starts[1:-1][np.diff(scansion.verse) == 0]] = True
    pauses = row_sums(after_word[1:], passage.line_starts)
    at_end = after_word[passage.line_starts[1:]] & scansion.ends_verse
    return places.in_verse(pauses - at_end * (pauses > 0)), places.in_verse(at_end)


def final_o(places: Places) -> tuple[Ints, Ints]:
    """How often the metre shows a final -o in each verse, and how often it shows it shortened."""
    scansion = places.scansion
    s, (letters, form) = scansion.syllables, _letters(scansion)
    in_o = letters.among(letters.ends - 1, "o") & ~letters.is_one_of(ALWAYS_SHORT_O)
    shown = in_o[form][s.word] & s.ends_word & ~s.elided & ~s.open_weight
    return np.bitwise_count(places.of(shown)), np.bitwise_count(places.of(shown & ~s.long))


def resolutions(scansion: Scansion) -> Flags:
    """A row for each line and a column for each element: whether two shorts stand for one."""
    patterns = scansion.patterns
    single = patterns.of_elements(patterns.schemes.basic != PAIR)
    return (single & (patterns.fillings == PAIR))[scansion.pattern]


def drama_counts(places: Places, metre: str) -> Iterator[tuple[str, Ints | Flags]]:
    """For each verse of a metre of dialogue."""
    yield "resolutions and anapaests", resolutions(places.scansion).sum(axis=1)
    inside, at_end = sense_pauses(places)
    yield "sense-pause inside the line", inside
    yield "sense-pause at the end of the line", at_end
    if places.scansion.prosody.shortens_final_o:
        yield "shortened final o", final_o(places)[1]
    for law in laws(places, metre):
        yield f"breach of {law.name}", law.broken


def in_dialogue(scansion: Scansion, metre: str) -> Flags:
    """The last lines of the verses in a metre, but for the one or two in the middle of a song."""
    lines = scansion.in_metre(metre) & scansion.ends_verse
    verses, around = lines[scansion.ends_verse], [1, 1, 0, 1, 1]
    if lines.any():
        alike, near = (np.convolve(flags, around)[2:-2] for flags in (verses, np.ones_like(verses)))
        lines &= (2 * alike >= near)[scansion.verse]
    return lines


def drama_tables(scansion: Scansion) -> list[Table]:
    """For each metre of dialogue that a text has."""
    verses = {metre: in_dialogue(scansion, metre) for metre in DIALOGUE}
    if not (verses := {metre: lines for metre, lines in verses.items() if lines.any()}):
        return []
    places, passage = Places(scansion), scansion.passage
    counts = [(m, *row) for m, lines in verses.items() for row in _measures(places, m, lines)]
    resolved = [(m, *row) for m, lines in verses.items() for row in _by_place(scansion, lines)]
    breaches = [
        (passage.refs[line], passage.lines[line], law.name)
        for metre, lines in verses.items()
        for law in laws(places, metre)
        for line in np.flatnonzero(law.broken & lines).tolist()
    ]
    share = {"share": ".1%"}
    tables = [
        Table(
            "drama",
            _columns("metre measure count out_of share", counts),
            "Counts for drama",
            "Sense-pauses depend on the editor's punctuation: compare plays in one edition.",
            share,
        ),
        Table(
            "resolutions",
            _columns("metre foot element count share", resolved),
            "Resolutions by place",
            "Two shorts for one syllable, anapaests included, as a share of the verses.",
            share,
        ),
        Table(
            "breaches",
            _columns("ref text law", breaches),
            "Lines that break a law of word-end",
            terminal_rows=5,
        ),
    ]
    return [table for table in tables if table.row_count]


def _columns(names: str, rows: Sequence[tuple[Any, ...]]) -> Columns:
    return {name: [row[index] for row in rows] for index, name in enumerate(names.split())}


def _measures(places: Places, metre: str, lines: Flags) -> Iterator[tuple[Any, ...]]:
    inside, at_end = sense_pauses(places)
    measures: dict[str, tuple[Ints | Flags, Ints | Flags]] = {
        "resolutions and anapaests, to each verse": (
            resolutions(places.scansion).sum(axis=1),
            lines,
        ),
        "sense-pauses inside the line, of all": (inside, inside + at_end),
    }
    if places.scansion.prosody.shortens_final_o:
        shown, shortened = final_o(places)
        measures["shortened final -o, of those that the metre shows"] = shortened, shown
    for law in laws(places, metre):
        measures[f"breaches of {law.name}, of word-ends at its place"] = law.broken, law.applies
    for name, (found, possible) in measures.items():
        count, out_of = int(found[lines].sum()), int(possible[lines].sum())
        yield name, count, out_of, count / out_of if out_of else None


def _by_place(scansion: Scansion, lines: Flags) -> Iterator[tuple[Any, ...]]:
    patterns = scansion.patterns
    feet = patterns.schemes.foot[patterns.metre[scansion.pattern[lines][0]]].tolist()
    for element, count in enumerate(resolutions(scansion)[lines].sum(axis=0).tolist()):
        if count:
            yield feet[element] + 1, element + 1, count, count / int(lines.sum())
