"""Builds an ONNX graph from expressions over tensor names and numpy arrays."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Floats = NDArray[np.floating[Any]]
Operand = str | NDArray[Any]
Shape = Sequence[int | str]

OPSET = 17
IR_VERSION = 8
# ONNX Runtime maps an external tensor instead of reading it, so only the rows used take memory.
EXTERNAL_BYTES = 16 << 20


def ints(*values: int) -> NDArray[np.int64]:
    return np.array(values, np.int64)


class Graph:
    def __init__(self) -> None:
        self._proto = onnx.GraphProto(name="segue")

    def input(self, name: str, dtype: type[np.generic], shape: Shape) -> str:
        element = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._proto.input.append(helper.make_tensor_value_info(name, element, shape))
        return name

    def output(self, name: str, value: str, shape: Shape) -> None:
        self._proto.node.append(helper.make_node("Identity", [value], [name]))
        info = helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)
        self._proto.output.append(info)

    def op(self, kind: str, *operands: Operand, **attributes: Any) -> str:
        return self.multi_op(kind, 1, *operands, **attributes)[0]

    def multi_op(self, kind: str, results: int, *operands: Operand, **attributes: Any) -> list[str]:
        inputs = [self._name(operand) for operand in operands]
        outputs = [f"{kind}_{len(self._proto.node)}_{n}" for n in range(results)]
        self._proto.node.append(helper.make_node(kind, inputs, outputs, **attributes))
        return outputs

    def save(self, path: Path) -> None:
        opsets = [helper.make_opsetid("", OPSET)]
        model = helper.make_model(self._proto, opset_imports=opsets, ir_version=IR_VERSION)
        onnx.save_model(
            model,
            path,
            save_as_external_data=True,
            location=f"{path.stem}.weights",
            size_threshold=EXTERNAL_BYTES,
        )

    def _name(self, operand: Operand) -> str:
        if isinstance(operand, str):
            return operand
        if operand.dtype == np.float64:
            operand = operand.astype(np.float32)
        name = f"constant_{len(self._proto.initializer)}"
        self._proto.initializer.append(numpy_helper.from_array(operand, name))
        return name
