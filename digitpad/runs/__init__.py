"""A trained model with its history, its parts of a set, and its file."""
