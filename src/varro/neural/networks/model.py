"""A trained network with all that it needs to read verse, and its file."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import NamedTuple, get_args

import numpy as np
import torch
from torch import nn

from varro.catalogue.authors import same_author
from varro.errors import VarroError
from varro.models import Manifest, ModelFile, load_model, pack_strings, save_model, unpack_strings
from varro.neural.encoding import metrons
from varro.neural.encoding.blocks import cover
from varro.neural.encoding.grids import TokenEncoder, encoder_for
from varro.neural.encoding.verse import Verse
from varro.neural.networks.additive import DOWN, Additive
from varro.neural.networks.calibration import Calibration, Judgement, Record, judge
from varro.neural.networks.cnn import Convolutional
from varro.neural.networks.designs import Design, Kind
from varro.neural.networks.lstm import Recurrent
from varro.neural.networks.network import Embedding, VerseClassifier
from varro.support.arrays import Flags, Floats, Hashes, Ints

EMBEDDING_SIZES = {"additive": 24, "cnn": 32, "lstm": 32}
LONG_SPAN = 512  # lines
_WEIGHTS = "network."


class Span(NamedTuple):
    seen: slice  # of the text's lines
    kept: slice  # of those seen


def build(design: Design, encoder: TokenEncoder, authors: int) -> VerseClassifier:
    fixed = design.encoding == "metrons"
    size = len(metrons.CHANNELS) if fixed else EMBEDDING_SIZES[design.kind]
    embedding = nn.Identity() if fixed else Embedding(len(encoder.vocabulary), size)
    if design.kind == "cnn":
        shape = design.window, encoder.width, size
        return Convolutional(embedding, shape, authors, design.pooling)
    return (Recurrent if design.kind == "lstm" else Additive)(embedding, size, authors)


@dataclass
class Model:
    design: Design
    authors: Sequence[str]
    metres: Sequence[str]  # those that it has learned
    encoder: TokenEncoder
    network: VerseClassifier
    uses: Ints  # (A, tokens), in the lines that it was trained on
    learned_lines: Hashes  # the fingerprints of the lines that it was trained on
    calibrations: list[Calibration] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)

    def scores(self, grid: torch.Tensor, starts: Ints, length: int) -> Floats:
        """(windows, A) logits less their mean; the additive network's are per line."""
        logits = self.network.predict(grid, starts, length).double().numpy()
        per = length if self.design.kind == "additive" else 1
        return (logits - logits.mean(1, keepdims=True)) / per

    def judge(self, grid: torch.Tensor) -> Judgement:
        """A passage longer than the window has the mean of its windows' scores."""
        if self.design.kind == "additive":
            scores = self.line_scores(grid)
        else:
            rows = cover(len(grid), self.design.window)
            scores = self.scores(grid, rows[:, 0], rows.shape[1])
        return judge(self.calibrations, scores.mean(0), len(grid))

    def verdict(self, judgement: Judgement) -> str | None:
        return None if judgement.reason else self.authors[judgement.leader]

    def line_scores(self, grid: torch.Tensor) -> Floats:
        """(lines, A): the additive network's terms, summed along each line."""
        network, sums = self.network, []
        assert isinstance(network, Additive)
        for seen, kept in self.spans(len(grid), LONG_SPAN):
            inputs = grid[None, seen]
            terms = network.contributions(network.embed(inputs), network.filled(inputs))
            sums.append(terms[0, kept].sum(1))
        logits = torch.cat(sums).double().numpy()
        return logits - logits.mean(1, keepdims=True)

    def spans(self, lines: int, length: int | None = None) -> Iterator[Span]:
        """Stretches to read one at a time, whose kept parts make up the text. The additive
        network also sees the lines around, so that its terms do not depend on the cuts."""
        length = length or self.design.window
        context = DOWN // 2 if self.design.kind == "additive" else 0
        for start in range(0, lines, length):
            stop = min(start + length, lines)
            first = max(stop - length - context, 0)
            yield Span(slice(first, stop + context), slice(start - first, stop - first))

    def find(self, author: str) -> int:
        for index, name in enumerate(self.authors):
            if same_author(name, author):
                return index
        raise VarroError(f"The network knows no '{author}'. It knows: {', '.join(self.authors)}.")

    def has_learned(self, verse: Verse) -> Flags:
        return np.isin(verse.fingerprints, self.learned_lines)

    def save(self, path: str | os.PathLike[str], sources: list[str], licence: str) -> None:
        settings = {
            "design": asdict(self.design),
            "authors": self.authors,
            "metres": self.metres,
            "calibrations": [asdict(calibration) for calibration in self.calibrations],
        }
        accuracy = {"test": [asdict(record) for record in self.records]}
        arrays = {
            "tokens": pack_strings(self.encoder.vocabulary),
            "uses": self.uses.astype(np.int32),
            "learned_lines": self.learned_lines,
            **{_WEIGHTS + name: t.cpu().numpy() for name, t in self.network.state_dict().items()},
        }
        save_model(path, Manifest(self.design.kind, settings, sources, licence, accuracy), arrays)


def open_model(path: str | os.PathLike[str]) -> tuple[Model, ModelFile]:
    file = load_model(path, *get_args(Kind))
    return model_in(file), file


def model_in(file: ModelFile) -> Model:
    try:
        return _unpack(file)
    except (KeyError, TypeError, ValueError, RuntimeError) as error:
        raise VarroError(
            f"The model '{file.name}' does not hold a network that this version of Varro can "
            "read. Train it again."
        ) from error


def _unpack(file: ModelFile) -> Model:
    settings, arrays = file.manifest.settings, file.arrays
    design = Design(**settings["design"])
    encoder = encoder_for(design.kind, design.encoding, unpack_strings(arrays["tokens"]))
    with torch.random.fork_rng(devices=[]):
        network = build(design, encoder, len(settings["authors"]))
    weights = {name: array for name, array in arrays.items() if name.startswith(_WEIGHTS)}
    network.load_state_dict({n.removeprefix(_WEIGHTS): torch.tensor(w) for n, w in weights.items()})
    return Model(
        design,
        settings["authors"],
        settings["metres"],
        encoder,
        network.eval().requires_grad_(False),
        arrays["uses"].astype(np.int64),
        arrays["learned_lines"],
        [Calibration(**calibration) for calibration in settings["calibrations"]],
        [Record(**record) for record in file.manifest.accuracy["test"]],
    )
