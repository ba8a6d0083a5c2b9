// Any bytes, as a glTF or GLB file, give either a message or a model that a renderer would accept.
#include "fuzz.h"
#include "model.h"

#include "dice.h"

#include <jansson.h>

#define PATH "input.glb"

enum { GLB_HEAD = 20, GLB_LENGTH_AT = 8, GLB_JSON_LENGTH_AT = 12 };

// Returns how many variants the file has.
static uint32_t load(const char *variant)
{
    culet_model *model;
    culet_error error;
    culet_model_desc desc = {.path = PATH, .error = &error, .threads = 1, .variant = variant};
    if (culet_model_load(&desc, &model) == CULET_OK)
        use_model(model);
    else
        check_error(&error, PATH);
    uint32_t variants = culet_model_get_info(model).variants;
    culet_model_destroy(model);
    return variants;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    write_input(PATH, bytes, size);
    if (load(NULL) > 0)
        load("0");
    return 0;
}

// Changes one value, found by a random walk from `json`.
static void mutate_json(dice *d, json_t *json)
{
    static const char *const values[] = {
        "0",     "1",    "2",    "3",    "4",        "5",          "6",          "-1",
        "0.5",   "5120", "5121", "5123", "5125",     "5126",       "3e38",       "1e300",
        "1e-40", "255",  "9e15", "null", "16777216", "1073741824", "4294967295", "true",
        "[]",    "{}",   "[0]",  "[{}]", "\"\"",     "\"MAT3\"",   "\"VEC4\"",   "\"SCALAR\""};
    size_t count = json_object_size(json) + json_array_size(json);
    if (count == 0)
        return;
    size_t index = below(d, (uint32_t)count);
    void *member = json_object_iter(json);
    for (size_t i = 0; member && i < index; i++)
        member = json_object_iter_next(json, member);
    json_t *child = member ? json_object_iter_value(member) : json_array_get(json, index);
    const char *text = values[below(d, sizeof values / sizeof *values)];
    if (json_object_size(child) + json_array_size(child) > 0 && !one_in(d, 16))
        mutate_json(d, child);
    else if (member)
        json_object_iter_set_new(json, member, json_loads(text, JSON_DECODE_ANY, NULL));
    else if (one_in(d, 3))
        json_array_append_new(json, json_deep_copy(child));
    else
        json_array_set_new(json, index, json_loads(text, JSON_DECODE_ANY, NULL));
}

// Random bytes seldom leave JSON whole or a GLB's lengths right, so most changes are to its values.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    dice d = {seed};
    uint32_t old_length = 0;
    if (size >= GLB_HEAD)
        memcpy(&old_length, bytes + GLB_JSON_LENGTH_AT, sizeof old_length);
    if (old_length == 0 || old_length > size - GLB_HEAD || one_in(&d, 4))
        return LLVMFuzzerMutate(bytes, size, capacity);

    char *text = (char *)bytes + GLB_HEAD;
    size_t rest = size - GLB_HEAD - old_length;
    if (rest > 0 && one_in(&d, 3)) {
        LLVMFuzzerMutate(bytes + size - rest, rest, rest);
        return size;
    }
    json_t *root = json_loadb(text, old_length, 0, NULL);
    mutate_json(&d, root);
    uint32_t length = (uint32_t)(json_dumpb(root, NULL, 0, JSON_COMPACT) + 3) / 4 * 4;
    if (root && GLB_HEAD + length + rest <= capacity) {
        memmove(text + length, text + old_length, rest);
        json_dumpb(root, memset(text, ' ', length), length, JSON_COMPACT);
        size = GLB_HEAD + length + rest;
        memcpy(bytes + GLB_LENGTH_AT, (uint32_t[]){(uint32_t)size, length}, 2 * sizeof length);
    }
    json_decref(root);
    return size;
}
