"""Networks over the syllables of Latin verse, and explanations of what they see.

PyTorch is imported only when one of these functions runs.
"""

from varro.neural.commands import attribute_with_network, embeddings, explain
from varro.neural.training.commands import train_additive, train_cnn, train_lstm

__all__ = [
    "attribute_with_network",
    "embeddings",
    "explain",
    "train_additive",
    "train_cnn",
    "train_lstm",
]
