"""A machine-learning lecture that runs live on the digit you just drew."""

__version__ = "0.1.0"
