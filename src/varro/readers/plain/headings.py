"""What the words of a row say about its being a title or a heading."""

import re
from typing import NamedTuple

from varro.languages import normalise
from varro.readers.languages import foreign_share
from varro.text import WORD
from varro.text.citations import ROMAN, from_roman

LONGEST = 110  # characters in a heading
_FOREIGN = 0.2  # of the words of a row that is not Latin

_BOOKS = (
    "liber lib libri book buch liure libro "
    "ραψωδια ραψωιδια ῥαψῳδία βιβλιον βιβλίον ιλιαδος οδυσσειας"
)
_PARTS = (
    "carmen poem ode ecloga egloga eclogue satura satira satire sermo elegia elegy epistula "
    "epistola epistle letter epigramma epigram caput cap capitulum chapter oratio fabula fragmentum"
)
_OTHERS = (
    "carmina carminum epistulae epistularum saturae eclogae fragmenta praefatio prologus "
    "argumentum prooemium incipit explicit finis actus scaena personae aeneis aeneidos aeneid "
    "georgicon georgica metamorphoses metamorphoseon commentarii commentariorum annales appendix"
)
_ORDINALS = (
    "prim secund terti quart quint sext septim octau non decim undecim duodecim",
    "one two three four fiue six seuen eight nine ten eleuen twelue",
)
BOOK_WORDS, PART_WORDS = frozenset(_BOOKS.split()), frozenset(_PARTS.split())
_TITLE_WORDS = BOOK_WORDS | PART_WORDS | frozenset(_OTHERS.split())
_VALUES = {
    stem + ending: value
    for stems, endings in zip(_ORDINALS, (("us", "a", "um"), ("",)), strict=True)
    for value, stem in enumerate(stems.split(), 1)
    for ending in endings
} | {"alter": 2, "uicesimus": 20, "tricesimus": 30}
_GREEK_BOOKS = "αβγδεζηθικλμνξοπρστυφχψω"
_LINKS_WORDS = "a ab ad de e et ex in pro siue uel contra the of and by from to"
_LINKS = frozenset(_LINKS_WORDS.split())

_VERB = re.compile(r"..t(?:ur|que)?$|[aei]mus$|^(?:sum|es)$")
_NAMES_DIVISION = re.compile("|".join(BOOK_WORDS | PART_WORDS).replace("u", "[uv]"))
_NUMERAL = rf"(?:(?:\d{{1,4}}\.){{0,2}}\d{{1,4}}|{ROMAN})[a-z]?"
_LONE_NUMBER = re.compile(rf"[\[(§#\-–— ]*({_NUMERAL})[.\])\-–— ]*")
_NUMBERED = re.compile(rf"({_NUMERAL})(?: ?[.:)]| [-–—]) (.+)")
_ENDS_IN_NUMBER = re.compile(rf"\s(?:\d[\d.,:–—-]*[a-z]?|{ROMAN}(?<!\b[DMVLC]I)(?<!\b[DMC]))[.)]?$")
_INITIAL = re.compile(r"(?:[A-Z]'?|C[Nn]|S[Ee][Xx]|T[Ii])\. [A-Z]")
_AUTHOR_AND_WORK = re.compile(r"[A-Z][a-z]+(?: \w+){0,2}(?::| [-–—|]) [A-Z]\w+(?: \w+){0,3}$")


class Heading(NamedTuple):
    book: str = ""
    part: str = ""


def arabic(numeral: str) -> str:
    roman = re.match(ROMAN, numeral)
    return f"{from_roman(roman[0])}{numeral[roman.end() :]}" if roman else numeral


def lone_number(text: str) -> str:
    """``IV``, ``[4]`` and ``4.`` as ``4``."""
    found = _LONE_NUMBER.fullmatch(text)
    return arabic(found[1]) if found and not re.fullmatch("[IVXLCDM][aeiou]\\W*", text) else ""


def numbered_title(text: str) -> tuple[str, str] | None:
    """The numeral and the words of ``V. ad Lesbiam``."""
    found = _NUMBERED.fullmatch(text)
    return (found[1], found[2]) if found else None


def named_division(text: str) -> tuple[Heading, bool]:
    """The numbers in ``Liber II`` or ``Ecloga prima``, and whether the row says nothing else."""
    if text.isascii() and not _NAMES_DIVISION.search(text.lower()):
        return Heading(), False
    tokens = re.findall(r"\d[\d.]*\d|[\w\u0300-\u036f]+", text)
    words = [*map(normalise, tokens), "", ""]
    numbers, used = {}, 0
    for i, word in enumerate(words[: len(tokens) - 1]):
        level = "book" if word in BOOK_WORDS else "part" if word in PART_WORDS else ""
        if level and (number := _number(tokens[i + 1], words[i + 1], words[i + 2])):
            numbers[level] = number
            used += 2 + (words[i + 2] == "decimus")
    return Heading(**numbers), used == len(tokens) > 0


def _number(token: str, word: str, following: str) -> str:
    if word in _VALUES:
        value, more = _VALUES[word], _VALUES.get(following, 0)
        return str(value + more if max(value, more) % 10 == 0 else value)
    if len(word) == 1 and word in _GREEK_BOOKS:
        return str(_GREEK_BOOKS.index(word) + 1)
    return lone_number(token) or (lone_number(token.upper()) if set(token) <= set("ivx") else "")


def is_ordinary(text: str) -> bool:
    """Whether it reads as a row of Latin or Greek does, and not as a label or a name."""
    if len(text) > LONGEST:
        return foreign_share(text[:300]) < _FOREIGN
    is_label = text.count(" ") < 3 and not text.endswith(tuple(".?!;,\u037e"))
    is_name = is_capitalised(text) and not text.isupper() and not text.endswith(tuple("?!;,"))
    return not (is_label or is_name) and foreign_share(text) < _FOREIGN


def has_verb(text: str) -> bool:
    """By its endings. A title seldom has one, and even half a verse mostly does."""
    return any(_VERB.search(normalise(word)) for word in WORD.findall(text))


def is_capitalised(text: str) -> bool:
    """Whether every word that matters has a capital, as in a title."""
    words = WORD.findall(text)
    return bool(words) and all(not word.islower() or word in _LINKS for word in words[1:])


def has_title_word(text: str) -> bool:
    words = [normalise(word) for word in WORD.findall(text)]
    return not _TITLE_WORDS.isdisjoint(words) or words[:1] in (["de"], ["περι"], ["περί"])


def names_a_work(text: str) -> bool:
    """``P. Vergili Maronis``, ``Aeneid II`` or ``Ovid: Amores``, which no verse looks like."""
    return bool(
        _INITIAL.match(text) or _ENDS_IN_NUMBER.search(text) or _AUTHOR_AND_WORK.match(text)
    )
