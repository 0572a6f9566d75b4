"""From what a user gives as DATA to examples."""

from pathlib import Path

from digitpad.data import drawings, idx, mnist, pictures
from digitpad.data.examples import Dataset, Examples, split
from digitpad.errors import InputError
from digitpad.files import naming_failures

MNIST = "mnist"
TEST_SHARE = 1 / 5  # of a set that has no test part


def is_dataset(source: str) -> bool:
    """Whether `source` is MNIST or a folder, as opposed to one file of drawings."""
    with naming_failures(Path(source), "read"):
        return _is_mnist(source) or Path(source).is_dir()


def _is_mnist(source: str) -> bool:
    # A folder called "MNIST" is the user's own; only the exact word always means ours.
    return source == MNIST or (source.lower() == MNIST and not Path(source).exists())


def _unsplit(folder: Path) -> Examples | None:
    return idx.read_part(folder, "train") or pictures.read_folder(folder)


def for_evaluating(source: str) -> Examples:
    """The test part of a set that has one, else all of it."""
    path = Path(source)
    if not is_dataset(source):
        return drawings.read_examples(path)
    if _is_mnist(source):
        return mnist.test_part()
    examples = idx.read_part(path, "t10k") or _unsplit(path)
    if examples is None:
        raise InputError(
            f"{path} has no IDX files in it, named like t10k-images-idx3-ubyte "
            "and t10k-labels-idx1-ubyte, and no pictures in subfolders 0 to 9."
        )
    return examples


def for_training(source: str, seed: int) -> Dataset:
    """The set's own two parts, or a seeded split of a set that has only one."""
    path = Path(source)
    folder = is_dataset(source)
    if _is_mnist(source):
        return Dataset(mnist.NAME, mnist.train_part(), mnist.test_part())
    name = path.resolve().name
    if folder:
        whole, test = _unsplit(path), idx.read_part(path, "t10k")
        if whole is None:
            raise InputError(
                f"{path} has no training files in it, named like train-images-idx3-ubyte "
                "and train-labels-idx1-ubyte, and no pictures in subfolders 0 to 9."
            )
        if test is not None:
            return Dataset(name, whole, test)
    else:
        whole = drawings.read_examples(path)
    if len(whole) < 2:
        raise InputError(f"{path} has one digit; it takes two, one to train on and one to test.")
    test_count = max(1, int(len(whole) * TEST_SHARE))
    return Dataset(name, *split(whole, len(whole) - test_count, test_count, seed))
