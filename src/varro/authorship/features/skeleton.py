"""A word's skeleton: what is left when every choice that an editor makes is folded away."""

import re
import unicodedata
from collections.abc import Iterable

_LATIN_VARIANTS = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"^set$", "sed"),
        (r"^haut?$", "haud"),
        (r"^aput$", "apud"),
        (r"^(ali|ill|ist)ut$", r"\1ud"),
        (r"^qu(om|um)(que)?$", r"cum\2"),
        (r"^quoi(us)?$", r"cui\1"),
        (r"^h?ii(s?)(dem)?$", r"i\1\2"),
        (r"^quicqu", "quidqu"),
        (r"^ad(?=[cfglnprst])(?!scr|s[pct])(.)", r"a\1\1"),  # adfero, affero
        (r"^ads(?=[pct])", "as"),
        (r"^(i|co)n([lmr])", r"\1\2\2"),  # inlustris, illustris
        (r"^(o|su)b([cfgmpr])", r"\1\2\2"),
        (r"^ecf", "eff"),
        (r"^exs", "ex"),
        (r"b(?=[st])", "p"),  # optineo, urps
        (r"m(?=[bcdpqt])", "n"),  # tamquam, tanquam; inpero, impero
        (r"(?<=ss|rr|ll)um(?=[aeiou])", "im"),
        (r"^(max|opt|prox|aest|exist|lacr|dec|finit)um", r"\1im"),
        (r"^lub", "lib"),
        (r"uo(?=l[tgnp]|lsu)", "uu"),  # uoltus, uultus
        (r"(?<=u)ors(?=[aiou])", "ers"),
        (r"^(\w{2,}u)o(m|nt)$", r"\1u\2"),  # diuom, diuum
        (r"^uostr", "uestr"),
        (r"(?<=\w\w)iens$", "ies"),
        (r"(?<=\w\w)ii$", "i"),
        (r"(?<=\w{3})is(que)?$", r"es\1"),  # the accusative omnis, omnes
        (r"^h(?=aren|um[eio][rdn]|arund|er[uia]\b|olus|oler)", ""),
        (r"(?<=[cptr])h", ""),
        (r"oe", "ae"),
        (r"y", "i"),
        (r"k", "c"),
        (r"^(mil|caus|paul|lit|rel|quer|rep)([lstp])(?<=(?:ll|ss|tt|pp))", r"\1"),
    )
]
_GREEK_DIACRITICS = re.compile("[\u0300-\u0313\u0315-\u036f]")  # all but the rough breathing
_MOVABLE_NU = re.compile("ν$(?:(?<=[σξψ]ιν)|(?<=εστιν)|(?<=..εν))", re.MULTILINE)


def skeletons(forms: Iterable[str]) -> list[str]:
    """Fold normalised forms: Latin assimilation and archaic spelling, Greek accents."""
    text = "".join(f"{form}\n" for form in forms)
    if not text.isascii():
        bare = _GREEK_DIACRITICS.sub("", unicodedata.normalize("NFD", text))
        text = unicodedata.normalize("NFC", _MOVABLE_NU.sub("", bare))
    for pattern, replacement in _LATIN_VARIANTS:
        text = pattern.sub(replacement, text)
    return text.split("\n")[:-1]
