"""The facts of Latin prosody that are rules. Quantities are learned, not listed here."""

import re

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

PREFIX = "ab|ad|circum|con|dis|ex|inter|in|ob|per|sub|super|trans"
# With a bar before it, an i or u that follows a consonant and is regularly one too: con|iunx.
REGULAR_GLIDE = re.compile(rf"(?:{PREFIX})\|(?:i(?:a[cm]|ec|ic|u)|u)|[bdglmrsx]\|u")
