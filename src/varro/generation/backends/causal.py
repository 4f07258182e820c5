"""A causal language model with LoRA adapters, taught to continue a passage in an author's style."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import peft
import torch
from transformers import AutoModelForCausalLM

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

OPENING, PASSAGE = 14, 50  # words
_RANK, _RATE = 16, 1e-3
_LONGEST = 160  # tokens in a proposal
_WORD = re.compile(r"\s*\S+")


def _load(name: str, adapted: bool) -> tuple[Any, Any]:
    model, tokeniser = load_pretrained(name, AutoModelForCausalLM, "a causal language model")
    adapters = peft.LoraConfig(r=_RANK, lora_alpha=2 * _RANK, target_modules="all-linear")
    return peft.get_peft_model(model, adapters) if adapted else model, tokeniser


def instruction(author: str, opening: str) -> str:
    """It ends with the opening words, so the next token continues them and has nothing to echo."""
    return f"Write text in the style of {author} starting with:\n{opening}"


class Causal:
    def __init__(self, name: str, tuned: Arrays, top_k: int) -> None:
        self.model, self.tokeniser = _load(name, adapted=bool(tuned))
        self.top_k = top_k
        if tuned:
            restore(self.model, tuned)
            self.model = self.model.merge_and_unload().eval()

    def __call__(self, draft: TextSoFar, seed: int) -> Iterator[str]:
        random, request = np.random.default_rng(seed), draft.request
        opening = "".join(_WORD.findall(draft.text)[-2 * OPENING :]).lstrip()
        ending = "\n" if draft.text.endswith("\n") else ""
        unread = self.tokeniser.encode(instruction(request.author, opening + ending))
        cache, written, shown = None, list[int](), ""
        for _ in range(_LONGEST):
            with torch.inference_mode():
                tokens = torch.tensor([unread], device=self.model.device)
                output = self.model(input_ids=tokens, cache=cache, use_cache=True)
            token = draw_token(output.logits[0, -1], request.temperature, self.top_k, random)
            if token in self.tokeniser.all_special_ids:
                return
            cache, unread, written = output.cache, [token], [*written, token]
            text = self.tokeniser.decode(written).rstrip("\ufffd")  # half a character
            yield text[len(shown) :]
            shown = text


def examples(tokeniser: Any, documents: Sequence[TrainingText]) -> list[Example]:
    """Passages of 50 words. The instruction holds the first 14, and only the rest are labelled."""
    made = []
    for document in documents:
        words = _WORD.findall((" " if document.style == "prose" else "\n").join(document.lines))
        for start in range(0, len(words) - OPENING, PASSAGE - OPENING):
            opening = "".join(words[start : start + OPENING]).lstrip()
            rest = "".join(words[start + OPENING : start + PASSAGE])
            asked = tokeniser.encode(instruction(document.author, opening))
            answer = tokeniser.encode(rest, add_special_tokens=False)
            made.append(Example(*torch.tensor([asked + answer, [IGNORED] * len(asked) + answer])))
    return made


def tune_lora(name: str, split: Split, batch_size: int, run: Run) -> TrainingResult:
    torch.manual_seed(run.seed)
    model, tokeniser = _load(name, adapted=True)
    training, validation = (examples(tokeniser, part) for part in split[:2])
    endless = shuffled(training, np.random.default_rng(run.seed))
    return tune(model, endless, validation, batch_size, _RATE, run)
