"""The drawings file that the server appends to. It is all that a restarted server remembers."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from digitpad.data.classes import DIGITS, Classes
from digitpad.data.readers import drawings
from digitpad.data.readers.class_files import classes_from
from digitpad.errors import InputError, excerpt
from digitpad.files import naming_failures, sync_folder
from digitpad.ink.drawing import Drawing
from digitpad.ink.normalise import seen_by_models
from digitpad.phones.messages import Arrived

_START = b'{"digitpad":'  # of every line that is written here
_LONGEST_LINE = 4 * drawings.MAX_LINE  # bytes


class Entry(NamedTuple):
    """What a line says about its drawing. The last three are hashes."""

    label: str
    writer: str
    name: str
    phone: str
    id: str
    invitation: str


class _Line(NamedTuple):
    entry: Entry
    drawing: Drawing
    classes: Classes | None


def read_journal(path: Path, start: int) -> list[Arrived]:
    """The drawings from the index `start` on. Raises InputError if the file is damaged."""
    with naming_failures(path, "read"), suppress(FileNotFoundError), path.open("rb") as file:
        lines = islice(enumerate(_whole_lines(file)), start, None)
        parsed = ((index, _parsed(text, number, path)) for index, (number, text) in lines)
        return [arrival(index, line.entry, line.drawing) for index, line in parsed]
    return []


def arrival(index: int, entry: Entry, drawing: Drawing) -> Arrived:
    strokes, image = drawings.as_json(drawing.strokes), seen_by_models(drawing).ravel()
    return Arrived(index, entry.label, entry.writer, strokes, image)


def _whole_lines(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """With their numbers. Afterwards the file's position is the end of the last whole line."""
    for number, text in enumerate(iter(lambda: file.readline(_LONGEST_LINE), b""), start=1):
        if _is_torn(text, is_first=number == 1):
            file.seek(-len(text), os.SEEK_CUR)
            return
        if text.strip():
            yield number, text


def _is_torn(text: bytes, is_first: bool) -> bool:
    """Only the start of a line like ours counts, so that nobody else's text is ever cut off."""
    written = text.rstrip(b"\0")  # a power cut can leave zeros
    if text.endswith(b"\n") or len(text) == _LONGEST_LINE or (is_first and not written):
        return False
    if not (written.startswith(_START) or _START.startswith(written)):
        return False
    try:
        json.loads(text.decode())
    except (ValueError, RecursionError):
        return True
    return False


def _parsed(text: bytes, number: int, path: Path) -> _Line:
    try:
        line = text.decode("utf-8-sig")
        drawing = drawings.drawing_in(line)
        pairs = json.loads(line).items()
        fields = {key.strip().lower(): value for key, value in pairs if value is not None}
        has_classes = "digitpad" in fields and "classes" in fields
        classes = classes_from(fields["classes"]) if has_classes else None
        if "label" not in fields:
            raise ValueError("it has no label")
    except ValueError as error:
        raise InputError(
            f"{path} is not a drawings file: line {number} is not a drawing with a label."
        ) from error
    return _Line(Entry(*(str(fields.get(key, "")) for key in Entry._fields)), drawing, classes)


def _lock(file: BinaryIO, path: Path) -> None:
    """On the file itself, so that no other is left beside it. It can still be read."""
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(file.fileno(), 2**31 - 2, os.SEEK_SET)  # a locked byte cannot be read
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError) as error:
        raise InputError(f"{path} is in use by another digitpad; choose another file.") from error
    except OSError:
        pass  # some network drives have no locks


class Journal:
    """`earlier` and `earlier_classes` are what the file held when it was opened."""

    def __init__(self, path: Path, classes: Classes, invitation: str) -> None:
        self.path = path
        self.earlier: list[Entry] = []
        self.earlier_classes: list[Classes] = []
        with naming_failures(path, "written"):
            if path.exists() and not path.is_file():
                raise InputError(f"{path} cannot be written: it is not an ordinary file.")
            self._file = path.open("a+b", buffering=0)
            try:
                _lock(self._file, path)
                self._read()
                self._check_classes(classes, invitation)
                self._repair_end()
            except BaseException:
                self._file.close()
                raise
        sync_folder(path.parent)
        self._classes = self.earlier_classes[-1] if self.earlier_classes else DIGITS

    def _read(self) -> None:
        with self.path.open("rb") as file:
            for number, text in _whole_lines(file):
                line = _parsed(text, number, self.path)
                self.earlier.append(line.entry)
                if line.classes:
                    self.earlier_classes.append(line.classes)
            self._size = file.tell()

    def _check_classes(self, classes: Classes, invitation: str) -> None:
        if not self.earlier or self.earlier[-1].invitation == invitation:
            return  # the teacher may change the classes during an invitation
        labels = {entry.label for entry in self.earlier}
        if self.earlier_classes:
            names = self.earlier_classes[-1].names
            fits = set(names) == set(classes)
        else:
            names, fits = tuple(sorted(labels)), labels <= set(classes)
        if not fits:
            raise InputError(
                f"{self.path} has other classes ({excerpt(','.join(names), 60)}); ask for the "
                "same ones, or choose another file."
            )

    def _repair_end(self) -> None:
        self._file.truncate(self._size)
        self._file.seek(max(0, self._size - 1))
        self._write(b"" if self._file.read(1) in (b"", b"\n") else b"\n")

    def append(self, batch: Sequence[tuple[Entry, str]], classes: Classes) -> None:
        """Entries with their strokes as JSON. All reach the disk, or none does and this raises."""
        lines = [
            _line(entry, strokes, classes, lists_classes=place == 0 and classes != self._classes)
            for place, (entry, strokes) in enumerate(batch)
        ]
        try:
            if os.fstat(self._file.fileno()).st_size > self._size:
                self._file.truncate(self._size)  # undoing the last failure failed too
            self._write(b"".join(lines))
        except OSError:
            with suppress(OSError):
                self._file.truncate(self._size)
            raise
        self._classes = classes

    def _write(self, content: bytes) -> None:
        rest = memoryview(content)
        while rest:
            rest = rest[self._file.write(rest) :]
        os.fsync(self._file.fileno())
        self._size = os.fstat(self._file.fileno()).st_size

    def close(self) -> None:
        self._file.close()


def _line(entry: Entry, strokes: str, classes: Classes, lists_classes: bool) -> bytes:
    is_digit = entry.label in DIGITS.names
    fields: dict[str, Any] = {
        "digitpad": 1 if is_digit and classes == DIGITS else drawings.VERSION,
        "label": int(entry.label) if is_digit else entry.label,
        "writer": entry.writer,
        "split": "writer",
    }
    if entry.name:
        fields["name"] = entry.name
    if lists_classes:
        fields["classes"] = asdict(classes)
    fields |= {"phone": entry.phone, "id": entry.id, "invitation": entry.invitation}
    text = json.dumps(fields | json.loads(strokes), separators=(",", ":"), ensure_ascii=False)
    return text.encode() + b"\n"
