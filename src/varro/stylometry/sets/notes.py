"""What a report must say of the tags and scansions that were counted."""

from collections.abc import Mapping
from typing import NamedTuple

from varro.document import Document
from varro.grammar import licence_note
from varro.metre import Scansion
from varro.support.phrasing import some

_WELL_SCANNED = 0.9


class Notes(NamedTuple):
    models: list[dict[str, str]]  # as a signature records them
    licence: str
    own_tags: bool
    retagged: bool  # though it has tags of its own
    scanned: float  # the share of the lines
    scansion: Scansion | None


def notes_on(text: Document, with_scansion: bool) -> Notes:
    own, scansion = text.has("own_tags"), text.scansion if text.has("scansion") else None
    return Notes(
        [model.identity for model in text.models],
        "".join(map(licence_note, text.models)),
        own and not text.has("tags"),
        own and text.has("tags"),
        scansion.scanned.mean() if scansion else 1,
        scansion if with_scansion else None,
    )


def models_used(notes: Mapping[str, Notes]) -> list[dict[str, str]]:
    return list({model["name"]: model for its in notes.values() for model in its.models}.values())


def annotation_warnings(notes: Mapping[str, Notes]) -> list[str]:
    warnings = list({its.licence for its in notes.values() if its.licence})
    if 0 < len(own := [name for name, its in notes.items() if its.own_tags]) < len(notes):
        warnings.append(
            f"Counted on their own tags, unlike the other texts: {some(own, 3)}. Conventions of "
            "tagging differ, and can pass for a difference of style."
        )
    if retagged := [name for name, its in notes.items() if its.retagged]:
        warnings.append(
            f"Tagged anew for the corrected features, which need morphology: {some(retagged, 3)}."
        )
    shares = {name: its.scanned for name, its in notes.items()}
    if poor := [f"{name} ({share:.0%})" for name, share in shares.items() if share < _WELL_SCANNED]:
        warnings.append(f"Only some lines scan, and the rest are not counted: {some(poor)}.")
    return warnings
