"""All that a user has made, as one value that never changes. It is quick to take and to compare."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from digitpad.data.collection import Collection
from digitpad.ink.drawing import PEN_WIDTH, PEN_WIDTHS, Drawing
from digitpad.models.parts import Part
from digitpad.models.registry import DEFAULT_KIND, KINDS
from digitpad.models.run import Run
from digitpad.project.entry import Entry
from digitpad.project.library import Choices
from digitpad.project.logbook import Page
from digitpad.project.sweeper import Sweep

if TYPE_CHECKING:
    from digitpad.project.workspace import Workspace


class KeptRun(NamedTuple):
    entry: Entry
    name: str
    shown: bool
    look: int
    in_use: bool
    milestones: tuple[Run, ...]


class View(BaseModel):
    """A name that this release does not know is passed over."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    selected: str = DEFAULT_KIND
    part: Part = "test"
    sets: Choices = Choices()
    pages: dict[str, str] = {}  # the tab, and each tab's mode
    lesson: str = ""
    lesson_values: dict[str, str] = {}
    pad_origin: str = ""
    pen_width: float = Field(default=PEN_WIDTH, ge=PEN_WIDTHS[0], le=PEN_WIDTHS[1])
    normalise: bool = True
    as_number: bool = False


@dataclass(frozen=True)
class Project:
    runs: tuple[KeptRun, ...] = ()
    sets: tuple[Collection, ...] = ()
    sweeps: tuple[Sweep, ...] = ()
    adjusted: dict[str, dict[str, Any]] = field(default_factory=dict)
    drawing: Drawing | None = None
    view: View = field(default_factory=View)

    @property
    def work(self) -> tuple[object, ...]:
        """What would be lost with it. The drawing is not: Undo brings that back."""
        return self.runs, self.sets, self.sweeps, self.adjusted


def taken_from(workspace: "Workspace") -> Project:
    shelf, pad, room = workspace.shelf, workspace.pad, workspace.classroom
    runs = tuple(
        KeptRun(p.entry, p.name, p.shown, p.look, shelf.is_in_use(p), tuple(p.milestones))
        for p in shelf.logbook.pages
        if not p.entry.in_training
    )
    view = View(
        selected=shelf.selected,
        part=workspace.evaluator.part,
        sets=workspace.library.choices,
        pages=dict(workspace.pages),
        lesson=room.lesson.name if room.lesson else "",
        lesson_values=room.lesson.as_typed(room.values) if room.lesson else {},
        pad_origin=pad.origin,
        pen_width=pad.pen_width,
        normalise=pad.normalise,
        as_number=pad.as_number,
    )
    sweeps = tuple(sweep.copy() for sweep in workspace.sweeper.sweeps.values())
    drawing = None if pad.drawing.is_blank else pad.drawing
    return Project(runs, workspace.library.own, sweeps, shelf.adjustments(), drawing, view)


def put_into(workspace: "Workspace", project: Project) -> None:
    shelf, pad, view = workspace.shelf, workspace.pad, project.view
    if workspace.transfer.paths:
        workspace.transfer.cancel()
    workspace.teacher.forget()
    workspace.library.replace_all(project.sets, view.sets)
    pages = [Page(r.entry, r.name, 0, r.shown, r.look, [*r.milestones]) for r in project.runs]
    shelf.replace_all(pages, [run.entry for run in project.runs if run.in_use])
    for kind, changes in project.adjusted.items():
        shelf.adjust(kind, **changes)
    shelf.select(view.selected if view.selected in KINDS else DEFAULT_KIND)
    workspace.sweeper.replace_all([*project.sweeps])
    workspace.evaluator.set_part(view.part)
    pad.pen_width, pad.normalise, pad.as_number = view.pen_width, view.normalise, view.as_number
    pad.replace_all(project.drawing or Drawing(), view.pad_origin)
    workspace.classroom.open_by_name(view.lesson, view.lesson_values)
    workspace.pages = dict(view.pages)
    workspace.replaced.emit()
