// Lines of text for a panel, each a key and a value. What they are given stays text: control
// characters are spelt out, as they are for a terminal.
#ifndef CULET_VIEWER_PAGE_H
#define CULET_VIEWER_PAGE_H

#include "text.h"

// Starts zeroed. A line is "key\tvalue\n", or "value\n" if it has no key.
typedef struct text_page {
    size_t used;
    bool is_full; // so its last line says that more was left out
    char text[1 << 15];
} text_page;

void page_clear(text_page *page);

// `key` may be "". Very long keys and values are cut short.
PRINTF_LIKE(3) void page_add(text_page *page, const char *key, const char *format, ...);

// Prints lines of a page, indented.
void page_print(const char *lines);

// Writes at most `letters` of the escaped text, the last of them "…" if there are more. `size`
// must be 4 bytes for each, and one more.
void escape_text(char *escaped, size_t size, const char *text, size_t letters);

#endif
