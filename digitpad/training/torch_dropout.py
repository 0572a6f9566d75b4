"""A network of torch's own layers, with `nn.Dropout`, to compare with the paper's dropout."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from digitpad.data.examples import Floats


def _network(layers: Sequence[tuple[Floats, Floats]], dropout: float) -> nn.Sequential:
    network = nn.Sequential()
    for place, (W, b) in enumerate(layers):
        if place > 0:
            network.append(nn.ReLU())
            network.append(nn.Dropout(dropout))
        linear = nn.Linear(W.shape[1], W.shape[0])
        linear.load_state_dict({"weight": torch.tensor(W), "bias": torch.tensor(b)})
        network.append(linear)
    return network


def scores_and_masks(
    layers: Sequence[tuple[Floats, Floats]], X: Floats, dropout: float, training: bool, seed: int
) -> tuple[Floats, list[np.ndarray]]:
    # nn.Dropout draws from torch's global generator, so its state is put back for other jobs.
    with torch.random.fork_rng(devices=[]), torch.no_grad():
        torch.default_generator.manual_seed(seed)
        h = torch.tensor(X)
        masks = []
        for module in _network(layers, dropout).train(training):
            h = module(h)
            if isinstance(module, nn.Dropout):
                masks.append((h != 0).numpy())  # whether a unit at 0 was kept makes no difference
    return h.numpy(), masks
