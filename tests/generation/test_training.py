import numpy as np
import pytest

from varro import VarroError
from varro.generation import generate, train_base_generator, train_character, train_generator
from varro.generation.known import KnownLatin
from varro.generation.transformer.model import shipped_generator
from varro.generation.transformer.sampler import Sampler
from varro.models import load_model
from varro.readers import load, parse
from varro.text.runs import passage_hashes, run_hashes

torch = pytest.importorskip("torch", reason="needs the neural extra")


def test_the_sampler_computes_what_was_trained():
    from varro.generation.transformer.training import Trainer

    generator = shipped_generator()
    tokens = generator.tokeniser.encode("arma uirumque cano,\ntroiae qui primus ab").tolist()
    candidates = torch.tensor([[*tokens, 100], [*tokens, 200]])
    with torch.no_grad():
        expected = (
            Trainer.after(generator).network(candidates, *torch.tensor([[3, 3], [1, 1]])).numpy()
        )
    sampler = Sampler(generator, [3], "hexameter", room=3)
    sampler.read_on(tokens[:4])
    sampler.branch([(5,)])
    assert sampler.read_on(tokens[:-1])[0] == pytest.approx(expected[0, -3], abs=1e-3)
    logits = sampler.branch([(tokens[-1],), (tokens[-1], 100), (tokens[-1], 200)])
    assert logits[0, 1:] == pytest.approx(expected[:, -1], abs=1e-3)


def test_tuning_teaches_an_author_and_his_words_without_copying_him(primer, tmp_path):
    model = tmp_path / "orbilius.safetensors"
    losses = train_generator(primer, output=model).tables["history"].validation_loss
    assert losses.min() < 0.8 * losses[0]
    lines = generate(author="orbilius", model=model, words=60, seed=0).tables["lines"].text
    written, original = parse(" ".join(lines), language="latin"), load(primer)
    assert np.isin(written.words, original.words).mean() > 0.6
    assert not np.isin(*(run_hashes(passage_hashes(p), 5) for p in (written, original))).any()
    assert KnownLatin(load_model(model, "generator").arrays).attests(passage_hashes(original)).all()
    with pytest.raises(VarroError, match="Choose from: Orbilius"):
        generate(author="Vergil", model=model)


def test_pre_training_from_nothing(primer, tmp_path):
    model = tmp_path / "base.safetensors"
    report = train_base_generator(primer, output=model, steps=10, width=64, layers=1)
    assert report.summary["validation_loss"] < report.tables["history"].validation_loss[0]
    assert generate(author="Orbilius", model=model, lines=2, seed=0).summary["lines"] == 2


def test_the_dissertations_network_has_its_published_size():
    from varro.generation.backends.character import CharacterDimensions, CharacterNetwork

    assert (
        sum(p.numel() for p in CharacterNetwork(CharacterDimensions(), characters=39).parameters())
        == 10_768_935
    )


def test_the_character_recipe_keeps_its_best_checkpoint_and_reads_the_whole_prompt(
    primer, tmp_path
):
    from varro.generation.backends.character import Character

    model = tmp_path / "character.safetensors"
    report = train_character(primer, output=model, steps=30, batch_size=2, width=64, layers=1)
    assert report.summary["validation_loss"] == report.tables["history"].validation_loss.min() < 4.8
    network = Character(load_model(model, "character")).network

    def after(prompt):
        return [next(network.sample(prompt, 0.3, seed)) for seed in range(20)]

    assert after("olim nauta") != after("olim nauta.")


@pytest.mark.parametrize(
    ("options", "message"),
    [({"steps": 0}, "--steps"), ({"width": 100}, "multiple of 64"), ({"author": " "}, "empty")],
)
def test_bad_options(primer, tmp_path, options, message):
    with pytest.raises(VarroError, match=message):
        train_character(primer, output=tmp_path / "model.safetensors", **options)


@pytest.mark.parametrize(
    ("train", "options"), [(train_base_generator, {}), (train_character, {"batch_size": 2})]
)
def test_an_interrupted_run_resumes_to_the_same_model(
    primer, tmp_path, monkeypatch, train, options
):
    from varro.nn import loop

    def run(name):
        report = train(primer, output=tmp_path / name, steps=4, width=64, layers=1, **options)
        return report.tables["history"], load_model(tmp_path / name, "generator", "character")

    def interrupted(training, *arguments):
        steps.append(arguments)
        if len(steps) == 3:
            raise KeyboardInterrupt
        return step(training, *arguments)

    (history, whole), step, steps = run("whole"), loop.TrainingLoop.step, []
    monkeypatch.setattr(loop, "SAVING_INTERVAL", 0)
    monkeypatch.setattr(loop, "_SAVING_SHARE", float("inf"))
    monkeypatch.setattr(loop.TrainingLoop, "step", interrupted)
    with pytest.raises(KeyboardInterrupt):
        run("resumed")
    again, resumed = run("resumed")
    assert len(steps) == 5
    assert again.equals(history)
    assert resumed.checksum == whole.checksum
    assert sorted(file.name for file in tmp_path.iterdir()) == ["resumed", "whole"]


def test_a_text_is_never_replaced_by_its_model(primer):
    with pytest.raises(VarroError, match="one of the inputs"):
        train_character(primer, output=primer)
