"""A Python kernel that is set up on one problem."""

from __future__ import annotations

import ctypes
import itertools
from collections.abc import Mapping
from typing import Any, Literal

import numpy as np

from kmeter import _abi
from kmeter._arrays import Numpy
from kmeter._kernel import SPARSE, Kernel, Unsupported, Value

_TYPES = {b"f32": np.float32, b"f64": np.float64, b"c64": np.complex64, b"c128": np.complex128}


def _view(address: int | None, count: int, dtype: Any) -> np.ndarray:
    memory = ctypes.c_char * (count * np.dtype(dtype).itemsize)
    return np.frombuffer(memory.from_address(address), dtype) if address else np.empty(0, dtype)


def _matrix(data: Any, dtype: Any, library: Numpy) -> Any:
    if data.nnz >= 2**31:
        raise Unsupported("the matrix has more entries than 32-bit offsets can count")
    arrays = (
        _view(data.values, data.nnz, dtype),
        _view(data.columns, data.nnz, np.int32),
        _view(data.row_offsets, data.rows + 1, np.int64).astype(np.int32),
    )
    for array in arrays:
        array.flags.writeable = False
    return library.csr(arrays, (data.rows, data.cols))


def _data(workload: str, address: int) -> Any:
    """A workload that is not known here gives the address of its struct."""
    return _abi.PROBLEMS[workload].from_address(address) if workload in _abi.PROBLEMS else address


def _parameter(data: Any, name: str) -> Value:
    return bool(data.transposed) if name == "transpose" else getattr(data, name)


def _columns(vector: Any, rows: int, data: Any) -> Any:
    """A view of spmm's X or Y."""
    return vector.reshape(data.k, rows).T if data.layout else vector.reshape(rows, data.k)


class Case:
    def __init__(
        self, kernel: Kernel, problem: Any, options: Mapping[str, Value], library: Numpy
    ) -> None:
        """Ends with one iteration, so that compiling on first use counts as set-up."""
        self.library = library
        self.dtype = np.dtype(_TYPES.get(problem.precision, np.uint8))
        self.sizes = [n // self.dtype.itemsize for n in (problem.input_bytes, problem.output_bytes)]
        self.x, self.y = (library.upload(np.ones(size, self.dtype)) for size in self.sizes)
        self.returned = None
        self.operands: tuple[Any, Any] = self.x, self.y
        self.order: Literal["C", "F"] = "C"
        data = first = _data(kernel.workload, problem.data)
        if kernel.workload in SPARSE:
            matrix = data if kernel.workload == "spmv" else data.matrix.contents
            first = _matrix(matrix, self.dtype, library)
        if kernel.workload == "spmm":
            self.operands = _columns(self.x, matrix.cols, data), _columns(self.y, matrix.rows, data)
            self.order = "F" if data.layout else "C"
        if kernel.workload == "cg":
            self.operands = self.x, (self.y[: matrix.rows], self.y[data.residual_offset :])
        parameters = {name: _parameter(data, name) for name in kernel.parameters()}
        self.in_place = bool(parameters.get("beta"))
        self.iterate = kernel.set_up(first, {**options, **parameters})
        self.run(1)

    def run(self, iterations: int) -> float:
        def work() -> None:
            iterate, (x, y), returned = self.iterate, self.operands, None
            for _ in itertools.repeat(None, iterations):
                returned = iterate(x, y)
            self.returned = returned

        return self.library.time(work)

    def write(self, vector: int, address: int) -> None:
        source = _view(address, self.sizes[vector], self.dtype)
        self.library.copy(self.x if vector == _abi.INPUT else self.y, source)
        if vector != _abi.INPUT:
            self.returned = None

    def read(self, address: int) -> None:
        output = self.y if self.returned is None else self.returned
        if self.in_place and output is not self.y:
            raise TypeError("with beta, a kernel must update y itself")
        if not self.library.is_array(output):
            raise TypeError(f"a kernel returns None or an array like y, not {type(output)}")
        output = self.library.download(output).ravel(self.order)
        if output.dtype != self.dtype or output.size != self.sizes[1]:
            raise ValueError(
                f"the kernel returned {output.size} of {output.dtype}, "
                f"and y has {self.sizes[1]} of {self.dtype}"
            )
        _view(address, output.size, self.dtype)[:] = output
