"""`varro fill`."""

import os
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Literal, NamedTuple, get_args

import numpy as np

from varro.errors import VarroError
from varro.generation.alphabet import plain_line, plain_word
from varro.generation.composing.request import check_latin, known_author, typed_lines
from varro.generation.composing.syntax import Word, fault_costs, unfinished_period, words_of
from varro.generation.composing.verse import (
    COMMON_SHAPES,
    LINE_START,
    Shapes,
    State,
    WordShape,
    metre_rules,
    typed_shapes,
)
from varro.generation.transformer.gaps import FINALISTS, likeliest_words
from varro.generation.transformer.lexicon import Lexicon
from varro.generation.transformer.model import ANONYMOUS, open_generator
from varro.generation.transformer.rules import verse_words
from varro.grammar import licence_note, load_tagger
from varro.report import Report, Table, sign
from varro.support.arrays import Flags
from varro.support.options import check_choice, check_range
from varro.text import LACUNA, WORD

Metre = Literal["hexameter", "pentameter", "hendecasyllable", "sapphic", "trimeter", "adonic"]

_GAP = re.compile(rf"(?:{LACUNA.pattern}|_+)(?: ?\*)*")
# The log odds that a word loses for a grave fault of grammar. Genuine verse has many such.
_STRICTNESS = 0.75


class Gap(NamedTuple):
    """A verse that lacks one word, between the lines before and after it."""

    earlier: Sequence[str]
    left: str
    beginning: str  # any letters of the word that survive
    ending: str
    right: str
    later: Sequence[str]

    @classmethod
    def of(cls, text: str) -> "Gap":
        check_latin(text, "verse")
        if len(parts := _GAP.split(text)) != 2:
            raise VarroError(
                f"The verse has {len(parts) - 1 or 'no'} gaps. Mark the one missing word with ... "
                'or ___, as in: varro fill "Arma virumque cano, ___ qui primus ab oris"'
            )
        *earlier, left = typed_lines(f"{parts[0]}x")
        right, *later = typed_lines(f"x{parts[1]}")
        *_, first = WORD.finditer(left)
        last = next(WORD.finditer(right))
        return cls(
            earlier, left[: first.start()], first[0][:-1], last[0][1:], right[last.end() :], later
        )

    @property
    def before(self) -> str:
        return "\n".join(map(plain_line, [*self.earlier, self.left]))

    @property
    def after(self) -> str:
        return "".join(f"{plain_line(line)}\n" for line in [f"x{self.right}", *self.later])[1:]

    def filled(self, spelling: str) -> str:
        return f"{self.left}{spelling}{self.right}"


class Fit(NamedTuple):
    metre: str
    left: Sequence[Shapes]
    right: Sequence[Shapes]
    words: Flags  # of the lexicon, that complete the verse


def fill(
    verse: str,
    /,
    *,
    author: str | None = None,
    metre: Metre | None = None,
    top: int = 10,
    model: str | os.PathLike[str] | None = None,
) -> Report:
    """Suggest the word that a Latin verse has lost, by its metre, its grammar and its author.

    Args:
        verse: The verse, with ... or ___ for the missing word. Letters that touch the gap are what
            is left of that word. Lines before and after it help: divide them with /.
        author: The poet. By default, Latin verse at large.
        metre: By default, that of the line two before, or else the first of these that a word of
            ordinary length completes.
        top: How many words to suggest, up to 40.
        model: A file from `varro train generator`.
    """
    check_choice("metre", metre, get_args(Metre))
    check_range("top", top, 1, FINALISTS)
    gap, generator = Gap.of(verse), open_generator(model)
    name = known_author(author, list(filter(None, generator.names))) if author else ""
    fit = fitting_words(gap, generator.lexicon, [metre] if metre else get_args(Metre))
    row = generator.names.index(name) if name else ANONYMOUS
    form = "elegiac" if fit.metre == "pentameter" else fit.metre
    found = likeliest_words(generator, row, form, gap.before, gap.after, fit.words)
    words = verse_words(generator.lexicon, fit.metre)
    spellings = [generator.lexicon.spellings[each.number] for each in found]
    in_place = _in_place(gap, fit)
    faults = fault_costs(list(map(in_place, spellings, (words.of(f.number) for f in found))))
    scores = np.array([each.score for each in found]) - _STRICTNESS * faults
    best = np.argsort(-scores, kind="stable")[:top].tolist()
    columns = {
        "word": [spellings[n] for n in best],
        "odds": np.exp(scores[best] - scores.max()),
        "text": [gap.filled(spellings[n]) for n in best],
    }
    caption = "The odds compare each word with the first. They are not the chance of being right."
    settings = {"verse": verse, "author": name or None, "metre": fit.metre, "top": top}
    tagger = load_tagger().file
    return Report(
        "Words for a gap",
        f"{fit.words.sum():,} known words complete this {fit.metre}. These are the likeliest in "
        f"{name or 'Latin verse at large'}, by a model that knows diction but not sense. "
        f"{licence_note(tagger)}".strip(),
        {"generated": True, "author": name or None, "metre": fit.metre, "word": columns["word"][0]},
        [
            Table(
                "suggestions", columns, "Suggestions", caption, {"odds": ".3f"}, terminal_rows=None
            )
        ],
        sign("fill", [], settings, [generator.file, *([tagger] if tagger else [])]),
    )


def fitting_words(gap: Gap, lexicon: Lexicon, metres: Sequence[str]) -> Fit:
    """In the first metre that allows any, with the usual readings of the other words if it can."""
    left, right = WORD.findall(gap.left), WORD.findall(gap.right)
    if not left + right:
        raise VarroError("The line with the gap has no other words. Varro restores one word only.")
    beginning, ending = plain_word(gap.beginning), plain_word(gap.ending)
    spelt: Flags | bool = True
    if beginning or ending:
        pattern = re.compile(f"{beginning}.+{ending}")
        spelt = np.array([bool(pattern.fullmatch(word)) for word in lexicon.words])
    sides = [
        (shapes[: len(left)], shapes[len(left) :])
        for shapes in (typed_shapes(left + right, usual) for usual in (True, False))
    ]
    tests = [(metre, side, _completes(metre, *side)) for metre in metres for side in sides]
    tests.sort(key=lambda test: not any(map(test[2], COMMON_SHAPES)))  # very long words last
    # A gap may let a pentameter pass for a hexameter. The line two before has the same metre.
    if len(gap.earlier) > 1:
        two_before = typed_shapes(WORD.findall(gap.earlier[-2]))
        tests.sort(key=lambda test: not _scans(test[0], two_before))
    for metre, side, completes in tests:
        if (words := verse_words(lexicon, metre).having(completes) & spelt).any():
            return Fit(metre, *side, words)
    wanted = metres[0] if len(metres) == 1 else "verse"
    letters = f" of the form {beginning}...{ending}" if beginning or ending else ""
    raise VarroError(
        f"No one word{letters} makes '{gap.filled('...')}' a regular {wanted}. "
        "Give one verse to a line, with / between lines and spaces around the gap. Varro allows no "
        "hiatus, resolution or spondaic fifth foot here."
    )


def _scans(metre: str, words: Sequence[Shapes]) -> bool:
    rules = metre_rules(metre, False)
    return rules.ends(rules.after(LINE_START, *words))


def _completes(
    metre: str, left: Sequence[Shapes], right: Sequence[Shapes]
) -> Callable[[WordShape], bool]:
    rules = metre_rules(metre, False)
    states = rules.after(LINE_START, *left)

    @cache
    def closes(state: State) -> bool:
        return rules.ends(rules.after(frozenset([state]), *right))

    return lambda shape: any(map(closes, rules.after(states, [shape])))


def _in_place(gap: Gap, fit: Fit) -> Callable[[str, Shapes], list[Word]]:
    """Sets a word among those of its sentence, with the quantities that the verse then has."""
    earlier = unfinished_period(words_of(" ".join(gap.earlier)))
    later = words_of(" ".join(gap.later[:1]))

    def sentence(spelling: str, shapes: Shapes) -> list[Word]:
        line = [*fit.left, shapes, *fit.right]
        quantities = metre_rules(fit.metre, False).final_quantities(LINE_START, line)
        words = zip(words_of(gap.filled(spelling)), quantities, strict=True)
        return [*earlier, *(word._replace(quantities=each) for word, each in words), *later]

    return sentence
