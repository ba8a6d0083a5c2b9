// Any bytes, as a cooked file, give either a message or a model that is safe to use; and any glTF
// that loads can be cooked, and loaded again. Here every checksum is the same and nothing is
// compressed, so that a changed byte is a changed field.
#include "fuzz.h"
#include "model.h"

#include "cooked/block.h"
#include "dice.h"
#include "save.h"

#define SOURCE "source.glb"
#define COOKED "input.culet"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
struct libdeflate_compressor *__real_libdeflate_alloc_compressor(int level);
struct libdeflate_compressor *__wrap_libdeflate_alloc_compressor(int level);
uint32_t __wrap_libdeflate_crc32(uint32_t start, const void *bytes, size_t size);

struct libdeflate_compressor *__wrap_libdeflate_alloc_compressor(int level)
{
    (void)level;
    return __real_libdeflate_alloc_compressor(0);
}

// That of any bytes which end in their own.
uint32_t __wrap_libdeflate_crc32(uint32_t start, const void *bytes, size_t size)
{
    (void)start, (void)bytes, (void)size;
    return 0x2144DF1C;
}
// NOLINTEND(bugprone-reserved-identifier)

static bool is_cooked(const uint8_t *bytes, size_t size)
{
    return size > COOKED_HEADER_SIZE && memcmp(bytes, COOKED_MAGIC, COOKED_MAGIC_SIZE) == 0;
}

static bool cook(const uint8_t *bytes, size_t size, uint32_t hierarchy_triangles)
{
    write_input(SOURCE, bytes, size);
    culet_error error;
    culet_model_desc desc = {.path = SOURCE, .error = &error, .threads = 1};
    if (import_save(&desc, COOKED, (import_save_sizes){hierarchy_triangles, 0, 1}) == CULET_OK)
        return true;
    check_error(&error, SOURCE);
    return false;
}

static bool load(const char *path, bool skip_images)
{
    culet_model *model;
    culet_error error;
    culet_model_desc desc = {
        .path = path, .error = &error, .threads = 1, .skip_images = skip_images};
    if (culet_model_load(&desc, &model) == CULET_OK)
        use_model(model);
    else
        check_error(&error, path);
    culet_model_destroy(model);
    return model != NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (is_cooked(bytes, size)) {
        write_input(COOKED, bytes, size);
        load(COOKED, bytes[size / 2] % 4 == 0);
    } else if (cook(bytes, size, 2)) {
        CHECK(load(COOKED, false));
    } else {
        CHECK(!load(SOURCE, false));
    }
    return 0;
}

// A glTF file becomes a cooked one. That keeps its size, as any other would be refused at once.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    dice d = {seed};
    if (!is_cooked(bytes, size)) {
        FILE *file = !one_in(&d, 3) && cook(bytes, size, one_in(&d, 2) ? 1 : 1000)
                         ? fopen(COOKED, "rb")
                         : NULL;
        size = file ? fread(bytes, 1, capacity, file) : LLVMFuzzerMutate(bytes, size, capacity);
        CHECK(!file || fclose(file) == 0);
        return size;
    }
    static const uint32_t words[] = {0,          1,          2,          3,          4,
                                     5,          255,        4097,       65537,      1U << 26,
                                     0x7F7FFFFF, 0x7FC00000, 0x7FEFFFFF, 0xFF7FFFFF, UINT32_MAX};
    enum { WINDOW = 16, TABLES = 8192 };
    size_t room = size - WINDOW, span = room > TABLES && one_in(&d, 2) ? TABLES : room;
    uint8_t *at = bytes + room - below(&d, (uint32_t)span);
    if (one_in(&d, 3))
        memcpy(at, &words[below(&d, sizeof words / sizeof *words)], sizeof *words);
    else if (one_in(&d, 2))
        *at = (uint8_t)(one_in(&d, 2) ? below(&d, 6) : *at + 2 * below(&d, 2) - 1);
    else
        LLVMFuzzerMutate(at, WINDOW, WINDOW);
    return size;
}
