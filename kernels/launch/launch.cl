/* The smallest kernel whose output shows that it ran. */

LARGE_KERNEL(copy_word, IN(uint) input, OUT(uint) output)
{
    *output = *input;
}
