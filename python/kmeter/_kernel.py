"""The decorator that makes a function or a class a kernel."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Union, overload

Arrays = Literal["numpy", "torch", "cupy"]
Value = Union[bool, int, float, str]


# For each sparse workload, the parameters that a kernel can ask for by name.
SPARSE = {"spmv": ("transpose", "alpha", "beta"), "spmm": (), "cg": ("steps",)}


class Unsupported(Exception):
    """Raise this to decline an input, a precision or an option."""


@dataclass
class Kernel:
    """What `kernel` gives. Calling it calls the function or class itself."""

    code: Callable[..., Any]
    name: str
    workload: str = "spmv"
    arrays: Arrays = "numpy"
    precisions: Sequence[str] = ("f32", "f64")
    checked: Mapping[str, Sequence[Value]] = field(default_factory=dict)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.code(*arguments, **options)

    @property
    def on_gpu(self) -> bool:
        return self.arrays != "numpy"

    def options(self) -> dict[str, Value]:
        """The parameters that have a default."""
        parameters = inspect.signature(self.code).parameters.values()
        kinds = (bool, int, float, str)
        defaults = {
            p.name: getattr(p.default, "tolist", lambda p=p: p.default)()
            for p in parameters
            if p.default is not p.empty and not inspect.isclass(p.default)
        }
        return {name: default for name, default in defaults.items() if type(default) in kinds}

    def parameters(self) -> list[str]:
        """Those of the workload that the code takes. They have no default."""
        taken = inspect.signature(self.code).parameters.keys() - self.options().keys()
        return [name for name in SPARSE.get(self.workload, ()) if name in taken]

    def set_up(self, problem: Any, options: Mapping[str, Value]) -> Callable[[Any, Any], Any]:
        """Gives the function of x and y that is one iteration."""
        if inspect.isclass(self.code):
            return self(problem, **options)
        return functools.partial(self.code, problem, **options)


@overload
def kernel(code: Callable[..., Any], /) -> Kernel: ...
@overload
def kernel(
    *,
    name: str = ...,
    workload: str = ...,
    arrays: Arrays = ...,
    precisions: Sequence[str] = ...,
    checked: Mapping[str, Sequence[Value]] = ...,
) -> Callable[[Callable[..., Any]], Kernel]: ...
def kernel(code: Callable[..., Any] | None = None, /, **settings: Any) -> Any:
    """Makes a kernel of a function `(a, x, y)`, or of a class `(a)` whose objects take `(x, y)`.

    An iteration writes all of y, or returns it. A class does its set-up in `__init__`. Further
    parameters with a default are the kernel's options. Those without one get the workload's
    parameters of their names: `transpose`, `alpha` and `beta`, or cg's `steps`.

    name: by default, that of the function or class.
    workload: for "spmv", "spmm" and "cg", `a` is the CSR matrix of the library that `arrays` names.
    arrays: "numpy" on the CPU; "torch" or "cupy" on a GPU.
    precisions: of "f32", "f64", "c64" and "c128".
    checked: for each option, the values that `kmeter plugin check` tries.
    """
    if code is None:
        return functools.partial(kernel, **settings)
    if isinstance(settings.get("precisions"), str):
        settings["precisions"] = [settings["precisions"]]
    named = getattr(code, "func", code)  # of a partial
    name = getattr(named, "__name__", type(named).__name__).strip("<>")
    made = Kernel(code, **{"name": name, **settings})
    if hasattr(code, "py_func") and made.workload in SPARSE:
        raise TypeError(
            f"numba cannot take the matrix; call {name} from a plain function, "
            "with a.indptr, a.indices and a.data"
        )
    if made.arrays not in ("numpy", "torch", "cupy"):
        raise ValueError(f"arrays is 'numpy', 'torch' or 'cupy', not {made.arrays!r}")
    for option in made.checked.keys() - made.options().keys():
        raise ValueError(f"{made.name} has no parameter {option!r} with a default")
    return made
