"""Teach one step, in the Explain tab."""
