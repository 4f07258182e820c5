"""The scanner's accuracy on Latin: python -m benchmarks.metre.dactyls [--development]

Dactyls against Pedecerto, Seneca's trimeters, and texts that must not pass as verse.
"""

import random
import re
import sys

import numpy as np

from training.data import collection
from varro.languages.latin.sounds import pronounce
from varro.metre import scan_passage
from varro.readers import load, parse, read_pedecerto

TEST = {"Silius": "SIL-puni", "Metamorphoses": "OV-meta", "Propertius": "PROP-ele?"}
DEVELOPMENT = {"Fasti": "OV-fast", "Amores": "OV-amo?", "Ex Ponto": "OV-pon?"}
# The lines of dialogue in trimeters, by Perseus's number for the play
SENECA = {
    "phi001": "1-124 205-523 592-829 895-1053 1138-1344",  # Hercules
    "phi002": "1-66 164-370 409-704 736-813 861-1008 1056-1179",  # Trojan Women
    "phi003": "1-664",  # Phoenician Women
    "phi004": "1-55 116-300 380-578 670-739 879-1027",  # Medea
    "phi005": "85-273 358-735 829-958 991-1122 1156-1200 1213-1280",  # Phaedra
    "phi006": "1-109 202-222 239-402 509-708 764-881 915-979 998-1061",  # Oedipus
    "phi007": "1-56 108-309 392-588 693-758 775-807 867-1012",  # Agamemnon
    "phi008": "1-121 176-335 404-545 623-788 885-919 970-1112",  # Thyestes
}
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
    for play, ranges in SENECA.items():
        passage = load(next(collection("perseus-latin").rglob(f"phi1017.{play}.*lat*.xml")))
        spans = [range(int(a), int(b) + 1) for a, b in re.findall(r"(\d+)-(\d+)", ranges)]
        numbers = [int(re.findall(r"\d+", ref)[-1]) for ref in passage.refs]
        scansion = scan_passage(passage)
        spoken = np.array([any(number in span for span in spans) for number in numbers])
        # A verse that speakers share counts once.
        scanned += list(scansion.in_metre("trimeter")[spoken & (np.diff(numbers, prepend=0) != 0)])
        for line in np.flatnonzero(spoken & ~scansion.shared):
            words = passage.lines[line].split()
            shuffled.append(" ".join(rng.sample(words, len(words))))
    print(f"Seneca: {np.mean(scanned):.2%} of {len(scanned):,} trimeters scan")
    print(f"  with each line's words shuffled: {scan_lines(shuffled).scanned.mean():.2%}")
    forced = scan_lines(shuffled, metre="trimeter").scanned.mean()
    print(f"  shuffled, and said to be trimeters: {forced:.2%}")


def prose_chunks(rng):
    """Runs of whole words with 13 to 17 syllables."""
    for name in PROSE:
        passage = load(next(collection("tesserae-latin").rglob(f"{name}.tess")))
        chunk, syllables, wanted = [], 0, rng.randint(13, 17)
        for word in passage.words:
            chunk.append(word)
            if (syllables := syllables + len(pronounce(word))) >= wanted:
                if syllables <= 17:
                    yield " ".join(chunk)
                chunk, syllables, wanted = [], 0, rng.randint(13, 17)


def prose(rng):
    chunks = list(prose_chunks(rng))
    print(f"Of {len(chunks):,} chunks of prose, there pass as verse:")
    print(f"  all in one file: {scan_lines(chunks).scanned.mean():.2%}")
    alone = [scan_lines([chunk]).scanned[0] for chunk in rng.sample(chunks, 1000)]
    print(f"  each alone (1,000 of them): {np.mean(alone):.2%}")
    verse = iter(load(collection("pedecerto") / "STAT-theb.xml").lines * 4)
    mixed = [line for chunk in chunks for line in (chunk, *(next(verse) for _ in range(9)))]
    print(f"  as every tenth line among hexameters: {scan_lines(mixed).scanned[::10].mean():.2%}")


def unknown_metres():
    for language, author in (("latin", "plautus"), ("latin", "terence"), ("greek", "pindar")):
        paths = sorted(collection(f"tesserae-{language}").rglob(f"{author}.*.tess"))[:6]
        scanned = np.concatenate([scan_passage(load(path, form="verse")).scanned for path in paths])
        print(f"{author.title()}: {scanned.mean():.2%} of {len(scanned):,} lines get a metre")


if __name__ == "__main__":
    dactyls(DEVELOPMENT if "--development" in sys.argv else TEST)
    seneca(random.Random(0))
    prose(random.Random(0))
    unknown_metres()
