"""Varro's own language model: its tokens, its network, its training and its sampler."""
