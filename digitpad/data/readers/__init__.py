"""A file for each format that examples come in. A reader gives them all, or names the cause."""
