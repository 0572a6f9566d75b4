"""One file a lesson: its experiments, and the scene that shows them. No Qt."""
