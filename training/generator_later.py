"""The Latin that the later collections add to the generator's corpus, once it is cleaned."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np

from training.works import CataloguedWork, works
from varro.generation.corpus import Style, TrainingText, without_duplicates
from varro.generation.known import RUN, KnownLatin
from varro.metre import scan_passage
from varro.readers import normalise
from varro.support.arrays import Flags, Hashes
from varro.support.progress import track
from varro.text import Passage, Vocabulary
from varro.text.ragged import row_sums
from varro.text.runs import passage_hashes, run_hashes

SOURCES = [
    "Tesserae Project, further Latin texts (UB Public License 1.0)",
    "The Latin Library (public domain)",
    "CAMENA, Heidelberg and Mannheim (CC BY-SA 4.0)",
]
ANCIENT_COLLECTIONS = {"tesserae-latin", "perseus-latin"}
LATIN = 0.75  # a line with fewer attested words is German, or badly read


def later_works() -> list[CataloguedWork]:
    """Those of which the ancient corpus has no edition."""
    return [
        work
        for work in works("latin")
        if ANCIENT_COLLECTIONS.isdisjoint(edition.collection for edition in work.entry.editions)
    ]


def later_texts(
    later: Sequence[CataloguedWork], ancient: Sequence[Passage], held_out: Sequence[Passage]
) -> Iterator[TrainingText]:
    """A period stands as the author of all its works, so that no ancient one's style changes."""
    vocabulary = Vocabulary(normalise)
    passages = [work.load(False, vocabulary) for work in track(later, "Reading")]
    new = without_duplicates([*ancient, *passages])[len(ancient) :]
    quoted = np.concatenate(list(map(runs, held_out)))
    for work, passage, lines in track(list(zip(later, passages, new, strict=True)), "Cleaning"):
        kept = np.fromiter(map(set(lines).__contains__, passage.lines), bool)
        kept &= is_latin(passage) & ~quotes(passage, quoted)
        for style, some in by_style(passage, kept).items():
            yield TrainingText(work.period, style, work.id, some)


def runs(passage: Passage) -> Hashes:
    return run_hashes(passage_hashes(passage, folded=True), RUN)


def quotes(passage: Passage, quoted: Hashes) -> Flags:
    """The lines with any word of one of some runs, however it is spelt or divided into lines."""
    words = np.zeros(passage.line_starts[-1], bool)
    words[np.flatnonzero(np.isin(runs(passage), quoted))[:, None] + np.arange(RUN)] = True
    return row_sums(words, passage.line_starts) > 0


def is_latin(passage: Passage) -> Flags:
    attested = row_sums(KnownLatin().attests(passage_hashes(passage)), passage.line_starts)
    return attested >= LATIN * np.diff(passage.line_starts).clip(1)


def by_style(passage: Passage, kept: Flags) -> dict[Style, list[str]]:
    """The kept lines, less verses that do not scan and the halves of broken couplets."""
    if passage.form == "prose":
        return {"prose": list(compress(passage.lines, kept))} if kept.any() else {}
    metres, lines = [*scan_passage(passage).metre, ""], defaultdict(list)
    for number in np.flatnonzero(kept).tolist():
        if metres[number] == "pentameter":
            if metres[number - 1] == "hexameter" and kept[number - 1]:
                lines["elegiac"] += passage.lines[number - 1 : number + 1]
        elif metres[number] == "hexameter":
            if metres[number + 1] != "pentameter":
                lines["hexameter"].append(passage.lines[number])
        elif metres[number]:
            lines["verse"].append(passage.lines[number])
    return lines
