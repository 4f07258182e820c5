"""From texts to a saved network, calibrated and tested."""

import os
from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np
import torch

from varro.errors import VarroError
from varro.models import ModelFile
from varro.neural.encoding.blocks import Split, fewest_lines, lines_of, windows
from varro.neural.encoding.corpus import TrainingVerse, read_training_verse
from varro.neural.encoding.grids import encoder_for
from varro.neural.networks.calibration import Calibration, Record
from varro.neural.networks.designs import Design
from varro.neural.networks.model import Model, build, open_model
from varro.neural.networks.network import VerseClassifier
from varro.neural.training.fitting import Examples, fit
from varro.neural.training.report import training_report
from varro.neural.training.stages import ADDITIVE_LINES, Stage
from varro.nn.checkpoint import Checkpoint
from varro.nn.device import best_device
from varro.readers import Reading, TextSource
from varro.report import Report, files, sign
from varro.support.progress import track
from varro.text import Passage

PEDECERTO_LICENCE = "Trained on Pedecerto's scansions (CC BY-NC-ND 4.0): not to be distributed"
_SHORTEST_WINDOW = 8  # lines, for the additive network


def train(
    texts: Sequence[TextSource],
    output: str | os.PathLike[str],
    design: Design,
    stages: Sequence[Stage],
    embeddings: str | os.PathLike[str] | None,
    seed: int,
    reading: Reading,
) -> Report:
    target = files.check_writable(output)
    donor, donor_files = _open_donor(embeddings, design)
    corpus = read_training_verse(texts, **reading)
    verse, passages = corpus.verse, corpus.verse.passages
    sources = [source for passage in passages for source in passage.work.sources]
    if files.holds_any(target, [source.sha256 for source in sources]):
        raise files.refusal_to_overwrite(output)
    design = _fit_window(design, corpus)
    blocks = corpus.split(design.window)
    taught = lines_of(blocks.training)
    learned_lines = np.unique(verse.fingerprints[taught])
    if donor:
        encoder, learned_lines = donor.encoder, np.union1d(learned_lines, donor.learned_lines)
        inputs = encoder.encode(verse).inputs
    else:
        encoder = encoder_for(design.kind, design.encoding)
        inputs = encoder.learn(verse, taught).inputs

    def start_network() -> VerseClassifier:
        network = build(design, encoder, len(corpus.authors))
        if donor:
            network.embedding = donor.network.embedding
        return network

    grid = torch.from_numpy(inputs).to(best_device())
    run = (design, stages, seed, blocks, [file.checksum for file in donor_files])
    checkpoints = [Checkpoint(target, repr((run, s)).encode() + inputs.tobytes()) for s in stages]
    taught_length = ADDITIVE_LINES if design.kind == "additive" else design.window
    examples = Examples(grid, *(windows(part, taught_length) for part in blocks))
    network, histories = fit(start_network, examples, stages, seed, checkpoints)

    authors, author_of_line = corpus.authors, corpus.author_of_line[taught]
    uses = np.array(
        [encoder.count(inputs[taught[author_of_line == a]]) for a in range(len(authors))]
    )
    model = Model(design, authors, sorted(set(verse.metres)), encoder, network, uses, learned_lines)
    _calibrate_and_test(model, grid, blocks)
    licence = _licence(passages, donor_files)
    model.save(target, list(dict.fromkeys(source.name for source in sources)), licence)
    for checkpoint in checkpoints:
        checkpoint.remove()

    settings = asdict(design) | {"stages": [asdict(stage) for stage in stages]}
    signature = sign(f"train {design.kind}", passages, settings, donor_files, seed)
    return training_report(model, corpus, blocks, histories, os.fspath(output), licence, signature)


def _open_donor(
    path: str | os.PathLike[str] | None, design: Design
) -> tuple[Model | None, list[ModelFile]]:
    if path is None:
        return None, []
    donor, file = open_model(path)
    if donor.design.kind == "additive" or donor.design.encoding != design.encoding:
        raise VarroError(
            f"The embeddings must come from a CNN or an LSTM that reads '{design.encoding}', and "
            f"{path} is '{donor.design.kind}' and reads '{donor.design.encoding}'."
        )
    return donor, [file]


def _fit_window(design: Design, corpus: TrainingVerse) -> Design:
    """Every author must have text to hold out. The additive network can make do with less."""
    sizes = np.bincount(corpus.author_of_line, minlength=len(corpus.authors))
    author, lines = corpus.authors[sizes.argmin()], sizes.min()
    additive = design.kind == "additive"
    while additive and design.window > _SHORTEST_WINDOW and lines < fewest_lines(design.window):
        design = replace(design, window=design.window // 2)
    if lines < fewest_lines(design.window):
        raise VarroError(
            f"{author} has {lines:,} lines that scan, and each poet needs "
            f"{fewest_lines(design.window):,}, since two tenths are held out. Add to that poet's "
            f"verse or leave it out{'' if additive else ', or choose a smaller --window'}."
        )
    return design


def _licence(passages: Sequence[Passage], donors: Sequence[ModelFile]) -> str:
    if any(passage.work.input_format == "pedecerto" for passage in passages):
        return PEDECERTO_LICENCE
    return "".join(donor.manifest.licence for donor in donors)


def _calibrate_and_test(model: Model, grid: torch.Tensor, blocks: Split) -> None:
    window = model.design.window
    lengths = sorted({window, *(2**power for power in range(window.bit_length()))})
    for length in track(lengths, "Calibrating and testing"):
        validation, test = (windows(part, length) for part in (blocks.validation, blocks.test))
        scores = model.scores(grid, validation.starts, length)
        model.calibrations.append(Calibration.fit(scores, validation))
        scores = model.scores(grid, test.starts, length)
        model.records.append(Record.measure(model.calibrations, scores, test))
