#include "picture_file.h"

// Version 1.0 of the format: a 10-byte preamble that ends in the length of a Python literal, which
// is padded so that the values start at a multiple of 64 bytes.
bool write_npy(FILE *stream, const void *content)
{
    const picture *values = content;
    enum { LITERAL_LENGTH = 128 - 10 };
    static const unsigned char preamble[] = {0x93,           'N', 'U', 'M', 'P', 'Y', 1, 0,
                                             LITERAL_LENGTH, 0};
    char literal[LITERAL_LENGTH], channels[16] = "";
    if (picture_words(values->kind) > 1)
        snprintf(channels, sizeof channels, ", %u", picture_words(values->kind));
    snprintf(literal, sizeof literal,
             "{'descr': '<%c4', 'fortran_order': False, 'shape': (%u, %u%s), }",
             values->kind == CULET_IDS ? 'u' : 'f', values->height, values->width, channels);
    size_t count = picture_bytes(values) / sizeof *values->pixels;
    return fwrite(preamble, sizeof preamble, 1, stream) == 1 &&
           fprintf(stream, "%-*s\n", LITERAL_LENGTH - 1, literal) == LITERAL_LENGTH &&
           fwrite(values->pixels, sizeof *values->pixels, count, stream) == count;
}
