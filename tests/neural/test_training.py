import subprocess
import sys

import numpy as np
import pytest

import varro
from varro import VarroError
from varro.models import load_model
from varro.neural.encoding import blocks
from varro.neural.networks.calibration import Calibration, judge

SMALL = {"window": 8, "epochs": 2}


def weights(path, kind):
    return {k: v for k, v in load_model(path, kind).arrays.items() if k.startswith("network.")}


def same(one, other):
    return all(np.array_equal(one[name], other[name]) for name in one)


def network(kind, tokens=9566, authors=9):
    from varro.neural.encoding.grids import TokenEncoder
    from varro.neural.networks.designs import Design
    from varro.neural.networks.model import build

    return build(Design(kind, "syllables", 64), TokenEncoder("syllables", [""] * tokens), authors)


@pytest.mark.parametrize(("kind", "count"), [("cnn", 572_257), ("lstm", 337_929)])
def test_the_networks_have_the_papers_parameters(torch, kind, count):
    assert sum(p.numel() for p in network(kind).parameters() if p.requires_grad) == count


def test_the_lstm_masks_padding_as_packed_sequences_do(torch):
    lstm = network("lstm", 50).eval()
    inputs = torch.randint(50, (3, 4, 20, 1)) * (torch.rand(3, 4, 20, 1) < 0.7)
    for picture, score in zip(inputs, lstm(inputs), strict=True):
        stream = lstm.embedding.weight[picture[picture > 0]]
        both = torch.cat([lstm.forwards(stream)[0], lstm.backwards(stream.flip(0))[0].flip(0)], 1)
        torch.testing.assert_close(score, lstm.head(lstm.second(both)[0][-1:])[0])


@pytest.mark.parametrize("ids_in_a_cell", [1, 3])
def test_the_quick_embedding_has_the_usual_values_and_gradients(torch, ids_in_a_cell):
    embedding = network("cnn", 300).embedding
    ids, slopes = torch.randint(300, (5, 7, ids_in_a_cell)), torch.randn(5, 7, 32)
    ours, usual = embedding(ids), embedding.weight[ids].sum(-2)
    torch.testing.assert_close(ours, usual)
    torch.testing.assert_close(
        *(torch.autograd.grad(x, embedding.weight, slopes) for x in (ours, usual))
    )


def test_the_quick_dropout_drops_its_share_anew_each_time(torch):
    from varro.neural.networks.network import Dropout

    torch.manual_seed(0)
    one, other = (Dropout(0.25)(torch.ones(100, 400)) for _ in range(2))
    assert float(one.mean()) == pytest.approx(1, abs=0.02)
    assert float((one == 0).float().mean()) == pytest.approx(0.25, abs=0.01)
    assert float((one + other == 0).float().mean()) == pytest.approx(0.25**2, abs=0.01)


def test_the_additive_network_tells_the_poets_apart(trained):
    _, report = trained("additive")
    assert report.summary["authors"] == ["Aulus", "Bassus"]
    assert report.summary["accuracy"] == 1
    assert report.tables["accuracy"]["lines"].tolist() == [1, 2, 4, 8, 16, 32]
    assert report.tables["works"][["training", "validation", "test"]].values[0].tolist() == [
        560,
        70,
        70,
    ]
    assert trained("additive", "metre")[1].tables["accuracy"]["accuracy"].iloc[-1] > 0.9


@pytest.mark.parametrize("kind", ["cnn", "lstm"])
def test_a_stage_keeps_its_best_validation_epoch_and_owns_up_if_cut_short(trained, kind):
    _, report = trained(kind)
    epochs = report.tables["epochs"]
    best = epochs.loc[epochs.groupby("stage")["validation_accuracy"].idxmax(), "epoch"]
    assert report.summary["kept_epochs"] == best.tolist()
    assert "limit of 2 epochs" in " ".join(report.warnings)
    assert b"<svg" in b"".join(report.as_file("svg"))


def test_training_stops_on_the_validation_block_alone(torch, poets, tmp_path, monkeypatch):
    untrained = [0, 0]  # validation and test in turn
    first, second = [0.5, 0.1, 0.7, 0.2, *[0.6, 0.9] * 8], [0.8, 0.1, *[0.8, 1] * 15]
    right = iter(untrained + first + untrained + second)
    monkeypatch.setattr("varro.neural.training.fitting._measure", lambda *_: (1.0, next(right)))
    monkeypatch.setattr("varro.nn.loop.TrainingLoop.step", lambda *_: 0.0)
    summary = varro.train("cnn", poets, output=tmp_path / "m", window=4).summary
    assert (summary["epochs"], summary["kept_epochs"]) == ([10, 16], [2, 1])


@pytest.mark.parametrize("after", [1, 2, 3])
def test_an_interrupted_run_resumes_to_the_same_weights(
    trained, poets, tmp_path, monkeypatch, after
):
    from varro.nn.loop import TrainingLoop

    whole, check, epochs = trained("cnn")[0], TrainingLoop._check, []

    def interrupted(loop, step, loss):
        epochs.extend([step] if step else [])
        if step and len(epochs) == after + 1:
            raise KeyboardInterrupt
        return check(loop, step, loss)

    monkeypatch.setattr(TrainingLoop, "_check", interrupted)
    with pytest.raises(KeyboardInterrupt):
        varro.train("cnn", poets, output=tmp_path / "m", **SMALL)
    resumed = varro.train("cnn", poets, output=tmp_path / "m", **SMALL).tables["epochs"]
    assert len(epochs) == 5
    assert resumed["training_loss"].equals(trained("cnn")[1].tables["epochs"]["training_loss"])
    assert same(weights(whole, "cnn"), weights(tmp_path / "m", "cnn"))
    assert [file.name for file in tmp_path.iterdir()] == ["m"]


def test_a_second_stage_that_does_worse_is_not_kept(torch, poets, tmp_path, monkeypatch):
    from varro.neural.training import fitting

    varro.train("cnn", poets, output=tmp_path / "first", second_stage=False, **SMALL)
    training_loop = fitting.training_loop

    def failing(network, examples, stage, seed):
        if stage.number == 2:
            mislabelled = examples.training._replace(authors=1 - examples.training.authors)
            examples = examples._replace(training=mislabelled)
        return training_loop(network, examples, stage, seed)

    monkeypatch.setattr(fitting, "training_loop", failing)
    report = varro.train("cnn", poets, output=tmp_path / "both", **SMALL)
    assert report.summary["kept_stage"] == 1 and "first stage's" in report.headline
    assert same(weights(tmp_path / "first", "cnn"), weights(tmp_path / "both", "cnn"))


def test_a_damaged_checkpoint_or_one_that_a_twin_removed_does_no_harm(torch, tmp_path):
    from varro.nn.checkpoint import Checkpoint

    one, twin = (Checkpoint(tmp_path / "m", b"run") for _ in range(2))
    one.save({"history": [1]}, {"w": torch.ones(2)}, {}, [])
    assert Checkpoint(tmp_path / "m", b"run").record == {"history": [1]}
    assert not Checkpoint(tmp_path / "m", b"another run").record
    one.path.write_bytes(one.path.read_bytes()[:-1])
    assert not Checkpoint(tmp_path / "m", b"run").record
    one.remove()
    twin.remove()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("freeze", [True, False])
def test_embeddings_are_used_again_and_frozen(trained, poets, tmp_path, freeze):
    donor, options = trained("lstm")[0], {"freeze": freeze, "pooling": "max", **SMALL}
    report = varro.train("cnn", poets, output=tmp_path / "m", embeddings=donor, **options)
    assert report.summary["epochs"] == [2]
    name = "network.embedding.weight"
    assert (
        np.array_equal(weights(donor, "lstm")[name], weights(tmp_path / "m", "cnn")[name]) == freeze
    )


def test_settling_changes_only_what_the_normalising_layers_measured(torch, poets, tmp_path):
    for settle in (True, False):
        options = {"window": 4, "epochs": 1, "second_stage": False, "settle": settle}
        varro.train("cnn", poets, output=tmp_path / f"{settle}", **options)
    settled, unsettled = weights(tmp_path / "True", "cnn"), weights(tmp_path / "False", "cnn")
    changed = {n.split(".")[-1] for n in settled if not np.array_equal(settled[n], unsettled[n])}
    assert changed == {"running_mean", "running_var", "num_batches_tracked"}


def test_another_seed_gives_another_network(trained, poets, tmp_path):
    varro.train("cnn", poets, output=tmp_path / "m", seed=1, **SMALL)
    assert not same(weights(trained("cnn")[0], "cnn"), weights(tmp_path / "m", "cnn"))


def test_short_poems_are_joined_and_measured_at_a_shorter_window(torch, verse_by, write, tmp_path):
    for poet in ("Aulus", "Bassus"):
        for number, title in enumerate(("Ver", "Aestas", "Hiems")):
            write(verse_by(poet, 60, number), f"poets/{poet}/{title}.txt")
    report = varro.train("additive", tmp_path / "poets", output=tmp_path / "m", epochs=1)
    assert report.tables["accuracy"]["lines"].max() == 8
    with pytest.raises(VarroError, match="180 lines that scan, and each poet needs 1,280"):
        varro.train("cnn", tmp_path / "poets", output=tmp_path / "m")


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("cnn", {"window": 30}, "multiple of 4"),
        ("lstm", {"window": 0}, "window must be"),
        ("cnn", {"pooling": "median"}, "average, max"),
        ("lstm", {"pooling": "max"}, "Only the CNN pools"),
        ("lstm", {"encoding": "words"}, "syllables, metre"),
        ("additive", {"encoding": "metrons"}, "Only the CNN"),
        ("cnn", {"embeddings": "m", "second_stage": False}, "nothing to train"),
        ("additive", {"epochs": 0}, "--epochs must be"),
        ("additive", {"seed": -1}, "seed"),
    ],
)
def test_bad_options_are_refused(poets, tmp_path, kind, options, message):
    with pytest.raises(VarroError, match=message):
        varro.train(kind, poets, output=tmp_path / "m", **options)


def test_faults_are_found_before_training_begins(trained, poets, tmp_path):
    text = poets / "Aulus_Carmina.txt"
    with pytest.raises(VarroError, match="two poets or more, and found Aulus"):
        varro.train("additive", text, output=tmp_path / "m")
    with pytest.raises(VarroError, match="no folder"):
        varro.train("additive", poets, output=tmp_path / "missing" / "m")
    with pytest.raises(VarroError, match="one of the inputs"):
        varro.train("additive", poets, output=text)
    with pytest.raises(VarroError, match="must come from a CNN or an LSTM"):
        varro.train("cnn", poets, output=tmp_path / "m", embeddings=trained("additive")[0])


def test_without_the_extra_there_is_a_clear_message(poets):
    program = (
        "import sys; sys.modules['torch'] = None; from varro.cli import main; "
        f"sys.argv[1:] = ['train', 'cnn', {str(poets)!r}, '-o', 'm']; sys.exit(main())"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 2
    assert "pip install '.[neural]'" in done.stderr
    assert "Traceback" not in done.stderr


def calibrated(lines, separation):
    authors = np.arange(3000) % 3
    scores = np.random.default_rng(0).normal(size=(3000, 3)) + separation * np.eye(3)[authors]
    scores -= scores.mean(1, keepdims=True)
    return Calibration.fit(7 * scores, blocks.Windows(authors, authors, lines))


def test_calibration_recovers_the_true_log_odds():
    assert 7 * calibrated(1, 1.5).scale == pytest.approx(1.5, rel=0.1)


@pytest.mark.parametrize(
    ("scores", "lines", "reason"),
    [
        ((4, -2, -2), 8, None),
        ((4, -2, -2), 7, "too-short"),
        ((3, 2.9, -5.9), 8, "undecided"),
        ((0.4, -0.2, -0.2), 500, "none-of-these"),
    ],
)
def test_a_network_abstains(scores, lines, reason):
    calibrations = [calibrated(1, 1), calibrated(8, 6)]
    assert judge(calibrations, 7 * np.array(scores), lines).reason == reason


def test_a_network_that_is_never_reliable_names_nobody():
    assert judge([calibrated(1, 1)], np.array([99.0, -40, -59]), 1000).reason == "undecided"


def test_a_lucky_epoch_does_not_end_an_lstm_that_has_not_converged(torch):
    from varro.neural.training.fitting import Epoch, StageHistory
    from varro.neural.training.stages import paper_stages

    def is_stale(stage, losses):
        epochs = [Epoch(1, n, loss, 0, 0.9 / n, 0, 0, 0) for n, loss in enumerate(losses, 1)]
        return StageHistory(stage, epochs).is_stale

    lstm, cnn = (paper_stages(kind, 100, True, True)[0] for kind in ("lstm", "cnn"))
    assert is_stale(cnn, [0.5] * 9) and not is_stale(cnn, [0.5] * 8)
    assert not is_stale(lstm, [0.5] * 30 + [0.01] * 9)
    assert is_stale(lstm, [0.5] * 30 + [0.01] * 10)
