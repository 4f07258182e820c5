"""Ways to share a network's score among the cells of a window. Each gives an (L, W) map.

Captum is imported only by the methods that use it, since that takes a second.
"""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

from varro.neural.explaining.repertoire import SIGNED
from varro.neural.explaining.specimen import Specimen
from varro.neural.networks.additive import Additive
from varro.neural.networks.cnn import Convolutional

BATCH = 32
NOISE = 0.1  # SmoothGrad's, as a share of the range of the embedded values


def contributions(specimen: Specimen) -> Tensor:
    """The additive network's own terms, which sum to its score."""
    assert isinstance(specimen.network, Additive)
    both = torch.cat([specimen.embedded, specimen.baseline])
    present, absent = specimen.margin(specimen.network.contributions(both, specimen.filled))
    return present - absent


def saliency(specimen: Specimen) -> Tensor:
    """Simonyan, Vedaldi and Zisserman 2013: the steepest slope of the score in each cell."""
    from captum.attr import Saliency

    return Saliency(specimen.score).attribute(_variable(specimen))[0].amax(-1)


def smoothgrad(specimen: Specimen) -> Tensor:
    """Smilkov and others 2017: saliency, averaged over noisy copies."""
    from captum.attr import NoiseTunnel, Saliency

    noise = NOISE * float(specimen.embedded.max() - specimen.embedded.min())
    tunnel = NoiseTunnel(Saliency(specimen.score))
    return tunnel.attribute(_variable(specimen), nt_samples=BATCH, stdevs=noise)[0].amax(-1)


def integrated_gradients(specimen: Specimen) -> Tensor:
    """Sundararajan, Taly and Yan 2017: slopes summed along the way from the baseline."""
    from captum.attr import IntegratedGradients

    method = IntegratedGradients(specimen.score)
    return method.attribute(specimen.embedded, specimen.baseline, n_steps=BATCH)[0].sum(-1)


def occlusion(specimen: Specimen) -> Tensor:
    """Zeiler and Fergus 2014: what the score loses without each syllable in turn."""
    from captum.attr import FeatureAblation

    cells = specimen.syllables.flatten().cumsum(0).view_as(specimen.syllables) * specimen.syllables
    return FeatureAblation(specimen.score).attribute(
        specimen.embedded,
        specimen.baseline,
        feature_mask=cells[None, ..., None],
        perturbations_per_eval=BATCH,
    )[0, ..., 0]


def grad_cam(specimen: Specimen) -> Tensor:
    """Selvaraju and others 2017: the last feature maps, weighted by their mean slopes."""
    from captum.attr import LayerGradCam

    network = specimen.network
    assert isinstance(network, Convolutional)
    method = LayerGradCam(specimen.score, network.last.activation)
    return _enlarge(method.attribute(_variable(specimen), relu_attributions=True), specimen)[0]


def score_cam(specimen: Specimen) -> Tensor:
    """Wang and others 2020: the last feature maps, weighted by the score of what each lets by."""
    from captum.attr import LayerActivation

    network = specimen.network
    assert isinstance(network, Convolutional)
    features = LayerActivation(specimen.score, network.last.activation).attribute(specimen.embedded)
    maps = _enlarge(features, specimen)
    low, high = maps.amin((1, 2), keepdim=True), maps.amax((1, 2), keepdim=True)
    masks = ((maps - low) / (high - low + 1e-12))[..., None]
    gains = specimen.score(torch.lerp(specimen.baseline, specimen.embedded, masks))
    return torch.tensordot(gains - specimen.score(specimen.baseline), maps, 1).relu()


def _variable(specimen: Specimen) -> Tensor:
    return specimen.embedded.clone().requires_grad_()


def _enlarge(features: Tensor, specimen: Specimen) -> Tensor:  # (1, C, W/2, L/2) -> (C, L, W)
    """A line that was repeated to fill the picture gets the mean of its copies."""
    assert isinstance(specimen.network, Convolutional)
    picture = functional.interpolate(features, scale_factor=2, mode="bilinear")[0].transpose(1, 2)
    rows = specimen.network.rows(len(specimen.syllables))
    folded = torch.zeros(len(picture), *specimen.syllables.shape).index_add_(1, rows, picture)
    return folded / rows.bincount()[:, None]


_METHODS: dict[str, Callable[[Specimen], Tensor]] = {
    "contributions": contributions,
    "saliency": saliency,
    "smoothgrad": smoothgrad,
    "grad-cam": grad_cam,
    "score-cam": score_cam,
    "occlusion": occlusion,
    "integrated-gradients": integrated_gradients,
}


def draw(method: str, specimen: Specimen) -> Tensor:
    return _METHODS[method](specimen).detach().float() * specimen.syllables


def share_of_sound(method: str, specimen: Specimen, drawn: Tensor) -> Tensor:
    """The part of a map that is owed to sounds, given the metre. The rest is the metre's.

    A method that has no baseline is split in the proportions of integrated gradients.
    """
    if method in SIGNED:
        return draw(method, specimen.against_metre())
    sound = draw("integrated-gradients", specimen.against_metre())
    metre = draw("integrated-gradients", specimen) - sound
    return drawn * (sound.abs() / (sound.abs() + metre.abs())).nan_to_num()
