"""Brings the Greek treebanks, and GLAUx's automatic sentences, to the conventions of GLAUx's
manual ones."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from varro.languages import normalise

UNKNOWN = "_"
_NOMINAL = "napml"


class Word(NamedTuple):
    form: str
    lemma: str
    xpos: str


def respelt(xpos: str) -> str:
    """A treebank's tag in GLAUx's letters, in which the middle stands for the medio-passive."""
    if len(xpos) != 9:
        return UNKNOWN
    xpos = re.sub("(?<=^.{5})e|(?<=^.{3}[pirl].)p", "m", xpos.replace("_", "-"))
    return re.sub("p$", "-", re.sub("^t", "v", xpos))


@cache
def _key(form: str) -> str:
    return "-".join(map(normalise, form.split("-")))


def _same_inflection(one: str, other: str) -> bool:
    """Whatever the part of speech, the degree, and a pronoun's person."""
    genders = {one[6], other[6]} - {"-"}
    if len(genders) > 1 and genders not in ({"c", "m"}, {"c", "f"}):
        return False
    return one[2:6] + one[7] == other[2:6] + other[7] and (one[0] != "v" or one[1] == other[1])


class Translator:
    """Gives a word the analysis that a reference would give it, or none where that is doubtful.

    An analysis stands if the reference gives it to at least ``share`` of the form's like uses.
    """

    def __init__(self, reference: Mapping[Word, int], share: float) -> None:
        self.share = share
        self.by_form: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        self.by_lemma: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for (form, lemma, xpos), count in reference.items():
            if len(xpos) == 9:
                self.by_form[_key(form)][lemma, xpos] += count
                self.by_lemma[lemma][xpos[0]] += count

    def __call__(self, word: Word) -> Word:
        form, lemma, xpos = word
        if len(xpos) != 9 or xpos[0] == "u":
            return word
        classes = self.by_lemma.get(lemma, Counter())
        if xpos[0] == "c" and classes["b"] > classes["c"]:  # only the reference has coordinators
            return word._replace(
                xpos=UNKNOWN if 10 * classes["c"] > classes["b"] else f"b{xpos[1:]}"
            )
        uses = self.by_form.get(_key(form), Counter())
        alike = Counter({a: n for a, n in uses.items() if _same_inflection(a[1], xpos)})
        if classes:
            alike = Counter({a: n for a, n in alike.items() if a[0] == lemma}) or alike
        if alike[lemma, xpos] < self.share * alike.total():
            ((usual, count),) = alike.most_common(1)
            return Word(form, *usual) if count > 0.8 * alike.total() else Word(form, lemma, UNKNOWN)
        nominal = Counter({pos: classes[pos] for pos in _NOMINAL})
        if not alike and xpos[0] in _NOMINAL and nominal.total() > 4 and not nominal[xpos[0]]:
            return word._replace(xpos=nominal.most_common(1)[0][0] + xpos[1:])
        return word
