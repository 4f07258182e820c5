"""The authors that a passage is compared with: its candidates, and foils to tell them from.

A user's own candidates join the shipped authors, who stay as foils. So even two candidates are
judged by the calibration that many authors made possible, and a stranger is seen to be one.
"""

import difflib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from itertools import compress
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from varro.authorship.learning.calibration import head_start
from varro.authorship.learning.history import History
from varro.authorship.learning.profiles import Profiles
from varro.authorship.learning.sets import SCHOOL, STANDARD_WINDOW, UNIT, ProfileSet
from varro.authorship.learning.storage import KIND, load_history, load_profiles, load_weights
from varro.authorship.learning.verdicts import THIN, ErrorRates, Rules
from varro.authorship.learning.weights import Scorer, Weights
from varro.catalogue.authors import same_author
from varro.errors import VarroError
from varro.features.tally import columns_in
from varro.models import ModelFile, load_model, shipped
from varro.support.arrays import Array, Flags
from varro.text import Passage

_RESEMBLANCE = 0.3  # a shipped author who scores this on a candidate's texts may be the same man
_ENOUGH_LEFT = 3  # standard windows of a profile, for it to do without the passage itself

# Panels share profiles, and so what is fitted on them.
_SCORERS: WeakKeyDictionary[Profiles, Scorer] = WeakKeyDictionary()
_WEIGHTS: WeakKeyDictionary[Profiles, Weights | None] = WeakKeyDictionary()


@dataclass(frozen=True)
class Panel:
    kind: ProfileSet
    profiles: Profiles
    history: Callable[[], History]  # of the candidates
    candidates: Sequence[str]
    rules: Rules
    error_rates: Sequence[ErrorRates]
    held_out: str  # what the error rates were measured on
    models: Sequence[ModelFile]  # the last is the shipped one
    warnings: Sequence[str] = ()
    texts: Sequence[Passage] = ()  # the user's own, where the profiles were just made from them
    circular: Sequence[str] = ()  # the candidates whose profiles are mostly the passage itself
    before: tuple[Profiles, Flags] | None = None  # larger profiles, and the blocks taken from them

    @property
    def settings(self) -> dict[str, Any]:
        """What was fitted on the shipped authors, and serves a user's own too."""
        return self.models[-1].manifest.settings

    @property
    def is_candidate(self) -> Flags:
        return np.isin(self.profiles.authors, self.candidates)

    @property
    def head_start(self) -> Array:
        everyone = max(len(self.settings["candidates"]), len(self.candidates))
        return self.is_candidate * head_start(len(self.candidates), everyone)

    @property
    def scorer(self) -> Scorer:
        """It also knows any blocks that are ``left_out``: that is quicker than fitting anew."""
        profiles = self.before[0] if self.before else self.profiles
        if profiles not in _SCORERS:
            _SCORERS[profiles] = Scorer(replace(profiles))  # a copy lets the key go
        return _SCORERS[profiles]

    @property
    def left_out(self) -> Flags:
        return self.before[1] if self.before else np.zeros(len(self.profiles.blocks), bool)

    @property
    def weights(self) -> Weights:
        weights = _WEIGHTS.get(self.profiles) or self.scorer.weights(self.left_out)
        _WEIGHTS[self.profiles] = weights
        return weights

    def find(self, name: str) -> str:
        """The candidate whom ``name`` means."""
        for candidate in self.candidates:
            if same_author(name, candidate):
                return candidate
        close = difflib.get_close_matches(name.title(), self.candidates, 2)
        raise VarroError(
            f"Varro has no profile of '{name}' for {self.kind.description}. "
            + (f"Did you mean {' or '.join(close)}? " if close else "")
            + f"It has {', '.join(sorted(self.candidates))}. "
            "For anyone else, give his texts as --candidates."
        )

    def narrowed(self, names: Iterable[str]) -> "Panel":
        return replace(self, candidates=list(dict.fromkeys(map(self.find, names))))

    def blind_to(self, fingerprints: Array) -> "Panel":
        """Without the blocks that were made from the passage itself, where enough is left."""
        profiles, circular, warnings = self.profiles, [], [*self.warnings]
        dropped = profiles.holding(fingerprints)
        for author in self.candidates:
            his = profiles.by(author)
            titles = dict.fromkeys(block.work for block in compress(profiles.blocks, his & dropped))
            if not titles:
                continue
            source = f"This text is in {author}'s profile ({', '.join(titles)})"
            if profiles.windows[his & ~dropped].sum() < _ENOUGH_LEFT:
                circular.append(author)
                dropped &= ~his
                warnings.append(f"{source}, and little else is. A test of it would be circular.")
                continue
            warnings.append(f"{source}. Varro left that part out, so it is no evidence for itself.")
            if any(block.work in titles for block in compress(profiles.blocks, his & ~dropped)):
                warnings[-1] += " The rest of a work still resembles it in subject."
        return replace(self.without(dropped), warnings=warnings, circular=circular)

    def without(self, blocks: Flags) -> "Panel":
        rest = self.profiles.without(blocks)
        before = (self.profiles, blocks) if rest.authors == self.profiles.authors else None
        return replace(self, profiles=rest, before=before)


@lru_cache(maxsize=3)
def shipped_panel(kind: ProfileSet) -> Panel:
    model = load_model(shipped(f"profiles-{kind.name}"), KIND)
    settings, history = model.manifest.settings, cache(partial(load_history, model))
    profiles = load_profiles(model)
    _WEIGHTS[profiles] = load_weights(model)
    authors = profiles, history, settings["candidates"]
    return Panel(kind, *authors, Rules.from_json(settings["rules"]), *errors_of(model), [model])


@cache
def shipped_authors(kind: ProfileSet) -> list[str]:
    return load_model(shipped(f"profiles-{kind.name}"), KIND).manifest.settings["candidates"]


def errors_of(model: ModelFile) -> tuple[list[ErrorRates], str]:
    accuracy = model.manifest.accuracy
    return [ErrorRates(**rates) for rates in accuracy["error_rates"]], accuracy["held_out"]


def among_foils(own: Profiles, panel: Panel) -> Panel:
    """A panel of the user's candidates. Each displaces any shipped author who may be himself."""
    foils = panel.profiles
    doubles = {
        foil
        for foil in set(foils.author_of_block.tolist())
        if any(same_author(foil, name) for name in own.authors)
    }
    doubles |= {name for name in _most_alike(own, panel) if not name.startswith(SCHOOL)}
    for author in own.authors:  # his very texts may be there under any name
        prints = list(compress(own.fingerprints, own.by(author)))
        doubles.update(foils.author_of_block[foils.holding(np.concatenate(prints))].tolist())
    foils = foils.without(np.isin(foils.author_of_block, list(doubles)))
    background = set(foils.background).difference(doubles)
    profiles = replace(foils, background=background) + own
    panel = replace(panel, profiles=profiles, candidates=own.authors)
    if thin := [author for author in own.authors if own.windows[own.by(author)].sum() < THIN]:
        warning = (
            f"There are under {THIN * STANDARD_WINDOW[own.form]:,} {UNIT[own.form]}s by "
            f"{', '.join(thin)}. So thin a profile may miss its own author, and Varro will not "
            "say that the text is by none of these."
        )
        return replace(panel, rules=replace(panel.rules, disown_below=0), warnings=[warning])
    return panel


def _most_alike(own: Profiles, panel: Panel) -> list[str]:
    """For each of the user's authors, the shipped one whom he closely resembles, if any."""
    foils = panel.profiles
    weights = panel.weights
    if not own.traits.keys() >= foils.traits.keys():  # as in a profile saved by an older Varro
        shared = {trait: counts for trait, counts in foils.traits.items() if trait in own.traits}
        weights = Scorer(replace(foils, traits=shared)).weights()
    his = (np.array(own.authors)[:, None] == own.author_of_block).astype(np.float32)

    def counts(trait: str) -> Array:
        features, table = own.traits[trait]
        return his @ table @ columns_in(features, foils.traits[trait].features)

    sizes = his @ own.sizes @ columns_in(own.metres, foils.metres)
    scores = weights.scores(weights.sums(counts, sizes), sizes.sum(1)).total
    alike = (scores.max(1) > _RESEMBLANCE) & (sizes.sum(1) > (his @ own.sizes).sum(1) / 2)
    return [weights.authors[best] for best in scores.argmax(1)[alike]]
