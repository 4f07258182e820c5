"""Attribution of Latin prose that had no part in the profiles, their design or calibration."""

from collections import Counter

import numpy as np

import varro
from training.data import collection
from varro.readers import load

WORDS = 8000  # from the start of each text
CICERO = "pro_murena pro_plancio de_divinatione orator in_l_pisonem pro_sulla lucullus de_domo_sua"
STRANGERS = (
    "scriptores_historiae_augustae.historia_augusta.part.2.books_6-10",
    "q_cicero.on_running_for_consul",
)
POEMS = (
    "lucan.bellum_civile.part.2",
    "ovid.tristia.part.1",
    "horace.satires.part.1",
    "lucretius.de_rerum_natura.part.2",
    "vergil.eclogues",
    "seneca.medea",
    "plautus.captivi",
    "terence.andria",
)


def verdicts(name):
    text = load(collection("tesserae-latin") / "texts" / f"{name}.tess", form="prose")
    opening = text[: np.searchsorted(text.line_starts, WORDS)]
    windows = varro.attribute(opening, window=500).tables["windows"]
    return Counter(windows.verdict[:-1].fillna("no one"))


if __name__ == "__main__":
    print("Cicero", sum((verdicts(f"cicero.{name}") for name in CICERO.split()), Counter()))
    for name in STRANGERS:
        print(name, verdicts(name))
    print("Verse read as prose", sum(map(verdicts, POEMS), Counter()))
