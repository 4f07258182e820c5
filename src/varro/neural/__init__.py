"""Networks over the syllables of Latin verse, and explanations of what they see.

PyTorch is imported only when one of these functions runs.
"""

from varro.neural.attributing.command import attribute_with_network
from varro.neural.explaining.command import explain
from varro.neural.space.command import embeddings
from varro.neural.training.commands import train_additive, train_cnn, train_lstm

__all__ = [
    "attribute_with_network",
    "embeddings",
    "explain",
    "train_additive",
    "train_cnn",
    "train_lstm",
]
