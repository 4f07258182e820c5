"""A blind questionnaire on generated and genuine passages, and its scoring."""

from varro.generation.questionnaire.command import survey

__all__ = ["survey"]
