"""Rebuilds the shipped author profiles, calibrates them on works and authors left out, and prints
the figures. The sets are rebuilt together, since they share the rules of verification."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict

from training import catalogue
from training.profiles_background import background, periods
from training.profiles_trials import Tried
from training.profiles_validation import Attribution, Verification, mixed_above
from varro.authorship.learning.counting import Features, Units, count_units, in_common_columns
from varro.authorship.learning.profiles import CountedWork, build_profiles
from varro.authorship.learning.sets import SCHOOL, SETS, STANDARD_WINDOW, ProfileSet
from varro.authorship.learning.storage import KIND, save_profiles
from varro.authorship.learning.weights import Scorer
from varro.authorship.training import accuracy_record
from varro.borrowing import find_borrowings
from varro.document import Document
from varro.models import Manifest, shipped
from varro.support.progress import track

FEWEST_OCCURRENCES = {"verse": 20, "prose": 60}
SOURCES = {
    "latin": [
        "Tesserae Project (UB Public License 1.0)",
        "Perseus Digital Library (CC BY-SA 4.0)",
        "David Chamberlain, hypotactic.com (CC BY 4.0)",
        "The Latin Library (public domain)",
        "CAMENA, Heidelberg and Mannheim (CC BY-SA 4.0)",
    ],
    "greek": [
        "Tesserae Project (UB Public License 1.0)",
        "Perseus Digital Library (CC BY-SA 4.0)",
        "David Chamberlain, hypotactic.com (CC BY 4.0)",
        "GLAUx, by Alek Keersmaekers: its texts only (CC BY-SA 4.0)",
    ],
}


def count(kind: ProfileSet) -> tuple[list[CountedWork], Features]:
    """The candidates, their schools and the background, without the words that they borrowed."""
    texts = [*catalogue.candidates(kind), *catalogue.imitations(kind), *background(kind)]

    def counted() -> Iterator[tuple[Units, Features]]:
        for text in track(texts, f"Counting {kind.description}"):
            borrowed = find_borrowings(text.passage, author=text.author).borrowed
            yield count_units(Document(text.passage), borrowed, kind.metres)

    units, features = in_common_columns(counted(), FEWEST_OCCURRENCES[kind.form])
    named = zip(texts, units, strict=True)
    return [CountedWork(text.author, text.title, text.genre, its) for text, its in named], features


def put_on_trial(kind: ProfileSet, works: list[CountedWork], features: Features) -> Tried:
    works = [work for work in works if work.units.sizes.sum() >= STANDARD_WINDOW[kind.form] / 2]
    unnamed = {w.author for w in works if not w.genre and not w.author.startswith(SCHOOL)}
    profiles = build_profiles(kind.language, kind.form, kind.metres, works, features, unnamed)
    return Tried(profiles, works)


def rebuild(sets: Mapping[str, Tried]) -> dict[str, Attribution]:
    period = periods("latin") | periods("greek")
    attributions = {name: Attribution(tried, period) for name, tried in sets.items()}
    mixed, verification = mixed_above(list(attributions.values())), Verification(sets)
    for name, attribution in attributions.items():
        tried = attribution.tried
        settings = {
            "candidates": tried.people,
            "rules": asdict(attribution.rules),
            "mixed_above": mixed,
            "hands": tried.hands,
            "verification": {
                "rules": asdict(verification.rules[name]),
                "works": verification.works(),
                "passages": verification.passages(name),
            },
        }
        accuracy = accuracy_record(attribution.error_rates, "whole works left out")
        manifest = Manifest(KIND, settings, SOURCES[SETS[name].language], "CC BY-SA 4.0", accuracy)
        path, weights = shipped(f"profiles-{name}"), Scorer(tried.profiles).weights()
        save_profiles(path, tried.profiles, tried.history, manifest, weights)
        print(name, *attribution.summary(mixed), tried.hands, *attribution.by_work(), sep="\n  ")
    print(*verification.summary(), sep="\n")
    return attributions


if __name__ == "__main__":
    rebuild({name: put_on_trial(kind, *count(kind)) for name, kind in SETS.items()})
