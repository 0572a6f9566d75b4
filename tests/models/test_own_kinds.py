"""Kinds of model that are not built in."""

import numpy as np
import pytest

from digitpad.errors import InputError
from digitpad.models.base import Model
from digitpad.models.mlp import Mlp
from digitpad.models.registry import KINDS
from digitpad.models.settings import Settings
from digitpad.models.softmax import Softmax
from digitpad.runs import model_file
from digitpad.training.loop import train
from tests.helpers import same_arrays, trained
from tests.models.bars import bars


class MySoftmax(Softmax):
    pass


class MyMlp(Mlp):
    kind = "mine"


class TenOnly(Model):
    def scores(self, images):
        return np.zeros((len(images), 10))

    def check(self):
        self._expect()


@pytest.mark.parametrize("own, kind", [(MySoftmax, "mysoftmax"), (MyMlp, "mine")])
def test_a_subclass_learns_as_its_parent_does_but_is_its_own_kind(
    own, kind, small, tmp_path, monkeypatch
):
    monkeypatch.setitem(KINDS, kind, own)
    runs = list(train(own, own.preset("quick"), small))
    assert {(type(run.model), run.model.kind) for run in runs} == {(own, kind)}
    model = runs[-1].model
    assert same_arrays(model, trained(own.__base__.kind, small).model)
    assert type(model.after(model.step(small.test.images[0], 3, eta=0.1))) is own
    model_file.save(runs[-1], tmp_path / "model")
    assert type(model_file.load(tmp_path / "model").model) is own


@pytest.mark.parametrize("count", [2, 3, 26])
def test_a_model_that_does_not_opt_in_refuses_other_numbers_of_classes(count):
    with pytest.raises(InputError, match=f"exactly 10 classes, and the data has {count}"):
        train(TenOnly, Settings(), bars(count))
