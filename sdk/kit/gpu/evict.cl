/* Pushes everything else out of the caches. The buffer is zeroed once, and then only read. */

KERNEL(evict, GLOBAL int4 *buffer, int fresh)
{
    int4 word = {0, 0, 0, 0};
    if (!fresh)
        word = buffer[GLOBAL_THREAD];
    if (fresh || (word.x | word.y | word.z | word.w))
        buffer[GLOBAL_THREAD] = word;
}
