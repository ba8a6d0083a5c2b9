#include "gltf/uri.h"

#include <math.h>
#include <string.h>

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

enum { MAX_FILE_URI = 1 << 14 };

static int hex_digit(char c)
{
    if (c >= '0' && c <= '9')
        return c - '0';
    int lower = c | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

// Returns the decoded length. A % that begins no escape stays, as exporters forget to encode it.
static size_t decode_percents(const char *text, char *out)
{
    size_t length = 0;
    for (; *text; text++) {
        if (text[0] == '%' && hex_digit(text[1]) >= 0 && hex_digit(text[2]) >= 0) {
            out[length++] = (char)(hex_digit(text[1]) << 4 | hex_digit(text[2]));
            text += 2;
        } else {
            out[length++] = *text;
        }
    }
    return length;
}

// Decodes in place, skipping line breaks and padding. Returns false at any other stray character.
static bool decode_base64(uint8_t *data, size_t *size)
{
    static const char alphabet[] = LETTERS DIGITS "+/";
    int8_t values[256];
    memset(values, -1, sizeof values);
    for (int8_t i = 0; i < 64; i++)
        values[(uint8_t)alphabet[i]] = i;

    size_t length = 0;
    uint32_t bits = 0, bit_count = 0;
    for (size_t i = 0; i < *size; i++) {
        if (values[data[i]] < 0) {
            if (!data[i] || !strchr("= \r\n", data[i]))
                return false;
            continue;
        }
        bits = bits << 6 | (uint32_t)values[data[i]];
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            data[length++] = (uint8_t)(bits >> bit_count);
        }
    }
    *size = length;
    return true;
}

static gltf_bytes read_data(gltf_document *doc, json_t *json, const char *uri)
{
    static const char base64[] = ";base64";
    const char *comma = strchr(uri, ',');
    if (!comma)
        gltf_fail(doc, json, "uri", "is a data URI without a comma");
    uint8_t *data = gltf_part(doc, strlen(uri), 1);
    if (!comma || !data)
        return (gltf_bytes){0};

    size_t size = decode_percents(comma + 1, (char *)data);
    const char *marker = strstr(uri, base64);
    if (marker && marker < comma && !decode_base64(data, &size))
        gltf_fail(doc, json, "uri", "has a character that is not base64");
    return (gltf_bytes){data, size};
}

static bool has_scheme(const char *uri)
{
    return strspn(uri, LETTERS) > 0 && uri[strspn(uri, LETTERS DIGITS "+-.")] == ':';
}

// As URIs do, "a/../b" means "b" whatever "a" is. What is left has ".." only at its start.
static void remove_dot_segments(char *name)
{
    char *to = name, *floor = name;
    for (const char *from = name; *from;) {
        size_t length = strcspn(from, "/"), step = length + (from[length] == '/');
        bool goes_up = length == 2 && from[0] == '.' && from[1] == '.';
        if (goes_up && to > floor) {
            for (to--; to > floor && to[-1] != '/';)
                to--;
        } else if (length > 1 || (length == 1 && from[0] != '.')) {
            to = (char *)memmove(to, from, step) + step;
            floor = goes_up ? to : floor;
        }
        from += step;
    }
    if (to == name)
        *to++ = '.';
    *to = '\0';
}

// Sets `path` to that of the file which `uri` names, or returns why it names none.
static const char *find_path(gltf_document *doc, const char *uri, const char **path)
{
    *path = NULL;
    if (strlen(uri) > MAX_FILE_URI)
        return "is too long to be a path";
    size_t folder_length = import_folder_length(doc->path);
    char *joined = gltf_scratch(doc, folder_length + strlen(uri) + 2, 1);
    if (!joined)
        return NULL;
    memcpy(joined, doc->path, folder_length);
    char *name = joined + folder_length;
    if (decode_percents(uri, name) != strlen(name))
        return "has a zero byte, which no file name can";

    // Exporters on Windows write their own separator.
    for (char *at = name; (at = strchr(at, '\\'));)
        *at = '/';
    if (has_scheme(uri) || name[0] == '/')
        return "is a URL or an absolute path, which Culet never follows; put the file beside the "
               "model and give its relative path";
    remove_dot_segments(name);
    *path = joined;
    return NULL;
}

uint64_t gltf_charge_file(gltf_document *doc, json_t *json, const import_file *file,
                          uint64_t wanted)
{
    uint64_t size = wanted < file->size ? wanted : file->size;
    bool is_first = !json_object_get(doc->files_read, file->identity);
    import_failure failure;
    if (is_first && json_object_set_new(doc->files_read, file->identity, json_true()) != 0)
        gltf_out_of_memory(doc);
    if (!import_charge_reading(&doc->budget, size, is_first, &failure))
        gltf_fail_with(doc, json, "uri", &failure);
    return size;
}

// The path without its links, and the name that messages give it.
static const char *resolve(gltf_document *doc, json_t *json, const char **name)
{
    const char *uri = gltf_string(doc, json, "uri", "");
    const char *path, *fault = find_path(doc, uri, &path);
    if (fault)
        gltf_fail(doc, json, "uri", "\"%.200s\" %s", uri, fault);
    if (!path)
        return NULL;
    *name = path + import_folder_length(doc->path);
    import_failure failure;
    const char *real = import_root_resolve(&doc->file_root, path, &failure);
    if (!real)
        gltf_fail_with(doc, json, "uri", &failure);
    return real;
}

static bool check_file(gltf_document *doc, json_t *json, const char *name, const char *cause)
{
    return !cause ||
           gltf_fail_as(doc, CULET_ERROR_FILE, json, "uri", "\"%.200s\": %s", name, cause);
}

const char *gltf_open_uri(gltf_document *doc, json_t *json, import_file *file)
{
    *file = (import_file){0};
    const char *name, *real = resolve(doc, json, &name);
    return real && check_file(doc, json, name, import_file_open(file, real)) ? name : NULL;
}

static gltf_bytes read_file(gltf_document *doc, json_t *json, uint64_t wanted)
{
    import_file file;
    const char *name = gltf_open_uri(doc, json, &file);
    size_t size = name ? (size_t)gltf_charge_file(doc, json, &file, wanted) : 0;
    uint8_t *data = gltf_scratch(doc, size, 1);
    if (data)
        check_file(doc, json, name, import_file_read(&file, 0, data, size));
    import_file_close(&file);
    return (gltf_bytes){data, size};
}

bool gltf_is_data_uri(const char *uri)
{
    return strncmp(uri, "data:", strlen("data:")) == 0;
}

gltf_bytes gltf_read_uri(gltf_document *doc, json_t *json, uint64_t wanted)
{
    const char *uri = gltf_string(doc, json, "uri", "");
    return gltf_is_data_uri(uri) ? read_data(doc, json, uri) : read_file(doc, json, wanted);
}

// What the shown scene does not use may be broken, so nothing is checked here.
const char **gltf_list_files(gltf_document *doc, uint32_t *path_count)
{
    json_t *lists[] = {gltf_member(doc->root, "buffers"), gltf_member(doc->root, "images")};
    const char **paths = (const char **)gltf_keep(
        doc, json_array_size(lists[0]) + json_array_size(lists[1]) + 1, sizeof *paths);
    json_t *listed = json_object();
    uint32_t count = 0;
    if (paths)
        paths[count++] = gltf_keep_string(doc, doc->path);
    for (size_t list = 0; list < GLTF_COUNT_OF(lists); list++)
        for (size_t i = 0; paths && i < json_array_size(lists[list]); i++) {
            const char *uri = json_string_value(gltf_member(json_array_get(lists[list], i), "uri"));
            const char *path = NULL;
            if (uri && *uri)
                find_path(doc, uri, &path);
            if (path && gltf_intern(doc, listed, path, strlen(path), count) == count)
                paths[count++] = gltf_keep_string(doc, path);
        }
    json_decref(listed);
    *path_count = count;
    return paths;
}
