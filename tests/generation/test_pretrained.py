"""Real downloaded models, cut down to their first layers and tuned for a step or two."""

import json
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from varro import VarroError
from varro.generation import generate, train_lora, train_masked
from varro.generation.composing.request import Request, TextSoFar
from varro.generation.corpus import TrainingText
from varro.models import load_model

MASKED, CAUSAL = "distilbert/distilbert-base-uncased", "HuggingFaceTB/SmolLM2-135M"


def shallow(folder, copy):
    """The model in ``folder`` with only two layers, as a folder ``copy`` of links to its files."""
    copy.mkdir()
    for file in Path(folder).iterdir():
        if file.name != "config.json":
            (copy / file.name).symlink_to(file)
    config = json.loads(Path(folder, "config.json").read_text())
    depth = "n_layers" if "n_layers" in config else "num_hidden_layers"
    (copy / "config.json").write_text(json.dumps(config | {depth: 2}))
    return str(copy)


def draft(prompt):
    return TextSoFar(Request("Orbilius", "prose", prompt, lines=1))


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
    base, model = shallow(hub(MASKED), tmp_path / "base"), tmp_path / "masked.safetensors"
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
    tokens, labels = mask(tokeniser, original := torch.arange(2000, 4002), np.random.default_rng(0))
    assert (labels >= 0).sum() == 700
    assert (tokens == tokeniser.mask_token_id).sum() == pytest.approx(560, abs=50)
    assert torch.equal(torch.where(labels >= 0, labels, tokens), original)


def test_the_loss_is_on_the_continuation_alone(hub, primer):
    folder = hub(CAUSAL)
    from transformers import AutoTokenizer

    from varro.generation.backends.causal import examples

    tokeniser, words = AutoTokenizer.from_pretrained(folder), primer.read_text().split()[:50]
    ((tokens, labels),) = examples(
        tokeniser, [TrainingText("Caesar", "prose", "", [" ".join(words)])]
    )
    instruction = f"Write text in the style of Caesar starting with:\n{' '.join(words[:14])}"
    assert tokeniser.decode(tokens[labels < 0]) == instruction
    assert tokeniser.decode(labels[labels >= 0]).split() == words[14:]


def test_lora_is_tuned_and_continues(hub, short, tmp_path):
    base, model = shallow(hub(CAUSAL), tmp_path / "base"), tmp_path / "lora.safetensors"
    from varro.generation.backends.causal import Causal

    assert train_lora(short, output=model, base=base, steps=2, batch_size=1).summary["step"] == 2
    arrays = load_model(model, "lora").arrays
    assert all("lora_" in name for name in arrays if name.startswith("weight."))
    assert all(arrays[name].any() for name in arrays if "lora_B" in name)  # untrained, they are 0
    check_proposals(Causal(base, arrays, top_k=50), 5)


@pytest.mark.parametrize("backend", ["masked", "lora"])
def test_a_folder_without_a_model(tmp_path, backend):
    pytest.importorskip("peft", reason="needs the pretrained extra")
    with pytest.raises(VarroError, match=r"Cannot load .* Give a folder that holds one"):
        generate(author="Caesar", backend=backend, model=tmp_path)


@pytest.fixture
def tiny(tmp_path):
    """A folder with the settings of a tiny causal model, and the model itself."""
    pytest.importorskip("peft", reason="needs the pretrained extra")
    from transformers import LlamaConfig, LlamaForCausalLM

    sizes = dict.fromkeys(("hidden_size", "intermediate_size", "vocab_size"), 8)
    model = LlamaForCausalLM(LlamaConfig(**sizes, num_hidden_layers=1, num_attention_heads=1))
    model.config.save_pretrained(tmp_path)
    return model


@pytest.mark.parametrize("named_by", ["nothing", "a list of shards"])
def test_a_folders_pickle_is_never_opened(tiny, tmp_path, monkeypatch, named_by):
    import torch

    torch.save(tiny.state_dict(), tmp_path / "pytorch_model.bin")
    if named_by != "nothing":
        index = {
            "metadata": {},
            "weight_map": dict.fromkeys(tiny.state_dict(), "pytorch_model.bin"),
        }
        (tmp_path / "model.safetensors.index.json").write_text(json.dumps(index))
    monkeypatch.setattr(torch, "load", lambda *_, **__: pytest.fail("The pickle was opened."))
    with pytest.raises(VarroError, match=r"in \.safetensors files"):
        generate(author="Caesar", backend="lora", model=tmp_path)


def test_a_folders_code_is_never_run(tiny, tmp_path):
    classes = {"AutoConfig": "own.Config", "AutoModelForCausalLM": "own.Model"}
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": classes}))
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(VarroError, match="custom code"):
        generate(author="Caesar", backend="lora", model=tmp_path)
    assert not (tmp_path / "ran").exists()


def test_half_a_download_is_refused(tiny, tmp_path):
    tiny.save_pretrained(tmp_path)
    weights = tmp_path / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-100])
    with pytest.raises(VarroError, match="Cannot load"):
        generate(author="Caesar", backend="lora", model=tmp_path)
