#define _XOPEN_SOURCE 700

#include "variants.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static uint64_t hash_of(spirv_code module)
{
    uint64_t hash = module.count;
    for (size_t i = 0; i < module.count; i++) {
        hash = (hash ^ module.words[i]) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 29;
    }
    return hash;
}

static spirv_code read_variant(const char *path)
{
    spirv_code code = {0};
    FILE *file = fopen(path, "rb");
    if (!file)
        return code;
    struct stat status;
    if (fstat(fileno(file), &status) == 0)
        code = (spirv_code){malloc((size_t)status.st_size),
                            (size_t)status.st_size / sizeof *code.words};
    if (code.words && fread(code.words, sizeof *code.words, code.count, file) != code.count) {
        free(code.words);
        code.words = NULL;
    }
    fclose(file);
    return code;
}

// By a rename, so that no other process reads a part of it.
static void write_variant(const char *path, spirv_code code)
{
    char temporary[] = VARIANTS "/XXXXXX";
    int file = mkstemp(temporary);
    if (file < 0)
        return;
    size_t size = code.count * sizeof *code.words;
    bool is_whole = write(file, code.words, size) == (ssize_t)size;
    if (close(file) != 0 || !is_whole || rename(temporary, path) != 0)
        unlink(temporary);
}

spirv_code find_variant(spirv_code module)
{
    char path[sizeof VARIANTS + 32];
    snprintf(path, sizeof path, "%s/%016" PRIx64 ".spv", VARIANTS, hash_of(module));
    spirv_code variant = read_variant(path);
    if (variant.words)
        return variant;
    variant = drop_dead_code(module);
    if (variant.words)
        write_variant(path, variant);
    return variant;
}
