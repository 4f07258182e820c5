"""The words that began with digamma, the consonant w, which epic verse often still respects."""

import re
import unicodedata
from functools import cache

_ACCENT = re.compile("[\u0300\u0301\u0304\u0306\u0308\u0342\u0345]")
# How they begin, with their breathings but no accents; $ ends a whole word.
_STEMS = """
ἀγη$ ἀγεν$ ἀγνυ ἀξαι$ ἀξαν ἐαγ ἐαξ ἁλισ$ ἁλω[νμ] ἁλουσ ἁλοντ ἀναξ$ ἀνακτ ἀνασσ
ἁνδαν ἡνδαν ἁδε[ιν] ἁδοι$ ἑαδ ἀραι[ηαο] ἀρν(α|ε|οσ|ι|εσ|ων|ασ|εσσιν?|’)$
ἀστ(υ|εο|ει$|εα$|εω|ε’) ἐαρ εἰαρ ἑδν ἐεδν ἐθν ἐθειρ
ἑ$ ἑο$ ἑθεν$ εἱο$ οἱ$ ἑ(οσ|ον|οι|οιο|ου|ω|η|ην|ησ|οισ|οισιν?|ων|α|ουσ|ασ|ησιν?)$
εἰδ[οεωυη’] οἰδ(α|εν?|’)$ οἰσθ ἰδ[εοωημρυ’] ἰσμεν$ ἰσθι$ ἰστω εἰσα[τμι] ἠδεε
ἐικοσ εἰκοσ ἐεικοσ εἰκ[εωου] εἰξ ἐοικ ἐωκ ἐικ[τυε] ἰκελ ἐισκ ἰσκ εἰλ[υε] ἐλσ ἀλεν ἀλεισ$ ἐελ
εἱμα ἑσσ[αεοτ] ἑστο$ ἐσθη ἐσθοσ ἑανο εἰπ ἐειπ ἐπ(οσ|εα|ε’|εων|εεσσιν?|εσσ?ιν?|εοσ)$ ὀπ(α|οσ|ι)$
ἐρ(εω|εει|εου|εοντ) εἰρω$ ἐργ ἐρδ ἐρξ ἐοργ ἐεργ ἐρρ[εωο] ἐρυ[σεοω]
ἑκα[σθεβτ] ἑκη ἑκυρ ἑκων$ ἑκοντ ἑκουσ ἐλδ ἑλι[κσξ] ἐλπ ἐολπ ἐωλπ ἑξ$ ἑκτοσ$ ἑσπερ
ἐτ(οσ|εα|εων|ησ|αι|ασ|ησιν?)$ ἐτωσι ἡδ(υ|ει|εο|οσ$|ισ) ἠθε[αι] ἠνοπ ἠρα$ ἠχ ἰαχ ἱεμεν ἱε[τν]
ἰλιο ἰον$ ἰο[εδ] ἰρι[σνδ] ἰσ$ ἰνεσ$ ἰφι ἰσ[οηαω] ἐισ[ηαο] ἰτε[ηα] ἰτυ ἰωη οἰκ[οεωαιη] οἰν οὐλαμ
"""
_OTHER_WORDS = "ἑκατο[νμ] ἰσαν$"


@cache
def _beginning_with(start: str) -> re.Pattern[str]:
    """Matches the words with digamma among those that have some first two characters."""
    stems, others = (unicodedata.normalize("NFD", its).split() for its in (_STEMS, _OTHER_WORDS))
    alike = [stem for stem in stems if stem.startswith(start)] or ["(?!)"]
    return re.compile(f"(?!{'|'.join(others)})(?:{'|'.join(alike)})")


def has_digamma(form: str) -> bool:
    letters = _ACCENT.sub("", unicodedata.normalize("NFD", form)).replace("ς", "σ")
    return bool(_beginning_with(letters[:2]).match(letters))
