"""Where else is this said? The index of the library, ``search`` and ``echoes``."""
