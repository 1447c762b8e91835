/* y = Ax as one reduce_by_key over the products of COO entries. */
#include "thrust_product.h"

#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <thrust/system_error.h>

namespace
{

/* Spares each product the cudaMalloc and cudaFree that Thrust would do. It asks once a call. */
struct kept_allocator {
    using value_type = char;
    km_thrust_product *product;

    char *allocate(std::ptrdiff_t bytes)
    {
        if (size_t(bytes) > product->workspace_bytes) {
            cudaFree(product->workspace);
            product->workspace = nullptr;
            product->workspace_bytes = 0;
            if (cudaMalloc(&product->workspace, bytes) != cudaSuccess)
                throw std::bad_alloc();
            product->workspace_bytes = bytes;
        }
        return static_cast<char *>(product->workspace);
    }

    void deallocate(char *, size_t)
    {
    }
};

template <typename real>
struct entry_product {
    const int32_t *columns;
    const real *values, *x;

    __host__ __device__ real operator()(int32_t k) const
    {
        return values[k] * x[columns[k]];
    }
};

template <typename real>
void multiply(km_thrust_product *product)
{
    kept_allocator allocator{product};
    const entry_product<real> of_entry{product->columns, static_cast<const real *>(product->values),
                                       static_cast<const real *>(product->x)};
    thrust::reduce_by_key(
        thrust::cuda::par(allocator).on(product->stream), product->rows,
        product->rows + product->count,
        thrust::make_transform_iterator(thrust::counting_iterator<int32_t>(0), of_entry),
        thrust::make_discard_iterator(),
        thrust::make_permutation_iterator(static_cast<real *>(product->y), product->filled_rows));
}

} // namespace

cudaError_t km_thrust_multiply(km_thrust_product *product)
{
    try {
        (product->precision == KM_F32 ? multiply<float> : multiply<double>)(product);
        return cudaSuccess;
    } catch (const thrust::system_error &failure) {
        return cudaError_t(failure.code().value());
    } catch (const std::bad_alloc &) {
        return cudaErrorMemoryAllocation;
    }
}
