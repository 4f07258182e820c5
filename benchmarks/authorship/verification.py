"""How well ``verify`` locates a planted passage.

The error rates of its verdicts come from ``python -m training.profiles``.
"""

import numpy as np

import varro
from training.data import collection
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
PLANTED, BOOKS = 60, 4


def planted_passages():
    """Books of three epics in Pedecerto's edition: untouched, and with another's lines in them.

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
        for book in list(epics[poet].divisions().values())[:BOOKS]:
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


if __name__ == "__main__":
    planted_passages()
