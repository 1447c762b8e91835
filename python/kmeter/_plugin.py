"""Makes a plugin's descriptor of the kernels in a Python file, and serves the core with it."""

from __future__ import annotations

import ctypes
import functools
import importlib.util
import inspect
import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from kmeter import _abi, _devices
from kmeter._kernel import SPARSE, Kernel, Unsupported, Value

_VARIABLES = ["PYTHON*", "OMP_*", "MKL_*", "OPENBLAS_*", "NUMBA_*", "CUDA_*"]
_VARIABLES += ["CUPY_*", "PYTORCH_*", "TRITON_*"]
_STATUSES = {
    Unsupported: _abi.UNSUPPORTED,
    ImportError: _abi.UNAVAILABLE,
    MemoryError: _abi.OUT_OF_MEMORY,
}
_OPTION_TYPES = {bool: _abi.CHOICE, int: _abi.INTEGER, float: _abi.REAL, str: _abi.TEXT}


def _reason(failure: BaseException) -> str:
    """The end of the traceback on one line, without kmeter's own frames."""
    if isinstance(failure, SyntaxError):
        return f"{Path(failure.filename or '').name}:{failure.lineno}: SyntaxError: {failure.msg}"
    frames = [
        f"{Path(frame.filename).name}:{frame.lineno} in {frame.name}: "
        for frame in traceback.extract_tb(failure.__traceback__)
        if Path(frame.filename).parent != Path(__file__).parent and "<frozen" not in frame.filename
    ]
    text = " ".join(str(failure).split())
    if isinstance(failure, SystemExit) and not any(
        "_case.py" in f for f in traceback.format_tb(failure.__traceback__)
    ):
        text += '; put what a script does under if __name__ == "__main__"'
    if isinstance(failure, (Unsupported, ImportError)):
        return f"{sys.executable}: {text}" if isinstance(failure, ModuleNotFoundError) else text
    return "".join(frames[:1] + frames[1:][-1:]) + f"{type(failure).__name__}: {text}"


def _reporting(function: Callable[..., None]) -> Callable[..., int]:
    """Gives a function the last parameter of the plugin interface's, and a status."""

    def call(*arguments: Any) -> int:
        try:
            function(*arguments[:-1])
            return _abi.OK
        except BaseException as failure:
            message = _reason(failure).encode(errors="backslashreplace")
            arguments[-1].contents.message = message[:1000].decode(errors="ignore").encode()
            statuses = [s for kind, s in _STATUSES.items() if isinstance(failure, kind)]
            if type(failure).__name__ == "OutOfMemoryError":  # as PyTorch calls it
                return _abi.OUT_OF_MEMORY
            if not statuses:
                traceback.print_exc()
            return statuses[0] if statuses else _abi.ERROR

    return call


def _text(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _option(name: str, default: Value, checked: list[str]) -> Any:
    return _abi.new(
        _abi.Option,
        type=_OPTION_TYPES[type(default)],
        name=name.encode(),
        fallback=_text(default).encode(),
        least=-(2.0**53),
        most=2.0**53,
        choices=_abi.words(["false", "true"]) if isinstance(default, bool) else None,
        checked=_abi.words(checked),
    )


def _value(default: Value, setting: Any) -> Value:
    return setting.text.decode() if isinstance(default, str) else type(default)(setting.number)


def _summary(documented: Any) -> bytes:
    return (inspect.getdoc(documented) or "").partition("\n")[0].rstrip(".").encode()


class Plugin:
    """The functions of the interface. A worker has one case set up at a time."""

    def __init__(self, path: Path, host: Any) -> None:
        spec: Any = importlib.util.spec_from_file_location(path.stem.replace(".", "_"), path)
        self.module = importlib.util.module_from_spec(spec)
        sys.modules.setdefault(spec.name, self.module)
        sys.path.insert(0, str(path.parent))  # as for a script
        spec.loader.exec_module(self.module)
        named = [k for k in vars(self.module).values() if isinstance(k, Kernel)]
        # The file's own kernel wins over an imported one of its name.
        own = {k.name: k for k in named if getattr(k.code, "__module__", "") == spec.name}
        found = {id(k): k for k in named if own.get(k.name, k) is k}
        if not found:
            raise ImportError(f"{path.name} has nothing that is decorated with @kmeter.kernel")
        self.name, self.host, self.kernels = path.stem, host, list(found.values())
        self.arrays, self.cases = map(importlib.import_module, ["kmeter._arrays", "kmeter._case"])
        if any(k.workload in SPARSE and not k.on_gpu for k in self.kernels):
            importlib.import_module("scipy.sparse")  # which is then no part of a set-up
        self.case: Any = None

    @functools.cached_property
    def devices(self) -> list[_devices.Device]:
        places = {kernel.on_gpu for kernel in self.kernels}
        return [_devices.CPU] * (False in places) + (_devices.gpus() if True in places else [])

    def describe(self, inventory: Any) -> None:
        for name, version in _devices.versions(self.module).items():
            inventory.contents.add_fact(inventory, name.encode(), version.encode())
        for device in self.devices:
            texts = {key: getattr(device, key).encode() for key in ("kind", "name", "id")}
            described = _abi.new(_abi.Device, cache_bytes=device.cache_bytes, **texts)
            inventory.contents.add_device(inventory, described)

    def open(self, index: int, _: int) -> None:
        self.device = self.devices[index]
        self.libraries = {"numpy": self.arrays.Numpy()} if self.device.kind == "cpu" else {}
        self.eviction_buffer: Any = None
        for name in {k.arrays for k in self.kernels if k.on_gpu and self.device.kind == "gpu"}:
            self.libraries[name] = self.arrays.ON_GPU[name](self.device.index)

    def setup(self, case: Any, setup: Any) -> None:
        kernel = self.kernels[case.contents.kernel_data - 1]
        if kernel.arrays not in self.libraries:
            raise Unsupported(f"a kernel on {kernel.arrays}'s arrays does not run on this device")
        settings = _abi.listed(case.contents.settings)
        options = {n: _value(d, s) for (n, d), s in zip(kernel.options().items(), settings)}
        problem = case.contents.problem.contents
        self.case = self.cases.Case(kernel, problem, options, self.libraries[kernel.arrays])
        setup.contents.state = 1

    def run(self, _: int, iterations: int, timing: Any) -> None:
        timing.contents.device_ns = self.case.run(iterations)

    def verify(self, _: int, output: int) -> None:
        self.case.read(output)

    def write(self, _: int, vector: int, source: int) -> None:
        self.case.write(vector, source)

    def evict(self, _: int) -> None:
        """On a GPU, sums several times the cache's bytes."""
        error, library = _abi.Error(), self.case.library
        if self.device.kind == "gpu":
            if self.eviction_buffer is None:
                zeros = self.arrays.np.zeros(self.device.cache_bytes, "float32")
                self.eviction_buffer = library.upload(zeros)
            library.time(self.eviction_buffer.sum)
        elif self.host.evict_cpu_caches(error) != _abi.OK:
            raise MemoryError(error.message.decode())

    def teardown(self, _: int) -> None:
        self.case = None

    def _describe_kernel(self, kernel: Kernel, number: int) -> Any:
        options = [
            _option(name, default, [_text(value) for value in kernel.checked.get(name, [])])
            for name, default in kernel.options().items()
        ]
        functions = {
            name: kind(self.teardown if name == "teardown" else _reporting(getattr(self, name)))
            for name, kind in _abi.FUNCTIONS.items()
        }
        return _abi.new(
            _abi.Kernel,
            workload_version=1,
            workload=kernel.workload.encode(),
            name=kernel.name.encode(),
            help=_summary(kernel.code),
            precisions=_abi.words(kernel.precisions),
            options=_abi.pointers(options),
            data=number,
            parameters=_abi.words(kernel.parameters()),
            **functions,
        )

    def descriptor(self) -> Any:
        kernels = [self._describe_kernel(k, number) for number, k in enumerate(self.kernels, 1)]
        return _abi.new(
            _abi.Plugin,
            abi_major=_abi.MAJOR,
            abi_minor=_abi.MINOR,
            name=os.fsencode(self.name),
            help=_summary(self.module),
            kernels=_abi.pointers(kernels),
            variables=_abi.words(_VARIABLES),
            describe=_abi.Describe(_reporting(self.describe)),
            open=_abi.Open(_reporting(self.open)),
        )


def _load(path: bytes, host: Any, plugin: Any) -> None:
    plugin[0] = ctypes.addressof(Plugin(Path(os.fsdecode(path)), host.contents).descriptor())


def serve(library: str) -> str | None:
    """Answers the runner until it has no more to ask. Gives a message if that fails."""
    error, load = _abi.Error(), _abi.Loader(_reporting(_load))
    failed = ctypes.CDLL(library).kmeter_serve(load, ctypes.byref(error))
    return error.message.decode() if failed else None
