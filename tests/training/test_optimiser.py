import pytest
import torch

from digitpad.training.optimiser import Optimiser

PEERS = {
    "sgd": torch.optim.SGD,
    "momentum": lambda parameters, lr: torch.optim.SGD(parameters, lr, momentum=0.9),
    "adam": torch.optim.Adam,
}


@pytest.mark.parametrize("rule", PEERS)
def test_steps_equal_torchs_own(rule):
    ours, theirs = torch.ones(4, 5), torch.ones(4, 5)
    optimiser, peer = Optimiser(rule, [ours]), PEERS[rule]([theirs], 0.1)
    for g in torch.randn(6, 4, 5, generator=torch.Generator().manual_seed(0)):
        optimiser.step([g], 0.1)
        theirs.grad = g.clone()
        peer.step()
    torch.testing.assert_close(ours, theirs)
