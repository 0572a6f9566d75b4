"""The scripts that a teacher would write instead. They get float32, on which they are fastest."""

import gzip
import json
import sys
import time
import warnings
from pathlib import Path

import numpy as np

MNIST = Path(__file__).parents[3] / "resources" / "mnist"


def read(part):
    images = gzip.decompress((MNIST / f"{part}-images-idx3-ubyte.gz").read_bytes())[16:]
    labels = gzip.decompress((MNIST / f"{part}-labels-idx1-ubyte.gz").read_bytes())[8:]
    x = np.frombuffer(images, np.uint8).reshape(-1, 784) / np.float32(255)
    return x, np.frombuffer(labels, np.uint8).astype(np.int64)


def knn(p, queries):
    from sklearn.neighbors import KNeighborsClassifier

    train, (x, y), count = read("train"), read("t10k"), int(queries)
    started = time.perf_counter()
    accuracy = KNeighborsClassifier(3, p=float(p)).fit(*train).score(x[:count], y[:count])
    return {"seconds": time.perf_counter() - started, "accuracy": accuracy, "count": count}


def fitted(model):
    train, started = read("train"), time.perf_counter()
    with warnings.catch_warnings(action="ignore"):  # neither converges
        model.fit(*train)
    return {"seconds": time.perf_counter() - started, "accuracy": model.score(*read("t10k"))}


def softmax(seed):
    from sklearn.linear_model import LogisticRegression

    return fitted(LogisticRegression())


def perceptron(epochs):
    from sklearn.linear_model import Perceptron

    return fitted(Perceptron(max_iter=int(epochs), tol=None))


def mlp(seed):
    """Stops after the first epoch that reaches 98.0%. Checking for that is not timed."""
    import torch
    from torch import nn
    from torch.utils.data import DataLoader, TensorDataset

    torch.manual_seed(int(seed))
    batches = DataLoader(TensorDataset(*map(torch.from_numpy, read("train"))), 256, shuffle=True)
    test_x, test_y = map(torch.from_numpy, read("t10k"))
    network = nn.Sequential(
        nn.Linear(784, 256), nn.ReLU(), nn.Linear(256, 256), nn.ReLU(), nn.Linear(256, 10)
    )
    optimiser, seconds = torch.optim.Adam(network.parameters()), 0
    for _ in range(40):
        started = time.perf_counter()
        for x, y in batches:
            optimiser.zero_grad()
            nn.functional.cross_entropy(network(x), y).backward()
            optimiser.step()
        seconds += time.perf_counter() - started
        accuracy = (network(test_x).argmax(1) == test_y).sum().item() / len(test_y)
        if accuracy >= 0.98:
            break
    return {"seconds": seconds, "accuracy": accuracy}


def csv(path):
    started = time.perf_counter()
    np.loadtxt(path, np.uint8, delimiter=",", skiprows=1)
    return {"seconds": time.perf_counter() - started}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
