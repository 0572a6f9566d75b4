import json

import numpy as np
import onnx
import onnxruntime
import pytest
from sklearn.neighbors import KNeighborsClassifier

import digitpad
from digitpad.__main__ import main
from digitpad.data import mnist
from digitpad.models.registry import KINDS
from tests.helpers import SAMPLES

NAMES = np.array(["<b>", "é", "a,b"])


def exported(model, path):
    if not isinstance(model, str):
        model.save(path.with_name("model"))
        model = str(path.with_name("model"))
    assert main(["export", model, "--out", str(path)]) == 0
    return path


def run_onnx(path, images):
    session = onnxruntime.InferenceSession(path)
    pixels = images.reshape(-1, 1, 28, 28).astype(np.float32) / 255
    parts = np.array_split(pixels, len(pixels) // 500 + 1)
    results = [session.run(["probabilities"], {"pixels": part})[0] for part in parts]
    return np.concatenate(results), session.get_modelmeta().custom_metadata_map


@pytest.mark.parametrize("kind", ["perceptron", "softmax", "mlp", "cnn"])
def test_onnxruntime_gives_each_ready_made_models_answers(tmp_path, kind):
    images, path = mnist.test_part().images[:2000], exported(kind, tmp_path / "m.ONNX")
    onnx.checker.check_model(path, full_check=True)
    theirs, metadata = run_onnx(path, images)
    ours = digitpad.load_model(kind).predict_proba(images)
    assert (theirs.argmax(1) == ours.argmax(1)).mean() >= 0.999
    assert abs(theirs - ours).max() < 0.01
    assert json.loads(metadata["classes"]) == [*"0123456789"]


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("perceptron", {"even_width": True}),
        ("softmax", {"blur": True, "bias": False}),
        ("mlp", {"hidden": (8, 8, 8), "activation": ("tanh", "sigmoid", "identity")}),
        ("mlp", {"hidden": (16,), "activation": ("step",), "loss": "squared-error"}),
        ("mlp", {"hidden": (16,), "loss": "binary-cross-entropy", "deskew": True}),
        ("cnn", {"filters": (2, 3, 4), "blur": True, "deskew": True, "even_width": True}),
    ],
)
def test_every_setting_and_any_classes_are_in_the_graph(tmp_path, small, kind, settings):
    data = digitpad.load_data(small.train.images, NAMES[small.train.labels % 3])
    model = digitpad.train(kind, data, "lecture", epochs=1, **settings)
    images = np.vstack([small.test.images, np.zeros((1, 784), np.uint8)])
    theirs, metadata = run_onnx(exported(model, tmp_path / "m.onnx"), images)
    assert theirs == pytest.approx(model.predict_proba(images), abs=2e-3)
    assert json.loads(metadata["classes"]) == model.classes == sorted(NAMES)


@pytest.mark.parametrize("kind", KINDS)
def test_npz_has_the_weights_and_needs_no_pickle(tmp_path, small, kind):
    model = digitpad.load_model(kind)
    if kind == "knn":
        model = digitpad.train(kind, train_size=500, k=1, deskew=True)
    with np.load(exported(model, tmp_path / "m.npz"), allow_pickle=False) as file:
        arrays = dict(file)
    assert all(np.array_equal(arrays[name], model.weights[name]) for name in model.weights)
    assert (arrays["version"], arrays["kind"], [*arrays["classes"]]) == (1, kind, model.classes)
    if kind == "knn":
        theirs = KNeighborsClassifier(1).fit(arrays["X"] / 255, arrays["y"])
        images = small.test.images
        assert np.array_equal(theirs.predict(model.preprocess(images)), model.predict(images))


def test_the_sample_files_of_version_1_still_match_what_is_written(tmp_path):
    model = str(SAMPLES / "exports-v1" / "softmax.safetensors")
    images = mnist.test_part().images[:100]
    old, new = SAMPLES / "exports-v1" / "softmax.onnx", exported(model, tmp_path / "m.onnx")
    assert run_onnx(old, images)[0] == pytest.approx(run_onnx(new, images)[0], abs=1e-5)
    with (
        np.load(old.with_suffix(".npz")) as old,
        np.load(exported(model, tmp_path / "m.npz")) as new,
    ):
        assert all(np.array_equal(old[name], new[name]) for name in {*old} - {"settings"})


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("knn --out m.onnx", "searches its stored examples"),
        ("mlp --out m.pkl", ".onnx or .npz"),
        ("mlp --out gone/m.npz", "cannot be written"),
        ("mine.py --out m.npz", "has no model file"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text("open('m.ran', 'w')")
    assert main(["export", *words.split()]) == 2
    assert cause in capsys.readouterr().err
    assert not [*tmp_path.glob("m.*")]
