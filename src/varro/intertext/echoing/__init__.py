"""The passages that a text may recall: ``varro echoes``."""

from varro.intertext.echoing.command import echoes

__all__ = ["echoes"]
