"""How well ``verify`` locates a planted passage, and its AUC beside the impostors method.

The error rates of its verdicts come from ``python -m training.profiles``.
"""

import sys
from itertools import product

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import roc_auc_score

import varro
from training import catalogue, profiles
from training.data import collection
from varro.authorship.learning.profiles import STANDARD_WINDOW
from varro.authorship.verification.impostors import Lineup
from varro.features.tally import members
from varro.readers import load, parse

EPICS = {
    "Vergil": "VERG-aene",
    "Ovid": "OV-meta",
    "Lucan": "LVCAN-phar",
    "Valerius Flaccus": "VAL_FL-argo",
    "Statius": "STAT-theb",
    "Silius Italicus": "SIL-puni",
}
HOSTS = ("Ovid", "Valerius Flaccus", "Silius Italicus")  # the test was designed on the other three
STRANGERS = ("phi0692.phi003.*.xml", "phi0692.phi007.*.xml")  # Culex and Ciris
PLANTED, FEATURES = 60, 5000


def planted_passages():
    """Every book of three epics in Pedecerto's edition: untouched, and with another's lines in it.

    Varro leaves the book, and the place that the lines came from, out of the profiles.
    """
    random = np.random.default_rng(0)
    epics = {poet: load(collection("pedecerto") / f"{name}.xml") for poet, name in EPICS.items()}
    strangers = [load(next(collection("perseus-latin").rglob(name))) for name in STRANGERS]
    outcomes = {
        "untouched, a departure": [],
        "a known poet, located": [],
        "a stranger, located": [],
    }
    for poet in HOSTS:
        for book in epics[poet].divisions().values():
            untouched, *planted = outcomes.values()
            untouched.append(len(departures(book.lines, poet)) > 0)
            known = [epic for other, epic in epics.items() if other != poet]
            for guests, located in zip((known, strangers), planted, strict=True):
                guest = guests[random.integers(len(guests))].lines
                source, place = random.integers([len(guest) - PLANTED, len(book)])
                lines = [*book.lines[:place], *guest[source:][:PLANTED], *book.lines[place:]]
                located.append((abs(departures(lines, poet) - place) <= PLANTED / 2).any())
    for name, found in outcomes.items():
        print(f"{name}: {sum(found)} of {len(found)} books")


def departures(lines, poet):
    """The line at which each starts."""
    report = varro.verify(parse("\n".join(lines)), author=poet, window=PLANTED)
    return report.tables["departures"].start.astype(int) - 1


def windows_of(books, form):
    """The words of consecutive standard windows."""
    words = [word for book in books for word in book.words]
    size = STANDARD_WINDOW[form]
    starts = np.arange(len(words) + 1)
    if form == "verse":
        starts = np.cumsum([0, *(n for book in books for n in np.diff(book.line_starts))])
    return [words[a:b] for a, b in zip(starts[::size], starts[size::size], strict=False)]


def impostors_method(name, test, claims):
    """Each claim's share of rounds, on the character 4-grams of the same works."""
    texts, form, trials = catalogue.authors(name), test.profiles.form, test.trials
    windows = [windows_of(texts[work.author][work.title], form) for work in test.works]
    grams = CountVectorizer(analyzer="char", ngram_range=(4, 4), dtype=np.float32)
    counts = grams.fit_transform(" ".join(words) for work in windows for words in work)
    counts = counts[:, np.argsort(-counts.sum(0).A1)[:FEATURES]].toarray()
    counts = np.split(counts, np.cumsum(list(map(len, windows)))[:-1])
    sums = np.array([work.sum(0) for work in counts])
    author = np.array([test.authors.index(work.author) for work in test.works])
    scores = np.zeros(claims.shape)
    for work, stranger in product(range(len(author)), (False, True)):
        kept = author != author[work] if stranger else np.arange(len(author)) != work
        present, row = np.unique(author[kept], return_inverse=True)
        lineup = Lineup(members(row, len(present)) @ sums[kept])
        for i in np.flatnonzero(
            claims.any(1) & (trials.work == work) & (trials.stranger == stranger)
        ):
            # The trials skip lines that do not scan, so the same place is found by proportion.
            place = (trials.first[i] + trials.stop[i]) / 2 / len(test.works[work].units.sizes)
            scores[i, present] = lineup.shares(counts[work][int(place * len(counts[work]))])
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
