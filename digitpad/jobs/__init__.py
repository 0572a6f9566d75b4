"""The worker process that does all heavy work, and the window's handle on it."""
