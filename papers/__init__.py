"""One script a paper, published figures beside ours. Run each as ``python -m papers.NAME``."""
