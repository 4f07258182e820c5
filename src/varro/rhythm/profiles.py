"""A text's rhythm in a few counts, and the same for the works that it is set beside."""

from functools import cache
from typing import NamedTuple

from varro.models import ModelFile, load_model, shipped
from varro.rhythm.chance import Comparison, Tally, hiatus_by_chance, tallies
from varro.rhythm.clausulae import Clausulae

REFERENCE = "rhythm-reference"


class Profile(NamedTuple):
    """Latin has a cursus, and Greek has hiatus."""

    types: Tally
    cursus: Tally | None
    hiatus: Comparison | None


def profile_of(clausulae: Clausulae) -> Profile:
    return Profile(*tallies(clausulae), hiatus_by_chance(clausulae))


@cache
def reference_file() -> ModelFile:
    return load_model(shipped(REFERENCE), REFERENCE)


def reference_profiles(language: str) -> dict[str, Profile]:
    file, profiles = reference_file(), {}
    for number, name in enumerate(file.manifest.settings[language]):
        types, cursus, hiatus = (file.arrays.get(f"{language}.{part}") for part in Profile._fields)
        assert types is not None
        profiles[name] = Profile(
            Tally(*types[number]),
            None if cursus is None else Tally(*cursus[number]),
            None if hiatus is None else Comparison(*hiatus[number].tolist()),
        )
    return profiles
