"""A masked language model such as Latin BERT, sampled from left to right or by Gibbs sampling."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import AutoModelForMaskedLM

from varro.generation.backends.pretrained import (
    IGNORED,
    Example,
    draw_token,
    load_pretrained,
    shuffled,
    tune,
)
from varro.generation.backends.weights import TrainingResult, restore
from varro.generation.composing.request import TextSoFar
from varro.generation.corpus import Split, TrainingText
from varro.models.file import Arrays
from varro.nn.loop import Run

MASKING = 0.35
_RATE = 5e-5
_CONTEXT = 32  # tokens
_AHEAD = 3  # masks beyond the one being filled, or the model would close the sentence at once
_STRETCH = 12  # tokens that Gibbs sampling fills together
_SWEEPS = 2
_LONGEST = 96  # tokens in a proposal


def _load(name: str) -> tuple[Any, Any]:
    return load_pretrained(name, AutoModelForMaskedLM, "a masked language model")


class Masked:
    def __init__(self, name: str, tuned: Arrays, gibbs: bool, top_k: int) -> None:
        self.model, self.tokeniser = _load(name)
        self.gibbs, self.top_k = gibbs, top_k
        restore(self.model, tuned)

    def __call__(self, draft: TextSoFar, seed: int) -> Iterator[str]:
        random, temperature = np.random.default_rng(seed), draft.request.temperature
        opening = " ".join(draft.text[-1000:].lower().split()) or "."
        tokens = self.tokeniser.encode(opening, add_special_tokens=False)[-_CONTEXT:]
        start, shown = len(tokens), self.tokeniser.decode(tokens)
        while len(tokens) < start + _LONGEST:
            stretch = [self.tokeniser.mask_token_id] * (_STRETCH if self.gibbs else 1)
            places = list(range(len(stretch)))
            for _ in range(_SWEEPS if self.gibbs else 0):  # Wang and Cho 2019
                places += random.permutation(len(stretch)).tolist()
            for place in places:
                stretch[place] = self.tokeniser.mask_token_id
                logits = self._logits(tokens[-_CONTEXT:], stretch, place)
                stretch[place] = draw_token(logits, temperature, self.top_k, random)
            tokens += stretch
            text = self.tokeniser.decode(tokens)
            yield text[len(shown) :]
            shown = text

    @torch.inference_mode()
    def _logits(self, before: list[int], stretch: list[int], place: int) -> Tensor:
        ahead = [self.tokeniser.mask_token_id] * _AHEAD
        tokens = _framed(self.tokeniser, [*before, *stretch, *ahead]).to(self.model.device)
        # Scoring the whole vocabulary at every place would be half of the work.
        with self.model.get_output_embeddings().register_forward_pre_hook(
            lambda _, inputs: inputs[0][:, 1 + len(before) + place]
        ):
            logits = self.model(input_ids=tokens[None]).logits[0]
        logits[self.tokeniser.all_special_ids] = -torch.inf
        return logits[: len(self.tokeniser)]


def _framed(tokeniser: Any, tokens: Sequence[int]) -> Tensor:
    return torch.tensor([tokeniser.cls_token_id, *tokens, tokeniser.sep_token_id])


def tune_masked(name: str, split: Split, batch_size: int, block: int, run: Run) -> TrainingResult:
    model, tokeniser = _load(name)
    training, validation = (_blocks(tokeniser, part, block) for part in split[:2])
    random = np.random.default_rng(run.seed)
    held = [mask(tokeniser, tokens, random) for tokens in validation]
    endless = (mask(tokeniser, tokens, random) for tokens in shuffled(training, random))
    return tune(model, endless, held, batch_size, _RATE, run)


def _blocks(tokeniser: Any, documents: Sequence[TrainingText], size: int) -> list[Tensor]:
    text = " ".join(line for document in documents for line in document.lines).lower()
    tokens = tokeniser.encode(text, add_special_tokens=False)
    starts = range(0, max(len(tokens) - size + 3, 1), size - 2)
    return [_framed(tokeniser, tokens[start : start + size - 2]) for start in starts]


def mask(tokeniser: Any, tokens: Tensor, random: np.random.Generator) -> Example:
    """Asks for 35% of the tokens. As in BERT, a tenth of those are garbled and a tenth left be."""
    inner = random.permutation(np.arange(1, len(tokens) - 1))
    asked = inner[: max(round(MASKING * len(inner)), 1)]
    lot = random.random(len(asked))
    shown, labels = tokens.clone(), torch.full_like(tokens, IGNORED)
    labels[asked] = tokens[asked]
    shown[asked[lot < 0.9]] = torch.tensor(random.integers(len(tokeniser), size=(lot < 0.9).sum()))
    shown[asked[lot < 0.8]] = tokeniser.mask_token_id
    return Example(shown, labels)
