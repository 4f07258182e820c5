"""The kinds of `varro train` that make generators."""
