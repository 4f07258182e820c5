"""The estimator's invariants, on invented counts."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from varro.authorship.learning.ridge import Design, Ridge
from varro.authorship.learning.storage import KIND, load_profiles
from varro.models import load_model


@settings(max_examples=10)
@given(st.integers(0, 1000))
def test_blocks_that_are_left_out_have_no_say(seed):
    random = np.random.default_rng(seed)
    author, size = np.arange(24) % 4, np.full(24, 8, np.float32)
    counts = random.poisson(8 * random.gamma(4, 1, (4, 60))[author])
    targets, out = np.eye(4, dtype=np.float32)[author], np.array([0, 5])

    def ridge(targets):
        return Ridge(counts, Design(size, np.ones((24, 1), np.float32), targets, np.full(24, -1)))

    relabelled = targets.copy()
    relabelled[out] = targets[[2, 3]]
    one, other = ridge(targets).solve(out), ridge(relabelled).solve(out)
    assert one.weights == pytest.approx(other.weights, abs=0.02)
    scores = counts[0] / 8 @ one.weights + one.offsets[0]
    predicted, _ = ridge(targets).predict(out[:1], out[1:], np.arange(4))
    assert predicted == pytest.approx(scores, abs=0.05) and scores.argmax() == 0


def test_profiles_of_the_first_release_are_respelt(request):
    file = request.config.rootpath / "tests/sturdiness/stored/version-1/profiles.safetensors"
    profiles = load_profiles(load_model(file, KIND))
    assert profiles.authors == ["Aulus", "Bassus"] and profiles.sizes.sum() == 800
    words = profiles.traits["word"].features
    assert "tempora" in words and "tenpora" not in words
