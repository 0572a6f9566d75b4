"""Building an ONNX graph one operator at a time, with Python's arithmetic for the simplest."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from onnx import NodeProto, TensorProto, helper, numpy_helper


class Graph:
    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, array: ArrayLike, dtype: type = np.float32, name: str = "") -> "Value":
        name = name or f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(array, dtype), name))
        return Value(self, name)

    def node(self, operator: str, *inputs: "Operand", name: str = "", **attributes: Any) -> "Value":
        values = [each if isinstance(each, Value) else self.constant(each) for each in inputs]
        name = name or f"{operator}{len(self.nodes)}"
        names = [value.name for value in values]
        self.nodes.append(helper.make_node(operator, names, [name], **attributes))
        return Value(self, name)


class Value:
    """A tensor in a graph."""

    def __init__(self, graph: Graph, name: str) -> None:
        self.graph, self.name = graph, name

    def then(self, operator: str, *others: "Operand", **attributes: Any) -> "Value":
        return self.graph.node(operator, self, *others, **attributes)

    def reshaped(self, *shape: int) -> "Value":
        """A 0 keeps that axis as it is."""
        return self.then("Reshape", self.graph.constant(shape, np.int64))

    def __add__(self, other: "Operand") -> "Value":
        return self.then("Add", other)

    def __sub__(self, other: "Operand") -> "Value":
        return self.then("Sub", other)

    def __mul__(self, other: "Operand") -> "Value":
        return self.then("Mul", other)

    def __truediv__(self, other: "Operand") -> "Value":
        return self.then("Div", other)


Operand = Value | np.ndarray | float
