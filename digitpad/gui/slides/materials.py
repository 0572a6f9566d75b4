"""The slow part of showing a slide: decoding its pictures and setting its formulas."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from html import escape

from PySide6.QtGui import QImage

from digitpad.errors import InputError
from digitpad.gui.slides.rich_text import typeset_all
from digitpad.lectures.attachments import Attachment
from digitpad.lectures.bookmark import Bookmark
from digitpad.lectures.markdown import display_formula
from digitpad.lectures.step import LessonCall, Mistake, Pages, Question, Step

Room = tuple[int, int]  # in the screen's own pixels


@dataclass(frozen=True, eq=False)
class Materials:
    step: Step
    images: list[tuple[QImage, int]]  # each with the number of pauses before it


@lru_cache(maxsize=6)
def _image(file: Attachment, page: int | None, room: Room) -> QImage:
    picture = file.picture(room) if page is None else file.page(page, room)
    content = picture.tobytes()
    return QImage(content, *picture.size, QImage.Format.Format_RGBA8888).copy()


def materials_for(step: Step, files: Mapping[str, Attachment], room: Room) -> Materials:
    """For a thread. A lesson or a view becomes a slide that describes it."""
    step = _described(step)
    texts = [step.heading, *step.parts]
    if isinstance(question := step.content, Question):
        texts += [question.explanation, *(choice.html for choice in question.choices)]
    typeset_all("".join(texts))
    wanted: list[tuple[str, int | None, int]] = [
        (picture.file, None, picture.pauses) for picture in step.pictures
    ]
    if isinstance(step.content, Pages):
        wanted.insert(0, (step.content.file, step.content.first, 0))
    images = []
    for name, page, pauses in wanted:
        try:
            images.append((_image(files[name], page, room), pauses))
        except InputError as error:
            step = replace(step, mistakes=(*step.mistakes, Mistake(0, f"{name}{error}")))
    return Materials(step, images)


def _described(step: Step) -> Step:
    match step.content:
        case LessonCall(lesson):
            words = step.parts or (f"<p>{escape(lesson.intro)}</p>",)
            body = "".join(words) + display_formula(lesson.formula)
        case Bookmark() as bookmark:
            points = "".join(f"<li>{escape(each)}</li>" for each in bookmark.summary)
            body = f"{''.join(step.parts)}<p>This step opens {bookmark.title}.</p><ul>{points}</ul>"
        case _:
            return step
    return replace(step, heading=step.heading or escape(step.title), parts=(body,))
