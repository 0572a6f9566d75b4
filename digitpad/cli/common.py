"""What the commands share: reading --set, and printing JSON."""

import json
import math

import numpy as np

from digitpad.data.classes import CLASSES
from digitpad.errors import InputError, excerpt


def name_and_value(change: str) -> tuple[str, str]:
    name, equals, value = change.partition("=")
    if not equals:
        raise InputError(f"--set takes NAME=VALUE, such as seed=1, not '{excerpt(change)}'.")
    return name.strip().lower().replace("-", "_"), value


def padded(by_class: np.ndarray, filler: float) -> np.ndarray:
    """In JSON, a list or a table by class has at least ten places."""
    missing = max(0, CLASSES - len(by_class))
    return np.pad(np.asarray(by_class), (0, missing), constant_values=filler)


def _plain(value: object) -> object:
    """numpy's values as Python's, and a ratio that does not exist as None."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return None if isinstance(value, float) and math.isnan(value) else value


def print_json(**fields: object) -> None:
    print(json.dumps(_plain(fields), allow_nan=False))
