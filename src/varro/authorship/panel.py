"""The authors that a passage is compared with: its candidates, and foils to tell them from.

A user's own candidates join the shipped authors, who stay as foils. So even two candidates are
judged by the calibration that many authors made possible, and a stranger is seen to be one.
"""

import difflib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from varro.authorship.learning.calibration import head_start
from varro.authorship.learning.history import History
from varro.authorship.learning.overlap import overlapping_blocks
from varro.authorship.learning.profiles import KIND, STANDARD_WINDOW, UNIT, Block, Profiles
from varro.authorship.learning.verdicts import ErrorRates, Rules, prior_for_new_text
from varro.authorship.learning.weights import Weights, fit
from varro.catalogue.authors import same_author
from varro.errors import VarroError
from varro.features.tally import PROSE, Occurrences, Units
from varro.models import ModelFile, load_model, shipped
from varro.support.arrays import Flags
from varro.text import Passage

_RESEMBLANCE = 0.15  # a shipped author who scores this on a candidate's texts may be the same man
_THIN = 5  # standard windows
_ENOUGH_LEFT = 1 / 3  # of a profile, for it to do without the passage itself

_FITTED: WeakKeyDictionary[Profiles, Weights] = WeakKeyDictionary()  # panels share profiles


class Prior(NamedTuple):
    """The odds before any evidence, for a new text among all of Varro's authors."""

    complete: Sequence[str]  # the authors who have next to nothing outside their profiles
    lead: float
    error_rates: Sequence[ErrorRates]


@dataclass(frozen=True)
class Panel:
    profiles: Profiles
    history: History  # of the candidates
    candidates: Sequence[str]
    rules: Rules
    error_rates: Sequence[ErrorRates]  # at equal odds
    held_out: str  # what the error rates were measured on
    models: Sequence[ModelFile] = ()
    warnings: Sequence[str] = ()
    texts: Sequence[Passage] = ()  # the user's own, where the profiles were just made from them
    favours_candidates: bool = True
    prior: Prior | None = None
    circular: Sequence[str] = ()  # the candidates whose profiles are mostly the passage itself

    @property
    def is_candidate(self) -> Flags:
        return np.isin(self.profiles.authors, self.candidates)

    @cached_property
    def head_start(self) -> NDArray[np.float64]:
        if self.prior:
            complete = np.isin(self.profiles.authors, self.prior.complete)
            return prior_for_new_text(complete, self.prior.lead)
        return head_start(self.is_candidate) * self.favours_candidates

    @property
    def measured(self) -> Sequence[ErrorRates]:
        return (self.prior or self).error_rates

    @property
    def weights(self) -> Weights:
        if self.profiles not in _FITTED:
            _FITTED[self.profiles] = fit(self.profiles)
        return _FITTED[self.profiles]

    def find(self, name: str) -> str:
        """The candidate whom ``name`` means."""
        for candidate in self.candidates:
            if same_author(name, candidate):
                return candidate
        close = difflib.get_close_matches(name.title(), self.candidates, 2)
        raise VarroError(
            f"Varro has no profile of '{name}' for {self.profiles.kind}. "
            + (f"Did you mean {' or '.join(close)}? " if close else "")
            + f"It has {', '.join(sorted(self.candidates))}. "
            "For anyone else, give a folder of his texts as --candidates."
        )

    def narrowed(self, names: Iterable[str]) -> "Panel":
        return replace(self, candidates=list(dict.fromkeys(map(self.find, names))), prior=None)

    def blind_to(self, passage: Passage) -> "Panel":
        """Without the blocks that were made from the passage itself, where enough is left."""
        overlap = overlapping_blocks(self.profiles, passage)
        if not overlap:
            return self
        dropped, circular, warnings = [], [], [*self.warnings]
        for author in dict.fromkeys(block.author for block in overlap):
            his = [block for block in overlap if block.author == author]
            works = ", ".join(dict.fromkeys(block.work for block in his))
            source = f"This passage is part of the text behind {author}'s profile ({works})"
            if author not in self.candidates:
                dropped += his
            elif _size(his) <= (1 - _ENOUGH_LEFT) * _size(self.profiles.by(author)):
                dropped += his
                warnings.append(
                    f"{source}. Varro left that part out of the profile, so the passage is not "
                    "evidence for itself. The rest of a work still resembles it in subject."
                )
            else:
                circular.append(author)
                warnings.append(
                    f"{source}, and too large a part to leave out. The result is circular: it "
                    "is no evidence of who wrote the passage."
                )
        profiles, history = self.profiles.without(dropped), self.history.without(dropped)
        return replace(
            self,
            profiles=profiles,
            history=history,
            warnings=warnings,
            circular=circular,
            prior=None,
        )


def shipped_panel(language: str, metres: Iterable[str]) -> Panel:
    """Varro's own authors for a text whose units are in these metres."""
    count = Counter(metres)
    if PROSE in count:
        return _load_panel(f"{language}-prose")
    if language == "latin":
        return _load_panel("latin-verse")
    return _load_panel("greek-drama" if count["trimeter"] > count["hexameter"] else "greek-epic")


@lru_cache(maxsize=2)
def _load_panel(name: str) -> Panel:
    model = load_model(shipped(f"profiles-{name}"), KIND)
    profiles = Profiles.from_model(model)
    rules = Rules.from_json(model.manifest.settings["rules"])
    history = History.from_model(model, profiles)
    panel = Panel(profiles, history, profiles.people, rules, *recorded_errors(model), [model])
    rates = [ErrorRates(**row) for row in model.manifest.accuracy["error_rates_with_prior"]]
    return replace(panel, prior=Prior(**model.manifest.settings["prior"], error_rates=rates))


def recorded_errors(model: ModelFile) -> tuple[list[ErrorRates], str]:
    accuracy = model.manifest.accuracy
    return [ErrorRates(**rates) for rates in accuracy["error_rates"]], accuracy["held_out"]


def among_foils(own: Profiles, panel: Panel) -> Panel:
    """A panel of the user's candidates. Each displaces any shipped author who may be himself."""
    counts = {name: Occurrences(f, csr_array(table)) for name, (f, table) in own.channels.items()}
    sizes = np.array([block.units for block in own.blocks])
    blocks = Units(sizes, np.array([block.metre for block in own.blocks]), counts)
    shares = panel.rules.calibration.weights(1)
    scores = panel.weights.score(blocks) @ (shares / shares.sum())
    doubles = {foil for foil in panel.candidates for name in own.authors if same_author(foil, name)}
    for author in own.authors:
        rows = [block.author == author for block in own.blocks]
        resemblance = scores[rows].sum(0) / sizes[rows].sum()
        if resemblance.max() > _RESEMBLANCE:
            doubles.add(panel.weights.authors[resemblance.argmax()])
    foils = panel.profiles.without(b for b in panel.profiles.blocks if b.author in doubles)
    panel = replace(panel, profiles=foils + own, candidates=own.authors, prior=None)
    enough = _THIN * STANDARD_WINDOW[own.form]
    if thin := [author for author in own.authors if _size(own.by(author)) < enough]:
        warning = (
            f"There are under {enough:,} {UNIT[own.form]}s by {', '.join(thin)}. So thin a profile "
            "may miss its own author, and Varro will not say that the text is by none of these."
        )
        return replace(panel, rules=replace(panel.rules, disown_below=0), warnings=[warning])
    return panel


def _size(blocks: Iterable[Block]) -> int:
    return sum(block.units for block in blocks)
