"""Projects: as a value, as a file, and as the folder that is saved to continually."""
