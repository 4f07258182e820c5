"""The scanner's accuracy on Latin: python -m benchmarks.metre.dactyls [--development]

Dactyls against Pedecerto, Seneca's trimeters, and texts that must not pass as verse.
"""

import random
import re
import sys

import numpy as np

from benchmarks.metre.plays import SENECA_TRIMETERS, within
from training.data import collection
from varro.languages.latin.sounds import pronounce
from varro.metre import scan_passage
from varro.readers import load, parse, read_pedecerto

TEST = {"Silius": "SIL-puni", "Metamorphoses": "OV-meta", "Propertius": "PROP-ele?"}
DEVELOPMENT = {"Fasti": "OV-fast", "Amores": "OV-amo?", "Ex Ponto": "OV-pon?"}
PROSE = ("caesar.de_bello_gallico.part.1", "cicero.de_amicitia", "tacitus.agricola")


def gold_feet(line):
    """Pedecerto's pattern as Varro writes it, or nothing if it has not scanned the line."""
    feet = re.match("[DS]*", line.pattern or "")[0]
    return (feet + "D")[:5] if feet and line.metre == "H" else feet


def against_pedecerto(files):
    """For each line that Pedecerto scans: whether Varro agrees, and how confident it is."""
    right, confidence = [], []
    for path in sorted(collection("pedecerto").glob(f"{files}.xml")):
        scansion = scan_passage(load(path))
        gold = np.array([gold_feet(line) for line in read_pedecerto(path)])
        right += list((gold == scansion.feet)[gold != ""])
        confidence += list(scansion.confidence[gold != ""])
    return np.array(right), np.array(confidence)


def dactyls(works):
    results = {name: against_pedecerto(files) for name, files in works.items()}
    for name, (right, _) in results.items():
        print(f"{name}: {right.mean():.2%} of {len(right):,} lines agree with Pedecerto")
    right, confidence = map(np.concatenate, zip(*results.values(), strict=True))
    wrong = ~right[np.argsort(confidence, kind="stable")]
    print(f"The least confident 2% hold {wrong[: len(wrong) // 50].sum()} of {wrong.sum()} errors")
    for low, high in ((0.01, 0.9), (0.9, 0.99), (0.99, 1.01)):
        band = (confidence >= low) & (confidence < high)
        stated, found = confidence[band].mean(), right[band].mean()
        print(f"  {band.sum():,} lines with mean confidence {stated:.2%}: {found:.2%} agree")


def scan_lines(lines, **options):
    return scan_passage(parse("\n".join(lines), form="verse", language="latin"), **options)


def seneca(rng):
    scanned, shuffled = [], []
    for play, ranges in SENECA_TRIMETERS.items():
        passage = load(next(collection("perseus-latin").rglob(f"phi1017.{play}.*lat*.xml")))
        scansion = scan_passage(passage)
        spoken = within(scansion, ranges)
        scanned += list(scansion.in_metre("trimeter")[spoken])
        for line in np.flatnonzero(spoken & ~scansion.shared):
            words = passage.lines[line].split()
            shuffled.append(" ".join(rng.sample(words, len(words))))
    print(f"Seneca: {np.mean(scanned):.2%} of {len(scanned):,} trimeters scan")
    print(f"  with each line's words shuffled: {scan_lines(shuffled).scanned.mean():.2%}")
    forced = scan_lines(shuffled, metre="trimeter").scanned.mean()
    print(f"  shuffled, and said to be trimeters: {forced:.2%}")


def prose_chunks(rng, fewest=13, most=17):
    """Runs of whole words with about as many syllables as a verse."""
    for name in PROSE:
        passage = load(next(collection("tesserae-latin").rglob(f"{name}.tess")))
        chunk, syllables, wanted = [], 0, rng.randint(fewest, most)
        for word in passage.words:
            chunk.append(word)
            if (syllables := syllables + len(pronounce(word))) >= wanted:
                if syllables <= most:
                    yield " ".join(chunk)
                chunk, syllables, wanted = [], 0, rng.randint(fewest, most)


def prose(rng):
    chunks = list(prose_chunks(rng))
    print(f"Of {len(chunks):,} chunks of prose, there pass as verse:")
    print(f"  all in one file: {scan_lines(chunks).scanned.mean():.2%}")
    alone = [scan_lines([chunk]).scanned[0] for chunk in rng.sample(chunks, 500)]
    print(f"  each alone (500 of them): {np.mean(alone):.2%}")
    verse = iter(load(collection("pedecerto") / "STAT-theb.xml").lines * 4)
    mixed = [line for chunk in chunks for line in (chunk, *(next(verse) for _ in range(9)))]
    print(f"  as every tenth line among hexameters: {scan_lines(mixed).scanned[::10].mean():.2%}")
    for fewest, most in ((8, 12), (18, 22)):  # like anapaests, and like the long verses of comedy
        chunks = list(prose_chunks(rng, fewest, most))
        alone = [scan_lines([chunk]).scanned[0] for chunk in rng.sample(chunks, 300)]
        together = scan_lines(chunks).scanned.mean()
        print(
            f"  {fewest}-{most} syllables: {together:.2%} in one file, {np.mean(alone):.2%} alone"
        )


def unknown_metres():
    for language, author in (("greek", "pindar"), ("greek", "bacchylides")):
        paths = sorted(collection(f"tesserae-{language}").rglob(f"{author}.*.tess"))[:6]
        scanned = np.concatenate([scan_passage(load(path, form="verse")).scanned for path in paths])
        print(f"{author.title()}: {scanned.mean():.2%} of {len(scanned):,} lines get a metre")


if __name__ == "__main__":
    dactyls(DEVELOPMENT if "--development" in sys.argv else TEST)
    seneca(random.Random(0))
    prose(random.Random(0))
    unknown_metres()
