/* As empty as a kernel can be and still show that it ran. */

LARGE_KERNEL(copy_word, IN(uint) input, OUT(uint) output)
{
    *output = *input;
}
