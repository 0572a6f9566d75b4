"""Softmax regression's gradient by automatic differentiation, to compare with its formula."""

import torch

from digitpad.data.examples import Floats


def gradient(W: Floats, x: Floats, label: int) -> Floats:
    weights = torch.tensor(W, requires_grad=True)
    loss = -(weights @ torch.tensor(x)).log_softmax(dim=0)[label]
    return torch.autograd.grad(loss, weights)[0].numpy()
