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
BEGINS_WITH_CONSONANT = re.compile("[bcdfgklmnpqrstxz]|[iu][aeou]|ui")
CLOSED_PREFIXES = ("ab", "ad", "ob", "sub", "inob", "quamob")
NO_PREFIX = ("abrot", "adras", "adria", "adry", "obry")  # Greek words that seem to have one

INTERJECTIONS = frozenset({"a", "ah", "o", "oh", "heu", "eheu", "io", "uae", "ei", "hei"})
PRODELIDED = frozenset({"es", "est"})
_ADVERBS_IN_A = """
a antea circa citra contra extra frustra infra interea intra ita iuxta postea praeterea propterea
qua quia supra ultra
"""
ADVERBS_IN_A = frozenset(_ADVERBS_IN_A.split())
ALWAYS_SHORT_O = frozenset({"cito", "duo", "ego", "modo", "nescio", "scio"})
WEAK_E = frozenset({"deinde", "ille", "inde", "iste", "nempe", "proinde", "quippe", "unde"})
_BEFORE_VERB = (
    "- ab ad af ag ante as at au circum con de di dif dis e ef ex in inter ob of per pot prae "
    "praeter pro prod re sub suf sug super trans"
)
# Futures and presents. In a perfect, a short e is systole: steterunt.
SHORT_ERUNT = frozenset(
    f"{prefix.strip('-')}{root}erunt{enclitic}"
    for prefix in _BEFORE_VERB.split()
    for root in ("", "f", "g", "s", "t")
    for enclitic in ("", "que")
)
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
    shortens_final_o=True,
    endings_need_grammar=True,
    weak_final_s=True,
    mute_and_liquid_make_position=False,
    hiatus_is_a_grecism=True,
    has_digamma=None,
    weak_caesura_is_main=False,
    has_bridges=False,
    prepositives=frozenset(),
    postpositives=frozenset(),
)
