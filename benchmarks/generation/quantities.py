"""Checks the quantities of generated verse against Pedecerto's, which trained nothing in Varro."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from training.data import collection
from varro.metre import scan_passage
from varro.metre.metres.automaton import quantities_of
from varro.readers import normalise, read_pedecerto
from varro.text import Passage

Spoken = tuple[str, str, bool]  # a form, the weights of its pronounced syllables, whether elided


def facts(line: Sequence[Spoken]) -> Iterator[tuple[tuple[str, str], str]]:
    """Each word's stem, and its ending where the next word leaves that its natural length."""
    for (form, weights, elided), (following, its_weights, _) in pairwise([*line, ("", "x", False)]):
        if not (weights and its_weights):  # est, or its host
            continue
        yield (form, "stem"), weights if elided else weights[:-1]
        before_vowel = re.match(r"h?(?:[aeo]|[iu][^aeiou])", following)
        before_consonant = re.match(r"(?:[bcdfglmnprst]|qu)[aeiou]", following)
        if not elided and (before_consonant if form[-1] in "aeiou" else before_vowel):
            yield (form, "ending"), weights[-1]


def pedecerto_lines() -> Iterator[list[Spoken]]:
    signs = str.maketrans("ATXbc", "---uu", "0123456789")
    for file in sorted(collection("pedecerto").rglob("*.xml")):
        for line in read_pedecerto(file):
            if line.metre in ("H", "P"):
                yield [(normalise(w.text), w.sy.translate(signs), w.mf == "SY") for w in line.words]


def our_lines(passage: Passage) -> Iterator[list[Spoken]]:
    words = scan_passage(passage).words
    spoken = list(zip(passage.words, map(quantities_of, words.shape), words.elided, strict=True))
    return (spoken[start:stop] for start, stop in pairwise(passage.line_starts))


def check_quantities(passages: Sequence[Passage]) -> str:
    known = defaultdict(set)
    for line in pedecerto_lines():
        for question, answer in facts([word for word in line if word[0]]):
            known[question].add(answer)
    ours = [fact for passage in passages for line in our_lines(passage) for fact in facts(line)]
    results = []
    for part in ("stem", "ending"):
        asked = [(question, answer) for question, answer in ours if question[1] == part]
        checked = [(question, answer) for question, answer in asked if question in known]
        wrong = Counter(f"{q[0]} {answer}" for q, answer in checked if answer not in known[q])
        results.append(
            f"{part}s: Pedecerto has {len(checked):,} of {len(asked):,}, and agrees on "
            f"{1 - wrong.total() / len(checked):.2%} (not on {', '.join(list(wrong)[:25])})"
        )
    return "\n  ".join(results)
