"""``varro train cnn``, ``lstm`` and ``additive``."""

import os
from collections.abc import Sequence
from typing import Literal, Unpack, get_args

from varro.errors import VarroError
from varro.extras import require
from varro.neural.encoding.grids import Encoding
from varro.neural.networks.designs import (
    Design,
    Pooling,
    Stage,
    additive_stage,
    check_seed,
    paper_stages,
)
from varro.readers import Reading, TextSource
from varro.report import Report

LONGEST_WINDOW = 512


def train_additive(
    *texts: TextSource,
    output: str | os.PathLike[str],
    encoding: Literal["syllables", "metre", "sound"] = "syllables",
    epochs: int = 3,
    seed: int = 0,
    **reading: Unpack[Reading],
) -> Report:
    """Train Varro's own network, whose score is an exact sum over the syllables.

    Args:
        texts: Latin hexameters or elegiacs by two poets or more: a folder with a subfolder for
            each, files named Author_Title, or XML files that name their author.
        output: The model file to write. If training is interrupted, the same command resumes it.
        encoding: What the network sees of a syllable: everything, its metre, or its sound.
        epochs: The passes over the text.
        seed: The same seed gives the same network.
    """
    if encoding == "metrons":  # type: ignore[comparison-overlap]
        raise VarroError("Only the CNN and the LSTM read metrons. Choose another encoding.")
    design = Design("additive", encoding, 64)
    return _train(texts, output, design, [additive_stage(epochs)], None, seed, reading)


def train_cnn(
    *texts: TextSource,
    output: str | os.PathLike[str],
    encoding: Encoding = "syllables",
    pooling: Pooling = "average",
    window: int = 64,
    epochs: int = 100,
    embeddings: str | os.PathLike[str] | None = None,
    second_stage: bool = True,
    freeze: bool = True,
    settle: bool = True,
    seed: int = 0,
    **reading: Unpack[Reading],
) -> Report:
    """Train Nagy's convolutional network, which sees a passage as a picture.

    A first network learns the syllables' embeddings, and a second starts afresh with them.

    Args:
        texts: Latin hexameters or elegiacs by two poets or more: a folder with a subfolder for
            each, files named Author_Title, or XML files that name their author.
        output: The model file to write. If training is interrupted, the same command resumes it.
        encoding: What the network sees: whole syllables, their metre, their sound, or nine fixed
            numbers for each half-foot.
        pooling: How neighbouring syllables are merged.
        window: The lines in a picture: a multiple of 4.
        epochs: The most passes over the text in each stage.
        embeddings: A CNN or LSTM whose embeddings take the place of the first stage.
        second_stage: Train a second network on the embeddings that the first one learns.
        freeze: Keep the embeddings fixed in the second stage.
        settle: Measure the normalising layers without dropout, which the paper does not do.
        seed: The same seed gives the same network.
    """
    if window % 4:
        raise VarroError(f"The CNN's window must be a multiple of 4 lines, not {window}.")
    design = Design("cnn", encoding, window, pooling)
    stages = paper_stages("cnn", epochs, freeze, settle)[bool(embeddings) : 1 + second_stage]
    return _train(texts, output, design, stages, embeddings, seed, reading)


def train_lstm(
    *texts: TextSource,
    output: str | os.PathLike[str],
    encoding: Encoding = "syllables",
    window: int = 64,
    epochs: int = 100,
    embeddings: str | os.PathLike[str] | None = None,
    second_stage: bool = True,
    freeze: bool = True,
    settle: bool = True,
    seed: int = 0,
    **reading: Unpack[Reading],
) -> Report:
    """Train Nagy's recurrent network, which hears a passage as a stream of syllables.

    A first network learns the syllables' embeddings, and a second starts afresh with them.

    Args:
        texts: Latin hexameters or elegiacs by two poets or more: a folder with a subfolder for
            each, files named Author_Title, or XML files that name their author.
        output: The model file to write. If training is interrupted, the same command resumes it.
        encoding: What the network hears: whole syllables, their metre, their sound, or nine fixed
            numbers for each half-foot.
        window: The lines in each example.
        epochs: The most passes over the text in each stage.
        embeddings: A CNN or LSTM whose embeddings take the place of the first stage.
        second_stage: Train a second network on the embeddings that the first one learns.
        freeze: Keep the embeddings fixed in the second stage.
        settle: Measure the normalising layers without dropout, which the paper does not do.
        seed: The same seed gives the same network.
    """
    stages = paper_stages("lstm", epochs, freeze, settle)[bool(embeddings) : 1 + second_stage]
    return _train(
        texts, output, Design("lstm", encoding, window), stages, embeddings, seed, reading
    )


def _train(
    texts: Sequence[TextSource],
    output: str | os.PathLike[str],
    design: Design,
    stages: Sequence[Stage],
    embeddings: str | os.PathLike[str] | None,
    seed: int,
    reading: Reading,
) -> Report:
    for value, choices in ((design.encoding, Encoding), (design.pooling, Pooling)):
        if value not in get_args(choices):
            raise VarroError(f"There is no '{value}'. Choose from: {', '.join(get_args(choices))}.")
    if not 4 <= design.window <= LONGEST_WINDOW:
        raise VarroError(f"The window must be 4 to {LONGEST_WINDOW} lines, not {design.window}.")
    if not stages:
        raise VarroError("With --embeddings and no second stage, there is nothing to train.")
    if stages[0].epochs < 1:
        raise VarroError(f"Training needs at least one epoch, not {stages[0].epochs}.")
    check_seed(seed)
    if design.encoding == "metrons" and embeddings:
        raise VarroError("Metrons have no embeddings. Leave out one of the two options.")
    require("neural")
    from varro.neural.training.run import train

    if design.encoding == "metrons":  # which leave a second stage nothing to start from
        stages = stages[:1]
    return train(texts, output, design, stages, embeddings, seed, reading)
