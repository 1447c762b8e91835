# What the order of a matrix's rows and columns does to SpMV, and what reordering costs.
#   kmeter run configs/reorder.yaml -o orders     (add a FOLDER for matrices of your own)
#   kmeter compare orders --by reorder
#   kmeter table orders --rows input --columns reorder --value reorder_ms
name: reorder
inputs:
  - stencil7:n=40              # a good order to begin with
  - band:rows=50000,per_row=8,width=500
  - rmat:scale=15,per_row=8    # hubs, in a random order
reorder: [none, rcm, nested_dissection, degree, random]
kernels: cpu_openmp/csr
rounds: 5
roofline: false
