# Batched transforms in cuFFT and FFTW, with four million points in each batch.
name: fft
workload: fft
inputs:
  - {points: 256, batch: 16384}
  - {points: 1000, batch: 4194}
  - {points: 4096, batch: 1024}
  - {points: 65536, batch: 64}
kernels: [cuda_fft, fftw_fft]
precision: [f32, f64]
rounds: 3
