"""Questions about a model that take more than one pass through it."""
