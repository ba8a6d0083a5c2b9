// Reads UTF-8, well formed or not.
#ifndef CULET_IMPORT_TEXT_UTF8_H
#define CULET_IMPORT_TEXT_UTF8_H

#include <stdint.h>

enum { UTF8_REPLACEMENT = 0xFFFD, UTF8_BYTE_ORDER_MARK = 0xFEFF };

// Steps over one character of a string that has not ended. As Unicode recommends, the longest
// start of a character that goes wrong, or else one byte, makes one UTF8_REPLACEMENT.
uint32_t utf8_next(const char **text);

#endif
