"""The ``train profiles`` command."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Unpack

from varro.authorship.attribution import error_table
from varro.authorship.candidates import learn, set_for
from varro.authorship.learning.sets import UNIT
from varro.authorship.learning.storage import KIND, save_profiles
from varro.authorship.learning.verdicts import ErrorRates
from varro.errors import VarroError
from varro.models import Manifest
from varro.readers import Reading, TextSource, load_authors
from varro.report import Report, Table, sign
from varro.report.blocks import Columns


def train_profiles(
    *texts: TextSource, output: str | os.PathLike[str], **reading: Unpack[Reading]
) -> Report:
    """Learn your own candidate authors, for `attribute --model` and `verify --model`.

    Args:
        texts: A folder with a subfolder for each author, or files named Author_Title.
        output: The model file to write.
    """
    if not texts:
        raise VarroError("Give the texts to learn from: a folder with a subfolder for each author.")
    authors = load_authors(texts, **reading)
    own, panel = learn(authors, set_for(authors))
    sources = [source.name for text in panel.texts for source in text.work.sources]
    accuracy = accuracy_record(panel.error_rates, panel.held_out)
    manifest = Manifest(KIND, {"warnings": panel.warnings}, sources, accuracy=accuracy)
    save_profiles(output, own, panel.history(), manifest)
    columns: Columns = {
        "author": own.authors,
        "works": [len(own.works(author)) for author in own.authors],
        f"{UNIT[own.form]}s": [round(own.sizes[own.by(a)].sum()) for a in own.authors],
    }
    errors = replace(error_table(panel.error_rates, own.form, panel.held_out), terminal_rows=None)
    return Report(
        "Profiles",
        f"Saved {len(own.authors)} authors of {own.kind} as {output}, for use as --model.",
        {"model": str(output), "authors": own.authors},
        [Table("authors", columns, terminal_rows=None), errors],
        sign("train profiles", panel.texts, models=panel.models),
        panel.warnings,
    )


def accuracy_record(rates: Sequence[ErrorRates], held_out: str) -> dict[str, Any]:
    return {"held_out": held_out, "error_rates": [row._asdict() for row in rates]}
