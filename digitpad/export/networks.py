"""Each kind of network as an ONNX graph, from the pixels to the probabilities."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np
from onnx import TensorProto, helper

from digitpad.export.graph import Graph, Value
from digitpad.export.preprocessing import preprocessed
from digitpad.ink import SIDE
from digitpad.models.base import AnyModel
from digitpad.models.cnn import KERNELS, POOLED

OPSET, IR_VERSION = 17, 8  # onnxruntime has read these since 1.12
INPUT, OUTPUT = "pixels", "probabilities"

ACTIVATIONS: dict[str, Callable[[Value], Value]] = {
    "step": lambda z: z.then("Relu").then("Sign"),
    "sigmoid": lambda z: z.then("Sigmoid"),
    "tanh": lambda z: z.then("Tanh"),
    "relu": lambda z: z.then("Relu"),
    "identity": lambda z: z,
}


def _weights(x: Value, model: AnyModel, layer: int | str) -> list[Value]:
    """They keep the names that a model file gives them."""
    return [x.graph.constant(model.arrays[name], name=name) for name in (f"W{layer}", f"b{layer}")]


def _weighted_sums(h: Value, model: AnyModel, layer: int | str = "") -> Value:
    return h.then("Gemm", *_weights(h, model, layer), transB=1)


def _perceptron(x: Value, model: AnyModel) -> Value:
    scores = _weighted_sums(x.then("Flatten"), model)
    return (scores / model.arrays["temperature"]).then("Softmax")


def _softmax(x: Value, model: AnyModel) -> Value:
    return _weighted_sums(x.then("Flatten"), model).then("Softmax")


def _mlp(x: Value, model: AnyModel) -> Value:
    h = x.then("Flatten")
    for layer, activation in enumerate(model.settings.activations, start=1):
        h = ACTIVATIONS[activation](_weighted_sums(h, model, layer))
    a = _weighted_sums(h, model, len(model.settings.hidden) + 1)
    if model.settings.loss == "squared-error":
        return _nearest_distribution(a, model.class_count)
    if model.settings.loss == "binary-cross-entropy":
        a = a.then("Neg").then("Softplus").then("Neg")  # log σ(a)
    return a.then("Softmax")


def _nearest_distribution(a: Value, count: int) -> Value:
    """As in models/formulas.py. A product with a triangle of ones gives the running sums."""
    a = a - a.then("ReduceMax", axes=[1])
    largest_first = a.then("TopK", a.graph.constant([count], np.int64))
    a.graph.nodes[-1].output.append("order")  # TopK must have a second output
    sums = largest_first.then("MatMul", np.tri(count).T)
    tau = ((sums - 1) / np.arange(1, count + 1)).then("ReduceMax", axes=[1])
    return (a - tau).then("Relu")


def _cnn(h: Value, model: AnyModel) -> Value:
    for layer, kernel in enumerate(KERNELS, start=1):
        z = h.then("Conv", *_weights(h, model, layer), pads=[kernel // 2] * 4)
        if layer <= POOLED:
            z = z.then("MaxPool", kernel_shape=[2, 2], strides=[2, 2])
        h = z.then("Relu")
    h = h.then("Transpose", perm=[0, 2, 3, 1]).then("Flatten")  # W4 expects the channels last
    h = _weighted_sums(h, model, 4).then("Relu")
    return _weighted_sums(h, model, 5).then("Softmax")


NETWORKS = {"perceptron": _perceptron, "softmax": _softmax, "mlp": _mlp, "cnn": _cnn}


def as_onnx(model: AnyModel, description: dict[str, Any]) -> bytes:
    graph = Graph()
    x = preprocessed(Value(graph, INPUT), model.settings)
    NETWORKS[model.kind](x, model).then("Identity", name=OUTPUT)
    inputs = [helper.make_tensor_value_info(INPUT, TensorProto.FLOAT, ["n", 1, SIDE, SIDE])]
    outputs = [helper.make_tensor_value_info(OUTPUT, TensorProto.FLOAT, ["n", model.class_count])]
    file = helper.make_model(
        helper.make_graph(graph.nodes, model.kind, inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", OPSET)],
        ir_version=IR_VERSION,
        producer_name="digitpad",
    )
    metadata = {name: str(value) for name, value in description.items()}
    metadata["classes"] = json.dumps(description["classes"], ensure_ascii=False)
    helper.set_model_props(file, metadata)
    return file.SerializeToString()
