"""Lectures: lists of steps, written in Markdown."""

from pathlib import Path

SUFFIXES = (".md", ".markdown")


def is_lecture(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES
