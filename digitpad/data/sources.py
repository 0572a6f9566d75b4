"""From the files or folder that a user gives to a collection."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from digitpad.data.classes import DIGITS, FASHION, Classes
from digitpad.data.collection import DRAWN, NOT_DIGITS, TRANSPOSE, Collection, texts
from digitpad.data.joining import joined, united
from digitpad.data.readers import drawings, idx, npz, pictures, table
from digitpad.data.readers.class_files import is_export
from digitpad.data.readers.common import beginning, visible
from digitpad.errors import InputError, excerpt
from digitpad.files import naming_failures
from digitpad.ink.picture import is_picture
from digitpad.progress import Work, portion

MNIST = "mnist"
DRAWINGS = (".jsonl", ".ndjson", ".json")
SUFFIXES = (".csv", ".tsv", ".npz", ".gz", *DRAWINGS)


@dataclass(frozen=True)
class Options:
    transpose: bool = False
    are_digits: bool | None = None  # None leaves it to the files
    are_drawn: bool | None = None
    labelled: bool = True
    test_only: bool = False  # then an IDX folder's training files need not be read

    @classmethod
    def of_flags(cls, transpose: bool, not_digits: bool, drawn: bool) -> "Options":
        """`not_digits` alone also means not drawn."""
        if not_digits:
            return cls(transpose, are_digits=False, are_drawn=drawn)
        return cls(transpose, are_drawn=drawn or None)

    @classmethod
    def for_model(cls, classes: Classes, transpose: bool) -> "Options":
        """To read images as those were that a model with these classes learnt from."""
        return cls(transpose, None if classes.are_digits else False, classes.are_drawn)


def flags_for(classes: Classes) -> list[str]:
    """Those that make a set's switches so, whatever its files look like."""
    if not classes.are_drawn:
        return [NOT_DIGITS]
    if classes.are_digits:
        return []
    return [DRAWN] if classes.are_named or len(classes) != len(DIGITS) else [NOT_DIGITS, DRAWN]


def is_mnist(source: str) -> bool:
    # A folder called "MNIST" is the user's own; only the exact word always means ours.
    with naming_failures(Path(source), "read"):
        return source == MNIST or (source.lower() == MNIST and not Path(source).exists())


def looks_like_data(path: Path) -> bool:
    named_so = path.suffix.lower() in (*SUFFIXES, ".zip", ".xlsx") or idx.name_of(path) is not None
    return named_so or os.path.isdir(path)  # noqa: PTH112  Unlike Path's, it never raises.


def looks_like_emnist(path: Path) -> bool:
    """Its images need transposing, unless it is in a form in which only digitpad writes them."""
    is_ours = path.suffix.lower() in DRAWINGS or is_export(path)
    return "emnist" in path.name.lower() and not is_ours


def holds_drawings(path: Path) -> bool:
    with naming_failures(path, "read"):
        if is_mnist(str(path)) or path.is_dir():
            return False
    return beginning(path).startswith((b"{", b"[")) or path.suffix.lower() in DRAWINGS


def read(paths: Sequence[Path], options: Options) -> Work[Collection]:
    """Several are merged into one."""
    is_fashion = "fashion" in str(Path(*paths[0].absolute().parts[-2:])).lower()
    is_fashion = is_fashion and not is_export(paths[0])  # which says what it holds
    if is_fashion and options.are_digits is None and pictures.are_ready(paths[0]):
        options = replace(options, are_digits=False, are_drawn=False)
    whole = yield from (_read_one(paths[0], options) if len(paths) == 1 else _merge(paths, options))
    if is_fashion and _is_plain(whole):
        whole = replace(whole, classes=FASHION)
    whole = yield from with_options(whole, options)
    if len(paths) == 1:
        whole = replace(whole, name=paths[0].resolve().name)
    if len(paths) > 1:
        return replace(whole, arguments=())
    flags = [TRANSPOSE] if options.transpose else []
    if options.are_digits is False or options.are_drawn is not None:
        flags += flags_for(whole.classes)
    return replace(whole, arguments=(str(paths[0].absolute()), *flags))


def with_options(whole: Collection, options: Options) -> Work[Collection]:
    """Digits of 28×28 are taken as they are. Other images that are said to be drawn are not."""
    whole = replace(whole, classes=whole.classes.switched(options.are_digits, options.are_drawn))
    if options.transpose:
        whole = whole.transposed()
    if options.are_drawn and not whole.classes.are_digits:
        whole = yield from whole.centred_and_scaled()
    return whole


def _is_plain(whole: Collection) -> bool:
    """Whether its labels are only numbers, and its images are mostly too full to be digits."""
    return whole.classes.names == DIGITS.names and (whole.images[:100] > 0).mean() > 0.35


def _read_one(path: Path, options: Options) -> Work[Collection]:
    with naming_failures(path, "read"):
        if path.is_dir():
            return (yield from _read_folder(path, options))
    start = beginning(path)
    if name := idx.name_of(path):
        part = yield from idx.read_part(path.parent, name.part, name.prefix, options.labelled)
        if part is not None:
            return part
    if start.startswith(idx.UNSIGNED_BYTES):
        raise InputError(
            f"{path} is an IDX file; name it and its partner like train-images-idx3-ubyte and "
            "train-labels-idx1-ubyte."
        )
    if is_picture(path):
        raise InputError(
            f"{path} is one picture; a set is a folder with a subfolder for each class."
        )
    is_archive = start.startswith(b"PK") or path.suffix.lower() == ".npz"
    reader = npz if is_archive else drawings if holds_drawings(path) else table
    return (yield from reader.read(path, options.labelled))


def _read_folder(folder: Path, options: Options) -> Work[Collection]:
    test = yield from portion(idx.read_part(folder, "t10k", None, options.labelled), 0, 7)
    train = None
    if test is None or not options.test_only:
        train = yield from idx.read_part(folder, "train", None, options.labelled)
        if train is None:
            train = yield from pictures.read_folder(folder, options.are_digits, options.are_drawn)
    if train is None and test is not None:
        test = replace(test, is_test=np.ones(len(test), bool))
    if (whole := joined(folder.resolve().name, train, test)) is not None:
        return whole
    if files := [
        path
        for path in visible(folder)
        if ".json" in path.name.lower() or ".ndjson" in path.name.lower()
    ]:
        return (yield from _merge(files, options))
    raise InputError(
        f"{folder} has no IDX files in it, named like train-images-idx3-ubyte or "
        "t10k-images-idx3-ubyte, no pictures in subfolders, and no drawings files."
    )


def _merge(paths: Sequence[Path], options: Options) -> Work[Collection]:
    """Beside a file with "train" in its name, one with "test" or "t10k" is the test part."""
    # The two files of an IDX part are read as one.
    distinct = {(p.parent, name[:2]) if (name := idx.name_of(p)) else p: p for p in sorted(paths)}
    has_train = any("train" in path.name.lower() for path in paths)
    parts: list[Collection] = []
    for place, path in enumerate(distinct.values()):
        part = yield from portion(_read_one(path, options), place, len(distinct))
        if has_train and any(word in path.name.lower() for word in ("test", "t10k")):
            part = replace(part, is_test=np.ones(len(part), bool))
        elif part.takes_drawings and not any(part.writers):
            part = replace(part, writers=texts(excerpt(path.stem), len(part)))
        parts.append(part)
    parts.sort(key=lambda part: bool(part.is_test.all()))
    return replace(
        united(parts),
        name=paths[0].absolute().parent.name or "Merged",
        takes_drawings=all(part.takes_drawings for part in parts),
        remarks=(f"{len(paths)} files are merged.",),
    )
