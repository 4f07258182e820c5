"""A window of verse under examination, and what is left of it without its sounds or syllables."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from varro.neural.encoding import metrons
from varro.neural.encoding.grids import END, METRICAL_IDS, PAD, UNKNOWN
from varro.neural.networks.model import Model
from varro.neural.networks.network import VerseClassifier


@dataclass(frozen=True)
class EmbeddedWindow:
    network: VerseClassifier
    author: int  # whose score is explained
    embedded: Tensor  # (1, L, W, D)
    baseline: Tensor  # the same, with every syllable removed
    muted: Tensor  # the same, with every syllable's sound removed and its metre kept
    filled: Tensor  # (1, L, W): the cells that are not padding
    syllables: Tensor  # (L, W): those that are not the end of a line either

    def score(self, embedded: Tensor) -> Tensor:  # (B, L, W, D) -> (B,)
        return self.margin(self.network.classify(embedded, self.filled.expand(embedded.shape[:3])))

    def margin(self, logits: Tensor) -> Tensor:
        return logits[..., self.author] - logits.mean(-1)

    def without(self, cells: Tensor) -> Tensor:  # (B, L, W) -> (B,)
        return self.score(torch.where(cells[..., None], self.baseline, self.embedded))

    def against_metre(self) -> "EmbeddedWindow":
        """Here, removing a syllable removes only its sound."""
        return replace(self, baseline=self.muted)


class WindowEmbedder:
    """For the paper's networks a removed syllable is the average syllable, and
    a muted one the average of those with its flags. The additive network has learned to do
    without either."""

    def __init__(self, model: Model) -> None:
        self.model = model

    def __call__(self, inputs: Tensor, author: int) -> EmbeddedWindow:  # (L, W, C)
        network, design = self.model.network, self.model.design
        embedded = network.embed(inputs[None]).contiguous()
        filled = network.filled(inputs[None])
        syllables = filled[0] & (inputs[..., 0] != END)
        if design.encoding == "metrons":
            removed, muted = torch.zeros_like(embedded), embedded.clone()
            muted[..., : metrons.SOUND_CHANNELS] = 0
        elif design.kind == "additive":
            removed, soundless = torch.zeros_like(embedded), inputs[None].clone()
            soundless[..., METRICAL_IDS:] = PAD
            muted = network.embed(soundless)
        else:
            removed, muted = (table[inputs[None, ..., 0]] for table in self._averages)
        muted = {"metre": embedded, "sound": removed}.get(design.encoding, muted)
        removed, muted = (torch.where(syllables[..., None], x, embedded) for x in (removed, muted))
        return EmbeddedWindow(network, author, embedded, removed, muted, filled, syllables)

    @cached_property
    def _averages(self) -> tuple[Tensor, Tensor]:
        """For each token, the mean embedding of all syllables, and of those with its flags."""
        table = self.model.network.get_parameter("embedding.weight")
        uses = torch.tensor(self.model.uses.sum(0), dtype=table.dtype)
        flags = [token.partition("+")[2] for token in self.model.encoder.vocabulary]
        group = torch.from_numpy(np.unique(flags, return_inverse=True)[1])
        sums = torch.zeros_like(table).index_add_(0, group, uses[:, None] * table)
        by_flags = sums[group] / group.bincount(uses)[group, None].clamp(min=1)
        overall = (uses @ table / uses.sum()).expand_as(table)
        by_flags[UNKNOWN] = overall[0]
        return overall, by_flags
