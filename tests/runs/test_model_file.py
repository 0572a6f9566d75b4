import json

import numpy as np
import pytest
import safetensors
import safetensors.numpy
from hypothesis import given
from hypothesis import strategies as st

from digitpad.data import mnist
from digitpad.errors import InputError
from digitpad.models.answers import answer_to
from digitpad.runs import model_file
from tests.helpers import SAMPLES

VERSION_1 = SAMPLES / "models-v1"
EXPECTED = json.loads((VERSION_1 / "expected.json").read_text())


@pytest.mark.parametrize(
    "path",
    sorted(SAMPLES.glob("models-v*/*.safetensors")),
    ids=lambda p: f"{p.parent.name}/{p.stem}",
)
def test_files_of_every_version_open_whole(path):
    """These files stand for what users have saved. Never make them again."""
    run, expected = (
        model_file.load(path),
        json.loads(path.with_name("expected.json").read_text())[path.stem],
    )
    answer = answer_to(run.model, mnist.test_part().images[1])
    np.testing.assert_allclose(answer.probabilities, expected["probabilities"], atol=1e-4)
    assert run.model.settings.model_dump(mode="json").items() >= expected["settings"].items()
    assert [point.train.loss for point in run.history.curve] == expected["train_loss"]


@pytest.mark.parametrize(
    "name, edit, cause",
    [
        ("mlp", lambda d, a: d.update(version=99), "version 99.*newer"),
        ("mlp", lambda d, a: d.update(kind="tree"), "not a kind"),
        ("mlp", lambda d, a: d.pop("history"), "damaged"),
        ("mlp", lambda d, a: d["history"].update(epoch=-1), "damaged"),
        ("mlp", lambda d, a: d["settings"].update(hidden=[5, 5]), "do not fit"),
        ("mlp", lambda d, a: d["settings"].update(dropout=7), "dropout"),
        ("mlp", lambda d, a: a.update(b1=a["b1"] * np.nan), "not finite numbers"),
        ("perceptron", lambda d, a: a.update(temperature=0 * a["temperature"]), "temperature"),
        ("knn", lambda d, a: a.update(mnist_sha256=~a["mnist_sha256"]), "different copy of MNIST"),
        ("knn", lambda d, a: a.update(mnist_rows=a["mnist_rows"] + 60_000), "out of range"),
        ("knn-own", lambda d, a: a.update(labels=a["labels"] + 10), "out of range"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, name, edit, cause):
    source = VERSION_1 / f"{name}.safetensors"
    with safetensors.safe_open(source, "numpy") as file:
        description = json.loads(file.metadata()["digitpad"])
    arrays = safetensors.numpy.load_file(source)
    edit(description, arrays)
    safetensors.numpy.save_file(arrays, tmp_path / "bad", {"digitpad": json.dumps(description)})
    with pytest.raises(InputError, match=f"bad .*{cause}"):
        model_file.load(tmp_path / "bad")


def test_another_programs_safetensors_file(tmp_path):
    safetensors.numpy.save_file({"weight": np.ones(3)}, tmp_path / "theirs")
    with pytest.raises(InputError, match="not saved by digitpad"):
        model_file.load(tmp_path / "theirs")


@given(st.sampled_from(list(EXPECTED)), st.integers(0, 1500), st.binary(max_size=1))
def test_a_mutated_file_gives_a_working_model_or_a_clear_error(tmp_path_factory, name, at, byte):
    content = (VERSION_1 / f"{name}.safetensors").read_bytes()
    path = tmp_path_factory.getbasetemp() / "mutated"
    path.write_bytes(content[:at] + byte + content[at + 1 :])
    try:
        run = model_file.load(path)
    except InputError as error:
        assert str(path) in str(error)
    else:
        assert answer_to(run.model, mnist.test_part().images[0]).digit in range(10)
