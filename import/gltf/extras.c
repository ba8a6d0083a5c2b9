#include "gltf/extras.h"

#include <math.h>

// A new reference to the value with its whole numbers as integers, or NULL for want of memory. The
// parser's limit on nesting bounds the recursion.
static json_t *with_integers(json_t *value)
{
    double number = json_real_value(value);
    if (json_is_real(value) && number == floor(number) && fabs(number) <= 0x1p53)
        return json_integer((json_int_t)number);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (json_array_set_new(value, i, with_integers(json_array_get(value, i))) != 0)
            return NULL;
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        if (json_object_iter_set_new(value, at, with_integers(json_object_iter_value(at))) != 0)
            return NULL;
    return json_incref(value);
}

const char *gltf_read_extras(gltf_document *doc, json_t *json)
{
    json_t *extras = gltf_member(json, "extras");
    if (!extras)
        return NULL;
    extras = doc->has_only_reals ? with_integers(extras) : json_incref(extras);
    char *text = json_dumps(extras, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(extras);
    if (!text) {
        gltf_out_of_memory(doc);
        return NULL;
    }
    const char *kept = gltf_keep_string(doc, text);

    // The program may have given Jansson an allocator of its own.
    json_free_t release;
    json_get_alloc_funcs(NULL, &release);
    release(text);
    return kept;
}
