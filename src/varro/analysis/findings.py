"""The reports that an analysis is made of. They share one document."""

from dataclasses import dataclass

from varro.analysis.echoes import Echoes
from varro.authorship.attribution import NO_TEST
from varro.authorship.evidence import Evidence
from varro.authorship.learning.verdicts import SHORTEST
from varro.report import Report
from varro.text import Passage


@dataclass(frozen=True)
class Findings:
    evidence: Evidence
    reading: Report
    attribution: Report
    scansion: Report | None  # of verse
    rhythm: Report | None  # of prose
    surprise: Report
    echoes: Echoes

    @property
    def passage(self) -> Passage:
        return self.evidence.passage

    @property
    def reports(self) -> list[Report]:
        parts = self.reading, self.scansion, self.rhythm, self.attribution, self.surprise
        return list(filter(None, (*parts, self.echoes.report)))

    @property
    def has_nearest(self) -> bool:
        """Whether enough of the text could be compared for "the nearest author" to mean a thing."""
        whole = self.evidence.whole
        is_tested = whole.legible and whole.length >= SHORTEST and whole.reason not in NO_TEST
        return is_tested and not self.evidence.is_run_on_verse

    @property
    def learned_from(self) -> str:
        """What the strange lines are strange beside."""
        return self.surprise.summary["learned_from"]
