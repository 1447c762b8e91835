name: released
inputs: [m.mtx, "stencil7:n=3"]
kernels: [paced/k1, {kernel: cpu_openmp/csr, threads: 1}]
environments: {old: {}, new: {env: {PACED_NOTE: new, PACED_GONE: null}}}
rounds: 3
min_time: 20ms
max_time: 20ms
seed: 7
