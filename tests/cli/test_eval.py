import json

import numpy as np
import pytest
from sklearn import metrics

from digitpad.__main__ import main
from digitpad.api.model import run_of
from digitpad.data import mnist
from digitpad.runs.parts import parts_of
from tests.helpers import SAMPLES


def test_the_metrics_of_a_part_equal_scikit_learn(capsys):
    options = "--part validation --beta 2 --negative 0 --digit 3 --threshold 0.2 --against mlp"
    assert main(["eval", "softmax", *options.split(), "--json"]) == 0
    printed, run = json.loads(capsys.readouterr().out), run_of("softmax")
    part = mnist.train_part()[parts_of(run, None, mnist.collection()).validation]
    p, labels = run.model.probabilities(run.model.scores(part.images).astype(float)), part.labels
    assert printed["macro"]["f_beta"] == pytest.approx(
        metrics.fbeta_score(labels, p.argmax(1), beta=2, labels=range(1, 10), average="macro")
    )
    areas = metrics.roc_auc_score(labels, p, multi_class="ovr", average=None)
    assert printed["roc_area"] == pytest.approx(areas, abs=1e-6)
    assert printed["one_against_rest"]["fp"] == ((p[:, 3] >= 0.2) & (labels != 3)).sum()
    rival = run_of("mlp").model.scores(part.images).argmax(1)
    assert printed["against"]["disagreements"] == np.flatnonzero(rival != p.argmax(1)).tolist()


def test_a_ratio_that_does_not_exist_is_null_or_n_a(capsys, tmp_path):
    (tmp_path / "one").write_text((SAMPLES / "drawings.jsonl").read_text().splitlines()[0])
    arguments = ["eval", "mlp", "--data", str(tmp_path / "one"), "--digit", "5", "--against", "knn"]
    assert main([*arguments, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["roc_area"] == [None] * 10
    assert main(arguments) == 0
    assert "precision n/a" in capsys.readouterr().out


@pytest.mark.parametrize(
    "options, cause",
    [
        ("--part all", "--part"),
        ("--beta nan", "--beta"),
        ("--negative 10", "--negative"),
        ("--threshold best", "needs --digit"),
        ("--digit 1 --threshold 50%", "--threshold"),
        (f"--part training --data {SAMPLES / 'drawings.jsonl'}", "trained on 'MNIST'"),
    ],
)
def test_a_bad_option_is_named(capsys, options, cause):
    assert main(["eval", "softmax", *options.split(maxsplit=3)]) == 2
    assert cause in capsys.readouterr().err
