"""Medieval and early printed spelling: *hec*, *michi*, *precium*, *coelum*, *lachryma*.

Spellings that scribes and printers confused share a key, and the word list has the commonest
classical form of each key. Only a text that shows such spelling is touched.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from varro.languages.word_list import listed_words

_CONFUSED = {
    **{"ae": "e", "oe": "e", "y": "i", "k": "c", "w": "uu", "ph": "f", "ichi": "ihi", "h": ""},
    **{"mpn": "mn", "mpt": "mt", "mps": "ms", "xs": "x", "ngn": "gn", "quu": "cu", "d\n": "t\n"},
    **{f"ti{vowel}": f"ci{vowel}" for vowel in "aeiou"},
    **{2 * consonant: consonant for consonant in "bcdfglmnprst"},
}
_DOUBLED = re.compile(r"([^aeiou])\1")
_WORDS_PER_SIGN = 250  # at most, in a text that is spelt so
_WORDS_PER_AE = 80  # at least, in one that writes e for ae; classical Latin has about 17


def keys(forms: Iterable[str]) -> list[str]:
    text = "".join(f"{form}\n" for form in forms)
    for letters, plainest in _CONFUSED.items():
        text = text.replace(letters, plainest)
    return text.split("\n")[:-1]


def writes_e_for_ae(counts: Mapping[str, int]) -> bool:
    with_ae = sum(count for form, count in counts.items() if "ae" in form)
    return _WORDS_PER_AE * with_ae < sum(counts.values())


@cache
def signs() -> frozenset[str]:
    """Common later spellings that classical editions do not have."""
    return frozenset(listed_words("signs"))


def is_later_spelling(words: Sequence[str]) -> bool:
    """Of a text's normalised words, or a sample of them."""
    return _WORDS_PER_SIGN * sum(map(signs().__contains__, words)) > len(words)


def classical_forms(counts: Mapping[str, int]) -> dict[str, str]:
    """The classical spelling of those of a later text's normalised forms that have another."""
    commonest, others = _classical()
    e_for_ae = writes_e_for_ae(counts)
    with_ae = _mostly_with_ae() if e_for_ae else {}

    def respell(words: list[str]) -> list[str | None]:
        found = (
            with_ae.get(word) or (word if word in others else commonest.get(key))
            for word, key in zip(words, keys(words), strict=True)
        )
        return [
            new if new and (new == old or stands_for(old, new, e_for_ae)) else None
            for old, new in zip(words, found, strict=True)
        ]

    forms = list(counts)
    joined = [form for form in forms if form.endswith("que") and len(form) > 4]
    hosts = respell([form.removesuffix("que") for form in joined])
    respelt = dict(zip(forms, respell(forms), strict=True))
    for form, host in zip(joined, hosts, strict=True):
        if host and form not in with_ae:
            respelt[form] = f"{host}que"
    return {old: new for old, new in respelt.items() if new and new != old}


def stands_for(later: str, classical: str, e_for_ae: bool) -> bool:
    """Whether a form may be taken for another of its key, with no harm to grammar or metre."""
    if later.endswith("ae") != classical.endswith("ae") and (later.endswith("ae") or not e_for_ae):
        return False
    if len(later) < 5:  # too many short words share a key
        return later in (classical.replace("ae", "e"), classical.replace("oe", "e"))
    return len(_DOUBLED.findall(later)) <= len(_DOUBLED.findall(classical))  # relligio is metrical


@cache
def _classical() -> tuple[dict[str, str], frozenset[str]]:
    """The commonest form of each key, and the other classical forms."""
    commonest = listed_words("commonest")
    return dict(zip(keys(commonest), commonest, strict=True)), frozenset(listed_words("others"))


@cache
def _mostly_with_ae() -> dict[str, str]:
    """Words such as *vite*, which is classical too, but far more often stands for *vitae*."""
    return {form.replace("ae", "e"): form for form in listed_words("with_ae")}
