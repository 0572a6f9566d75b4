"""The models: for each, its settings, its scores and how it learns."""
