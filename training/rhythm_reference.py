"""Rebuilds the other works in `varro rhythm`: python -m training.rhythm_reference"""

import numpy as np

from training.works import works
from varro.document import Document
from varro.models import Manifest, save_model, shipped
from varro.rhythm.profiles import REFERENCE, Profile, profile_of

MOST_WORDS = 50_000  # of each work, from its start
_PLATO = "apology protagoras gorgias phaedo symposium republic phaedrus theaetetus parmenides"
_LATE_PLATO = "sophist statesman philebus timaeus critias laws"
_LATIN = """
    cato-the-elder/de-agri-cultura cicero/pro-milone cicero/de-officiis
    cicero/letters-to-atticus caesar/gallic-war sallust/jugurtha nepos/lives
    vitruvius/de-architectura livy/ab-urbe-condita seneca/letters quintilian/institutio-oratoria
    pliny-the-younger/letters tacitus/annals suetonius/lives-of-the-caesars
    apuleius/metamorphoses cyprian/letters ammianus/res-gestae augustine/confessions
    cassiodorus/variae bede/ecclesiastical-history dante/letters erasmus/praise-of-folly
"""
WORKS = {
    "latin": _LATIN.split(),
    "greek": [
        *("herodotus/histories", "thucydides/peloponnesian-war", "xenophon/anabasis"),
        *(f"plato/{dialogue}" for dialogue in f"{_PLATO} {_LATE_PLATO}".split()),
        *("isocrates/speeches", "demosthenes/on-the-crown", "aristotle/nicomachean-ethics"),
        "plutarch/caesar",
    ],
}


def main():
    catalogue, settings, arrays = {work.id: work for work in works()}, {}, {}
    for language, ids in WORKS.items():
        profiles = {}
        for work in map(catalogue.__getitem__, ids):
            whole = work.load()
            part = whole[: np.searchsorted(whole.line_starts, MOST_WORDS)]
            name = f"{work.author}, {work.title}"
            name += " (part)" if len(part) < len(whole) else ""
            profiles[name] = profile_of(Document(part).clausulae)
        settings[language] = list(profiles)
        for field, column in zip(
            Profile._fields, zip(*profiles.values(), strict=True), strict=True
        ):
            if column[0] is not None:
                arrays[f"{language}.{field}"] = np.array(column)
    source = "Counts from texts of Perseus, Tesserae and the Latin Library, model-scanned"
    save_model(shipped(REFERENCE), Manifest(REFERENCE, settings, [source], "CC BY-SA 4.0"), arrays)


if __name__ == "__main__":
    main()
