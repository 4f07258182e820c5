"""Trains the tiny models that later releases must open: ``python make_stored.py FOLDER``.

Run it for a new version of the format, into a new folder under ``stored/``. Never remake an old
one. The texts are invented here, and the models are of no use but as specimens.
"""

import json
import random
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

import varro

# Any word from each row, in order, makes a hexameter.
HEXAMETERS = {
    "Aulus": """litora moenia carmina tempora numina corpora
        felices fatales mortales crudeles
        veteres dominos socios miseros longos
        fatalia mortalia caelestia crudelia
        ventos campos fata regna""",
    "Bassus": """murmura sidera flumina lumina pectora corpora
        divinos Romanos ventosos crudeles
        longos magnos duros multos miseros
        regalia navalia caelestia crudelia
        bella dona muros regna""",
}
NOUNS, VERBS = ["puell", "ros", "terr", "aqu", "regin", "femin"], ["am", "laud", "port", "uoc"]
SMALL = {"steps": 30, "width": 64, "layers": 1}
OPTIONS = {
    "profiles": {},
    "additive": {},
    "cnn": {"window": 4, "epochs": 3},
    "lstm": {"window": 4, "epochs": 3},
    "base-generator": SMALL,
    "character": {**SMALL, "steps": 200, "batch_size": 4, "author": "Aulus"},
}


def verses(poet, count, seed):
    chance, slots = random.Random(seed), [row.split() for row in HEXAMETERS[poet].splitlines()]
    return "\n".join(" ".join(map(chance.choice, slots)) for _ in range(count))


def treebank():
    rows = []
    for n, (subject, thing) in enumerate((a, b) for a in NOUNS for b in NOUNS if a != b):
        verb = VERBS[n % len(VERBS)]
        rows += [
            f"1\t{subject}a\t{subject}a\tNOUN\t_\tCase=Nom\t_\t_\t_\t_",
            f"2\t{thing}am\t{thing}a\tNOUN\t_\tCase=Acc\t_\t_\t_\t_",
            f"3\t{verb}at\t{verb}o\tVERB\t_\tVerbForm=Fin\t_\t_\t_\t_\n",
        ]
    return "\n".join(rows)


def make(folder, scratch):
    (poets := scratch / "poets").mkdir()
    for seed, poet in enumerate(HEXAMETERS):
        (poets / f"{poet}_Carmina.txt").write_text(verses(poet, 400, seed))
    (scratch / "primer.conllu").write_text(treebank())
    (folder / "bassus.txt").write_text(verses("Bassus", 64, 9) + "\n")
    for kind, options in OPTIONS.items():
        output = folder / f"{kind.removeprefix('base-')}.safetensors"
        varro.train(kind, poets, output=output, **options)
    with patch.multiple("varro.grammar.training.trainable", _WIDTH=16, _STATE=16, _MIXED=16):
        varro.train("tagger", scratch / "primer.conllu", output=folder / "tagger.safetensors")
    answers = {
        kind: varro.attribute(folder / "bassus.txt", model=folder / f"{kind}.safetensors")
        .tables["candidates"]
        .set_index("author")
        .probability["Bassus"]
        for kind in ("profiles", "additive", "cnn", "lstm")
    }
    (folder / "probabilities.json").write_text(json.dumps(answers, indent=1) + "\n")


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(sys.argv[1]), Path(scratch))
