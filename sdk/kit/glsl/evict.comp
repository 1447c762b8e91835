/* Empties the caches, as gpu/evict.cl does. */

OUT(0, ivec4, words);
INTEGER(1, fresh);

void main()
{
    ivec4 word = fresh != 0 ? ivec4(0) : words[GLOBAL_THREAD];
    if (fresh != 0 || word != ivec4(0))
        words[GLOBAL_THREAD] = word + word;
}
