"""New Latin in an author's style, and ways to judge it."""

from varro.generation.filling import fill
from varro.generation.generating import generate
from varro.generation.judging import judge
from varro.generation.questionnaire.command import survey
from varro.generation.trainers.commands import (
    train_base_generator,
    train_character,
    train_generator,
    train_lora,
    train_masked,
)

__all__ = [
    "fill",
    "generate",
    "judge",
    "survey",
    "train_base_generator",
    "train_character",
    "train_generator",
    "train_lora",
    "train_masked",
]
