#include "gltf/document.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// ---- Failures -----------------------------------------------------------------------------------

typedef struct place {
    char text[256];
} place;

// Puts a member's key, or without one an element's index, before the place.
static void prepend(place *at, const char *key, size_t index)
{
    place rest = *at;
    const char *dot = rest.text[0] && rest.text[0] != '[' ? "." : "";
    if (key)
        snprintf(at->text, sizeof at->text, "%.50s%s%.200s", key, dot, rest.text);
    else
        snprintf(at->text, sizeof at->text, "[%zu]%s%.200s", index, dot, rest.text);
}

// Searching the tree after a failure spares every caller from carrying its place along. The
// parser's limit on nesting bounds the recursion.
static bool locate(json_t *within, const json_t *sought, place *at)
{
    if (within == sought)
        return true;
    const char *key;
    size_t index;
    json_t *child;
    json_object_foreach(within, key, child)
    {
        if (locate(child, sought, at)) {
            prepend(at, key, 0);
            return true;
        }
    }
    json_array_foreach(within, index, child)
    {
        if (locate(child, sought, at)) {
            prepend(at, NULL, index);
            return true;
        }
    }
    return false;
}

static void record(gltf_document *doc, culet_result code, json_t *json, const char *key,
                   const char *format, va_list arguments)
{
    if (doc->failed)
        return;
    doc->failed = true;
    place at = {0};
    if (key)
        prepend(&at, key, 0);
    if (json)
        locate(doc->root, json, &at);
    char cause[512];
    vsnprintf(cause, sizeof cause, format, arguments);
    import_report(&doc->error, code, doc->path, at.text, cause);
}

bool gltf_fail(gltf_document *doc, json_t *json, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(doc, CULET_ERROR_FORMAT, json, key, format, arguments);
    va_end(arguments);
    return false;
}

bool gltf_fail_as(gltf_document *doc, culet_result code, json_t *json, const char *key,
                  const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(doc, code, json, key, format, arguments);
    va_end(arguments);
    return false;
}

bool gltf_out_of_memory(gltf_document *doc)
{
    return gltf_fail_as(doc, CULET_ERROR_MEMORY, NULL, NULL, "out of memory");
}

bool gltf_fail_with(gltf_document *doc, json_t *json, const char *key,
                    const import_failure *failure)
{
    if (failure->code == CULET_ERROR_MEMORY)
        return gltf_out_of_memory(doc);
    return gltf_fail_as(doc, failure->code, json, key, "%s", failure->cause);
}

bool gltf_within_limit(gltf_document *doc, json_t *json, uint64_t count, int limit,
                       const char *things)
{
    return count <= (uint64_t)limit ||
           gltf_fail_as(doc, CULET_ERROR_LIMIT, json, NULL,
                        "the scene has more than the limit of %d %s", limit, things);
}

// ---- Memory -------------------------------------------------------------------------------------

static void *allocate(gltf_document *doc, import_arena *arena, size_t count, size_t size)
{
    void *memory = doc->failed ? NULL : import_arena_alloc(arena, count, size);
    if (!memory)
        gltf_out_of_memory(doc);
    return memory;
}

void *gltf_keep(gltf_document *doc, size_t count, size_t size)
{
    return allocate(doc, doc->kept, count, size);
}

const char *gltf_keep_string(gltf_document *doc, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = gltf_keep(doc, size, 1);
    return copy ? memcpy(copy, text, size) : "";
}

void *gltf_scratch(gltf_document *doc, size_t count, size_t size)
{
    return allocate(doc, doc->scratch, count, size);
}

void *gltf_part(gltf_document *doc, size_t count, size_t size)
{
    return allocate(doc, &doc->parts, count, size);
}

gltf_bytes gltf_read_part(gltf_document *doc, uint32_t offset, size_t size)
{
    uint8_t *data = gltf_scratch(doc, size, 1);
    if (!data)
        return (gltf_bytes){0};
    const char *cause = import_file_read(&doc->file, offset, data, size);
    if (cause)
        gltf_fail_as(doc, CULET_ERROR_FILE, NULL, NULL, "%s", cause);
    return cause ? (gltf_bytes){0} : (gltf_bytes){data, size};
}

bool gltf_charge(gltf_document *doc, json_t *json, const char *key, uint64_t bytes)
{
    import_failure failure;
    if (!import_charge_decoding(&doc->budget, bytes, &failure))
        gltf_fail_with(doc, json, key, &failure);
    return !doc->failed;
}

bool gltf_charge_unpacking(gltf_document *doc, json_t *json, uint64_t bytes)
{
    import_failure failure;
    if (!import_charge_unpacking(&doc->budget, bytes, &failure))
        gltf_fail_with(doc, json, NULL, &failure);
    return !doc->failed;
}

uint32_t gltf_intern(gltf_document *doc, json_t *table, const void *key, size_t size, uint32_t next)
{
    json_t *known = json_object_getn(table, key, size);
    if (known)
        return (uint32_t)json_integer_value(known);
    if (json_object_setn_new_nocheck(table, key, size, json_integer(next)) != 0)
        gltf_out_of_memory(doc);
    return next;
}

// ---- Members ------------------------------------------------------------------------------------

json_t *gltf_member(json_t *json, const char *key)
{
    json_t *member = json_object_get(json, key);
    return json_is_null(member) ? NULL : member;
}

bool gltf_require(gltf_document *doc, json_t *json, const char *key)
{
    return gltf_member(json, key) || gltf_fail(doc, json, key, "is missing");
}

static json_t *typed_member(gltf_document *doc, json_t *json, const char *key, json_type type,
                            const char *type_name)
{
    json_t *member = gltf_member(json, key);
    if (!member || json_typeof(member) == type)
        return member;
    gltf_fail(doc, json, key, "must be %s", type_name);
    return NULL;
}

json_t *gltf_object(gltf_document *doc, json_t *json, const char *key)
{
    return typed_member(doc, json, key, JSON_OBJECT, "an object");
}

json_t *gltf_extension(gltf_document *doc, json_t *json, const char *name)
{
    return gltf_object(doc, gltf_object(doc, json, "extensions"), name);
}

json_t *gltf_array(gltf_document *doc, json_t *json, const char *key)
{
    return typed_member(doc, json, key, JSON_ARRAY, "an array");
}

const char *gltf_string(gltf_document *doc, json_t *json, const char *key, const char *fallback)
{
    json_t *member = typed_member(doc, json, key, JSON_STRING, "a string");
    return member ? json_string_value(member) : fallback;
}

bool gltf_flag(gltf_document *doc, json_t *json, const char *key)
{
    return !json_is_false(gltf_member(json, key)) &&
           typed_member(doc, json, key, JSON_TRUE, "true or false");
}

// Here and below, 1 and 1.0 are the same.
double gltf_number(gltf_document *doc, json_t *json, const char *key, double fallback)
{
    json_t *member = gltf_member(json, key);
    if (!json_is_integer(member))
        member = typed_member(doc, json, key, JSON_REAL, "a number");
    return member ? json_number_value(member) : fallback;
}

static bool is_whole(const json_t *value)
{
    double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number <= 0x1p53 && number == floor(number);
}

uint64_t gltf_integer(gltf_document *doc, json_t *json, const char *key, uint64_t fallback)
{
    json_t *member = gltf_member(json, key);
    if (is_whole(member))
        return (uint64_t)json_number_value(member);
    if (member)
        gltf_fail(doc, json, key, "must be a whole number from 0 to 2^53");
    return fallback;
}

bool gltf_numbers(gltf_document *doc, json_t *json, const char *key, double *values, size_t count)
{
    json_t *array = gltf_array(doc, json, key);
    if (!array)
        return false;
    for (size_t i = 0; i < count; i++) {
        json_t *value = json_array_get(array, i);
        if (json_array_size(array) != count || !json_is_number(value))
            return gltf_fail(doc, json, key, "must be %zu numbers", count);
        values[i] = json_number_value(value);
    }
    return true;
}

uint32_t gltf_choice(gltf_document *doc, json_t *json, const char *key, const char *const *names,
                     uint32_t count)
{
    const char *name = gltf_string(doc, json, key, names[0]);
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(name, names[i]) == 0)
            return i;
    gltf_fail(doc, json, key, "\"%.80s\" is not a value that glTF defines", name);
    return 0;
}

const char *gltf_text(gltf_document *doc, json_t *json, const char *key)
{
    // A name of the wrong type spoils no picture, so it counts as absent.
    const char *text = json_string_value(gltf_member(json, key));
    return text ? gltf_keep_string(doc, text) : "";
}

typedef struct element_key {
    char text[24];
} element_key;

static element_key key_of_element(size_t index)
{
    element_key key;
    snprintf(key.text, sizeof key.text, "[%zu]", index);
    return key;
}

json_t *gltf_element(gltf_document *doc, json_t *array, size_t index)
{
    json_t *element = json_array_get(array, index);
    if (json_is_object(element))
        return element;
    gltf_fail(doc, array, key_of_element(index).text, "must be an object");
    return NULL;
}

// ---- Top-level lists ----------------------------------------------------------------------------

// The limit on the JSON's size keeps every count well within 32 bits.
uint32_t gltf_count(gltf_document *doc, const char *list)
{
    return (uint32_t)json_array_size(gltf_array(doc, doc->root, list));
}

json_t *gltf_item(gltf_document *doc, const char *list, uint32_t index)
{
    return index == GLTF_NONE ? NULL : gltf_element(doc, gltf_member(doc->root, list), index);
}

static uint32_t index_into(gltf_document *doc, const json_t *value, const char *list)
{
    bool valid = is_whole(value) && json_number_value(value) < gltf_count(doc, list);
    return valid ? (uint32_t)json_number_value(value) : GLTF_NONE;
}

static void fail_link(gltf_document *doc, json_t *json, const char *key, const json_t *value,
                      const char *list)
{
    if (is_whole(value))
        gltf_fail(doc, json, key, "refers to %s[%.0f], but the file has %" PRIu32 " of them", list,
                  json_number_value(value), gltf_count(doc, list));
    else
        gltf_fail(doc, json, key, "must be an index into %s", list);
}

uint32_t gltf_link(gltf_document *doc, json_t *json, const char *key, const char *list)
{
    json_t *member = gltf_member(json, key);
    uint32_t link = index_into(doc, member, list);
    if (member && link == GLTF_NONE)
        fail_link(doc, json, key, member, list);
    return link;
}

uint32_t gltf_link_at(gltf_document *doc, json_t *array, size_t index, const char *list)
{
    json_t *element = json_array_get(array, index);
    uint32_t link = index_into(doc, element, list);
    if (link == GLTF_NONE)
        fail_link(doc, array, key_of_element(index).text, element, list);
    return link;
}
