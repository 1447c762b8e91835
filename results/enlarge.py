#!/usr/bin/env python3
"""Writes the large inputs of docs/performance.md, each with about 30 million entries at most,
or as many as the variable ENTRIES says.

usage: enlarge.py FOLDER MATRIX.mtx[.gz]...   each matrix, repeated along the diagonal
       enlarge.py FOLDER                      the awkward shapes
Needs scipy 1.15 or newer.
"""
import os
import sys
from collections.abc import Callable
from multiprocessing import Pool
from pathlib import Path

import numpy as np
from numpy.random import Generator
from scipy import io, sparse

ENTRIES = int(float(os.environ.get("ENTRIES", "3e7")))
N = ENTRIES // 6
LAYER = 2 * int(ENTRIES**0.5)


def pattern(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """Entries that fall on one place count once."""
    return sparse.coo_array((np.ones(len(rows), np.float32), (rows, columns)), shape).tocsr()


def repeated(path: str, random: Generator) -> sparse.csr_array:
    """One row and column in 500 gets an empty one before it, so that no two copies are alike."""
    block = sparse.coo_array(io.mmread(path, spmatrix=False))
    copies = np.arange(-(-ENTRIES // block.nnz))[:, None]
    height, width = np.multiply(block.shape, len(copies))
    indices = np.arange(max(height, width))
    spread = indices + np.cumsum(random.random(len(indices)) < 1 / 500)
    rows = spread[(copies * block.shape[0] + block.row).ravel()]
    columns = spread[(copies * block.shape[1] + block.col).ravel()]
    return pattern(rows, columns, (spread[height - 1] + 1, spread[width - 1] + 1))


def scattered(lengths: np.ndarray | list[int], width: int, random: Generator) -> sparse.csr_array:
    rows = np.arange(len(lengths)).repeat(lengths)
    return pattern(rows, random.integers(width, size=len(rows)), (len(lengths), width))


def arrow(_: Generator) -> sparse.csr_array:
    line, zeros = np.arange(N), np.zeros(N, int)
    return pattern(np.r_[line, zeros, line], np.r_[line, line, zeros], (N, N))


SHAPES: dict[str, Callable[[Generator], sparse.csr_array]] = {
    "arrow": arrow,
    "mostly_empty": lambda r: scattered(r.choice([60, 0], 2 * N, p=[0.02, 0.98]), N, r),
    "permutation": lambda r: pattern(np.arange(2 * N), r.permutation(2 * N), (2 * N, 2 * N)),
    "pruned_layer": lambda r: scattered([LAYER // 8] * LAYER, LAYER, r),
    "tall": lambda r: scattered(np.full(N, 3), 200, r),
    "two_lengths": lambda r: scattered(r.choice([300, 2], N // 8, p=[0.1, 0.9]), N // 8, r),
    "wide": lambda r: scattered([ENTRIES // 128] * 64, 4 * N, r),
}


def write(folder: Path, source: str) -> None:
    random = np.random.default_rng(1)
    matrix = SHAPES[source](random) if source in SHAPES else repeated(source, random)
    name = Path(source).name.split(".")[0]
    io.mmwrite(folder / f"{name}.mtx", matrix, field="pattern", symmetry="general")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    target = Path(sys.argv[1])
    target.mkdir(parents=True, exist_ok=True)
    with Pool() as pool:
        pool.starmap(write, [(target, source) for source in sys.argv[2:] or SHAPES])
