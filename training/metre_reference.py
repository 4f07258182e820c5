"""Rebuilds the chief poems' metrical profiles: python -m training.metre_reference"""

import numpy as np

from training.data import collection
from varro.metre import LineFeatures, profile, rates, scan_passage
from varro.metre.style.profiles import REFERENCE
from varro.metre.style.rarity import word_kinds
from varro.models import Manifest, save_model, shipped
from varro.readers import load

FEWEST_LINES = 300
WORKS = {
    "latin": {
        "Lucretius": "lucretius.de_rerum_natura",
        "Catullus": "catullus.carmina",
        "Vergil, Aeneid": "vergil.aeneid",
        "Vergil, Georgics": "vergil.georgics",
        "Horace, Satires": "horace.satires",
        "Horace, Odes": "horace.odes",
        "Propertius": "propertius.elegies",
        "Ovid, Amores": "ovid.amores",
        "Ovid, Fasti": "ovid.fasti",
        "Ovid, Metamorphoses": "ovid.metamorphoses",
        "Seneca, Phaedra": "seneca.phaedra",
        "Seneca, Thyestes": "seneca.thyestes",
        "Lucan": "lucan.bellum_civile",
        "Valerius Flaccus": "valerius_flaccus.argonautica",
        "Statius, Thebaid": "statius.thebaid",
        "Statius, Silvae": "statius.silvae",
        "Silius Italicus": "silius_italicus.punica",
        "Martial": "martial.epigrams",
        "Juvenal": "juvenal.satires",
    },
    "greek": {
        "Iliad": "homer.iliad",
        "Odyssey": "homer.odyssey",
        "Hesiod, Works and Days": "hesiod.works_and_days",
        "Aeschylus, Agamemnon": "aeschylus.agamemnon",
        "Sophocles, Antigone": "sophocles.antigone",
        "Sophocles, Philoctetes": "sophocles.philoctetes",
        "Euripides, Medea": "euripides.medea",
        "Euripides, Orestes": "euripides.orestes",
        "Aristophanes, Wealth": "aristophanes.plutus",
        "Apollonius": "apollonius.argonautica",
        "Theocritus": "theocritus.idylls",
        "Nonnus": "nonnus_of_panopolis.dionysiaca",
    },
}


def scansions(language, name):
    """Tesserae has a work whole, or book by book, or both."""
    folder = collection(f"tesserae-{language}")
    paths = [*folder.rglob(f"{name}.tess")] or sorted(folder.rglob(f"{name}.part.*.tess"))
    if not paths:
        raise SystemExit(f"{folder} has no {name}.")
    return [scan_passage(load(path, form="verse")) for path in paths]


def main():
    settings, arrays = {}, {}
    for language, works in WORKS.items():
        rows, kinds = [], []
        for name in works.values():
            books = scansions(language, name)
            features, counts, applies = zip(*map(profile, books), strict=True)
            table = LineFeatures(features[0], np.vstack(counts), np.vstack(applies))
            found = rates(table, FEWEST_LINES)
            rows.append([found.get(feature, np.nan) for feature in table.features])
            kinds += map(word_kinds, books)
        settings[language] = {"works": list(works), "features": table.features}
        arrays[f"{language}.rates"] = np.array(rows, np.float32)
        tallies = np.unique(np.concatenate(kinds), return_counts=True)
        arrays[f"{language}.kinds"], arrays[f"{language}.counts"] = tallies
    source = "Counts from texts of the Tesserae Project (UB Public License 1.0), model-scanned"
    save_model(shipped(REFERENCE), Manifest(REFERENCE, settings, [source], "CC BY-SA 4.0"), arrays)


if __name__ == "__main__":
    main()
