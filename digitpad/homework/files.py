"""Telling a student's file of code, or of answers, from other files. Nothing is run for that."""

from pathlib import Path

from digitpad.homework.answer_file import is_narrow_table
from digitpad.runs.model_file import is_model

CODE_SUFFIX = ".py"


def holds_code(path: Path) -> bool:
    """A model file can have any name."""
    return path.suffix.lower() == CODE_SUFFIX and not is_model(path)


def holds_answers(path: Path) -> bool:
    return is_narrow_table(path) and not is_model(path)
