"""The structs of kmeter/plugin.h, as far as a Python plugin uses them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    addressof,
    c_char,
    c_char_p,
    c_double,
    c_int32,
    c_int64,
    c_uint16,
    c_uint32,
    c_uint64,
    c_void_p,
    sizeof,
)
from typing import Any

MAJOR, MINOR = 1, 2
OK, ERROR, UNSUPPORTED, UNAVAILABLE, OUT_OF_MEMORY = range(5)
INTEGER, REAL, CHOICE, TEXT = range(4)
INPUT = 0

_kept: list[Any] = []  # the core keeps pointers into these for as long as the process lives


def _struct(**members: Any) -> Any:
    """Every struct starts with its size."""
    return type("struct", (Structure,), {"_fields_": [("size", c_uint32), *members.items()]})


def function(*parameters: Any) -> Any:
    return CFUNCTYPE(c_int32, *parameters, POINTER(Error))


def new(struct: Any, **members: Any) -> Any:
    _kept.append(struct(sizeof(struct), **members))
    return _kept[-1]


def words(texts: Sequence[str]) -> int:
    _kept.append((c_char_p * (len(texts) + 1))(*(text.encode() for text in texts)))
    return addressof(_kept[-1])


def pointers(structs: Sequence[Any]) -> int:
    _kept.append((c_void_p * (len(structs) + 1))(*map(addressof, structs)))
    return addressof(_kept[-1])


def listed(items: Any) -> Iterator[Any]:
    """The structs of a list that ends in NULL."""
    for item in items:
        if not item:
            return
        yield item.contents


Error = _struct(message=c_char * 1020)
Host = _struct(
    abi=c_uint16 * 2,
    services=c_void_p * 5,
    evict_cpu_caches=function(),
)
Option = _struct(
    type=c_uint32,
    name=c_char_p,
    help=c_char_p,
    fallback=c_char_p,
    least=c_double,
    most=c_double,
    choices=c_void_p,
    checked=c_void_p,
)
Setting = _struct(name=c_char_p, text=c_char_p, number=c_double)
Problem = _struct(precision=c_char_p, data=c_void_p, input_bytes=c_uint64, output_bytes=c_uint64)
Case = _struct(
    device_index=c_uint32,
    device=c_void_p,
    kernel_data=c_void_p,
    problem=POINTER(Problem),
    settings=POINTER(POINTER(Setting)),
)
Setup = _struct(tuned=c_uint32, state=c_void_p)
Timing = _struct(device_ns=c_double)
Device = _struct(kind=c_char_p, name=c_char_p, id=c_char_p, cache_bytes=c_uint64)
Inventory = _struct(
    add_device=CFUNCTYPE(None, c_void_p, POINTER(Device)),
    add_fact=CFUNCTYPE(None, c_void_p, c_char_p, c_char_p),
)
FUNCTIONS = {
    "setup": function(POINTER(Case), POINTER(Setup)),
    "run": function(c_void_p, c_uint64, POINTER(Timing)),
    "verify": function(c_void_p, c_void_p),
    "teardown": CFUNCTYPE(None, c_void_p),
    "write": function(c_void_p, c_uint32, c_void_p),
    "evict": function(c_void_p),
}
Kernel = _struct(
    workload_version=c_uint32,
    workload=c_char_p,
    name=c_char_p,
    help=c_char_p,
    precisions=c_void_p,
    options=c_void_p,
    data=c_void_p,
    **FUNCTIONS,
    extension=c_void_p,
    dispatches=c_void_p,
    parameters=c_void_p,
)
Describe, Open = function(POINTER(Inventory)), function(c_uint32, c_void_p)
Plugin = _struct(
    abi_major=c_uint16,
    abi_minor=c_uint16,
    name=c_char_p,
    help=c_char_p,
    compiler=c_char_p,
    flags=c_char_p,
    kernels=c_void_p,
    workloads=c_void_p,
    variables=c_void_p,
    describe=Describe,
    open=Open,
)
Loader = function(c_char_p, POINTER(Host), POINTER(c_void_p))

# What km_problem.data is for each workload, from the header of its name.
Spmv = _struct(
    value_bytes=c_uint32,
    rows=c_int64,
    cols=c_int64,
    nnz=c_int64,
    row_offsets=c_void_p,
    columns=c_void_p,
    values=c_void_p,
    alpha=c_double,
    beta=c_double,
    transposed=c_uint32,
)
PROBLEMS = {
    "spmv": Spmv,
    "spmm": _struct(layout=c_uint32, k=c_int64, matrix=POINTER(Spmv)),
    "cg": _struct(
        steps=c_uint32, residual_offset=c_int64, negligible=c_double, matrix=POINTER(Spmv)
    ),
    "stream": _struct(
        value_bytes=c_uint32,
        operation=c_uint32,
        elements=c_int64,
        c_offset=c_int64,
        scalar=c_double,
    ),
    "nbody": _struct(
        value_bytes=c_uint32, bodies=c_int64, field=c_double * 3, step=c_double, softening=c_double
    ),
}
