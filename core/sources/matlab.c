/* MATLAB's files, of version 5 to 7.3. matio and HDF5 trust what they read, so they work in a child
 * process, which hands the matrix's arrays back in a scratch file. */
#include "sources/matlab.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "os/contain.h"
#include "os/files.h"
#include "sources/format.h"

enum { VERSION_AT = 124, HEADER_BYTES = 128, VERSION_5 = 0x100 };

struct extraction {
    km_reader *input;
    km_span file;
    const km_matlab_library *library;
    const char *path; /* that the library opens, or NULL */
    km_handle copy, answer;
    km_mapping mapping;
};

/* 0 unless the file has the header of version 5 and later. */
static int64_t version_of(km_span file)
{
    if (km_span_length(file) < HEADER_BYTES)
        return 0;
    const km_span order = {file.first + VERSION_AT + 2, file.last};
    const km_array version = {"", file.first + VERSION_AT, 1, 'u', 2, *order.first == 'M'};
    const int64_t number = km_array_integer(&version, 0);
    return (km_span_starts_with(order, "IM") || km_span_starts_with(order, "MI")) &&
                   (number == VERSION_5 || number == 2 * VERSION_5)
               ? number
               : 0;
}

static bool recognize(const km_reader *input)
{
    const km_span head = input->head;
    return km_span_starts_with(head, "MATLAB 5.0 ") || km_span_starts_with(head, "MATLAB 7.3 ") ||
           version_of(head);
}

/* matio reads only files. One that is truncated on opening would be sent to the disk on closing. */
static km_status write_copy(struct extraction *job, bool inflates, km_error *error)
{
    KM_TRY(km_scratch_open(&job->copy, error));
    FILE *copy =
        fopen(job->path = km_copy(&job->input->arena, km_os_handle_path(job->copy)), "r+be");
    if (!copy)
        return KM_FAIL_ERRNO(error, "write in", km_os_temporary_folder());
    km_status status = inflates ? km_matlab_inflate(job->file, copy, error) : KM_OK;
    if (!inflates)
        (void)fwrite(job->file.first, 1, km_span_length(job->file), copy);
    if (status == KM_OK)
        status = km_file_flush(copy, km_os_temporary_folder(), error);
    (void)fclose(copy);
    return status;
}

static void extract(void *context, FILE *answer)
{
    const struct extraction *job = context;
    km_matlab_extract(job->library, job->file, job->path, answer);
}

/* Only version 7.3 is still compressed. */
static km_status ask_library(struct extraction *job, km_error *error)
{
    const double bytes = (double)(job->path ? km_file_bytes(job->path) : km_span_length(job->file));
    const bool packed = job->library == &km_hdf5;
    const km_allowance allowance = {1 + bytes / (packed ? 1e6 : 1e7),
                                    km_most_unpacked_bytes(packed ? bytes : bytes / 20)};
    job->input->decoded |= packed;
    KM_TRY(km_scratch_open(&job->answer, error));
    const km_ending ending = km_run_contained(extract, job, job->answer, allowance);
    if (ending == KM_FAILED_CALL)
        return KM_FAIL_ERRNO(error, "write a scratch file for", job->input->inner_name);
    if (ending != KM_FINISHED)
        return KM_FAIL(error, KM_BAD_INPUT, "%s %s; is the file damaged?", job->library->name,
                       ending == KM_OUT_OF_TIME
                           ? "passed the limit on its time for a file of this size"
                           : "crashed on its variables");
    return km_map(job->answer, &job->mapping, error);
}

static km_status convert(km_reader *input, km_mapping mapping, km_matrix *matrix, km_error *error)
{
    const km_matlab_answer *answer = (const km_matlab_answer *)mapping.bytes;
    if (answer->status != KM_OK)
        return KM_FAIL(error, answer->status, "%s",
                       km_printable(&input->arena, answer->message.message));
    static const char *const names[] = {"jc", "ir", "data"};
    km_arrays arrays = answer->arrays;
    km_array *parts[] = {&arrays.major, &arrays.minor, &arrays.values};
    const char *bytes = (const char *)(answer + 1);
    for (size_t i = 0; i < KM_COUNT(parts); bytes += parts[i]->count * parts[i]->width, i++) {
        parts[i]->name = names[i];
        parts[i]->bytes = bytes;
        parts[i]->big_endian = KM_NATIVE_BIG_ENDIAN;
    }
    if (!km_array_is_readable(&arrays.values))
        return KM_FAIL(error, KM_BAD_INPUT, "the matrix's values are not numbers");
    if (*answer->message.message)
        km_reader_note(input, "%s", answer->message.message);
    arrays.imaginary = arrays.imaginary ? bytes : NULL;
    return km_from_arrays(km_from_compressed_columns, &arrays, matrix, error);
}

static km_status read_variables(struct extraction *job, km_matrix *matrix, km_error *error)
{
    bool compressed = false;
    if (!version_of(job->file))
        return KM_FAIL(error, KM_BAD_INPUT, "byte %d: the header is damaged or cut short",
                       VERSION_AT);
    job->library = version_of(job->file) == VERSION_5 ? &km_matio : &km_hdf5;
    KM_TRY(job->library->load(error));
    if (job->library == &km_matio)
        KM_TRY(km_matlab_check_variables(job->file, &compressed, error));
    job->input->decoded |= compressed;
    if (compressed || (!job->path && job->library == &km_matio))
        KM_TRY(write_copy(job, compressed, error));
    KM_TRY(ask_library(job, error));
    km_os_close(job->copy); /* its memory is needed again at once */
    job->copy = KM_NO_HANDLE;
    return convert(job->input, job->mapping, matrix, error);
}

static km_status read_matrix(km_reader *input, km_matrix *matrix, km_error *error)
{
    struct extraction job = {input, .path = input->path, .copy = KM_NO_HANDLE,
                             .answer = KM_NO_HANDLE};
    KM_TRY(km_reader_whole(input, &job.file, error));
    const km_status status = read_variables(&job, matrix, error);
    km_unmap(&job.mapping);
    km_os_close(job.answer);
    km_os_close(job.copy);
    return km_at(input->name, status, error);
}

const km_file_format km_matlab = {"MATLAB", ".mat", recognize, read_matrix};
