"""What a project file holds, as plain values. Unlike the test, this follows the code's names."""

from digitpad.data import mnist
from digitpad.storage import archive


def contents_of(path):
    project, images = archive.load(path).project, mnist.test_part().images[:20]
    runs = [
        {
            "name": run.name,
            "kind": run.entry.kind,
            "in_use": run.in_use,
            "milestones": len(run.milestones),
            "train_loss": [point.train.loss for point in run.entry.run.history.curve],
            "answers": run.entry.run.model.scores(images).argmax(axis=1).tolist(),
            "parts": [[len(part) for part in run.entry.parts_of(each)] for each in project.sets],
        }
        for run in project.runs
    ]
    sets = [
        {
            "name": each.name,
            "labels": [each.classes[label] for label in each.labels],
            "are_digits": each.classes.are_digits,
            "ink": int(each.images.sum()),
            "writers": sorted(set(each.writers)),
            "with_strokes": int((each.strokes != "").sum()),
        }
        for each in project.sets
    ]
    [sweep] = project.sweeps
    scores = zip(sweep.trials, sweep.scores, strict=True)
    return {"runs": runs, "sets": sets, "sweep": {str(k): each.validation for k, each in scores}}
