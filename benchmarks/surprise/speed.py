"""Surprise beside KenLM: every verse of Homer, under 48 leave-one-book-out models of order 5.

    python -m benchmarks.surprise.speed [FOLDER]

FOLDER holds KenLM's `lmplz` and `query`, built from its source; without it they are sought on the
path. Each figure is the best of three, for whole processes, from files on disk.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.processes import cost
from benchmarks.surprise.published import POEMS, published_scores

REPEATS = 3
BOTH_POEMS = "import sys, varro\nfor poem in sys.argv[1:]: varro.surprise(poem, {})"
SCORES_ONLY = """
import sys
from varro.readers import load
from varro.surprisal import CharacterModel
for poem in sys.argv[1:]:
    CharacterModel(order=5).score(list(load(poem).divisions().values()))
"""


def measure(commands):
    """Wall seconds, CPU seconds and peak MB of (arguments, input file, output file) in turn."""
    runs = []
    for _ in range(REPEATS):
        costs = []
        for arguments, source, target in commands:
            with Path(source).open("rb") as stdin, Path(target).open("wb") as stdout:
                costs.append(cost(arguments, stdin, stdout))
        wall, cpu, megabytes = zip(*costs, strict=True)
        runs.append((sum(wall), sum(cpu), max(megabytes)))
    return min(runs)


def kenlm(programs, folder):
    """The commands that train and query a model for each book. Their input is written here."""
    lmplz, query = (shutil.which(name, path=programs) for name in ("lmplz", "query"))
    if not (lmplz and query):
        raise SystemExit("KenLM's lmplz and query were not found. Name the folder that holds them.")
    train = [lmplz, "-o", "5", "--discount_fallback", "-S", "100M", "--vocab_estimate", "200"]
    commands, model = [], folder / "model.arpa"
    for poem in POEMS:
        verses = published_scores(poem)
        spaced = verses.text.map(lambda verse: " ".join("_".join(verse.split())) + "\n")
        for book in verses.book.unique():
            others, own = folder / f"{poem}-not-{book}", folder / f"{poem}-{book}"
            others.write_text("".join(spaced[verses.book != book]), "utf-8")
            own.write_text("".join(spaced[verses.book == book]), "utf-8")
            commands.append((train, others, model))
            commands.append(([query, "-v", "sentence", model], own, os.devnull))
    return commands


def write_poem(poem, folder, copies=1):
    """Each further copy is in a cipher of its own, so that it is new text to the model."""
    letters, rows = "βγδζθκλμνξπτφχψ", list(published_scores(poem).itertuples())
    ciphers = [str.maketrans(letters, letters[n:] + letters[:n]) for n in range(copies)]
    lines = (
        f"<hom. {24 * n + row.book}.{row.line}>\t{row.text.translate(cipher)}\n"
        for n, cipher in enumerate(ciphers)
        for row in rows
    )
    path = folder / f"{poem}-{copies}.tess"
    path.write_text("".join(lines), "utf-8")
    return path


def python(*arguments):
    return [([sys.executable, *arguments], os.devnull, os.devnull)]


def main(programs=None):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        poems = [write_poem(poem, folder) for poem in POEMS]
        command = ("-m", "varro", "surprise", "--format", "csv")
        jobs = {
            "KenLM, order 5": kenlm(programs, folder),
            "Varro, order 5, scores only": python("-c", SCORES_ONLY, *poems),
            "Varro, order 5, whole report": python("-c", BOTH_POEMS.format("order=5"), *poems),
            "Varro, holm, whole report": python("-c", BOTH_POEMS.format("method='holm'"), *poems),
            "Varro, order 8, whole report": python("-c", BOTH_POEMS.format(""), *poems),
            "varro surprise, Iliad": python(*command, poems[0]),
            "varro surprise, Iliad x 10": python(*command, write_poem("iliad", folder, 10)),
        }
        print(f"{'':32}{'wall s':>8}{'CPU s':>8}{'MB':>8}")
        for name, commands in jobs.items():
            wall, cpu, peak = measure(commands)
            print(f"{name:32}{wall:8.2f}{cpu:8.2f}{peak:8.0f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
