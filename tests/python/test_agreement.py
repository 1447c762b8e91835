"""scipy reads real files by itself, and computes what kmeter's references then judge."""

from pathlib import Path

import numpy as np
import pytest
from scipy import io, sparse
from scipy.sparse import linalg

import kmeter

pytestmark = pytest.mark.filterwarnings("ignore:.*the matrix is")

DATA = Path(__file__).parents[3] / "shared/data/real"


def real_file(name):
    path = next(DATA.glob(f"{name}.mtx*"), None)
    return path or pytest.skip("../shared/data is not here")


def made_up_file(_):
    matrix = sparse.random(60, 60, 0.1, random_state=1) * (1 + 2j) + sparse.eye(60, k=3)
    io.mmwrite("made_up.mtx", matrix)
    return Path("made_up.mtx")


def laplacian(matrix):
    """The rule of docs/sparse.md."""
    weights = (abs(matrix) + abs(matrix.T)) / 2
    weights = weights - sparse.diags(weights.diagonal())
    sums = np.asarray(weights.sum(axis=1)).ravel()
    scale = sparse.diags(1 / np.sqrt(np.where(sums > 0, sums, 1)))
    return sparse.csr_array(sparse.eye(len(sums)) - 127 / 128 * scale @ weights @ scale)


@pytest.mark.parametrize(
    ("find", "name"), [(made_up_file, ""), (real_file, "memplus"), (real_file, "young1c")]
)
def test_scipy_agrees_with_each_reference(run, find, name):
    path = find(name)
    whole = sparse.csr_array(io.mmread(path))
    real, definite = whole.real, laplacian(whole.real)

    @kmeter.kernel(precisions=["f64", "c128"])
    def product(a, x, y, transpose, alpha, beta):
        matrix = whole if np.iscomplexobj(x) else real
        y[:] = alpha * ((matrix.T if transpose else matrix) @ x) + (beta * y if beta else 0)

    @kmeter.kernel(workload="spmm")
    def columns(a, x, y):
        return real @ x

    @kmeter.kernel(workload="cg")
    def solve(a, b, y, steps):
        assert abs(a - definite).max() < 1e-14
        x, residual = y
        x[:] = linalg.cg(a, b, maxiter=steps, rtol=0)[0]
        residual[:] = b - a @ x

    scaled = {"transpose": [False, True], "alpha": 3, "beta": [0, -0.5]}
    frames = [
        run(inputs=path, kernels=[product], precision=["f64", "c128"], with_=scaled),
        run(inputs=path, kernels=[columns], workload="spmm", with_={"layout": ["row", "column"]}),
        run(inputs=path, kernels=[solve], workload="cg", with_={"steps": 10}),
    ]
    assert [len(frame) for frame in frames] == [8, 2, 1]
    for frame in frames:
        assert set(frame.status) == {"ok"}, list(frame.reason)
