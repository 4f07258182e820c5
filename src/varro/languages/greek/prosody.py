"""The facts of Greek prosody that are rules. The doubtful vowels are learned, not listed here."""

import re
import unicodedata

from varro.languages.greek.sounds import pronounce
from varro.text.prosody import Prosody

VOWELS = "αεηιουω"
LONG_VOWELS = "ηω"
SHORT_VOWELS = "εο"
DIPHTHONGS = ("αι", "ει", "οι", "υι", "αυ", "ευ", "ου", "ηυ", "ωυ", "ηι", "ωι")
MUTES = "βγδθκπτφχ"
LIQUIDS = "λμνρ"
# A mute and a liquid that make position even in Attic
HEAVY_PAIRS = ("βλ", "βν", "γλ", "γμ", "γν", "δμ", "δν")
DOUBLE_CONSONANTS = "ζξψ"
PROLONGED = "δλμνρσ"  # at the start of a word, these may lengthen the vowel before them

# An accent or breathing on the first of two vowels keeps them apart. So do η, ω and a marked α
# before ι, unless the edition writes iota adscript; Ἅιδης has it in any edition.
_APART = re.compile("[εου][\u0301\u0313\u0314\u0342]+[ιυ](?!\u0308)")
_NOT_ADSCRIPT = re.compile("(?:[ηω][\u0301\u0313\u0314\u0342]*|α[\u0301\u0313]+)ι(?!\u0308)")


def with_diaereses(forms: list[str]) -> list[str]:
    """The forms of one text, with the diaeresis wherever its spelling implies one."""
    text = _APART.sub("\\g<0>\u0308", unicodedata.normalize("NFD", "\n".join(forms)))
    if "\u0345" in text:
        text = _NOT_ADSCRIPT.sub("\\g<0>\u0308", text)
    return text.split("\n") if forms else []


PROSODY = Prosody(
    quantity_marks="\u0304\u0306",  # a diaeresis is only a strong hint: δηΐοιο may be a trisyllable
    respell=with_diaereses,
    pronounce=lambda form, _: pronounce(form),
    writes_accents=True,
    writes_elision=True,
    weak_final_s=False,
    mute_and_liquid_make_position=True,
    has_digamma=True,
    weak_caesura_is_main=True,
    has_bridges=True,
)
