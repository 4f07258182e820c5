"""The metres of drama: python -m benchmarks.metre.drama [--development]

Roman comedy has no gold scansions, so each figure stands beside that for the same lines with their
words shuffled. No model has learned from the test comedies. Euripides and Phaedrus are scored by
benchmarks.metre.left_out, with models that lack them.
"""

import json
import random
import re
import sys
from collections import Counter
from difflib import SequenceMatcher

import numpy as np

from benchmarks.metre.plays import (
    COMEDY,
    DEVELOPMENT_COMEDY,
    IAMBIC,
    SENECA_ANAPAESTS,
    SENECA_TRIMETERS,
    within,
)
from training.data import collection
from varro.metre import scan_passage
from varro.metre.style.drama import final_o, in_dialogue, laws, resolutions, sense_pauses
from varro.metre.style.places import Places
from varro.readers import load, parse

# The lines of the Medea whose anapaests are scanned in the gold
MEDEA_ANAPAESTS = "96-131 160-167 1081-1115 1389-1414"
TESSERAE_TITLES = {
    "Iphigenia in Tauris": "iphigenia_tauris",
    "Iphigenia in Aulis": "iphigenia_aulis",
}


def play(name):
    folders = ("tesserae-latin", "tesserae-latin-more", "tesserae-greek", "latin-library-all")
    paths = (path for folder in folders for path in collection(folder).rglob(f"{name}.t*"))
    if "{" not in (text := (path := next(paths)).read_text("utf-8")):
        return load(path, form="verse")
    return parse(re.sub(r"{\w+\.} ?", "", text), form="verse")  # the speakers of one Phormio


def scan_shuffled(lines, rng, **options):
    shuffled = (" ".join(rng.sample(words := line.split(), len(words))) for line in lines)
    return scan_passage(parse("\n".join(shuffled), form="verse", language="latin"), **options)


def with_controls(name, scansion, lines, metre, model=None):
    """Print how many of some lines are given their metre, and return that with the laws' counts."""
    rng, texts = random.Random(0), [scansion.passage.lines[i] for i in np.flatnonzero(lines)]
    right = lines & scansion.in_metre(metre)
    forced = scan_shuffled(texts, rng, metre=metre, model=model)
    counts = Counter(
        lines=lines.sum(),
        right=right.sum(),
        doubtful=(scansion.confidence[right] < 0.9).sum(),
        shuffled=scan_shuffled(texts, rng, model=model).scanned.sum(),
        forced=forced.scanned.sum(),
    )
    for label, its, scanned in (("real", scansion, right), ("shuffled", forced, forced.scanned)):
        for law in laws(Places(its), metre) if metre != IAMBIC else ():
            counts[label, law.name, "applies"] += law.applies[scanned].sum()
            counts[label, law.name, "broken"] += law.broken[scanned].sum()
    report(f"{name}, {metre}", counts)
    return counts


def report(name, counts):
    shares = {key: counts[key] / counts["lines"] for key in ("right", "shuffled", "forced")}
    print(
        f"{name}: {shares['right']:.1%} of {counts['lines']:,}; shuffled {shares['shuffled']:.1%}, "
        f"with the metre named {shares['forced']:.1%}; "
        f"confidence under 90% in {counts['doubtful'] / counts['right']:.0%}"
    )
    for law in ("Meyer's law", "Luchs's law"):
        held = [
            f"{label} {1 - counts[label, law, 'broken'] / applies:.1%} of {applies:,}"
            for label in ("real", "shuffled")
            if (applies := counts[label, law, "applies"])
        ]
        if held:
            print(f"    {law} holds: {'; '.join(held)}")


def comedy(plays, model=None):
    totals = {}
    for name, metres in plays.items():
        scansion = scan_passage(play(name), model=model)
        for metre, ranges in metres.items():
            counts = with_controls(name, scansion, within(scansion, ranges), metre, model)
            totals.setdefault((name.split(".")[0], metre), Counter()).update(counts)
    for (author, metre), counts in totals.items():
        report(f"ALL {author}, {metre}", counts)


def whole_plays():
    """The files of the Adelphoe have not the usual numbers. Tesserae's Terence is raw OCR."""
    for name in ("ter.adel", "ter.phormio", "terence.adelphi", "terence.phormio"):
        scanned = scan_passage(play(name)).scanned
        print(f"{name}: {scanned.mean():.1%} of all {len(scanned):,} rows have a metre")


def phaedrus(model):
    scansion = scan_passage(play("phaedrus.fabulae_aesopiae"), model=model)
    with_controls("Phaedrus", scansion, scansion.ends_verse, "senarius", model)


def seneca(model=None):
    found = {"trimeter": Counter(), "anapaests": Counter()}
    for number, ranges in SENECA_TRIMETERS.items():
        path = next(collection("perseus-latin").rglob(f"phi1017.{number}.*lat*.xml"))
        scansion = scan_passage(load(path), model=model)
        metres, places = np.array(scansion.metre), Places(scansion)
        found["trimeter"].update(metres[within(scansion, ranges)].tolist())
        if number in SENECA_ANAPAESTS:
            found["anapaests"].update(metres[within(scansion, SENECA_ANAPAESTS[number])].tolist())
        lines = in_dialogue(scansion, "trimeter")
        inside, at_end = (pauses[lines].sum() for pauses in sense_pauses(places))
        print(
            f"{scansion.passage.name}: {inside / (inside + at_end):.1%} of sense-pauses inside the "
            f"line; {final_o(places)[1][lines].sum()} shortened final -o"
        )
    for name, metres in found.items():
        print(f"Seneca's {metres.total():,} lines of {name}: {metres.most_common()}")


def aristophanes(model=None):
    for name in ("aristophanes.plutus", "aristophanes.frogs", "sophocles.philoctetes"):
        metres = Counter(scan_passage(play(name), model=model).metre)
        print(f"{name}: {metres.most_common()}")


def euripides(model):
    folder = collection("known-answers-more") / "drama"
    gold = json.loads(re.sub(r",\s*]", "]", (folder / "scansion_dev.json").read_text("utf-8")))
    signs = [row["scan"].replace("|", "").replace("v", "u")[:-1] + "x" for row in gold]
    wanted = [its for its, row in zip(signs, gold, strict=True) if row["meter"] == "ANAPESTS"]
    medea = scan_passage(play("euripides.medea"), model=model)
    ours = np.array(medea.quantities)[within(medea, MEDEA_ANAPAESTS)].tolist()
    # The gold numbers its lines in its own way, so the two are aligned in order.
    blocks = SequenceMatcher(None, wanted, ours, autojunk=False).get_matching_blocks()
    print(f"Medea: {sum(block.size for block in blocks)} of {len(wanted)} anapaestic lines agree")

    for row in (folder / "CeadelCounts.txt").read_text("utf-8").splitlines():
        title, trimeters, resolved = re.fullmatch(r"(\D+?) +(\d+) +\d+ +(\d+)\s*", row).groups()
        name = TESSERAE_TITLES.get(title, title.lower().replace(" ", "_"))
        scansion = scan_passage(play(f"euripides.{name}"), model=model)
        lines = in_dialogue(scansion, "trimeter")
        count, (porson,) = resolutions(scansion)[lines].sum(), laws(Places(scansion), "trimeter")
        rate = count / lines.sum() / (int(resolved) / int(trimeters))
        print(
            f"{title}: {count} resolutions in {lines.sum()} trimeters, Ceadel {resolved} in "
            f"{trimeters}: {count / int(resolved) - 1:+.0%}, or by the line {rate - 1:+.0%}; "
            f"{porson.broken[lines].sum()} breaches of Porson's law"
        )


if __name__ == "__main__":
    comedy(DEVELOPMENT_COMEDY if "--development" in sys.argv else COMEDY)
    whole_plays()
    seneca()
    aristophanes()
