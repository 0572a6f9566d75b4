import json

import numpy as np
import pytest
from PIL import Image

from digitpad.__main__ import main
from digitpad.data.examples import Examples
from digitpad.models.registry import KINDS
from digitpad.runs import model_file
from tests.helpers import kaggle_csv, write_idx


@pytest.fixture
def run(capsys):
    def lines(*arguments):
        assert main([*map(str, arguments), "--json"]) == 0
        return [*map(json.loads, capsys.readouterr().out.splitlines())]

    return lines


@pytest.mark.parametrize("kind", KINDS)
def test_twenty_examples_of_two_classes_are_enough(run, tmp_path, small, kind):
    rows = np.concatenate([np.flatnonzero(small.train.labels == k)[:10] for k in (0, 1)])
    (path := tmp_path / "few.csv").write_text(kaggle_csv(small.train[rows]))
    [result] = run("train", kind, "--data", path, "--out", tmp_path / "m")
    assert [result[f"{part}_count"] for part in ("train", "validation", "test")] == [16, 0, 4]
    [result] = run("eval", tmp_path / "m", "--data", path)
    assert (result["count"], np.sum(result["confusion"], axis=1)[:2].tolist()) == (20, [10, 10])
    assert result["accuracy"] == 1


def test_transposing_mends_emnist(run, tmp_path, small):
    images = small.test.images.reshape(-1, 28, 28).transpose(0, 2, 1).reshape(-1, 784)
    write_idx(tmp_path, "t10k", Examples(images, small.test.labels))
    assert run("eval", "mlp", "--data", tmp_path)[0]["accuracy"] < 0.4
    assert run("eval", "mlp", "--data", tmp_path, "--transpose")[0]["accuracy"] > 0.98
    lines = run("predict", "mlp", tmp_path / "t10k-images-idx3-ubyte", "--transpose")
    assert [line["digit"] for line in lines[:5]] == [7, 2, 1, 0, 4]


def test_a_few_examples_that_are_mixed_in_are_learnt(run, tmp_path, small):
    upside_down = Examples(small.test.images[:50, ::-1], small.test.labels[:50])
    (path := tmp_path / "mine.csv").write_text(kaggle_csv(upside_down))
    accuracies = []
    for mix in ([], ["--mix", path]):
        run("train", "knn", "--set", "train_size=2000", "--out", tmp_path / "m", *mix)
        accuracies.append(run("eval", tmp_path / "m", "--data", path)[0]["accuracy"])
    assert accuracies[0] < 0.5 < 0.8 <= accuracies[1]
    history = model_file.load(tmp_path / "m").history
    assert (history.data_text, history.train_count) == ("MNIST + mine.csv", 2000 + 2 * 40)


def test_named_classes_stay_with_the_model(run, tmp_path, capsys):
    for name, grey in (("dark", 40), ("light", 220)):
        (tmp_path / "set" / name).mkdir(parents=True)
        for n in range(5):
            Image.new("L", (40, 40), grey + n).save(tmp_path / "set" / name / f"{n}.png")
    data, model = tmp_path / "set", tmp_path / "m"
    [result] = run("train", "knn", "--set", "styles=true", "--data", data, "--out", model)
    assert (result["train_count"], result["accuracy"]) == (8, 1)
    [line] = run("predict", model, data / "light" / "0.png")
    assert (line["digit"], line["name"], line["unfamiliar"]) == (1, "light", False)
    (data / "dark").rename(tmp_path / "dark")
    assert run("eval", model, "--data", data)[0]["accuracy"] == 1
    assert main(["eval", "mlp", "--data", str(data)]) == 2
    assert "class 'light', which the model lacks" in capsys.readouterr().err
