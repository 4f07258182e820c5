"""Real downloaded models, for a step or two."""

from itertools import islice

import pytest

from varro import VarroError
from varro.generation import generate, train_lora, train_masked
from varro.generation.composing.draft import Draft
from varro.generation.composing.request import Request
from varro.generation.corpus import Document
from varro.models import load_model

MASKED, CAUSAL = "distilbert/distilbert-base-uncased", "HuggingFaceTB/SmolLM2-135M"


def draft(prompt):
    return Draft(Request("Orbilius", "prose", prompt, lines=1))


def check_proposals(propose, pieces):
    def after(prompt):
        return "".join(islice(propose(draft(prompt), 0), pieces))

    first = after("Nauta in horto rosam")
    assert first.strip()
    assert first == after("Nauta in horto rosam") != after("Nauta in horto semper")


@pytest.fixture(scope="module")
def short(primer):
    from varro.readers import load

    return load(primer)[:18]


def test_a_masked_model_is_tuned_and_sampled_both_ways(hub, short, tmp_path):
    base, model = hub(MASKED), tmp_path / "masked.safetensors"
    from varro.generation.backends.masked import Masked

    report = train_masked(short, output=model, base=base, steps=2, batch_size=1, block=16)
    assert report.summary["step"] == 2
    masked = Masked(base, load_model(model, "masked").arrays, gibbs=False, top_k=50)
    check_proposals(masked, 4)
    masked.gibbs = True
    assert len(masked.tokeniser.tokenize(next(masked(draft("Nauta in horto"), 0)))) >= 8


def test_masking_asks_for_35_per_cent(hub):
    folder = hub(MASKED)
    import torch
    from transformers import AutoTokenizer

    from varro.generation.backends.masked import mask

    tokeniser = AutoTokenizer.from_pretrained(folder)
    tokens, labels = mask(tokeniser, original := torch.arange(2000, 4002))
    assert (labels >= 0).sum() == 700
    assert (tokens == tokeniser.mask_token_id).sum() == pytest.approx(560, abs=50)
    assert torch.equal(torch.where(labels >= 0, labels, tokens), original)


def test_the_loss_is_on_the_continuation_alone(hub, primer):
    folder = hub(CAUSAL)
    from transformers import AutoTokenizer

    from varro.generation.backends.causal import examples

    tokeniser, words = AutoTokenizer.from_pretrained(folder), primer.read_text().split()[:50]
    ((tokens, labels),) = examples(tokeniser, [Document("Caesar", "prose", "", [" ".join(words)])])
    instruction = f"Write text in the style of Caesar starting with:\n{' '.join(words[:14])}"
    assert tokeniser.decode(tokens[labels < 0]) == instruction
    assert tokeniser.decode(labels[labels >= 0]).split() == words[14:]


def test_lora_is_tuned_and_continues(hub, short, tmp_path):
    base, model = hub(CAUSAL), tmp_path / "lora.safetensors"
    from varro.generation.backends.causal import Causal

    assert train_lora(short, output=model, base=base, steps=2, batch_size=1).summary["step"] == 2
    arrays = load_model(model, "lora").arrays
    assert all("lora_" in name for name in arrays if name.startswith("weight."))
    check_proposals(Causal(base, arrays, top_k=50), 5)


@pytest.mark.parametrize("backend", ["masked", "lora"])
def test_a_folder_without_a_model(tmp_path, backend):
    pytest.importorskip("peft", reason="needs the pretrained extra")
    with pytest.raises(VarroError, match=r"Cannot load .* Give a folder that holds one"):
        generate(author="Caesar", backend=backend, model=tmp_path)
