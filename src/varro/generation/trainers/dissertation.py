"""`varro train character`, `masked` and `lora`: the dissertation's models."""

from dataclasses import asdict
from pathlib import Path
from typing import Unpack

from varro.errors import VarroError
from varro.generation.alphabet import plain_text
from varro.generation.corpus import Split
from varro.generation.options import DEFAULT_BASES, FilePath, check_range
from varro.generation.trainers.job import check_shape, prepare, save_trained
from varro.readers import Reading, TextSource
from varro.report import Report


def train_character(
    *texts: TextSource,
    output: FilePath,
    author: str | None = None,
    steps: int = 5000,
    batch_size: int = 64,
    width: int = 384,
    layers: int = 6,
    seed: int = 42,
    **reading: Unpack[Reading],
) -> Report:
    """Train Behr's character transformer on one author. It takes many hours without a GPU.

    Args:
        texts: One author's Latin.
        output: The model file to write, for `varro generate --model`.
        author: Who wrote the texts, where their names do not say.
        steps: How long to train.
        batch_size: How many windows of 256 characters make a step.
        width: The network's width, a multiple of 64.
        layers: The network's depth.
        seed: Fixes the random choices.
    """
    check_shape(width, layers)
    check_range("batch-size", batch_size, 1, 1024)
    split = _one_author(prepare("neural", texts, output, author, steps, seed, reading))
    from varro.generation.backends import character

    shape = character.Shape(width, layers)
    training, validation = ("".join(plain_text(d.lines) for d in part) for part in split[:2])
    arrays, history = character.fit(shape, training, validation, steps, batch_size, seed)
    settings = {"shape": asdict(shape)}
    return save_trained("character", "character", output, split, settings, arrays, history, seed)


def train_masked(
    *texts: TextSource,
    output: FilePath,
    author: str | None = None,
    base: str = DEFAULT_BASES["masked"],
    steps: int = 2000,
    batch_size: int = 8,
    block: int = 256,
    seed: int = 0,
    **reading: Unpack[Reading],
) -> Report:
    """Tune a masked language model on one author, with 35% of the tokens masked.

    Args:
        texts: One author's Latin.
        output: The model file to write, for `varro generate --model`.
        author: Who wrote the texts, where their names do not say.
        base: The model to tune: a name on Hugging Face, or a folder.
        steps: How long to train.
        batch_size: How many blocks make a step.
        block: How many tokens make a block.
        seed: Fixes the random choices.
    """
    check_range("batch-size", batch_size, 1, 1024)
    check_range("block", block, 8, 512)
    split = _one_author(prepare("pretrained", texts, output, author, steps, seed, reading))
    from varro.generation.backends.masked import tune_masked

    tuned = tune_masked(base := _lasting(base), split, steps, batch_size, block, seed)
    return save_trained("masked", "masked", output, split, {"base": base}, *tuned, seed)


def train_lora(
    *texts: TextSource,
    output: FilePath,
    author: str | None = None,
    base: str = DEFAULT_BASES["lora"],
    steps: int = 1000,
    batch_size: int = 8,
    seed: int = 0,
    **reading: Unpack[Reading],
) -> Report:
    """Teach a causal language model to continue passages in your authors' styles, with LoRA.

    Args:
        texts: Latin by one author or several: a subfolder each, or files named Author_Title.
        output: The model file to write, for `varro generate --model`.
        author: Who wrote all the texts, where their names do not say.
        base: The model to tune: a name on Hugging Face, or a folder.
        steps: How long to train.
        batch_size: How many passages make a step.
        seed: Fixes the random choices.
    """
    check_range("batch-size", batch_size, 1, 1024)
    split = prepare("pretrained", texts, output, author, steps, seed, reading)
    from varro.generation.backends.causal import tune_lora

    tuned = tune_lora(base := _lasting(base), split, steps, batch_size, seed)
    return save_trained("lora", "lora", output, split, {"base": base}, *tuned, seed)


def _one_author(split: Split) -> Split:
    if len(split.authors) > 1:
        raise VarroError(
            f"This kind of model learns one author, not {', '.join(split.authors)}. "
            "Give one author's texts, or say with --author that they are all by one."
        )
    return split


def _lasting(base: str) -> str:
    """A name that will find the model again from any folder."""
    folder = Path(base).expanduser()
    return str(folder.resolve()) if folder.is_dir() else base
