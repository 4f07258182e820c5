"""The facts of Greek prosody that are rules. The doubtful vowels are learned, not listed here."""

import re
import unicodedata

from varro.languages.greek.digamma import has_digamma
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
CLOSED_PREFIXES = ("εκ",)

# Without diacritics, and with σ for ς. Οὐδείς and its like count as οὐδ’ εἷς.
_PREPOSITIVES = """
ο η οι αι το τα τον την του τησ τω τη τουσ τασ των τοισ ταισ τοιν τοισι τοισιν ταισι ταισιν
οσ α ον ην ου ησ ω ουσ ασ ων οισ αισ αμφι ανα αντι απο δια εισ εσ εκ εξ εν επι κατα μετα ξυν συν
παρα περι προ προσ υπερ υπο αλλα ει εαν επει και καν κακ καξ κασ κει κου κουκ μη μηδε μητε ουκ ουχ
ουδε ουτε ωσ ινα οτι ουδεισ ουδεν μηδεισ μηδεν
"""
_POSTPOSITIVES = """
αν αρα αυ γαρ γε γ' γουν δε δ' δη μεν μην ουν νυν περ πω πωσ που ποι ποτε ποτ' ποθ' τε τ' θ' τοι
με μ' μοι μου σε σ' σοι σου νιν μιν σφε σφ' σφιν σφι σφισιν τισ τι τιν' τινα τινι τινοσ
ειμι εστι εστιν εστ' εσθ' εισι εισιν φημι φησι φησιν
"""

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
    shortens_final_o=False,
    endings_need_grammar=False,
    weak_final_s=False,
    mute_and_liquid_make_position=True,
    hiatus_is_a_grecism=False,
    has_digamma=has_digamma,
    weak_caesura_is_main=True,
    has_bridges=True,
    prepositives=frozenset(_PREPOSITIVES.split()),
    postpositives=frozenset(_POSTPOSITIVES.split()),
)
