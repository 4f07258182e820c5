"""The shipped index against an exact one of the same works, and on other editions and later texts.

python -m benchmarks.borrowing.accuracy latin|greek
"""

import resource
import sys
import time
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np

from training.borrowing import texts
from training.works import works
from varro.borrowing import SourceIndex, find_borrowings, shipped_index
from varro.text.runs import passage_hashes, run_hashes

SHOWN = {
    "latin": """ausonius/cento proba/ baebius-italicus/ lucan/ statius/thebaid vergil/aeneid livy/
        cicero/de-officiis macrobius/sat cyprian/ augustine/conf jordanes/""",
    "greek": """homer/iliad hesiod/theog homeric-hymns/ apollonius/ quintus-smyrnaeus/ nonnus/dion
        euripides/medea plato/republic athenaeus/ new-testament/hebrews barnabas/""",
}
WINDOW = 500  # words
PER_WORK, WORKS = 20_000, 60  # words of each work, and works, in a sample


def exact_index(language):
    """With each work's hashes, and the passages that are shown."""
    hashes, shown, reading = {}, [], 0.0

    def read():
        nonlocal reading
        before = time.process_time()
        for work, passage in texts(language):
            hashes[work.id] = passage_hashes(passage, folded=True)
            if work.id.startswith(tuple(SHOWN[language].split())):
                shown.append((work, passage))
            reading += time.process_time() - before
            yield work, passage
            before = time.process_time()

    start = time.process_time()
    index = SourceIndex.of(read())
    built = time.process_time()
    for words in hashes.values():
        index.matches(words)
    print(
        f"Exact: {sum(map(len, hashes.values())):,} words indexed in "
        f"{built - start - reading:.0f} s "
        f"(reading apart), all looked up in {time.process_time() - built:.0f} s; "
        f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB"
    )
    return index, hashes, shown


def shares(shown, exact):
    totals = {}
    for work, passage in shown:
        found = find_borrowings(passage)
        total = totals.setdefault(work.author, Counter())
        total.update(words=found.words, exact=find_borrowings(passage, exact).borrowed.sum())
        for stretch in found.stretches:
            total.update({"shipped": stretch.words, f"from {stretch.source.author}": stretch.words})
    for author, total in totals.items():
        words = total.pop("words")
        print(author, words, *(f"{name} {n / words:.1%};" for name, n in total.most_common(4)))


def sample(catalogued):
    """The openings of works spread evenly over a list."""
    for work in catalogued[:: len(catalogued) // WORKS + 1]:
        passage = work.load(securely=False)
        yield work, passage[: passage.line_starts.searchsorted(PER_WORK)]


def windows(passage):
    lines = np.unique(passage.line_starts.searchsorted(range(0, len(passage.word_ids), WINDOW)))
    return [passage[first:stop] for first, stop in pairwise(lines)][:5]


def false_positives(catalogued, hashes):
    """A word is false if the source has it beside neither of its neighbours in the stretch."""
    count, pairs = Counter(), {}
    for work, passage in sample(catalogued):
        words, found = (
            passage_hashes(passage, folded=True),
            find_borrowings(passage, ignore=work.id),
        )
        count.update(works=1, words=len(words), stretches=len(found.stretches))
        for start, stop, source, _ in found.stretches:
            if source.id not in pairs:
                pairs[source.id] = np.sort(run_hashes(hashes[source.id], 2))
            ours, theirs = run_hashes(words[start:stop], 2), pairs[source.id]
            has = theirs.searchsorted(ours, "right") > theirs.searchsorted(ours)
            false = ~(np.append(has, False) | np.append(False, has))
            count.update(marked=stop - start, false_words=false.sum())
            count.update(false_stretches=int(false.mean() >= 0.5))
        for window in windows(passage):
            is_identified = bool(find_borrowings(window, ignore=work.id).identified)
            count.update(windows=1, identified=is_identified)
            if is_identified:
                print("  identified:", work.id, window.citation)
    print("Each work left out:", {name: int(n) for name, n in count.items()})


def other_editions(catalogued):
    count = Counter()
    seconds = [replace(w, edition=w.entry.editions[1]) for w in catalogued if w.entry.editions[1:]]
    for work, passage in sample(seconds):
        for window in windows(passage):
            ids = {copy.source.id for copy in find_borrowings(window).identified}
            count[outcome := "right" if work.id in ids else "other" if ids else "missed"] += 1
            if outcome != "right":
                print(f"  {outcome}:", work.id, window.citation, *ids)
    print("Windows of another edition:", dict(count))


def chance(index):
    words = np.random.default_rng(0).integers(2**64, size=2_000_000, dtype=np.uint64)
    print(f"Runs found in {len(words):,} random words: {len(index.matches(words).start)}")
    held = [index.may_hold(run) for run in words[:25_000].reshape(-1, 5)]
    print(f"Random runs of five that may be held: {np.mean(held):.1%}")


if __name__ == "__main__":
    exact, hashes, shown = exact_index(language := sys.argv[1])
    shares(shown, exact)
    indexed = [work for work in works(language) if work.id in hashes]
    false_positives(indexed, hashes)
    other_editions(indexed)
    chance(shipped_index(shown[0][1].work.language))
