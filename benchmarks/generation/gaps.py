"""How often `varro fill` restores a word, beside a word-trigram model with the same metre.

python -m benchmarks.generation.gaps [--validation] [--verses 1000]

One word, drawn at random, is taken from each verse. Both models see two lines before it and one
after, with their punctuation, and choose among the same words.
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

import numpy as np

import varro
from training.generator_corpus import TEST, VALIDATION, dactylic_verse, matches
from varro.generation.alphabet import UNIT, plain_text, plain_word
from varro.generation.corpus import TrainingText
from varro.generation.filling import Gap, Metre, fitting_words
from varro.generation.transformer.model import shipped_generator
from varro.text import WORD

DISCOUNT = 0.85


class Question(NamedTuple):
    author: str
    verse: str
    answer: str


def questions(books: Sequence[TrainingText], count: int) -> Iterator[Question]:
    chooser = random.Random(0)
    places = [(book, line) for book in books for line in range(len(book.lines))]
    for book, number in chooser.sample(places, count):
        line = book.lines[number]
        word = chooser.choice(list(WORD.finditer(line)))
        damaged = f"{line[: word.start()]} ___ {line[word.end() :]}"
        around = [*book.lines[max(number - 2, 0) : number], damaged, *book.lines[number + 1 :][:1]]
        yield Question(book.author, " / ".join(around), plain_word(word[0]))


class Trigrams:
    """Interpolated Kneser-Ney (Chen and Goodman 1999) over words, marks and line ends."""

    def __init__(self, texts: Sequence[TrainingText], words: Sequence[str]) -> None:
        self.ids = {word: number for number, word in enumerate(words)}
        units = UNIT.findall("".join(plain_text(text.lines) for text in texts))
        ids = np.array([self.ids.setdefault(unit, len(self.ids)) for unit in units])
        self.size = size = len(self.ids) + 1  # the last is any unknown word
        triples = np.unique((ids[:-2] * size + ids[1:-1]) * size + ids[2:], return_counts=True)
        pairs = np.unique(triples[0] % size**2, return_counts=True)
        singles = np.bincount(pairs[0] % size, minlength=size) + 0.1
        self.singles, self.orders = singles / singles.sum(), []
        for keys, counts in (pairs, triples):
            contexts, firsts, kinds = np.unique(keys // size, return_index=True, return_counts=True)
            self.orders.append((keys, counts, contexts, np.add.reduceat(counts, firsts), kinds))

    def chance(self, first, second, word):
        chance = self.singles[word]
        for context, order in zip((second, first * self.size + second), self.orders, strict=True):
            keys, counts, contexts, totals, kinds = order
            seen = _looked_up(keys, counts, context * self.size + word)
            total, kind = (_looked_up(contexts, values, context) for values in (totals, kinds))
            mixed = (np.maximum(seen - DISCOUNT, 0) + DISCOUNT * kind * chance) / total.clip(1)
            chance = np.where(total > 0, mixed, chance)
        return chance

    def best(self, gap: Gap, candidates: np.ndarray) -> np.ndarray:
        before, after = UNIT.findall(f"\n.\n{gap.before}")[-2:], UNIT.findall(gap.after)[:2]
        known = [np.int64(self.ids.get(unit, self.size - 1)) for unit in before + after]
        run = [*known[:2], candidates, *known[2:]]
        scores = sum(np.log(self.chance(*run[n : n + 3])) for n in range(len(run) - 2))
        return candidates[np.argsort(-scores)[:10]]


def _looked_up(keys: np.ndarray, values: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    rows = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    return values[rows] * (keys[rows] == wanted)


def outcomes(question: Question, trigrams: Trigrams) -> dict[str, float]:
    (author, verse, answer), lexicon = question, shipped_generator().lexicon
    start = time.process_time()
    try:
        ours = varro.fill(verse, author=author).blocks[0].columns["word"]
    except varro.VarroError:
        return {"refused": 1}
    found = {"CPU seconds": time.process_time() - start}
    gap = Gap.of(verse)
    fitting = fitting_words(gap, lexicon, get_args(Metre)).words.nonzero()[0]
    found["the answer is known and fits"] = int(trigrams.ids.get(answer, -1) in fitting)
    theirs = [lexicon.words[word] for word in trigrams.best(gap, fitting)]
    for name, words in (("Varro", list(map(plain_word, ours))), ("trigrams", theirs)):
        found |= {
            f"{name}, first": int(answer == words[0]),
            f"{name}, in ten": int(answer in words),
        }
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--validation", action="store_true", help="leave the test books unseen")
    parser.add_argument("--verses", type=int, default=1000)
    options = parser.parse_args()
    texts, lexicon = dactylic_verse(), shipped_generator().lexicon
    trigrams = Trigrams(texts.training, lexicon.words)
    titles = VALIDATION if options.validation else TEST
    books = [book for book in texts.test + texts.validation if matches(book.title, titles)]
    counts = Counter()
    for number, question in enumerate(questions(books, options.verses), 1):
        counts.update(outcomes(question, trigrams))
        if number % 100 == 0 or number == options.verses:
            means = (f"{name} {count / number:.3f}" for name, count in counts.items())
            print(f"{number} verses: {'; '.join(means)}", flush=True)


if __name__ == "__main__":
    main()
