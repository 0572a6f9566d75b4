"""The state that the window shows, and what can be done to it. No Qt."""
