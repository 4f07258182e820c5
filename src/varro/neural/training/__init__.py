"""``varro train additive``, ``cnn`` and ``lstm``."""
