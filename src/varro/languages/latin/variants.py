"""One spelling for the variants that editors choose among."""

import re
from collections.abc import Iterable, Sequence

_VARIANTS = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"^set$", "sed"),
        (r"^haut?$", "haud"),
        (r"^aput$", "apud"),
        (r"^(ali|ill|ist)ut$", r"\1ud"),
        (r"^qu(om|um)(que)?$", r"cum\2"),
        (r"^quoi(us)?$", r"cui\1"),
        (r"^quicqu", "quidqu"),
        (r"^adn", "ann"),
        (r"^ass(?=[pct])", "as"),  # adspicio, aspicio
        (r"^(o|su)b([gmr])", r"\1\2\2"),
        (r"^ecf", "eff"),
        (r"b(?=[st])", "p"),  # optineo, urps
        (r"(?<=rr|ll)um(?=[aeiou])", "im"),
        (r"^(max|opt|prox|aest|exist|lacr|dec|finit)um", r"\1im"),
        (r"^lub", "lib"),
        (r"uo(?=l[tgnp]|lsu)", "uu"),  # uoltus, uultus
        (r"(?<=u)ors(?=[aiou])", "ers"),
        (r"^(\w{2,}u)o(m|nt)$", r"\1u\2"),  # diuom, diuum
        (r"^uostr", "uestr"),
        (r"(?<=\w\w)iens$", "ies"),
        (r"^h(?=aren|um[eio][rdn]|arund|er[uia]\b|olus|oler)", ""),
        (r"(?<=[ln]c)h|(?<=ac)h(?=r)", ""),  # pulcher, lachrima
        (r"oe", "ae"),
        (r"y", "i"),
        (r"k", "c"),
        (r"^(mil|caus|paul|lit|rel|quer|rep)([lstp])(?<=(?:ll|ss|tt|pp))", r"\1"),
    )
]
_MERGERS = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"^h?ii(s?)(dem)?$", r"i\1\2"),
        (r"(?<=\w\w)ii$", "i"),
        (r"(?<=\w{3})is(que)?$", r"es\1"),  # the accusative omnis, omnes
        (r"(?<=[cptr])h", ""),
    )
]
# inpero, utrunque, eundem, circundo
_N_FOR_M = re.compile(r"n(?=[bp]|qua)|(?<=[aeu])n(?=qu|d[ae]m\b|diu\b|dudum)|(?<=circu)n")
_DOUBLED = re.compile(r"\n(?:(a)d(?=[cfglprst])|(i|co)n(?=[lmr])|(o|su)b(?=[cfp]))(.)")
_RESPELT = {"\ninp": "\nimp", "\ninb": "\nimb", "\nconp": "\ncomp", "\nconb": "\ncomb"}
_RESPELT |= {"\nexs": "\nex", "nqua": "mqua", "cunque": "cumque", "issum": "issim", "uolt": "uult"}
_RESPELT |= {"uoln": "uuln", "uolg": "uulg", "uorsu": "uersu", "uort": "uert"}
_RESPELT |= {"\nmichi": "\nmihi", "\nnichil": "\nnihil"}


def assimilate(forms: Sequence[str]) -> list[str]:
    """One spelling where editors differ: *adfero* and *affero*, *unquam* and *umquam*."""
    text = _DOUBLED.sub(r"\n\1\2\3\4\4", "\n".join(["", *forms]))
    for variant, usual in _RESPELT.items():
        text = text.replace(variant, usual)
    return text.split("\n")[1:]


def restore_m(text: str) -> str:
    """With m for each n that some editors print in its place."""
    return _N_FOR_M.sub("m", text)


def respell(forms: Iterable[str]) -> list[str]:
    """Normalised forms, assimilated and without archaic spelling."""
    return _rewrite(map(restore_m, assimilate(list(forms))), _VARIANTS)


def fold(forms: Iterable[str]) -> list[str]:
    """Respelt, and without the endings and aspirates that editors vary. Some words merge."""
    return _rewrite(respell(forms), _MERGERS)


def _rewrite(forms: Iterable[str], rules: Iterable[tuple[re.Pattern[str], str]]) -> list[str]:
    text = "".join(f"{form}\n" for form in forms)
    for pattern, replacement in rules:
        text = pattern.sub(replacement, text)
    return text.split("\n")[:-1]
