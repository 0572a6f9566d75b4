"""Choosing, editing and moving through a lecture."""
