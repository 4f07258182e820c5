"""How badly some words fail to construe, judged from their tags. No parser is needed.

A *period* ends at a stop, a colon or a semicolon. It is divided into clauses, which should each
have one finite verb, and no more subjects and objects than that verb can take. Some of these
faults occur in good Latin too, so they have costs, and none is forbidden.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from varro.generation.alphabet import MARKS, plain_word
from varro.generation.composing.verse import UNKNOWN_QUANTITIES
from varro.grammar import Tag, load_tagger
from varro.grammar.morphology.latin import LatinMorphology
from varro.grammar.tagging import tag_sentences
from varro.languages.latin.words import split_enclitic
from varro.readers import Sentence, Token
from varro.support.arrays import Floats
from varro.text import WORD

GRAVE, SERIOUS, SLIGHT = 1.0, 0.7, 0.3  # what a fault costs
_REACH = 6  # words between an adjective and its noun
_PERIOD_ENDS = frozenset(MARKS) - {","}
_NOUNS = frozenset({"NOUN", "PROPN", "PRON"})
_WITH_ABLATIVE = ("a", "ab", "abs", "coram", "cum", "de", "e", "ex", "prae", "pro", "sine", "tenus")
_WITH_EITHER = ("in", "sub", "subter", "super")


class Word(NamedTuple):
    spelling: str
    mark: str = ""  # that follows it
    quantities: tuple[int, ...] = UNKNOWN_QUANTITIES  # of its last syllables, as the metre has them


class _Tagged(NamedTuple):
    form: str  # without an enclitic
    mark: str
    tag: frozenset[str]  # as ``Tag.marks``
    coordinates: bool  # et, or a word with -que
    subordinates: bool
    false_quantity: bool  # the tagger may prefer a case that agrees to the one that scans


def words_of(text: str) -> list[Word]:
    found = list(WORD.finditer(text))
    stops = [*(word.start() for word in found[1:]), len(text)]
    gaps = (text[word.end() : stop] for word, stop in zip(found, stops, strict=False))
    marks = (next((sign for sign in gap if sign in MARKS), "") for gap in gaps)
    return [Word(word[0], mark) for word, mark in zip(found, marks, strict=True)]


def unfinished_period(words: Sequence[Word]) -> list[Word]:
    ends = (n + 1 for n, word in enumerate(words) if word.mark in _PERIOD_ENDS)
    return list(words[max(ends, default=0) :])


def fault_costs(texts: Sequence[Sequence[Word]], credit: float = 0) -> Floats:
    """The cost of each text's faults, less a credit for each adjective. Its last period may be
    unfinished."""
    sentences = [Sentence("", [], list(_rows(text)), []) for text in texts]
    quantities = np.array([word.quantities for text in texts for word in text])
    tagging = tag_sentences(sentences, load_tagger(), quantities=quantities)
    tags = (tagging.tag_table[tag] for tag in tagging.tag_ids.tolist())
    tagged = [[_tagged(word, next(tags)) for word in text] for text in texts]
    costs = np.array([sum(map(_period_cost, _periods(text))) for text in tagged], float)
    return costs - credit * np.array([sum("ADJ" in w.tag for w in text) for text in tagged])


def _rows(text: Sequence[Word]) -> Iterator[Token]:
    for word in text:
        yield from (Token("", form, *"________") for form in (word.spelling, word.mark) if form)


def _tagged(word: Word, tag: Tag) -> _Tagged:
    form, enclitic = _split(word.spelling)
    coordinates = tag.upos == "CCONJ" or enclitic in ("que", "ue")
    subordinates = tag.upos == "SCONJ" or "PronType=Rel" in tag.marks
    quantities = word.quantities[1:] if enclitic else word.quantities
    false_quantity = any(
        form.endswith(ending) and quantities[syllable] == quantity and ruled_out & tag.marks
        for ending, syllable, quantity, ruled_out in LatinMorphology.quantity_rules
    )
    return _Tagged(form, word.mark, tag.marks, coordinates, subordinates, false_quantity)


@cache
def _split(spelling: str) -> tuple[str, str]:
    return split_enclitic(plain_word(spelling))


def _periods(text: Sequence[_Tagged]) -> Iterator[Sequence[_Tagged]]:
    start = 0
    for stop, word in enumerate(text, 1):
        if word.mark in _PERIOD_ENDS or stop == len(text):
            yield text[start:stop]
            start = stop


def _period_cost(period: Sequence[_Tagged]) -> float:
    closed, clauses = period[-1].mark in _PERIOD_ENDS, _clauses(period)
    cost = sum(_clause_cost(clause, closed) for clause in clauses)
    cost += GRAVE * sum(word.false_quantity for word in period)
    for place, word in enumerate(period):
        if "ADP" in word.tag:
            cost += _preposition_cost(period, place, closed)
        elif _is_adjective(word.tag):
            cost += _adjective_cost(period, place)
    main_verbs = (_verbs(clause) for clause in clauses if not clause[0].subordinates)
    if closed and not any(main_verbs) and period[-1].mark != "?":
        cost += SERIOUS
    names = Counter(word.form for word in period if {"NOUN", "ADJ", "VERB", "DET"} & word.tag)
    return cost + SERIOUS * (names.total() - len(names))  # a small model repeats itself


def _clauses(period: Sequence[_Tagged]) -> list[list[_Tagged]]:
    """A subordinate clause interrupts the one that it is in, until it has had its verb."""
    finished, unfinished = [], [list[_Tagged]()]
    for place, word in enumerate(period):
        if _verbs(unfinished[-1]) and _may_begin_clause(period, place):
            finished.append(unfinished.pop())
        if word.subordinates or not unfinished:
            unfinished.append([])
        unfinished[-1].append(word)
    return [clause for clause in finished + unfinished if clause]


def _may_begin_clause(period: Sequence[_Tagged], place: int) -> bool:
    if period[place - 1].mark or period[place].subordinates:
        return True
    return period[place].coordinates and bool(_verbs(_phrase(period, place, 1)))


def _phrase(period: Sequence[_Tagged], place: int, step: int) -> list[_Tagged]:
    """A word and those that follow it, or with a step of -1 precede it, up to a mark."""
    words = [period[place]]
    while 0 <= place + step < len(period) and not period[min(place, place + step)].mark:
        words.append(period[place := place + step])
    return words


def _verbs(words: Sequence[_Tagged]) -> list[_Tagged]:
    return [word for word in words if "VerbForm=Fin" in word.tag]


def _clause_cost(clause: Sequence[_Tagged], closed: bool) -> float:
    verbs, joints = _verbs(clause), sum(word.coordinates for word in clause[1:])
    nouns = [word for place, word in enumerate(clause) if _is_free_noun(clause, place)]
    subjects, objects, genitives, obliques = (
        [noun for noun in nouns if cases & noun.tag]
        for cases in ({"Case=Nom"}, {"Case=Acc"}, {"Case=Gen"}, {"Case=Dat", "Case=Abl"})
    )
    infinitives = sum("VerbForm=Inf" in word.tag for word in clause)
    copula = any("AUX" in word.tag for word in clause)
    active = any({"VERB", "Voice=Act"} <= word.tag for word in clause) or not verbs
    excess = (
        len(subjects) - 1 - joints - copula,
        len(objects) - active - joints - infinitives,
        len(obliques) - 2 - joints,
        len(genitives) - sum("Case=Gen" not in w.tag and "NOUN" in w.tag for w in clause) - joints,
        infinitives - 1 - joints,
    )
    cost = SERIOUS * sum(max(count, 0) for count in excess)
    if not verbs:  # the longer that an unfinished clause waits, the less hope there is
        return cost + (GRAVE if closed else SLIGHT * len(clause) / _REACH)
    agrees = not subjects or any(_is_subject(noun, verbs[0], joints > 0) for noun in subjects)
    return cost + GRAVE * (len(verbs) - 1 + (not agrees))


def _is_free_noun(clause: Sequence[_Tagged], place: int) -> bool:
    """A noun or pronoun that no preposition governs."""
    noun = clause[place]
    before = clause[max(place - 3, 0) : place]
    governed = any("ADP" in word.tag and _cases_after(word.form) & noun.tag for word in before)
    return bool(_NOUNS & noun.tag) and not governed


def _is_subject(noun: _Tagged, verb: _Tagged, one_of_several: bool) -> bool:
    person = "Person=3" in verb.tag or "PRON" in noun.tag
    return person and (_agree(noun.tag, verb.tag) or (one_of_several and "Number=Plur" in verb.tag))


def _cases_after(preposition: str) -> set[str]:
    if preposition in _WITH_EITHER:
        return {"Case=Acc", "Case=Abl"}
    return {"Case=Abl" if preposition in _WITH_ABLATIVE else "Case=Acc"}


def _preposition_cost(period: Sequence[_Tagged], place: int, closed: bool) -> float:
    cases = _cases_after(period[place].form)
    if any(cases & word.tag for word in _phrase(period, place, 1)[:4]):
        return 0
    return GRAVE if closed or place < len(period) - 1 else SLIGHT


def _is_adjective(tag: frozenset[str]) -> bool:
    return not tag.isdisjoint(("ADJ", "DET", "VerbForm=Part", "VerbForm=Gdv"))


def _adjective_cost(period: Sequence[_Tagged], place: int) -> float:
    tag = period[place].tag

    def has_noun(words: Sequence[_Tagged]) -> bool:
        return any(_NOUNS & word.tag and _agree(tag, word.tag) for word in words)

    phrase = [word for step in (-1, 1) for word in _phrase(period, place, step)[1 : _REACH + 1]]
    if has_noun(phrase):
        return 0
    verbs = [verb for verb in _verbs(phrase) if "Case=Nom" in tag and _agree(tag, verb.tag)]
    if "VERB" in tag and any("AUX" in verb.tag for verb in verbs):  # locutus est
        return 0
    if "DET" in tag:  # ille, haec
        return 0 if verbs else SLIGHT
    near = period[max(place - _REACH, 0) : place + _REACH + 1]
    return SERIOUS if verbs or has_noun(near) else GRAVE


@cache
def _agree(one: frozenset[str], other: frozenset[str]) -> bool:
    """In each of case, number and gender that both have."""
    for feature in ("Case=", "Number=", "Gender="):
        first, second = ({mark for mark in tag if mark.startswith(feature)} for tag in (one, other))
        if first and second and first.isdisjoint(second):
            return False
    return True
