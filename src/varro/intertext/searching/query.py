"""The language of queries. Whatever is not part of it is punctuation, and is ignored."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import islice, pairwise, product

from varro.errors import VarroError
from varro.intertext.index.dictionary import WILDCARD
from varro.intertext.terms import GRAMMAR, GRAMMAR_BITS, PLACE_BITS, PLACES
from varro.languages import GREEK, LANGUAGES, LATIN, normalise
from varro.support.phrasing import counted, listed
from varro.text import GREEK_LETTER, WORD

NEAR = 5  # words
MOST_WORDS, MOST_CHARACTERS, FARTHEST = 200, 5000, 1000

_TOKEN = re.compile(
    r"(?P<near>(?:\b(?:near|and)\b|[~&]+)(?:\s*[/:=(]?\s*(?P<distance>\d{1,9}))?)"
    r"|(?P<either>\bor\b|(?<=[\w*?$\]])\|(?=[\w*?^@\[])|(?<= )\|(?= ))"
    r"|(?P<negation>\bnot\b)"
    r"|(?P<lemma>\blemma(?:\s*[:=]\s*|\()|@)?(?P<letters>[^\s~&|@\[]*)(?:\[(?P<terms>[^\[\]]*)\])?",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"\[([^\[\]]*)\]")
_QUOTED_LEMMAS = re.compile(r'\blemma\s*[:=]\s*["“]([^"”]*)["”]', re.IGNORECASE)
_PATTERN = re.compile(rf"(?:[*?]|{WORD.pattern})+")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_REWORDINGS = [
    (r"\b(first word|initial|beginning)\b", "start"),
    (r"\b(last|final)\b", "end"),
    *((rf"\b{name}\b", f"{number}th") for number, name in enumerate(_ORDINALS, 1)),
    (r"\b(\d)(?:st|nd|rd|th)? foot\b|\bfoot ?(\d)\b", r"foot-\1\2"),
    (r"\b1(th)?\b(?<!-1)", "1st"),
    (r"\b2(th)?\b(?<!-2)", "2nd"),
    (r"\b3(th)?\b(?<!-3)", "3rd"),
    (r"\bfut(ure)? ?p(erf(ect)?|f)\b", "future-perfect"),
    (r"\b(a|at|before|in|line|of|person|the|verse|word)\b", " "),
]
_SHORT = {"sg": "singular", "pl": "plural", "impf": "imperfect", "ptcp": "participle"}
_SHORT |= {"plupf": "pluperfect", "fut": "future", "ger": "gerund"}
_NEAR_MISS = 0.8  # the likeness to a term from which a word is taken for a slip
_DACTYLIC = ("hexameter", "pentameter")  # known without the time that loading the metres takes


@dataclass(frozen=True)
class Word:
    """All that one word must be."""

    pattern: str = "*"  # normalised
    is_lemma: bool = False
    terms: tuple[str, ...] = ()  # of grammar, of place, or words in the name of a metre

    @property
    def grammar_bits(self) -> int:
        return sum(GRAMMAR_BITS.get(term, 0) for term in self.terms)

    @property
    def place_bits(self) -> int:
        return sum(PLACE_BITS.get(term, 0) for term in self.terms)

    @property
    def metre(self) -> set[str]:
        return set(self.terms) - {*GRAMMAR, *PLACES}

    def __str__(self) -> str:
        letters = "any word" if self.pattern == "*" else self.pattern
        name = f"any form of {letters}" if self.is_lemma else letters
        return f"{name}[{' '.join(self.terms)}]" if self.terms else name


Slot = Sequence[Word]  # alternatives
Phrase = Sequence[Slot]


@dataclass(frozen=True)
class Query:
    """One phrase, or several that must each lie within ``distance`` words of the first."""

    phrases: Sequence[Phrase]
    distance: int
    exact: bool
    notes: Sequence[str] = ()

    @property
    def slots(self) -> list[Slot]:
        return [slot for phrase in self.phrases for slot in phrase]

    @property
    def words(self) -> list[Word]:
        return [word for slot in self.slots for word in slot]

    @property
    def needs_annotation(self) -> bool:
        return any(word.is_lemma or word.terms for word in self.words)

    @property
    def needs_verse(self) -> bool:
        return any(all(word.place_bits or word.metre for word in slot) for slot in self.slots)

    @property
    def language(self) -> str | None:
        """That of its letters, if they are all of one alphabet."""
        spelt = [word.pattern for word in self.words if word.pattern.strip("*?")]
        found = {GREEK if GREEK_LETTER.search(pattern) else LATIN for pattern in spelt}
        return found.pop().name if len(found) == 1 else None

    def __str__(self) -> str:
        is_plain = not self.needs_annotation and Word() not in self.words
        divider = " " if is_plain else ", then "
        first, *others = (
            divider.join(" or ".join(map(str, slot)) for slot in phrase) for phrase in self.phrases
        )
        if not others:
            return first
        return f"{first} within {counted(self.distance, 'word')} of {listed(others)}"


def parse(text: str, lemmas: bool = False, near: int | None = None, exact: bool = False) -> Query:
    if len(text) > MOST_CHARACTERS:
        raise _too_long()
    notes = [
        f"{found[0]} names no grammar or place in the verse, so it was read as text."
        for found in _BRACKETED.finditer(text)
        if not _has_terms(found[1])
    ]
    phrases: list[list[list[Word]]] = [[]]
    distances, is_alternative = [near] if near else [], False
    for token in _TOKEN.finditer(_regularised(text)):
        if token["negation"]:
            raise VarroError("A query cannot say NOT. Search for the words that you want.")
        if token["near"]:
            phrases.append([])
            distances += [int(token["distance"])] if token["distance"] else []
        for slot in _slots(token, lemmas):
            if is_alternative and phrases[-1]:
                phrases[-1][-1] += slot
            else:
                phrases[-1].append(slot)
            is_alternative = False
        is_alternative |= bool(token["either"])
    phrases = list(filter(None, phrases))
    if near and len(phrases) == 1:
        phrases = [[slot] for slot in phrases[0]]
    query = Query(phrases, distances[0] if distances else NEAR, exact, notes)
    if not phrases:
        raise VarroError('The query has no words. Try: varro search "arma virumque"')
    if len(query.words) > MOST_WORDS:
        raise _too_long()
    if len(set(distances)) > 1 or not 1 <= query.distance <= FARTHEST:
        raise VarroError(f"A query has one distance, from 1 to {FARTHEST:,} words: arma NEAR 3 vir")
    return query


def _too_long() -> VarroError:
    return VarroError(
        f"A query has at most {MOST_WORDS} words and {MOST_CHARACTERS:,} characters. "
        "To find the sources of a passage, use `varro echoes`."
    )


def _regularised(text: str) -> str:
    """Without an editor's brackets, and with other ways of writing a query put into Varro's."""
    text = _BRACKETED.sub(lambda found: found[0] if _has_terms(found[1]) else found[1], text)
    text = _QUOTED_LEMMAS.sub(lambda found: " @".join(["", *found[1].split()]), text)
    if len(text.split()) == 1:  # -que and am-, as grammars write them
        return re.sub(r"^-(?=\w)|(?<=\w)-$|\.\*", "*", text.strip())
    return re.sub(r"(?<=[^\s*?])\?(?![\w*?\[])", " ", text)  # a question mark after a word


def _slots(token: re.Match[str], lemmas: bool) -> list[list[Word]]:
    letters, is_lemma = token["letters"] or "", lemmas or bool(token["lemma"])
    patterns = [*filter(None, map(_normalised, _PATTERN.findall(letters)))]
    words = [Word(pattern, is_lemma and pattern != "*") for pattern in patterns]
    if not (words := words or ([Word()] if token["terms"] else [])):
        return []
    if letters.lstrip("\"'“").startswith("^"):
        words[0] = _with(words[0], ["start"])
    if "$" in letters:
        words[-1] = _with(words[-1], ["end"])
    choices = islice(product(*_terms(token["terms"] or "")), MOST_WORDS + 1)
    return [*([word] for word in words[:-1]), [_with(words[-1], terms) for terms in choices]]


def _with(word: Word, terms: Sequence[str]) -> Word:
    return replace(word, terms=tuple(dict.fromkeys([*word.terms, *terms])))


def _normalised(pattern: str) -> str:
    pieces = re.split(f"({WILDCARD.pattern})", re.sub(r"\*+", "*", pattern))
    return "".join(piece if piece in "*?" else normalise(piece) for piece in pieces)


def _has_terms(bracketed: str) -> bool:
    """Or is it an editor's supplement? A near miss counts, so that it is corrected."""
    names = set(_names(bracketed)) - {"or"}
    return any(
        _meanings(n) or get_close_matches(n, [*GRAMMAR, *PLACES], 1, _NEAR_MISS) for n in names
    )


def _names(bracketed: str) -> list[str]:
    text = " ".join(re.findall(r"[^\W_]+", re.sub("[|/]", " or ", bracketed.lower())))
    for wording, usual in _REWORDINGS:
        text = re.sub(wording, usual, text)
    return text.split()


def _meanings(name: str) -> list[str]:
    """A term may be cut to three letters or more."""
    name = _SHORT.get(name, name)
    if name in (*GRAMMAR, *PLACES, *_DACTYLIC):
        return [name]
    begun = [term for term in (*GRAMMAR, *PLACES) if len(name) > 2 and term.startswith(name)]
    return begun or [name for word in _metre_words() if word == name]


def _metre_words() -> set[str]:
    from varro.metre.metres.definitions import shipped_repertoire

    metres = (metre for name in LANGUAGES for metre in shipped_repertoire(name).metres)
    return {word for metre in metres for word in metre.name.split()}


def _terms(bracketed: str) -> list[list[str]]:
    """Each term, with its alternatives."""
    terms: list[list[str]] = []
    for before, name in pairwise(["", *_names(bracketed)]):
        if name != "or" and before == "or" and terms:
            terms[-1].append(_term(name))
        elif name != "or":
            terms.append([_term(name)])
    return terms


def _term(name: str) -> str:
    if len(meanings := _meanings(name)) > 1:
        raise VarroError(f"'{name}' could be {' or '.join(meanings)}. Write it in full.")
    if not meanings:
        known = [*GRAMMAR, *PLACES]
        guesses = get_close_matches(name, [*known, *_metre_words()], 1, _NEAR_MISS)
        advice = f"Did you mean '{guesses[0]}'? " if guesses else ""
        raise VarroError(
            f"'{name}' is no term of grammar, place in the verse or metre. {advice}"
            f"Choose from: {', '.join(known)}, or the name of a metre."
        )
    return meanings[0]
