"""Inviting the class, and showing what it draws."""
