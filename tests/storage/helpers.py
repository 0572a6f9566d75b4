from tests.helpers import SAMPLES

SAMPLE = SAMPLES / "project-v1.digitpad"


def close(workspace):
    workspace.autosave.close()
    workspace.close()


def collect(workspace, label):
    workspace.pad.press((5, 5), "pen")
    workspace.pad.move((10, 6 + label))
    workspace.collect(label)
    workspace.autosave.flush()


def labels_of(workspace):
    return workspace.datasets.collecting.labels.tolist()


def done(workspace, action, *arguments):
    getattr(workspace.autosave, action)(*arguments)
    workspace.autosave.flush()
