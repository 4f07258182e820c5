"""The one exception that Varro raises for bad input."""


class VarroError(ValueError):
    """A fault in the input or the options. Its message names the cause and the remedy."""
