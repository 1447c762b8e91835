/* ViennaCL's SpMV, in kmeter's own OpenCL context and queue. */
#include "product.h"

#define VIENNACL_WITH_OPENCL
#include <functional>
#include <memory>
#include <set>
#include <viennacl/compressed_matrix.hpp>
#include <viennacl/linalg/sparse_matrix_operations.hpp>
#include <viennacl/sliced_ell_matrix.hpp>
#include <viennacl/version.hpp>

namespace
{

using product = std::function<void()>;

/* The CSR matrix, with the iterators through which viennacl::copy() reads one. */
/* NOLINTBEGIN(misc-non-private-member-variables-in-classes) */
template <typename real>
struct host_matrix {
    using size_type = size_t;
    const km_spmv *csr;

    /* clang-format off */
    struct const_iterator2 {
        const km_spmv *csr;
        int64_t entry;
        size_t index2() const { return static_cast<size_t>(csr->columns[entry]); }
        real operator*() const { return static_cast<const real *>(csr->values)[entry]; }
        void operator++() { entry++; }
        bool operator!=(const_iterator2 other) const { return entry != other.entry; }
    };

    struct const_iterator1 {
        const km_spmv *csr;
        size_t row;
        size_t index1() const { return row; }
        const_iterator2 begin() const { return {csr, csr->row_offsets[row]}; }
        const_iterator2 end() const { return {csr, csr->row_offsets[row + 1]}; }
        void operator++() { row++; }
        bool operator!=(const_iterator1 other) const { return row != other.row; }
    };

    size_t size1() const { return static_cast<size_t>(csr->rows); }
    size_t size2() const { return static_cast<size_t>(csr->cols); }
    const_iterator1 begin1() const { return {csr, 0}; }
    const_iterator1 end1() const { return {csr, size1()}; }
    /* clang-format on */
};
/* NOLINTEND(misc-non-private-member-variables-in-classes) */

/* ViennaCL keeps its contexts for good, under numbers that may be set up only once. */
void enter_context(const km_viennacl_operands &operands)
{
    static std::set<long> known;
    if (known.insert(operands.device_index).second)
        viennacl::ocl::setup_context(operands.device_index, operands.context, operands.device,
                                     operands.queue);
    viennacl::ocl::switch_context(operands.device_index);
}

template <typename real, typename matrix>
product product_with(std::shared_ptr<matrix> a, const km_viennacl_operands &operands)
{
    auto x = std::make_shared<viennacl::vector_base<real>>(operands.x, a->size2());
    auto y = std::make_shared<viennacl::vector_base<real>>(operands.y, a->size1());
    return [=] { viennacl::linalg::opencl::prod_impl(*a, *x, real(1), *y, real(0)); };
}

template <typename real>
product product_in(const km_viennacl_operands &operands)
{
    const host_matrix<real> host{operands.matrix};
    if (!operands.offsets) {
        auto sliced = std::make_shared<viennacl::sliced_ell_matrix<real>>();
        viennacl::copy(host, *sliced);
        return product_with<real>(sliced, operands);
    }
    auto csr = std::make_shared<viennacl::compressed_matrix<real>>();
    csr->set(operands.offsets, operands.matrix->columns,
             static_cast<const real *>(operands.matrix->values), host.size1(), host.size2(),
             static_cast<size_t>(operands.matrix->nnz));
    return product_with<real>(csr, operands);
}

template <typename action>
km_status catching(km_error *error, action act)
{
    try {
        act();
        return KM_OK;
    } catch (const std::bad_alloc &) {
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "the host has no memory left");
    } catch (const viennacl::ocl::mem_object_allocation_failure &) {
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "ViennaCL: the device has no memory left");
    } catch (const std::exception &failure) {
        return KM_FAIL(error, KM_ERROR, "ViennaCL: %s", failure.what());
    }
}

} // namespace

/* The first product compiles ViennaCL's kernels, which belongs to the set-up. */
km_status km_viennacl_open(const km_viennacl_operands *operands, void **opened, km_error *error)
{
    return catching(error, [&] {
        enter_context(*operands);
        auto made = std::make_unique<product>(operands->matrix->value_bytes == sizeof(float)
                                                  ? product_in<float>(*operands)
                                                  : product_in<double>(*operands));
        (*made)();
        viennacl::ocl::get_queue().finish();
        *opened = made.release();
    });
}

km_status km_viennacl_enqueue(void *opened, km_error *error)
{
    return catching(error, std::ref(*static_cast<product *>(opened)));
}

void km_viennacl_close(void *opened)
{
    delete static_cast<product *>(opened);
}

int km_viennacl_version()
{
    return 10000 * VIENNACL_MAJOR_VERSION + 100 * VIENNACL_MINOR_VERSION + VIENNACL_PATCH_VERSION;
}
