"""Ways to share a network's score among the cells of a window. Each gives an (L, W) map.

Captum is imported only by the methods that use it, since that takes a second.
"""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

from varro.neural.explaining.choice import SIGNED
from varro.neural.explaining.window import EmbeddedWindow
from varro.neural.networks.additive import Additive
from varro.neural.networks.cnn import Convolutional

BATCH = 32
NOISE = 0.1  # SmoothGrad's, as a share of the range of the embedded values


def contributions(window: EmbeddedWindow) -> Tensor:
    """The additive network's own terms, which sum to its score."""
    assert isinstance(window.network, Additive)
    both = torch.cat([window.embedded, window.baseline])
    present, absent = window.margin(window.network.contributions(both, window.filled))
    return present - absent


def saliency(window: EmbeddedWindow) -> Tensor:
    """Simonyan, Vedaldi and Zisserman 2013: the steepest slope of the score in each cell."""
    from captum.attr import Saliency

    return Saliency(window.score).attribute(_variable(window))[0].amax(-1)


def smoothgrad(window: EmbeddedWindow) -> Tensor:
    """Smilkov and others 2017: saliency, averaged over noisy copies."""
    from captum.attr import NoiseTunnel, Saliency

    noise = NOISE * float(window.embedded.max() - window.embedded.min())
    tunnel = NoiseTunnel(Saliency(window.score))
    return tunnel.attribute(_variable(window), nt_samples=BATCH, stdevs=noise)[0].amax(-1)


def integrated_gradients(window: EmbeddedWindow) -> Tensor:
    """Sundararajan, Taly and Yan 2017: slopes summed along the way from the baseline."""
    from captum.attr import IntegratedGradients

    method = IntegratedGradients(window.score)
    return method.attribute(window.embedded, window.baseline, n_steps=BATCH)[0].sum(-1)


def occlusion(window: EmbeddedWindow) -> Tensor:
    """Zeiler and Fergus 2014: what the score loses without each syllable in turn."""
    from captum.attr import FeatureAblation

    cells = window.syllables.flatten().cumsum(0).view_as(window.syllables) * window.syllables
    return FeatureAblation(window.score).attribute(
        window.embedded,
        window.baseline,
        feature_mask=cells[None, ..., None],
        perturbations_per_eval=BATCH,
    )[0, ..., 0]


def grad_cam(window: EmbeddedWindow) -> Tensor:
    """Selvaraju and others 2017: the last feature maps, weighted by their mean slopes."""
    from captum.attr import LayerGradCam

    network = window.network
    assert isinstance(network, Convolutional)
    method = LayerGradCam(window.score, network.last.activation)
    return _enlarge(method.attribute(_variable(window), relu_attributions=True), window)[0]


def score_cam(window: EmbeddedWindow) -> Tensor:
    """Wang and others 2020: the last feature maps, weighted by the score of what each lets by."""
    from captum.attr import LayerActivation

    network = window.network
    assert isinstance(network, Convolutional)
    features = LayerActivation(window.score, network.last.activation).attribute(window.embedded)
    maps = _enlarge(features, window)
    low, high = maps.amin((1, 2), keepdim=True), maps.amax((1, 2), keepdim=True)
    masks = ((maps - low) / (high - low + 1e-12))[..., None]
    gains = window.score(torch.lerp(window.baseline, window.embedded, masks))
    return torch.tensordot(gains - window.score(window.baseline), maps, 1).relu()


def _variable(window: EmbeddedWindow) -> Tensor:
    return window.embedded.clone().requires_grad_()


def _enlarge(features: Tensor, window: EmbeddedWindow) -> Tensor:  # (1, C, W/2, L/2) -> (C, L, W)
    """A line that was repeated to fill the picture gets the mean of its copies."""
    assert isinstance(window.network, Convolutional)
    picture = functional.interpolate(features, scale_factor=2, mode="bilinear")[0].transpose(1, 2)
    rows = window.network.rows(len(window.syllables))
    folded = torch.zeros(len(picture), *window.syllables.shape).index_add_(1, rows, picture)
    return folded / rows.bincount()[:, None]


_METHODS: dict[str, Callable[[EmbeddedWindow], Tensor]] = {
    "contributions": contributions,
    "saliency": saliency,
    "smoothgrad": smoothgrad,
    "grad-cam": grad_cam,
    "score-cam": score_cam,
    "occlusion": occlusion,
    "integrated-gradients": integrated_gradients,
}


def draw(method: str, window: EmbeddedWindow) -> Tensor:
    return _METHODS[method](window).detach().float() * window.syllables


def share_of_sound(method: str, window: EmbeddedWindow, drawn: Tensor) -> Tensor:
    """The part of a map that is owed to sounds, given the metre. The rest is the metre's.

    A method that has no baseline is split in the proportions of integrated gradients.
    """
    if method in SIGNED:
        return draw(method, window.against_metre())
    sound = draw("integrated-gradients", window.against_metre())
    metre = draw("integrated-gradients", window) - sound
    return drawn * (sound.abs() / (sound.abs() + metre.abs())).nan_to_num()
