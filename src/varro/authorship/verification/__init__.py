"""Is this passage really his, and where does the hand change?"""

from varro.authorship.verification.command import verify

__all__ = ["verify"]
