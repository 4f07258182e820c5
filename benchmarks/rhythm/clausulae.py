"""Shares of artistic clausulae, beside Keeline and Kirby's: python -m benchmarks.rhythm.clausulae

Each work of theirs that has 500 counted clauses, and that the catalogue has, is scored.
"""

import csv

import numpy as np

from training.data import collection
from training.works import works
from varro.document import Document

FEWEST_CLAUSES = 500
SEEN = ("caesar", "cicero", "columella", "sallust")  # while the rules were being written
# For each of their files, the author's id; then their titles, where the id does not follow.
AUTHORS = {name: name for name in (*SEEN, "gellius", "livy", "quintilian", "seneca")} | {
    "cato": "cato-the-elder",
    "corpus_caesarianum": "caesar",
    "elder_pliny": "pliny-the-elder",
    "pomponius_mela": "pomponius-mela",
    "seneca_elder": "seneca-the-elder",
    "tacitus": "tacitus",
    "varro": "varro",
    "velleius_paterculus": "velleius-paterculus",
    "younger_pliny": "pliny-the-younger",
}
TITLES = {
    "annales": "annals",
    "bellum africum": "african-war",
    "bellum alexandrium": "alexandrian-war",
    "bellum civile": "civil-war",
    "bellum iugurthinum": "jugurtha",
    "catilinae coniuratio": "catiline",
    "cato maior de senectute": "de-senectute",
    "controversiae exerpta": "excerpta-controversiarum",
    "de bello gallico": "gallic-war",
    "de inventore": "de-inventione",
    "de partitione oratoria": "partitiones-oratoriae",
    "de republica": "de-re-publica",
    "declamationes maiores": "major-declamations",
    "epistulae": "letters",
    "epistulae ad atticum": "letters-to-atticus",
    "epistulae ad brutum": "letters-to-brutus",
    "epistulae ad familiares": "letters-to-friends",
    "epistulae ad quintum fratrem. 1": "letters-to-quintus",
    "epistulae morales ad lucilium": "letters",
    "historia romana": "roman-history",
    "historiae": "histories",
    "laelius de amicitia": "de-amicitia",
    "lat0929.txt-001": "de-chorographia",
    "naturales quaestiones": "natural-questions",
    "naturalis historia": "natural-history",
    "noctes atticae": "attic-nights",
    "periochae librorum auc": "periochae",
    "philippicae": "philippics",
    "res rustica": "de-re-rustica",
    "tusculanae disputationes": "tusculan-disputations",
}


def published():
    """Each work's file, id, counted clauses and share."""
    for name, author in AUTHORS.items():
        path = collection("known-answers-more") / "rhythm" / f"{name}_df.csv"
        for row in csv.DictReader(path.read_text("utf-8").splitlines()):
            title = row["title"].strip()
            clauses = float(row["total_clausulae"]) - float(row["total_excluded"])
            if clauses >= FEWEST_CLAUSES:
                work = f"{author}/{TITLES.get(title, title.replace(' ', '-'))}"
                yield name, work, int(clauses), float(row["total_artistic"]) / clauses


def main():
    catalogue, gaps = {work.id: work for work in works("latin")}, {True: [], False: []}
    for name, work, clauses, share in published():
        if work in catalogue:
            found = Document(catalogue[work].load(securely=False)).clausulae
            ours = found.types.artistic[found.type[found.counted]]
            gaps[name in SEEN].append(100 * (ours.mean() - share))
            print(f"{work}: {ours.mean():.1%} of {len(ours):,}; theirs {share:.1%} of {clauses:,}")
    for name, some in (("Authors seen", gaps[True]), ("Other authors", gaps[False])):
        print(
            f"{name}: {len(some)} works differ by {np.abs(some).mean():.1f} points on average, "
            f"{np.mean(some):+.1f} with signs, and {np.abs(some).max():.1f} at most"
        )


if __name__ == "__main__":
    main()
