"""The left side of the window: the pad, what the models see, and their answers."""
