"""What the masked and the causal back ends share: loading, tuning, and drawing a token."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from varro.errors import VarroError
from varro.hardware import best_device, mixed_precision
from varro.models.file import Arrays
from varro.progress import track

IGNORED = -100  # the label of a token that takes no part in the loss
_CHECKS = 10  # of the validation loss, in a run
_VALIDATION_BATCHES = 8


class Example(NamedTuple):
    tokens: Tensor
    labels: Tensor


class Tuned(NamedTuple):
    weights: Arrays
    history: dict[str, list[float]]  # step, training_loss, validation_loss


def load_pretrained(name: str, kind: Any, described: str) -> tuple[Any, Any]:
    """A model of a ``transformers`` auto class and its tokeniser. No code of theirs is run."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        model = kind.from_pretrained(name, dtype=torch.float32, trust_remote_code=False)
        tokeniser = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise VarroError(
            f"Cannot load '{name}' as {described}. Give a folder that holds one, or its name on "
            f"Hugging Face, which needs a connection the first time. ({str(error).splitlines()[0]})"
        ) from error
    return model.to(best_device()).eval(), tokeniser


def restore(model: Any, arrays: Arrays) -> None:
    weights = {n[7:]: torch.as_tensor(a) for n, a in arrays.items() if n.startswith("weight.")}
    shapes = {name: parameter.shape for name, parameter in model.named_parameters()}
    if any(shapes.get(name) != weight.shape for name, weight in weights.items()):
        raise VarroError("The base model has changed since this one was tuned. Tune it again.")
    model.load_state_dict(weights, strict=False)


def draw_token(logits: Tensor, temperature: float, top_k: int, random: np.random.Generator) -> int:
    best = logits.float().topk(min(top_k, len(logits)))
    chances = (best.values.double() / temperature).softmax(0).cpu().numpy()
    return int(best.indices[random.choice(len(chances), p=chances)])


def tune(
    model: Any,
    examples: Iterator[Example],
    validation: Sequence[Example],
    steps: int,
    batch_size: int,
    rate: float,
) -> Tuned:
    """Trains the weights that are not frozen. Returns them as they were at their best."""
    trained = {name: p for name, p in model.named_parameters() if p.requires_grad}
    optimiser = torch.optim.Adam(trained.values(), rate, fused=True)
    plateau = torch.optim.lr_scheduler.ReduceLROnPlateau(optimiser, factor=0.1, patience=2)
    held = validation[:: math.ceil(len(validation) / _VALIDATION_BATCHES / batch_size)]
    checks = [held[start : start + batch_size] for start in range(0, len(held), batch_size)]
    rows, losses, best = [(0, math.nan, _validate(model, checks))], [], _copies(trained)
    for step in track(range(1, steps + 1), "Tuning"):
        loss = _loss(model.train(), list(islice(examples, batch_size)))
        loss.backward()
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step % max(steps // _CHECKS, 25) == 0 or step == steps:
            rows.append((step, float(np.mean(losses)), score := _validate(model, checks)))
            plateau.step(score)
            losses.clear()
            if score <= min(row[2] for row in rows):
                best = _copies(trained)
    names = "step", "training_loss", "validation_loss"
    return Tuned(best, dict(zip(names, map(list, zip(*rows, strict=True)), strict=True)))


def _copies(weights: Mapping[str, Tensor]) -> Arrays:
    return {f"weight.{n}": w.detach().to("cpu", torch.float16).numpy() for n, w in weights.items()}


@torch.no_grad()
def _validate(model: Any, batches: Sequence[Sequence[Example]]) -> float:
    return float(np.mean([_loss(model.eval(), batch).item() for batch in batches]))


def _loss(model: Any, batch: Sequence[Example]) -> Tensor:
    def padded(rows: list[Tensor], filler: int) -> Tensor:
        return pad_sequence(rows, batch_first=True, padding_value=filler).to(model.device)

    with mixed_precision(model.device):
        return model(
            input_ids=padded([example.tokens for example in batch], 0),
            attention_mask=padded([torch.ones_like(example.tokens) for example in batch], 0),
            labels=padded([example.labels for example in batch], IGNORED),
        ).loss
