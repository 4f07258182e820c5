"""`varro train character`, `masked` and `lora`: the dissertation's models."""

import os
from dataclasses import asdict
from typing import Unpack

from varro.generation.alphabet import plain_text
from varro.generation.backends import DEFAULT_BASES, lasting_name
from varro.generation.trainers.job import Job
from varro.readers import Reading, TextSource
from varro.report import Report


def train_character(
    *texts: TextSource,
    output: str | os.PathLike[str],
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
    options = {"steps": steps, "batch_size": batch_size, "width": width, "layers": layers}
    job = Job("character", texts, output, author, reading, options | {"seed": seed})
    from varro.generation.backends import character

    shape, run = character.Shape(width, layers), job.start(steps)
    training, validation = ("".join(plain_text(d.lines) for d in part) for part in job.split[:2])
    learned = character.fit(shape, training, validation, batch_size, run)
    return job.finish(run, "character", {"shape": asdict(shape)}, learned)


def train_masked(
    *texts: TextSource,
    output: str | os.PathLike[str],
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
    base = lasting_name(base)
    options = {"base": base, "steps": steps, "batch_size": batch_size, "block": block}
    job = Job("masked", texts, output, author, reading, options | {"seed": seed})
    from varro.generation.backends.masked import tune_masked

    learned = tune_masked(base, job.split, batch_size, block, run := job.start(steps))
    return job.finish(run, "masked", {"base": base}, learned)


def train_lora(
    *texts: TextSource,
    output: str | os.PathLike[str],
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
    base = lasting_name(base)
    options = {"base": base, "steps": steps, "batch_size": batch_size}
    job = Job("lora", texts, output, author, reading, options | {"seed": seed})
    from varro.generation.backends.causal import tune_lora

    learned = tune_lora(base, job.split, batch_size, run := job.start(steps))
    return job.finish(run, "lora", {"base": base}, learned)
