"""Runs the cases in docs/case-studies.md, prints what Varro finds, and redraws their pictures."""

import sys
from pathlib import Path

import varro
from training.data import collection
from varro.report import Chart, charts

PICTURES = Path(__file__).parents[2] / "docs" / "case-studies"
SCANNED, LATIN, GREEK = "pedecerto/", "tesserae-latin/texts/", "tesserae-greek/texts/"
# The text, its passage, the author, and the chart to draw
CASES = {
    "octavia": (LATIN + "seneca.octavia.tess", None, "Seneca", "controls"),
    "hercules-oetaeus": (LATIN + "seneca.hercules_oetaeus.tess", None, "Seneca", "controls"),
    "prometheus": (GREEK + "aeschylus.prometheus_bound.tess", None, "Aeschylus", "controls"),
    "seventh-letter": (GREEK + "plato.epistles.part.7.tess", None, "Plato", "controls"),
    "gallic-war-8": (LATIN + "caesar.de_bello_gallico.part.8.tess", None, "Caesar", "controls"),
    "consolatio": (SCANNED + "OV-cons.xml", None, "Ovid", "controls"),
    "heroides-15": (SCANNED + "OV-epis.xml", "15", "Ovid", "ranks"),
    "punica": (SCANNED + "SIL-puni.xml", "8.144-223", "Silius", "ranks"),
    "helen": (SCANNED + "VERG-aene.xml", "2.567-588", "Vergil", "ranks"),
    "iliad-10": (GREEK + "homer.iliad.part.10.tess", None, "Homer", "controls"),
}

if __name__ == "__main__":
    for name in sys.argv[1:] or CASES:
        file, passage, author, picture = CASES[name]
        folder, path = file.split("/", 1)
        report = varro.verify(collection(folder) / path, author=author, passage=passage)
        for chart in report.select(Chart):
            if chart.name == picture:
                (PICTURES / f"{name}.svg").write_bytes(charts.draw(chart, "svg"))
        print(name, report.headline, *report.warnings, sep="\n")
        for table, rows in (("controls", 40), ("evidence", 7), ("metre", 3)):
            if table in report.tables:
                print(report.tables[table].head(rows).round(3).to_string())
