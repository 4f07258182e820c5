"""``varro train additive``, ``cnn`` and ``lstm``."""

import inspect
import os
from collections.abc import Callable, Sequence
from typing import Literal, Unpack

from varro.errors import VarroError
from varro.neural.encoding.grids import Encoding
from varro.neural.networks.designs import Design, Kind, Pooling
from varro.neural.training.stages import Stage, additive_stage, paper_stages
from varro.readers import Reading, TextSource
from varro.report import Report
from varro.support.extras import require
from varro.support.options import check_range, chosen_seed

_MOST_EPOCHS = 10_000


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
    design = Design("additive", encoding, 64)
    return _train(texts, output, design, [additive_stage(epochs)], None, seed, reading)


def _paper_trainer(kind: Kind, summary: str) -> Callable[..., Report]:
    """The paper's two networks are trained alike."""

    def train(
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
        """A first network learns the syllables' embeddings, and a second starts afresh with them.

        Args:
            texts: Latin hexameters or elegiacs by two poets or more: a folder with a subfolder for
                each, files named Author_Title, or XML files that name their author.
            output: The model file to write. If training is interrupted, the same command resumes.
            encoding: What the network sees: whole syllables, their metre, their sound, or nine
                fixed numbers for each half-foot.
            pooling: For the CNN: how neighbouring syllables are merged.
            window: The lines in each example; for the CNN, a multiple of 4.
            epochs: The most passes over the text in each stage.
            embeddings: A CNN or LSTM whose embeddings take the place of the first stage.
            second_stage: Train a second network on the embeddings that the first one learns.
            freeze: Keep the embeddings fixed in the second stage.
            settle: Measure the normalising layers without dropout, which the paper does not do.
            seed: The same seed gives the same network.
        """
        design = Design(kind, encoding, window, pooling)
        if embeddings and encoding == "metrons":
            raise VarroError("Metrons have no embeddings. Leave out one of the two options.")
        if embeddings and not second_stage:
            raise VarroError("With --embeddings and no second stage, there is nothing to train.")
        first, second = paper_stages(kind, epochs, freeze, settle)
        stages = [] if embeddings else [first]
        stages += [second] if second_stage and encoding != "metrons" else []
        return _train(texts, output, design, stages, embeddings, seed, reading)

    train.__name__ = train.__qualname__ = f"train_{kind}"
    train.__doc__ = f"{summary}\n\n{inspect.getdoc(train)}"
    return train


train_cnn = _paper_trainer("cnn", "Train Nagy's CNN, which sees a passage as a picture.")
train_lstm = _paper_trainer("lstm", "Train Nagy's LSTM, which hears a stream of syllables.")


def _train(
    texts: Sequence[TextSource],
    output: str | os.PathLike[str],
    design: Design,
    stages: Sequence[Stage],
    embeddings: str | os.PathLike[str] | None,
    seed: int,
    reading: Reading,
) -> Report:
    check_range("epochs", stages[0].epochs, 1, _MOST_EPOCHS)
    seed = chosen_seed(seed)
    require("neural")
    from varro.neural.training.run import train

    return train(texts, output, design, stages, embeddings, seed, reading)
