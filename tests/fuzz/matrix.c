/* Any bytes are refused with a reason, or give a well-formed matrix. */
#include "fuzz.h"

#include "sources/matrix_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    km_matrix matrix;
    km_error error = {0};
    if (km_matrix_parse("m", (km_mapping){(const char *)data, size}, &matrix, &error) != KM_OK &&
        !*error.message)
        abort();
    for (int64_t row = 0; !*error.message && matrix.nnz && row < matrix.rows; row++)
        for (int64_t k = matrix.row_offsets[row], before = -1; k < matrix.row_offsets[row + 1];
             before = matrix.columns[k++])
            if (matrix.columns[k] <= before || matrix.columns[k] >= matrix.cols)
                abort();
    km_matrix_free(&matrix);
    return 0;
}
