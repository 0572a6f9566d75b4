"""Labelled digits, and the files that they come in."""
