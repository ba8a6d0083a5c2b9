// Succeeds if the embedded module is whole, and holds both entry points under their own names.
#include "shader_code.h"

#include <string.h>

enum { SPIRV_MAGIC = 0x07230203, HEADER_WORDS = 5, OP_ENTRY_POINT = 15, NAME_WORD = 3 };

int main(void)
{
    const uint32_t *words = shader_sum.words;
    size_t count = shader_sum.bytes / sizeof *words;
    size_t at = HEADER_WORDS;
    int found = 0;
    for (; at < count && words[at] >> 16; at += words[at] >> 16) {
        if ((words[at] & 0xffff) == OP_ENTRY_POINT) {
            const char *name = (const char *)&words[at + NAME_WORD];
            found += !strcmp(name, "add_weights") || !strcmp(name, "show_sum");
        }
    }
    return !(words[0] == SPIRV_MAGIC && at == count && found == 2 &&
             !strcmp(shader_sum.name, "sum"));
}
