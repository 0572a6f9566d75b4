import pytest

from digitpad.errors import InputError
from digitpad.models.registry import KINDS
from digitpad.state.sweeper import trials_for

MLP = KINDS["mlp"].preset("quick")


@pytest.mark.parametrize(
    "typed, meant",
    [("256,128", (256, 128)), ("16,128", (16, 128)), ("16, 128", (16, 128)), ("8 4,2", (8, 4, 2))],
)
def test_commas_separate_layers(typed, meant):
    assert MLP.changed(hidden=typed).hidden == meant


@pytest.mark.parametrize(
    "name, typed",
    [
        ("hidden", "1,024"),
        ("hidden", "1 024"),
        ("hidden", "16, 1,500"),
        ("learning_rate", "0,1"),
        ("train_size", "1,000"),
        ("train_size", "1.000"),
    ],
)
def test_a_setting_with_two_readings_is_refused_with_advice(name, typed):
    with pytest.raises(InputError, match=f"{name} cannot be '{typed}': .*write"):
        MLP.changed(**{name: typed})


@pytest.mark.parametrize(
    "name, typed",
    [("batch_size", "16, 1,024"), ("batch_size", "16 1,500"), ("l2", "0,1 0,01"), ("l2", "0,1 2")],
)
def test_a_sweep_with_two_readings_is_refused_with_advice(name, typed):
    with pytest.raises(InputError, match=r"two ways: write 1024 or 0\.1"):
        trials_for(MLP, name, typed, 60_000)


def test_a_sweep_needs_no_spaces():
    assert [*trials_for(MLP, "l2", "0,0.1,0.01", 60_000)] == [0, 0.01, 0.1]
    assert [*trials_for(MLP, "batch_size", "16,128,1024", 60_000)] == [16, 128, 1024]
