"""The three networks. Only this package and those that train or explain import PyTorch."""
