"""What project.json holds. Anything large is a part of its own, named after its SHA-256."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt

from digitpad.data.classes import SavedClasses
from digitpad.storage.project import View

VERSION = 2  # version 1 has ten classes in every set and model, and no lectures
NAME = "project.json"
PART_NAME = r"[0-9a-f]{64}\.(safetensors|bin|json)"

PartName = Annotated[str, Field(pattern=f"^{PART_NAME}$")]
Place = Annotated[float, Field(ge=-1e5, le=1e5)]


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)


class Rows(_Record):
    key: str
    ids: PartName
    labels: PartName
    is_test: PartName
    arguments: tuple[str, ...]
    class_ids: tuple[int, ...] = ()


class SavedSet(Rows):
    name: str
    images: PartName
    writers: PartName | None
    strokes: PartName | None
    classes: SavedClasses
    is_drawn: bool  # whether it takes drawings from the pad
    is_split_by_writer: bool = False


class SavedSetRecord(Rows):
    is_mixed: bool
    writers: PartName | None = None  # if the set was split by writer


class SavedModel(_Record):
    file: PartName
    confusion: list[list[NonNegativeInt]] | None


class SavedRun(_Record):
    model: SavedModel
    name: str
    origin: str
    shown: bool
    look: Annotated[int, Field(ge=0, le=100)]
    in_use: bool
    roll: SavedSetRecord | None
    milestones: list[SavedModel]


class SavedSweep(_Record):
    kind: str
    name: str
    data: str
    trials: list[dict[str, Any]]
    scores: list[tuple[float | None, float | None, float | None]]
    validation_count: int = 0


class SavedStroke(_Record):
    points: Annotated[list[tuple[Place, Place]], Field(min_length=1)]
    width: Annotated[float, Field(gt=0, le=28)]


class SavedDrawing(_Record):
    strokes: list[SavedStroke]
    picture: PartName | None
    from_dataset: bool


class SavedLecture(_Record):
    key: str
    text: PartName
    files: dict[str, PartName]  # by the names in its text


class Source(_Record):
    """The project file that the work in a folder belongs to."""

    path: str
    stamp: tuple[int, int]  # its size and time when it was last read or written
    is_modified: bool = False


class Manifest(_Record):
    version: int
    runs: list[SavedRun]
    sets: list[SavedSet]
    sweeps: list[SavedSweep]
    adjusted: dict[str, dict[str, Any]]
    drawing: SavedDrawing | None
    view: View
    lectures: list[SavedLecture] = []
    source: Source | None = None
