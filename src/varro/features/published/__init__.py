"""The published sets of features, as published and as corrected."""
