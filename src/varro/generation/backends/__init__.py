"""Other models. Each proposes continuations, and sifting.py keeps what passes."""
