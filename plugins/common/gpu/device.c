/* What the APIs say alike of their devices. */
#include "gpu/device.h"

km_uuid_text km_gpu_uuid_text(const unsigned char bytes[16])
{
    km_uuid_text uuid = {"GPU"};
    char *end = uuid.text + strlen(uuid.text);
    for (int i = 0; i < 16; i++)
        end += sprintf(end, "%s%02x", i == 0 || (i >= 4 && i <= 10 && i % 2 == 0) ? "-" : "",
                       bytes[i]);
    return uuid;
}

km_status km_refuse_buffer(uint64_t bytes, uint64_t largest, km_error *error)
{
    return KM_FAIL(error, KM_OUT_OF_MEMORY,
                   "an array of %.3g GB passes the device's largest buffer, %.3g GB",
                   (double)bytes / 1e9, (double)largest / 1e9);
}
