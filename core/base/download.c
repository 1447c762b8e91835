/* Downloads through libcurl. It is loaded on first use, since its thirty libraries would slow the
 * start of every worker. */
#include "base/download.h"

#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/text.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "os/library.h"

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>

enum { ATTEMPTS = 5, STALL_S = 60 };
static const double first_pause_s = 0.2;

struct curl {
    __typeof__(curl_easy_init) *init;
    CURLcode (*set)(CURL *handle, CURLoption option, ...);
    CURLcode (*get)(CURL *handle, CURLINFO info, ...);
    __typeof__(curl_easy_perform) *perform;
    __typeof__(curl_easy_cleanup) *cleanup;
};

struct transfer {
    km_arena arena;
    const char *url, *path, *partial_path, *hash_path;
    km_check_fn check;
    km_download_watcher watcher;
    struct curl curl;
    FILE *file;
    long resumed_at;
    double shown_s;
};

static km_status load_curl(struct curl *curl, km_error *error)
{
    void *library = km_library_open("libcurl.so.4");
    if (!library && !(library = km_library_open("libcurl-gnutls.so.4")))
        return KM_FAIL(error, KM_ERROR, "downloads need libcurl; install libcurl4");
    *curl = (struct curl){km_library_symbol(library, "curl_easy_init"),
                          km_library_symbol(library, "curl_easy_setopt"),
                          km_library_symbol(library, "curl_easy_getinfo"),
                          km_library_symbol(library, "curl_easy_perform"),
                          km_library_symbol(library, "curl_easy_cleanup")};
    return KM_OK;
}

static int report_progress(void *context, curl_off_t total, curl_off_t done,
                           curl_off_t upload_total, curl_off_t uploaded)
{
    (void)upload_total, (void)uploaded;
    struct transfer *transfer = context;
    if (transfer->watcher.advance && km_now_s() - transfer->shown_s > 0.1) {
        transfer->shown_s = km_now_s();
        transfer->watcher.advance(transfer->watcher.context, (double)(transfer->resumed_at + done),
                                  total ? (double)(transfer->resumed_at + total) : 0);
    }
    return km_interrupt();
}

static CURLcode fetch_rest(struct transfer *transfer, long *response, char cause[CURL_ERROR_SIZE])
{
    const struct curl *curl = &transfer->curl;
    const struct {
        CURLoption option;
        long value;
    } numbers[] = {{CURLOPT_FOLLOWLOCATION, 1},       {CURLOPT_MAXREDIRS, 10},
                   {CURLOPT_FAILONERROR, 1},          {CURLOPT_NOPROGRESS, 0},
                   {CURLOPT_CONNECTTIMEOUT, STALL_S}, {CURLOPT_LOW_SPEED_LIMIT, 1},
                   {CURLOPT_LOW_SPEED_TIME, STALL_S}, {CURLOPT_RESUME_FROM, transfer->resumed_at}};
    CURL *handle = curl->init();
    for (size_t i = 0; i < KM_COUNT(numbers); i++)
        (void)curl->set(handle, numbers[i].option, numbers[i].value);
    (void)curl->set(handle, CURLOPT_URL, transfer->url);
    (void)curl->set(handle, CURLOPT_USERAGENT, "kmeter");
    (void)curl->set(handle, CURLOPT_ERRORBUFFER, cause);
    (void)curl->set(handle, CURLOPT_WRITEDATA, transfer->file);
    (void)curl->set(handle, CURLOPT_XFERINFOFUNCTION, report_progress);
    (void)curl->set(handle, CURLOPT_XFERINFODATA, transfer);
    const CURLcode outcome = curl->perform(handle);
    (void)curl->get(handle, CURLINFO_RESPONSE_CODE, response);
    curl->cleanup(handle);
    return outcome;
}

/* A file without a hash was put there by hand, and gets one if it passes the check. */
static km_status accept_file(struct transfer *transfer, const char *path, const char *known_hash,
                             km_error *error)
{
    km_mapping content;
    KM_TRY(km_map_path(path, &content, error));
    const char *hash = km_hash_blocks(&transfer->arena, content.bytes, content.length);
    const km_status status = !*known_hash ? transfer->check(content, error)
                             : km_equal(hash, known_hash)
                                 ? KM_OK
                                 : KM_FAIL(error, KM_BAD_INPUT, "it has changed");
    km_unmap(&content);
    if (status == KM_OK && !*known_hash)
        (void)km_file_replace(transfer->hash_path, km_write_text, hash, error);
    return status;
}

static bool is_in_place(struct transfer *transfer)
{
    return accept_file(transfer, transfer->path,
                       km_file_text(&transfer->arena, transfer->hash_path),
                       &(km_error){0}) == KM_OK;
}

/* Sets `hopeless` if trying again would not help. */
static km_status attempt(struct transfer *transfer, bool *hopeless, km_error *error)
{
    char cause[CURL_ERROR_SIZE] = "";
    long response = 0;
    (void)fseek(transfer->file, 0, SEEK_END);
    transfer->resumed_at = ftell(transfer->file);
    const CURLcode outcome = fetch_rest(transfer, &response, cause);
    *hopeless = true;
    KM_TRY(km_file_flush(transfer->file, transfer->partial_path, error));
    const km_status status =
        outcome == CURLE_OK
            ? accept_file(transfer, transfer->partial_path, "", error)
            : KM_FAIL(error, KM_ERROR, "%s",
                      response == 404 ? "the server has no such file; check the name and its case"
                                      : cause);
    const bool start_over =
        status != KM_OK && (outcome == CURLE_OK || outcome == CURLE_RANGE_ERROR || response == 416);
    if (start_over && !km_os_truncate(transfer->partial_path, 0))
        return KM_FAIL_ERRNO(error, "write", transfer->partial_path);
    *hopeless =
        km_interrupt() ||
        (start_over ? !transfer->resumed_at
                    : (response >= 400 && response < 500 && response != 408 && response != 429) ||
                          outcome == CURLE_FILE_COULDNT_READ_FILE ||
                          outcome == CURLE_URL_MALFORMAT || outcome == CURLE_UNSUPPORTED_PROTOCOL);
    return status;
}

static km_status fetch_locked(struct transfer *transfer, km_error *error)
{
    bool hopeless = false;
    if (is_in_place(transfer)) /* by whoever held the lock before */
        return KM_OK;
    if (!(transfer->file = fopen(transfer->partial_path, "abe")))
        return KM_FAIL_ERRNO(error, "write", transfer->partial_path);
    if (transfer->watcher.start)
        transfer->watcher.start(transfer->watcher.context,
                                km_without_password(&transfer->arena, transfer->url));
    km_status status = attempt(transfer, &hopeless, error);
    for (int i = 1; status != KM_OK && !hopeless && i < ATTEMPTS; i++) {
        km_sleep(first_pause_s * (1 << (i - 1)));
        status = attempt(transfer, &hopeless, error);
    }
    (void)fclose(transfer->file);
    if (status == KM_OK && rename(transfer->partial_path, transfer->path) != 0)
        return KM_FAIL_ERRNO(error, "write", transfer->path);
    if (!km_file_bytes(transfer->partial_path))
        (void)remove(transfer->partial_path);
    return status;
}

static km_status fetch(struct transfer *transfer, km_error *error)
{
    const char *lock_path = km_format(&transfer->arena, "%s.lock", transfer->path);
    KM_TRY(load_curl(&transfer->curl, error));
    KM_TRY(km_make_folders(km_path_folder(&transfer->arena, transfer->path), error));
    FILE *lock = fopen(lock_path, "ae");
    if (!lock)
        return KM_FAIL_ERRNO(error, "write", lock_path);
    km_os_wait_for_lock(lock);
    const km_status status = fetch_locked(transfer, error);
    (void)fclose(lock);
    return status;
}

km_status km_download(const char *url, const char *path, km_check_fn check,
                      km_download_watcher watcher, km_error *error)
{
    struct transfer transfer = {.url = url, .path = path, .check = check, .watcher = watcher};
    transfer.partial_path = km_format(&transfer.arena, "%s.part", path);
    transfer.hash_path = km_format(&transfer.arena, "%s.hash", path);
    const km_status status = is_in_place(&transfer) ? KM_OK : fetch(&transfer, error);
    (void)km_at(
        km_format(&transfer.arena, "cannot download %s", km_without_password(&transfer.arena, url)),
        status, error);
    km_arena_free(&transfer.arena);
    return status;
}
