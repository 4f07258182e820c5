"""Training networks: the device, the loop and its checkpoints."""
