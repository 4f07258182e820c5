import random

import pytest

# Invented sentences, so that a model has something regular to learn that is in no corpus.
SUBJECTS = ["nauta", "agricola", "poeta", "regina", "puella", "miles", "senex", "dominus"]
OBJECTS = ["rosam", "aquam", "cenam", "epistulam", "gladium", "equum", "librum", "florifragum"]
PLACES = ["in horto", "in foro", "ad portam", "sub monte", "prope flumen", "ante templum"]
TIMES = ["hodie", "cras", "saepe", "semper", "iterum", "tandem", "subito", "numquam"]
VERBS = ["portat", "videt", "laudat", "quaerit", "amat", "vendit", "servat", "ostendit"]


@pytest.fixture(scope="session")
def primer(tmp_path_factory):
    """A schoolbook's worth of simple prose."""
    chooser = random.Random(0)
    parts = [SUBJECTS, OBJECTS, PLACES, TIMES, VERBS]

    def sentence():
        return " ".join(map(chooser.choice, chooser.sample(parts, 5))).capitalize() + "."

    path = tmp_path_factory.mktemp("primer") / "Orbilius_Primer.txt"
    path.write_text("\n\n".join(" ".join(sentence() for _ in range(10)) for _ in range(30)))
    return path


@pytest.fixture(scope="session")
def hub():
    """Downloads a model, or skips the test."""

    def download(name):
        for module in ("torch", "transformers", "peft"):
            pytest.importorskip(module, reason="needs the pretrained extra")
        from huggingface_hub import snapshot_download

        try:
            return snapshot_download(name, allow_patterns=["*.json", "*.txt", "model.safetensors"])
        except OSError as error:
            pytest.skip(f"needs {name}, which cannot be downloaded: {type(error).__name__}")

    return download
