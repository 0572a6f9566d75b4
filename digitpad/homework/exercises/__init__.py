"""A file for each exercise, with its inputs and its usual mistakes."""
