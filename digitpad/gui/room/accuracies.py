"""Each model's accuracy on the room, beside its accuracy on MNIST."""

from digitpad.charts.chart import Axis, Bars, Chart, Mark, Note
from digitpad.data import mnist
from digitpad.metrics.uncertainty import accuracy_text, interval_text
from digitpad.state.evaluation import Request
from digitpad.state.room.scores import Reader, Score
from digitpad.state.workspace import Workspace

TIP = "A model is measured only on the drawings of writers whom it was not trained on."
SHIFT, WIDTH = 0.21, 0.4


def mnist_requests(workspace: Workspace) -> dict[str, Request]:
    if not workspace.room.inbox.collection.classes.are_digits:
        return {}
    return {
        entry.kind: workspace.evaluator.request_for(entry, mnist.collection(), "test")
        for entry, classes in workspace.room.answers.readers
        if classes.are_digits and not entry.in_training
    }


def _on_the_room(reader: Reader, workspace: Workspace) -> tuple[Score | None, str]:
    """Its score, or else why it has none."""
    room, history = workspace.room, reader.entry.run.history
    score = room.answers.scores.by_kind.get(reader.entry.kind) if room.answers.scores else None
    if reader.entry.in_training:
        return None, "training…"
    if not reader.knows(room.inbox.collection.classes):
        return None, "other\nclasses"
    record, held_back = reader.entry.set_record, history.held_back
    unseen = score.total if score else 0
    if (
        held_back
        and record
        and record.key == room.inbox.collection.key
        and unseen < held_back.count
    ):
        return Score(held_back.right, held_back.count), "held back"
    return score if unseen else None, ""


def accuracy_chart(workspace: Workspace) -> Chart:
    readers, requests = workspace.room.answers.readers, mnist_requests(workspace)
    shift = SHIFT if requests else 0
    marks: list[Mark] = []
    usual: dict[float, float] = {}
    names, tips = {}, [TIP]
    for place, reader in enumerate(readers):
        kind, title = reader.entry.kind, reader.entry.run.model.title
        score, remark = _on_the_room(reader, workspace)
        names[float(place)] = title
        if score:
            share, at = score.right / score.total, place - shift
            marks.append(Bars([at], [share], kind, title, WIDTH + SHIFT - shift))
            marks.append(Note(at, share, accuracy_text(share, int(score.total > 100)), kind))
            count = f"of {score.total:,}\n{remark}".strip()
            marks.append(Note(at, 0, count, "text", is_small=True))
            tips.append(f"{title}: the 95% interval is {interval_text(share, score.total)}.")
        elif remark:
            marks.append(Note(place, 0, remark, "muted"))
        evaluation = workspace.evaluator.of(requests[kind]) if kind in requests else None
        if evaluation and evaluation.complete:
            usual[place + shift] = evaluation.results.confusion.accuracy
    bars = [Bars([*usual], [*usual.values()], "faint", "MNIST test set", WIDTH)] if usual else []
    marks += [Note(at, share, accuracy_text(share), "muted") for at, share in usual.items()]
    title = "Accuracy on this room (colour) and on MNIST's test set (grey)"
    ticks = {share: f"{share:.0%}" for share in (0, 0.5, 1)}
    return Chart(
        title if requests else "Accuracy on this room",
        Axis("", -0.45, len(readers) - 0.55, ticks=names),
        Axis("accuracy", 0, 1.16, is_share=True, ticks=ticks),
        [*bars, *marks],
        " ".join(tips),
        has_key=False,
    )
