"""The shipped profiles on works that had no part in making them, or in choosing any setting.

python -m benchmarks.authorship.unseen

These are the library's works that no profile holds, a few of each author. A candidate's work should
be given to him. Anyone else is a stranger, and his other works are taken out of the background.
"""

import zlib
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pandas as pd

import varro
from training.works import CataloguedWork, works
from varro.authorship.candidates import sets_of
from varro.authorship.evidence import Evidence
from varro.authorship.learning.overlap import fingerprints
from varro.authorship.learning.sets import STANDARD_WINDOW
from varro.authorship.panel import shipped_panel
from varro.catalogue.authors import same_author
from varro.document import Document
from varro.text import Passage

MOST_WORKS = {True: 6, False: 1}  # of a candidate, and of a stranger
LARGEST = 600_000  # bytes
WINDOWS = 8


def middle(text: Passage) -> Passage:
    """Whole lines, with up to ``WINDOWS`` standard windows."""
    sizes = np.arange(len(text) + 1) if text.form == "verse" else text.line_starts
    spare = max(sizes[-1] - WINDOWS * STANDARD_WINDOW[text.form], 0) // 2
    first, stop = np.searchsorted(sizes, [spare, sizes[-1] - spare])
    return text[max(first - 1, 0) : stop]


def trial(work: CataloguedWork, text: Passage, tried: Counter[str]) -> Iterator[dict]:
    """A row for each standard window of its middle, and one for all of that."""
    document, window = Document(middle(text)), STANDARD_WINDOW[text.form]
    panel = shipped_panel(sets_of(document)[0])
    named = (name for name in panel.candidates if same_author(name, work.author))
    author, profiles = next(named, None), panel.profiles
    if tried[work.author] >= MOST_WORKS[bool(author)] or profiles.holding(fingerprints(text)).any():
        return
    if not author:
        panel = panel.without(profiles.by(work.author))
    evidence = Evidence(document, panel, window)
    if evidence.whole.length < 1 or not evidence.whole.legible:
        return
    tried[work.author] += 1
    about = {"work": work.id, "set": panel.kind.description, "period": work.period}
    windows = [("window", found) for found in evidence.windows if found.length > 0.75]
    for extent, found in [*windows, ("middle", evidence.whole)]:
        row = {"extent": extent, "known": bool(author), "verdict": found.verdict}
        row |= {"right": found.verdict == (author or ""), "mixed": found.reason == "mixed"}
        row["wrong"] = found.verdict not in (None, author)
        if author and extent == "middle":
            verdict = varro.verify(document.passage, author=author).summary["verdict"]
            row |= {"passed": verdict == "consistent", "rejected": verdict == "inconsistent"}
        yield about | row


def trials() -> Iterator[dict]:
    tried: Counter[str] = Counter()
    sound = (w for w in works() if w.is_secure and not w.doubt and "damaged" not in w.edition.flaw)
    for work in sorted(sound, key=lambda work: (work.language, zlib.crc32(work.id.encode()))):
        if work.size < LARGEST and tried[work.author] < max(MOST_WORKS.values()):
            try:
                yield from trial(work, work.load(), tried)
            except varro.VarroError as error:
                print(f"{work.id}: {error}")


def main() -> None:
    found = pd.DataFrame(trials())
    for known, by, shares in (
        (True, ["set"], ["right", "wrong", "mixed", "passed", "rejected"]),
        (False, ["set"], ["wrong", "mixed"]),
        (False, ["period"], ["wrong"]),
    ):
        groups = found[found.known == known].groupby(["extent", *by])
        table = (100 * groups[shares].mean().astype(float)).round(1)
        table = table.assign(works=groups.work.nunique(), texts=groups.size())
        print("Candidates" if known else "Strangers", table.to_string(), sep="\n", end="\n\n")
    errors = found[(found.extent == "middle") & (found.wrong | found.rejected.eq(True))]
    print(errors[["work", "verdict", "rejected"]].to_string(index=False))


if __name__ == "__main__":
    main()
