"""Rebuilds the shipped author profiles, and calibrates them on works and authors left out.

Name some sets (latin-verse, latin-prose, greek-epic...) to rebuild only those.
"""

import sys
from dataclasses import asdict, replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from training import catalogue
from training.profiles_validation import Validation
from varro.authorship.learning.blocks import build_profiles
from varro.authorship.learning.counting import CountedWork, count_works
from varro.authorship.learning.profiles import KIND
from varro.authorship.learning.verdicts import error_rates, make_rules, safe_lead
from varro.authorship.training import accuracy_record
from varro.authorship.verification.judgement import make_limits
from varro.models import Manifest, shipped


class Recipe(NamedTuple):
    metres: list[str]
    bayes_share: float = 0.15  # higher where the authors are few
    allowance: float = 1  # lower where a threshold set on some authors holds less well for others


SETS = {
    "latin-verse": Recipe(["hexameter", "pentameter"]),
    "latin-prose": Recipe(["prose"]),
    "greek-epic": Recipe(["hexameter"], bayes_share=0.75, allowance=0.6),
    "greek-drama": Recipe(["trimeter"], allowance=0.6),
    "greek-prose": Recipe(["prose"], allowance=0.7),
}
FEWEST_OCCURRENCES = {"verse": 20, "prose": 60}
_FORMULAS = 0.15  # of their wording, two works may share this much, as Homer's nearly do
SOURCES = [
    "Tesserae Project, CLTK edition (UB Public License 1.0)",
    "Perseus Digital Library (CC BY-SA 4.0)",
    "David Chamberlain, hypotactic.com (CC BY 4.0)",
]


def count(name: str) -> list[CountedWork]:
    _, form = catalogue.language_and_form(name)
    works = count_works(catalogue.authors(name), FEWEST_OCCURRENCES[form])
    for one, other in combinations(works, 2):
        shared = np.intersect1d(one.fingerprints, other.fingerprints)
        fewer = min(np.count_nonzero(work.fingerprints) for work in (one, other))
        if one.author == other.author and len(shared) > _FORMULAS * fewer + 1:
            raise SystemExit(f"{one.title} and {other.title} share text, which would leak.")
    return [
        work.take(np.flatnonzero(np.isin(work.units.metres, SETS[name].metres))) for work in works
    ]


def validate(name: str) -> Validation:
    works = count(name)
    profiles = build_profiles(*catalogue.language_and_form(name), works)
    _, bayes_share, allowance = SETS[name]
    profiles = replace(profiles, bayes_share=bayes_share)
    return Validation(profiles, works, allowance, catalogue.complete(name))


def rebuild(name: str) -> Validation:
    test = validate(name)
    rules = make_rules(test.trials, SETS[name].allowance)
    verification = {
        "limits": asdict(make_limits(test.trials, rules, test.impostor)),
        "measured": [rates._asdict() for rates in test.verification_rates()],
        "power": test.power(),
        "genres": test.genres,
    }
    accuracy = accuracy_record(error_rates(test.trials, test.named), "whole works left out")
    with_prior = error_rates(test.trials, test.named_with_prior)
    accuracy["error_rates_with_prior"] = [rates._asdict() for rates in with_prior]
    lead = safe_lead(test.trials, rules, test.complete, SETS[name].allowance)
    prior = {"complete": catalogue.complete(name), "lead": lead}
    settings = {"rules": asdict(rules), "prior": prior, "verification": verification}
    manifest = Manifest(KIND, settings, SOURCES, "CC BY-SA 4.0", accuracy)
    test.profiles.save(shipped(f"profiles-{name}"), manifest, test.history.to_arrays())
    return test


if __name__ == "__main__":
    for name in sys.argv[1:] or SETS:
        print(name, *rebuild(name).summary(), sep="\n")
