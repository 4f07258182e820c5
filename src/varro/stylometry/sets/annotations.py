"""A text's tags and scansion, each made once, and what the report must say of them."""

from collections.abc import Mapping
from typing import NamedTuple

from varro.errors import VarroError
from varro.grammar import Tagging, licence_note, read_tagging, tag_passage
from varro.metre import Scansion, scan_passage
from varro.support.phrasing import some
from varro.text import Passage

_WELL_SCANNED = 0.9


class Notes(NamedTuple):
    models: list[dict[str, str]]  # as a signature records them
    licence: str
    own_tags: bool
    retagged: bool  # though it has tags of its own
    scanned: float  # the share of the lines
    scansion: Scansion | None


class Annotated:
    def __init__(self, name: str, passage: Passage) -> None:
        self.name, self.passage = name, passage
        self._own: Tagging | None = None
        self._tagged: Tagging | None = None
        self._scansion: Scansion | None = None

    @property
    def tagging(self) -> Tagging:
        """A CoNLL-U file's own annotation, or else the tagger's."""
        if not self.passage.work.treebank:
            return self._tag()
        self._own = self._own or read_tagging(self.passage)
        return self._own

    @property
    def morphology(self) -> Tagging:
        """As ``tagging``, unless the file gives only parts of speech."""
        inflected = self.tagging.has("Case=Nom", "Case=Acc", "Case=Abl", "Number=Sing").any()
        return self.tagging if inflected else self._tag()

    @property
    def scansion(self) -> Scansion:
        self._scansion = self._scansion or scan_passage(self.passage)
        if not self._scansion.scanned.any():
            raise VarroError(f"No line of {self.name} scans. `varro scan` shows why.")
        return self._scansion

    def notes(self, with_scansion: bool) -> Notes:
        tagger, scansion = self._tagged.model if self._tagged else None, self._scansion
        return Notes(
            [model.identity for model in (tagger, scansion and scansion.model) if model],
            licence_note(tagger),
            bool(self._own and not tagger),
            bool(self._own and tagger),
            scansion.scanned.mean() if scansion else 1,
            scansion if with_scansion else None,
        )

    def _tag(self) -> Tagging:
        self._tagged = self._tagged or tag_passage(self.passage)
        return self._tagged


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
