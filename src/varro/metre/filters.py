"""Finds the lines with a pattern, a licence or a caesura."""

import fnmatch
import re

import numpy as np

from varro.errors import VarroError
from varro.metre.metres.definitions import SIGNS
from varro.metre.prosody.junctions import LICENCES
from varro.metre.scansion import BREAKS, Scansion
from varro.support.arrays import Flags
from varro.text.ragged import row_sums

# In the hexameter and the trimeter, the element that each follows, from 0
_AFTER_ELEMENT = {"trithemimeral": 2, "penthemimeral": 4, "hephthemimeral": 6}
_OTHER_NAMES = {
    "trochaic": "weak 3",
    "feminine": "weak 3",
    "masculine": "strong 3",
    "bucolic": "diaeresis 4",
}
# What the handbooks call the licences
_USUAL_NAMES = {
    name: licences
    for names, *licences in (
        ("synaloepha, synalepha, synaloephe, ecthlipsis", "elision"),
        ("aphaeresis, apheresis", "prodelision"),
        ("synaeresis, syneresis", "synizesis", "consonantal i", "consonantal u"),
        ("dialysis, dieresis", "diaeresis"),
        ("diastole, ectasis, lengthening in arsis, irrational lengthening", "metrical lengthening"),
        ("systole", "metrical shortening"),
        ("shortening, metrical shortening", "systole"),
        ("correption, epic correption, semi-hiatus, semihiatus", "correption", "prosodic hiatus"),
        ("brevis brevians, correptio iambica", "iambic shortening"),
        ("hypermeter, hypermetre, hypermetron, synapheia", "hypermetric"),
        ("spondeiazon, spondaic line", "spondaic fifth foot"),
        ("apocope", "final e dropped"),
        ("weak s, weak final s, sigmatic ecthlipsis", "final s dropped"),
        ("attic correption, correptio attica", "mute and liquid make no position"),
        ("muta cum liquida", "mute and liquid make position", "mute and liquid make no position"),
    )
    for name in names.split(", ")
}
_KINDS = {name.split()[0]: kind for kind, name in enumerate(BREAKS[:4]) if name}


def with_pattern(scansion: Scansion, pattern: str) -> Flags:
    """Feet or quantities from the start of the line; ? is any one sign, and * any run of them."""
    signs = re.sub(r"[\s|]", "", pattern).replace(".", "?")
    if re.fullmatch("[DSds?*]{1,32}", signs):
        signs, lines = signs.upper(), scansion.feet
    elif re.fullmatch("[-ux?*]{1,32}", signs := signs.translate(SIGNS)):
        signs = signs.replace("x", "?").replace("-", "[-x]").replace("u", "[ux]")
        lines = scansion.quantities
    else:
        raise VarroError(
            f"'{pattern}' is not a pattern. Give feet (DSSS) or quantities (-uu--) from the "
            "start of the line, with ? for any one sign and * for any run of them."
        )
    matching = set(fnmatch.filter(set(lines) - {""}, f"{signs}*"))
    return np.array([line in matching for line in lines], bool)


def with_licence(scansion: Scansion, licence: str) -> Flags:
    """A licence or a variant of the metre, by its name or the first words of its name."""
    patterns = scansion.patterns
    variants = sorted(set(patterns.schemes.variants.ravel()) - {""})
    wanted = " ".join(licence.lower().replace("æ", "ae").split())
    names = [name for name in (*variants, *LICENCES) if f" {wanted} " in f" {name} "]
    names += _USUAL_NAMES.get(wanted, ())
    if not names:
        known = ", ".join([*variants, *LICENCES])
        raise VarroError(f"There is no licence called '{licence}'. Choose from: {known}.")
    varied = patterns.total(np.isin(patterns.schemes.variants, names)) > 0
    taken = [scansion.count(name) > 0 for name in names if name in LICENCES]
    return np.any([varied[scansion.pattern], *taken], axis=0)


def with_caesura(scansion: Scansion, caesura: str) -> Flags:
    """A caesura by its traditional name, or by its kind and foot; after "no", its absence."""
    words = [word for word in caesura.lower().split() if word != "caesura"]
    if words[:1] == ["no"]:
        return scansion.scanned & ~with_caesura(scansion, " ".join(words[1:]))
    s, breaks = scansion.syllables, scansion.breaks
    name = " ".join(words).replace("bucolic diaeresis", "bucolic")
    if name in _AFTER_ELEMENT:
        found = (breaks > 0) & (np.roll(s.place, -1) == 2 * _AFTER_ELEMENT[name] + 2)
    elif place := re.fullmatch(rf"({'|'.join(_KINDS)}) ([1-6])", _OTHER_NAMES.get(name, name)):
        found = (breaks == _KINDS[place[1]]) & (s.foot == int(place[2]) - 1)
    else:
        raise VarroError(
            f"There is no caesura called '{caesura}'. Give strong, weak or diaeresis and a foot, "
            f"as 'weak 2', or one of: {', '.join([*_AFTER_ELEMENT, *_OTHER_NAMES])}."
        )
    return row_sums(found, scansion.syllable_starts) > 0
