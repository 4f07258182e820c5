"""What the masked and the causal back ends share: loading, tuning, and drawing a token."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, islice
from typing import Any, NamedTuple, TypeVar
from unittest.mock import patch

import numpy as np
import torch
import transformers
from safetensors import SafetensorError
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from varro.errors import VarroError
from varro.generation.backends.weights import TrainingResult, halved
from varro.nn.device import best_device
from varro.nn.loop import Run, TrainingLoop

Item = TypeVar("Item")

IGNORED = -100  # the label of a token that takes no part in the loss
_FEWEST_STEPS = 25  # between checks of the validation loss
_VALIDATION_BATCHES = 8


class Example(NamedTuple):
    tokens: Tensor
    labels: Tensor


def load_pretrained(name: str, kind: Any, described: str) -> tuple[Any, Any]:
    """A model of a ``transformers`` auto class and its tokeniser. No code of theirs is run."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    # Adapters and lists of shards can name a pickle in spite of use_safetensors.
    no_pickles = patch("torch.load", side_effect=OSError("It holds a pickle, which is not safe."))
    try:
        with no_pickles:
            model = kind.from_pretrained(
                name, dtype=torch.float32, trust_remote_code=False, use_safetensors=True
            )
            tokeniser = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise VarroError(
            f"Cannot load '{name}' as {described}. Give a folder that holds one in .safetensors "
            "files, or its name on Hugging Face, which needs a connection the first time. "
            f"({reason})"
        ) from error
    return model.to(best_device()).eval(), tokeniser


def draw_token(logits: Tensor, temperature: float, top_k: int, random: np.random.Generator) -> int:
    best = logits.float().topk(min(top_k, len(logits)))
    chances = (best.values.cpu().double() / temperature).softmax(0).numpy()  # MPS has no doubles
    return int(best.indices[random.choice(len(chances), p=chances)])


def shuffled(items: Sequence[Item], random: np.random.Generator) -> Iterator[Item]:
    """Without end, in a new order each time through."""
    return (items[index] for _ in count() for index in random.permutation(len(items)))


def tune(
    model: Any,
    examples: Iterator[Example],
    validation: Sequence[Example],
    batch_size: int,
    rate: float,
    run: Run,
) -> TrainingResult:
    """Trains the weights that are not frozen."""
    held = validation[:: math.ceil(len(validation) / _VALIDATION_BATCHES / batch_size)]
    batches = [held[start : start + batch_size] for start in range(0, len(held), batch_size)]
    loop = TrainingLoop(
        model,
        [torch.optim.Adam([p for p in model.parameters() if p.requires_grad], rate, fused=True)],
        ([list(islice(examples, batch_size))] for _ in count()),
        partial(_loss, model),
        lambda: [float(np.mean([_loss(model, batch).item() for batch in batches]))],
        checks=min(math.ceil(run.steps / _FEWEST_STEPS), TrainingLoop.checks),
    )
    history = loop.train(run)
    return TrainingResult(halved(model), history)


def _loss(model: Any, batch: Sequence[Example]) -> Tensor:
    def padded(rows: list[Tensor], filler: int) -> Tensor:
        return pad_sequence(rows, batch_first=True, padding_value=filler).to(model.device)

    return model(
        input_ids=padded([example.tokens for example in batch], 0),
        attention_mask=padded([torch.ones_like(example.tokens) for example in batch], 0),
        labels=padded([example.labels for example in batch], IGNORED),
    ).loss
