"""Exact nearest-neighbour search under an L_p norm, for uint8 pixels or for floats."""
