"""Is this passage really his, and where does the hand change?"""

from varro.authenticity.verification import verify

__all__ = ["verify"]
