"""Changes to the classes of the set that drawings go to. Each raises InputError if it cannot be."""

import re
from dataclasses import replace

from digitpad.data.classes import Classes
from digitpad.data.collection import Collection
from digitpad.errors import counted
from digitpad.state.datasets import Datasets

_COMMA = re.compile("[,;\uff0c\u3001\u060c]")  # also as Chinese, Japanese and Arabic write it


def names_in(typed: str) -> list[str]:
    """With no commas, spaces separate them."""
    words = _COMMA.split(typed) if _COMMA.search(typed) else typed.split()
    return [word.strip() for word in words if word.strip()]


def begin_collection(datasets: Datasets, typed: str) -> None:
    classes = Classes().called(names_in(typed))
    new = datasets.put(Collection.empty(", ".join(classes), classes), "adding a collection")
    datasets.choose(shown=new.key)


def add_class(datasets: Datasets, name: str) -> None:
    datasets.put(datasets.collecting.with_class(name.strip()), "adding a class")


def rename_class(datasets: Datasets, label: int, name: str) -> None:
    collection = datasets.collecting
    names = list(collection.classes)
    names[label] = name.strip()
    if (classes := replace(collection.classes, names=tuple(names))) != collection.classes:
        datasets.put(replace(collection, classes=classes), "renaming a class")


def remove_class(datasets: Datasets, label: int, successor: int | None) -> str:
    """With a successor, its examples go to that class. Returns what to tell the user."""
    collection, classes = datasets.collecting, datasets.collecting.classes
    what = "removing a class" if successor is None else "merging two classes"
    datasets.put(collection.without_class(label, successor), what)
    examples = counted(int((collection.labels == label).sum()), classes.noun)
    if successor is None:
        return f"Removed “{classes[label]}” and its {examples}."
    return f"Merged “{classes[label]}” and its {examples} into “{classes[successor]}”."
