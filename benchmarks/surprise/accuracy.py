"""How well surprise finds another poet in the Iliad.

    python -m benchmarks.surprise.accuracy [TRIALS]

Varro's settings were chosen without the Iliad, Apollonius or the Works and Days.
"""

import sys

import numpy as np
from sklearn.metrics import roc_auc_score

import varro
from training.data import collection
from varro.readers import load
from varro.surprisal import CharacterModel
from varro.surprisal.characters.grams import Split
from varro.surprisal.runs import LISTED, SIGNIFICANCE, find_runs, strangeness
from varro.surprisal.statistics import pearson, spearman

HELD_OUT = ("3", "11", "17", "22")
FOREIGN_VERSES, PLANTED = 2000, 10
TIERS = ("listed", "significant in its book", "significant in the whole text")
KENLM = (2.109, 0.846, 0.807, 0.964)  # order 5, modified Kneser-Ney, on the paper's spelling


def greek(author, work):
    return load(next((collection("perseus-greek") / "data" / author / work).glob("*grc*.xml")))


def latin(author, work):
    return load(next((collection("perseus-latin") / "data" / author / work).glob("*lat*.xml")))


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


def tiers(p, p_text):
    """Whether a run is listed, significant within its book, and significant in the whole text."""
    return p < LISTED, p < SIGNIFICANCE, p_text < SIGNIFICANCE


def planted_runs(host, guest, trials):
    """For each tier, the share of trials in which a run holds five or more of ten planted lines.

    A planting does not change the model of its book, which is that of the other books. So each
    book is scored once with all its plantings, which are then spliced in one at a time.
    """
    model, books = CharacterModel(), list(host.divisions().values())
    random, each = np.random.default_rng(0), trials // len(books)
    starts = random.integers(len(guest) - PLANTED + 1, size=(len(books), each))
    parts = [
        [book, *(guest[s : s + PLANTED] for s in row)]
        for book, row in zip(books, starts, strict=True)
    ]
    letters = model.read([passage for part in parts for passage in part])
    fold = np.repeat(np.arange(len(books)), [sum(map(len, part)) for part in parts])
    native = np.concatenate([np.arange(len(b) + each * PLANTED) < len(b) for b in books])
    bits = model.bits_and_plain_bits(letters, Split.leaving_out(fold, native))
    scores = strangeness(letters, bits, host)
    found, book = [], fold[native]
    for planted, target in zip(
        scores[~native].reshape(-1, PLANTED), fold[~native][::PLANTED], strict=True
    ):
        at = random.choice(np.flatnonzero(book == target))
        runs = find_runs(
            np.insert(scores[native], at, planted), np.insert(book, at, [target] * PLANTED)
        )
        hits = [r for r in runs if min(r.stop, at + PLANTED) - max(r.start, at) >= PLANTED / 2]
        found.append(tiers(*min(((r.p_book, r.p_text) for r in hits), default=(1, 1))))
    return np.mean(found, axis=0)


def untouched(name, poem):
    tables = varro.surprise(poem).tables
    lines, runs, books = tables["lines"], tables["runs"], len(tables["books"])
    pair = lines.adjusted.to_numpy(), lines.ivf.to_numpy()
    print(f"{name}: adjusted and IVF, Spearman {spearman(*pair):.3f}, Pearson {pearson(*pair):.3f}")
    for tier, kept in zip(TIERS, tiers(runs.p, runs.p_text), strict=True):
        touched = runs.start[kept].str.split(".").str[0].nunique()
        print(
            f"  {tier}: {kept.sum()} runs, in {touched} of {books} untouched books, "
            f"{runs.lines[kept].sum() / len(lines):.1%} of the lines"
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
    for name, host, guest in (
        ("Apollonius in the Iliad", iliad, apollonius),
        ("Apollonius in the Odyssey", odyssey, apollonius),
        ("Works and Days in the Iliad", iliad, hesiod),
        ("Lucan in the Aeneid", latin("phi0690", "phi003"), latin("phi0917", "phi001")),
    ):
        shares = zip(TIERS, planted_runs(host, guest, int(trials)), strict=True)
        print(f"Ten lines of {name}:", ", ".join(f"{tier} {share:.1%}" for tier, share in shares))


if __name__ == "__main__":
    main(*sys.argv[1:])
