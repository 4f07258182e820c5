"""Networks over the syllables of Latin verse, and explanations of what they see.

PyTorch is imported only when one of these functions runs.
"""

from varro.neural.attribution import attribute_with_network
from varro.neural.explanation import explain
from varro.neural.inspection import embeddings
from varro.neural.trainers import train_additive, train_cnn, train_lstm

__all__ = [
    "attribute_with_network",
    "embeddings",
    "explain",
    "train_additive",
    "train_cnn",
    "train_lstm",
]
