"""From authors' counts to profiles, weights, probabilities and the rules for a verdict."""
