import pytest

from varro.generation.transformer.model import shipped_generator

torch = pytest.importorskip("torch", reason="needs the neural extra")


@torch.no_grad()
def test_a_deepened_model_begins_as_the_same_function():
    from training.generator import deepened
    from varro.generation.transformer.training import Trainer

    old = Trainer.after(shipped_generator())
    new = deepened(old)
    tokens = torch.as_tensor(old.tokeniser.encode("\nibant obscuri sola sub nocte")).long()
    inputs = tokens[None], torch.tensor([old.names.index("Vergil")]), torch.tensor([1])
    assert len(new.network.blocks) == 2 * len(old.network.blocks)
    torch.testing.assert_close(new.network(*inputs), old.network(*inputs))
