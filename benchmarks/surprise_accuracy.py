"""How well surprise finds another poet in the Iliad.

    python -m benchmarks.surprise_accuracy [TRIALS]

Varro's settings were chosen on the Odyssey, the Aeneid and the Metamorphoses, with other guests.
"""

import sys

import numpy as np
from sklearn.metrics import roc_auc_score

import varro
from training.data import collection
from varro.readers import load
from varro.surprisal import CharacterModel
from varro.surprisal.grams import Split
from varro.surprisal.rarity import proper_names
from varro.surprisal.runs import SIGNIFICANCE, find_runs, strangeness
from varro.surprisal.statistics import pearson, spearman

HELD_OUT = ("3", "11", "17", "22")
FOREIGN_VERSES, PLANTED = 2000, 10
KENLM = (2.109, 0.846, 0.807, 0.964)  # order 5, modified Kneser-Ney, on the paper's spelling


def greek(author, work):
    return load(next((collection("perseus-greek") / "data" / author / work).glob("*grc*.xml")))


def auc(foreign, genuine, length=1):
    means = [np.convolve(s[np.isfinite(s)], np.ones(length), "valid") for s in (genuine, foreign)]
    return roc_auc_score(np.repeat([0, 1], list(map(len, means))), np.concatenate(means))


def single_verses(model, speller, iliad, guests):
    """Bits per character, and the three AUCs, for ``model`` on the spelling of ``speller``."""
    books = iliad.divisions()
    letters = speller.read([iliad, *guests])
    names = np.repeat(
        [*books, "Apollonius", "Hesiod"], [*map(len, books.values()), *map(len, guests)]
    )
    fold = np.cumsum(np.append(False, names[1:] != names[:-1]))
    homer, genuine = np.isin(names, list(books)), np.isin(names, HELD_OUT)
    by_book = letters.per_letter(model.letter_bits(letters, Split.leaving_out(fold, homer)))
    bits = letters.per_letter(model.letter_bits(letters, Split.leaving_out(fold, homer & ~genuine)))
    apollonius, hesiod = bits[names == "Apollonius"], bits[names == "Hesiod"]
    return (
        np.nanmean(by_book[homer]),
        auc(apollonius, bits[genuine]),
        auc(hesiod, bits[genuine]),
        auc(hesiod, bits[genuine], 10),
    )


def planted_runs(host, guest, trials):
    """The shares of trials in which ten planted lines are in a run: by p, and by p_text.

    Each book is tried in turn. Its model is that of the other books, which a planting does not
    change, so the guest is scored once a book and its lines are spliced in among the host's.
    """
    model, books, random = CharacterModel(), host.divisions(), np.random.default_rng(0)
    letters = model.read([host, *[guest] * len(books)])
    book = np.repeat(np.arange(len(books)), [*map(len, books.values())])
    fold = np.append(book, np.repeat(np.arange(len(books)), len(guest)))
    order = np.argsort(fold, kind="stable")
    letters, fold, native = letters.take(order), fold[order], order < len(host)
    bits = model.letter_bits(letters, Split.leaving_out(fold, native))
    usual = bits[np.repeat(native, letters.line_lengths)].mean()
    scores = strangeness(letters, bits - usual, proper_names(letters))
    found = []
    for trial in range(trials):
        target = trial % len(books)
        at = random.choice(np.flatnonzero(book == target))
        start = random.integers(len(guest) - PLANTED + 1)
        planted = scores[~native & (fold == target)][start : start + PLANTED]
        runs = find_runs(
            np.insert(scores[native], at, planted), np.insert(book, at, [target] * PLANTED)
        )
        hits = [r for r in runs if min(r.stop, at + PLANTED) - max(r.start, at) >= PLANTED / 2]
        found.append((bool(hits), any(run.p_text < SIGNIFICANCE for run in hits)))
    return np.mean(found, axis=0)


def untouched(name, poem):
    tables = varro.surprise(poem).tables
    lines, runs, books = tables["lines"], tables["runs"], len(tables["books"])
    pair = lines.adjusted.to_numpy(), lines.ivf.to_numpy()
    print(
        f"{name}: adjusted with IVF, Spearman {spearman(*pair):.3f}, Pearson {pearson(*pair):.3f}"
    )
    for label, kept in (("p", runs), ("p_text", runs[runs.p_text < SIGNIFICANCE])):
        touched = kept.start.str.split(".").str[0].nunique()
        print(
            f"  by {label}: {len(kept)} runs, in {touched} of {books} untouched books, "
            f"{kept.lines.sum() / len(lines):.1%} of the lines"
        )


def main(trials=960):
    iliad, odyssey = greek("tlg0012", "tlg001"), greek("tlg0012", "tlg002")
    apollonius, hesiod = greek("tlg0001", "tlg001"), greek("tlg0020", "tlg002")
    guests = [apollonius[:FOREIGN_VERSES], hesiod[:FOREIGN_VERSES]]
    paper, default, fifth = CharacterModel("holm"), CharacterModel(), CharacterModel(order=5)
    print(f"{'':34}{'bits':>8}{'Apoll.':>8}{'Hesiod':>8}{'ten':>8}")
    for name, figures in {
        "KenLM, order 5 (reference)": KENLM,
        "holm": single_verses(paper, paper, iliad, guests),
        "order 5, the paper's spelling": single_verses(fifth, paper, iliad, guests),
        "default, the paper's spelling": single_verses(default, paper, iliad, guests),
        "default": single_verses(default, default, iliad, guests),
    }.items():
        print(f"{name:34}" + "".join(f"{figure:8.3f}" for figure in figures))
    untouched("Iliad", iliad)
    untouched("Odyssey", odyssey)
    for name, guest in zip(("Apollonius", "Works and Days"), guests, strict=True):
        by_book, by_text = planted_runs(iliad, guest, int(trials))
        print(f"Ten lines of {name} found: {by_book:.1%} by p, {by_text:.1%} by p_text")


if __name__ == "__main__":
    main(*sys.argv[1:])
