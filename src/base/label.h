#ifndef CULET_BASE_LABEL_H
#define CULET_BASE_LABEL_H

#include <string.h>

enum { LABEL_BYTES = 48 };

// Keeps as many whole UTF-8 characters as fit. `text` may be NULL.
static inline void set_label(char label[LABEL_BYTES], const char *text)
{
    size_t length = 0;
    while (text && text[length] && length < LABEL_BYTES - 1)
        length++;
    while (length > 0 && (text[length] & 0xC0) == 0x80)
        length--;
    memset(label, 0, LABEL_BYTES);
    if (length > 0)
        memcpy(label, text, length);
}

#endif
