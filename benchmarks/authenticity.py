"""How well ``verify`` locates a planted passage, and its AUC beside the impostors method.

The error rates of its verdicts come from ``python -m training.profiles``.
"""

import sys
from collections import Counter

import numpy as np
from sklearn.metrics import roc_auc_score

import varro
from training import catalogue, profiles
from training.data import collection
from varro.authorship.profiles import STANDARD_WINDOW
from varro.readers import load, parse

EPICS = {
    "Vergil": "VERG-aene",
    "Ovid": "OV-meta",
    "Lucan": "LVCAN-phar",
    "Valerius Flaccus": "VAL_FL-argo",
    "Statius": "STAT-theb",
    "Silius Italicus": "SIL-puni",
}
PLANTED, FEATURES, ROUNDS = 60, 5000, 100


def planted_passages():
    """Every book of six epics, in Pedecerto's edition, as it is and with another's lines in it.

    Varro leaves the book, and the place that the lines came from, out of the profiles.
    """
    random = np.random.default_rng(0)
    epics = {poet: load(collection("pedecerto") / f"{name}.xml") for poet, name in EPICS.items()}
    located, alarms = [], []
    for poet, epic in epics.items():
        for book in epic.divisions().values():
            guest = epics[random.choice([other for other in epics if other != poet])]
            source, place = random.integers([len(guest) - PLANTED, len(book)])
            lines = [
                *book.lines[:place],
                *guest.lines[source : source + PLANTED],
                *book.lines[place:],
            ]
            found = varro.verify(parse("\n".join(lines)), author=poet, window=PLANTED).tables
            starts = found["departures"].start.astype(int) - 1
            located.append((abs(starts - place) <= PLANTED / 2).any())
            alarms.append(
                len(varro.verify(book, author=poet, window=PLANTED).tables["departures"]) > 0
            )
    print(f"Planted in {len(located)} books: located {np.mean(located):.0%}")
    print(f"Untouched books with a departure: {np.mean(alarms):.1%}")


def four_grams(words):
    text = " ".join(words)
    return Counter(text[i : i + 4] for i in range(len(text) - 3))


def windows_of(books, form):
    """The words of consecutive standard windows."""
    words = [word for book in books for word in book.words]
    size = STANDARD_WINDOW[form]
    starts = np.arange(len(words) + 1)
    if form == "verse":
        starts = np.cumsum([0, *(n for book in books for n in np.diff(book.line_starts))])
    return [words[a:b] for a, b in zip(starts[::size], starts[size::size], strict=False)]


def impostors_method(name, test, claims):
    """Koppel and Winter's score for each claim, by min-max likeness on character 4-grams."""
    works, random = catalogue.authors(name), np.random.default_rng(0)
    windows = [
        list(map(four_grams, windows_of(works[w.author][w.title], test.profiles.form)))
        for w in test.works
    ]
    totals = Counter()
    for window in (window for work in windows for window in work):
        totals.update(window)
    grams = [gram for gram, _ in totals.most_common(FEATURES)]
    counts = [
        np.array([[w[gram] for gram in grams] for w in work], np.float32).reshape(-1, FEATURES)
        for work in windows
    ]
    counts = [work / work.sum(1, keepdims=True) for work in counts]
    spread = np.vstack(counts).std(0)
    sums = np.array([work.sum(0) for work in counts])
    author = np.array([test.authors.index(work.author) for work in test.works])
    halves = (random.random((FEATURES, ROUNDS)) < 0.5).astype(np.float32)
    called = random.random((len(test.authors), ROUNDS)) < 0.5
    trials, scores = test.trials, np.zeros(claims.shape)
    for row in np.flatnonzero(claims.any(1)):
        work = trials.work[row]
        absent = author == author[work] if trials.stranger[row] else np.arange(len(author)) == work
        known = np.eye(len(test.authors), dtype=np.float32)[author[~absent]].T @ sums[~absent]
        known /= np.maximum(known.sum(1, keepdims=True), 1e-9) * spread
        # Lines that do not scan are windows' worth here, so the same place is found by proportion.
        place = (trials.first[row] + trials.stop[row]) / 2 / len(test.works[work].units.sizes)
        text = counts[work][int(place * len(counts[work]))] / spread
        likeness = np.minimum(known, text) @ halves / (np.maximum(known, text) @ halves)
        for claimed in np.flatnonzero(claims[row]):
            rivals = np.delete(likeness * called, claimed, axis=0).max(0)
            scores[row, claimed] = np.mean(likeness[claimed] > rivals)
    return scores


def auc_beside_impostors(name):
    test = profiles.validate(name)
    trials = test.trials
    genuine = (np.arange(len(test.authors)) == trials.author[:, None]) & ~trials.stranger[:, None]
    claims = (genuine | test.impostor) & (trials.length == 1)[:, None]
    for method, scores in (
        ("Varro", test.probabilities),
        ("impostors", impostors_method(name, test, claims)),
    ):
        auc = roc_auc_score(genuine[claims], scores[claims])
        print(f"{name}, {method}: AUC {auc:.3f}, error {1 - auc:.3f}, on {claims.sum():,} pairs")


if __name__ == "__main__":
    for task in sys.argv[1:] or ("planted", "latin-verse", "latin-prose"):
        planted_passages() if task == "planted" else auc_beside_impostors(task)
