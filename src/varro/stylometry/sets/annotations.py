"""Tags and scansions, each made once, and what the report must say of them."""

from dataclasses import dataclass, field

from varro.errors import VarroError
from varro.grammar import Tagging, licence_note, read_tagging, tag_passage
from varro.metre import Scansion, scan_passage
from varro.models import ModelFile
from varro.stylometry.texts import Text, some

_WELL_SCANNED = 0.9


@dataclass
class Annotations:
    models: list[ModelFile] = field(default_factory=list)
    scansions: dict[str, Scansion] = field(default_factory=dict)
    _taggings: dict[Text, Tagging] = field(default_factory=dict)

    def tag(self, text: Text) -> Tagging:
        """A CoNLL-U file's own annotation, or else the tagger's."""
        if text not in self._taggings:
            read = read_tagging if text.passage.work.treebank else tag_passage
            self._taggings[text] = read(text.passage)
            self._used(self._taggings[text].model)
        return self._taggings[text]

    def scan(self, text: Text) -> Scansion:
        if text.passage.form == "prose":
            raise VarroError(
                f"{text.name} is prose, and has no metre to count. Leave it out or, if it is "
                "verse, give --form verse."
            )
        scansion = scan_passage(text.passage)
        if not scansion.scanned.any():
            raise VarroError(f"No line of {text.name} scans. `varro scan` shows why.")
        self.scansions[text.name] = scansion
        self._used(scansion.model)
        return scansion

    @property
    def warnings(self) -> list[str]:
        warnings = [licence_note(t.model) for t in self._taggings.values() if t.model][:1]
        shares = {name: scansion.scanned.mean() for name, scansion in self.scansions.items()}
        poor = [f"{name} ({share:.0%})" for name, share in shares.items() if share < _WELL_SCANNED]
        if poor:
            warnings.append(f"Only some lines scan, and the rest are not counted: {some(poor)}.")
        return list(filter(None, warnings))

    def _used(self, model: ModelFile | None) -> None:
        if model and not any(model is known for known in self.models):
            self.models.append(model)
