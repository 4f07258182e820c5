"""From a Latin word's spelling, and the number of syllables that a scansion gives it, to sounds.

The sounds are Nagy's: k for c, kw for qu, ks for x, n.j for gn, w and j for consonantal u and i.
"""

import re
from functools import lru_cache
from itertools import pairwise

PREFIX = "ab|ad|circum|con|dis|ex|inter|in|ob|per|sub|super|trans"

# While a word is being divided, v and j are consonants, and a capital is a vowel that shares its
# syllable with the vowel before it. Every step keeps the word's length.
_NUCLEUS = re.compile("[aeiouy](?:h?[AEIOUY])*")
_AFTER_PREFIX = re.compile(f"^({PREFIX})i(?=[aeou])")
# Without a scansion: poena but poeta; silua and suauis but uoluit and suus.
_PRESUMED_DIPHTHONG = re.compile("(?<=o)e(?![mrstox]|$)")
_PRESUMED_GLIDE = re.compile("(?<=[^aeiouy][aeiu][lr])u(?=[aou])|(?<=s)u(?=a[dsv]|e[stv])")
_USUAL = [
    (re.compile(pattern), letter)
    for pattern, letter in (
        ("(?<=q)u|(?<=ng)u(?=[aeio])|^u(?=[aeiouy])", "v"),
        ("^i(?=[aeouy])|(?<=[aeoy])i(?=[aeou])|(?<=[ch]u)i(?=[aou])", "j"),
        ("(?<=[aeioy])u(?=[aeiouy])", "v"),
        ("(?<=u)u(?=[aeiouy])", "v"),
        ("(?<=a)e", "E"),
        ("(?<=a)u|(?<=^[cnsh]e)u$", "U"),
        ("(?<=[ch]u)i(?=c?$|qv)", "I"),
    )
]
# The ways to lose a syllable, the likeliest first. Where no letter is given, the case changes.
_CONTRACTIONS = [
    (re.compile(pattern), letter)
    for pattern, letter in (
        ("(?<=o)e", "E"),
        ("(?<=[^aeiouyqv])u(?=e$)", "v"),
        ("(?<=[ch]u)i", "I"),
        ("(?<![qv])u(?=[aeiouy])", "v"),
        ("(?<=e)u", "U"),
        ("(?<=[eouy])i", "I"),
        ("(?<=e)o", "O"),
        ("i(?=[aeouy])|e(?=h?a)", "j"),
        ("(?<=[ai])i", "I"),
        ("(?<=[ea])e|(?<=[ei]h)[ei]", ""),
        ("[ei](?=h?[aeiouy])|y(?=[aeiou])", "j"),
        ("(?<=[aeiouy])[aeiouy]", ""),
    )
]
# And to gain one.
_RESOLUTIONS = [
    (re.compile(pattern), letter)
    for pattern, letter in (("[AEIOUY]", ""), ("j", "i"), ("(?<!q)v", "u"), ("v", "u"))
]
# The consonants that begin a syllable, at the end of those between two vowels.
_ONSET = re.compile("(?:(?<=[bdgpt])s[cpt]?[lr]?|[bcdfgkpt]h?[lr]|[ckprt]h|[qg]v|.)?$")
_SPELLINGS = (("qv", "kw"), ("q", "kw"), ("v", "w"), ("c", "k"), ("x", "ks"))


@lru_cache(1 << 17)
def divide(form: str, count: int | None = None) -> tuple[str, ...]:
    """The word's letters, in ``count`` syllables, with v and j for consonantal u and i."""
    word = _AFTER_PREFIX.sub(r"\1j", form)
    for pattern, letter in _USUAL:
        word = pattern.sub(letter, word)
    if count is None:
        word = _PRESUMED_GLIDE.sub("v", _PRESUMED_DIPHTHONG.sub("E", word))
        count = len(_NUCLEUS.findall(word))
    while (excess := len(_NUCLEUS.findall(word)) - count) and (changed := _adjust(word, excess)):
        word = changed
    nuclei = list(_NUCLEUS.finditer(word))[:count]
    cuts = [
        b.start() - len(_ONSET.findall(word, a.end(), b.start())[0]) for a, b in pairwise(nuclei)
    ]
    cuts += [len(word)] * (count - 1 - len(cuts))
    return tuple(word[a:b].lower() for a, b in pairwise([0, *cuts, len(word)]))


def _adjust(word: str, excess: int) -> str | None:
    for pattern, letter in _CONTRACTIONS if excess > 0 else _RESOLUTIONS:
        if found := pattern.search(word):
            return word[: found.start()] + (letter or found[0].swapcase()) + word[found.end() :]
    return None


@lru_cache(1 << 17)
def pronounce(form: str, count: int | None = None) -> tuple[str, ...]:
    """The sounds of each of the word's syllables."""
    word = ".".join(divide(form, count)).replace(".x", "k.s").replace("g.n", "n.j")
    for letters, sound in _SPELLINGS:
        word = word.replace(letters, sound)
    return tuple(re.sub("(?<=[kprt])h|(?<=[aeiouy])h(?=[aeiouy])", "", word).split("."))


def in_context(
    form: str, count: int, elided: bool, carried: str, prodelided: str
) -> tuple[list[str], str]:
    """A word's ``count`` pronounced syllables, and the consonants that it leaves to the next.

    ``carried`` is what the word before left to it, and ``prodelided`` an *est* or *es* after it.
    """
    spoken, left_over = list(pronounce(form, count + elided)), ""
    if carried:
        spoken[0] = carried + spoken[0].removeprefix("h")
    if elided:
        left_over = re.sub("[aeiouy].*", "", spoken.pop())
    elif prodelided:
        spoken[-1] = re.sub("[ms]$", "", spoken[-1]) + prodelided[1:]
    return spoken[:count], left_over
