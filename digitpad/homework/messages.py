"""What passes to and from a student's process: a line of JSON, and then its arrays' bytes."""

import json
from typing import IO, Any

import numpy as np

Message = dict[str, Any]


def send(pipe: IO[bytes], message: Message) -> None:
    arrays: list[np.ndarray] = []

    def describe(array: np.ndarray) -> Message:
        arrays.append(array)
        return {"array": array.dtype.str, "shape": array.shape, "bytes": array.nbytes}

    pipe.write(json.dumps(message, default=describe).encode() + b"\n")
    for array in arrays:
        pipe.write(array.tobytes())
    pipe.flush()


def receive(pipe: IO[bytes]) -> Message:
    """Raises ValueError once the other side has ended."""

    def with_array(fields: Message) -> Message | np.ndarray:
        if "array" not in fields:
            return fields
        content = bytearray(pipe.read(fields["bytes"]))  # a student may change it in place
        return np.frombuffer(content, fields["array"]).reshape(fields["shape"])

    return json.loads(pipe.readline(), object_hook=with_array)
