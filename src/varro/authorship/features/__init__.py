"""What is counted in a passage, word by word and line by line."""
