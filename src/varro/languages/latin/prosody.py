"""The facts of Latin prosody that are rules. Quantities are learned, not listed here."""

import re

from varro.languages.latin.sounds import PREFIX, pronounce
from varro.text.prosody import Prosody

VOWELS = "aeiouy"
SEMIVOWELS = "iu"  # either may be a consonant
DIPHTHONGS = ("ae", "oe", "au", "eu", "ui", "yi")
MUTES = "bcdfgkpt"
LIQUIDS = "lr"
NASALS = "mn"  # after a mute, these make position except in Greek words: Procne, cycnus
DOUBLE_CONSONANTS = "xz"

INTERJECTIONS = frozenset({"a", "ah", "o", "oh", "heu", "eheu", "io", "uae", "ei", "hei"})
PRODELIDED = frozenset({"es", "est"})
UNSTRESSED = frozenset(
    {"ac", "at", "atque", "aut", "et", "iam", "igitur", "nam", "sed", "seu", "uel"}
)
OXYTONES = frozenset({"adduc", "adhuc", "illic", "nostras", "tanton"})

# With a bar before it, an i or u that follows a consonant and is regularly one too: con|iunx.
REGULAR_GLIDE = re.compile(rf"(?:{PREFIX})\|(?:i(?:a[cm]|ec|ic|u)|u)|[bdglmrsx]\|u")

PROSODY = Prosody(
    quantity_marks="\u0304\u0306\u0308",  # macron, breve and diaeresis
    respell=list,
    pronounce=pronounce,
    writes_accents=False,
    writes_elision=False,
    weak_final_s=True,
    mute_and_liquid_make_position=False,
    has_digamma=False,
    weak_caesura_is_main=False,
    has_bridges=False,
)
