"""Runs the cases in docs/case-studies.md, prints what Varro finds, and redraws their pictures."""

import shutil
import tempfile
from pathlib import Path

import varro
from training.data import collection

PICTURES = Path(__file__).parents[2] / "docs" / "case-studies"
SENECAS_PLAYS = "agamemnon hercules_furens medea oedipus phaedra phoenissae thyestes troades"


def cases(plays):
    scanned, latin = collection("pedecerto"), collection("tesserae-latin") / "texts"
    greek = collection("tesserae-greek") / "texts"
    for play in SENECAS_PLAYS.split():
        shutil.copy(latin / f"seneca.{play}.tess", plays)
    return {
        "punica": (scanned / "SIL-puni.xml", "Silius", {"passage": "8.144-223"}),
        "consolatio": (scanned / "OV-cons.xml", "Ovid", {}),
        "heroides-15": (scanned / "OV-epis.xml", "Ovid", {"passage": "15"}),
        "gallic-war-8": (latin / "caesar.de_bello_gallico.part.8.tess", "Caesar", {}),
        "octavia": (latin / "seneca.octavia.tess", "Seneca", {"candidates": plays}),
        "helen": (scanned / "VERG-aene.xml", "Vergil", {"passage": "2.567-588"}),
        "iliad-10": (greek / "homer.iliad.part.10.tess", "Homer", {}),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as plays:
        for name, (text, author, options) in cases(plays).items():
            report = varro.verify(text, author=author, **options)
            report.save(PICTURES / f"{name}.svg")
            print(name, report.headline, *report.warnings, sep="\n")
            print("probability", report.summary["probability"])
            for table in ("evidence", "metre"):
                if table in report.tables:
                    print(report.tables[table].head(7 if table == "evidence" else 3).to_string())
