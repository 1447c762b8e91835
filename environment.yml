# All that scripts/demo and scripts/test need, for a machine without root. They install it themselves.
name: kmeter
channels: [conda-forge]
dependencies:
  - gxx=11 # the newest that every CUDA from 11.8 on accepts
  - binutils
  - cmake
  - ninja
  - make
  - pkg-config
  - yaml
  - jansson
  - xxhash
  - fast_float
  - libarchive
  - libxml2-devel
  - zlib
  - libdeflate
  - libmatio
  - hdf5
  - metis
  - libcurl
  - libhwloc
  - fftw
  - eigen
  - opencl-headers
  - ocl-icd
  - ocl-icd-system # so that the machine's own drivers are found too
  - pocl-cpu
  - gnuplot
  - python
  - bzip2
  - xz
  - zstd
