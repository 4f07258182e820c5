"""Character models, each scoring every fold of a text from one count of it."""
