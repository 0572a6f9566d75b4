"""The class's phones: the invitation, what they draw, and how they vote."""
