# The 14 matrices of Williams et al. 2007, which most SpMV papers report. 13 are downloaded;
# `kmeter fetch configs/williams.yaml` does that beforehand.
name: williams
inputs:
  - dense:n=2000                       # Dense
  - suitesparse:Williams/pdb1HYS       # Protein
  - suitesparse:Williams/consph        # FEM/Spheres
  - suitesparse:Williams/cant          # FEM/Cantilever
  - suitesparse:Boeing/pwtk            # Wind Tunnel
  - suitesparse:Bova/rma10             # FEM/Harbor
  - suitesparse:QCD/conf5_4-8x8-05     # QCD; complex, so its real part is measured
  - suitesparse:DNVS/shipsec1          # FEM/Ship
  - suitesparse:Williams/mac_econ_fwd500 # Economics
  - suitesparse:Williams/mc2depi       # Epidemiology
  - suitesparse:Williams/cop20k_A      # FEM/Accelerator
  - suitesparse:Hamm/scircuit          # Circuit
  - suitesparse:Williams/webbase-1M    # Webbase
  - suitesparse:Mittelmann/rail4284    # LP
kernels:
  - cpu_openmp/csr
  - cpu_openmp/auto
  - cuda_spmv/cusparse_csr
  - cuda_spmv/auto
precision: [f32, f64]
