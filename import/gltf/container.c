#include "gltf/container.h"

#include "gltf/accessor.h"
#include "gltf/buffer.h"
#include "gltf/extension.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_JSON_BYTES = 1 << 30, GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

// ---- JSON ---------------------------------------------------------------------------------------

static size_t byte_order_mark_size(gltf_bytes text)
{
    return text.size >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

static bool check_json_size(gltf_document *doc, uint64_t size)
{
    return size <= MAX_JSON_BYTES ||
           gltf_fail_as(doc, CULET_ERROR_LIMIT, NULL, NULL,
                        "has %" PRIu64 " bytes of JSON; the limit is 1 GiB", size);
}

static bool parse_json(gltf_document *doc, gltf_bytes text)
{
    // Some exporters pad with zeros where they should use spaces.
    while (text.size > 0 && text.data[text.size - 1] == 0)
        text.size--;
    size_t mark = byte_order_mark_size(text);
    json_error_t error = {0};
    const char *start = (const char *)text.data + mark;
    doc->root = json_loadb(start, text.size - mark, JSON_ALLOW_NUL, &error);

    // Extras need their integers exact, but exporters also write the largest float in full.
    doc->has_only_reals = !doc->root && json_error_code(&error) == json_error_numeric_overflow;
    if (doc->has_only_reals)
        doc->root =
            json_loadb(start, text.size - mark, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &error);
    if (doc->root)
        return json_is_object(doc->root) || gltf_fail(doc, NULL, NULL, "its JSON is not an object");

    // The parser leaves some of its failures to allocate without a text.
    if (!error.text[0] || json_error_code(&error) == json_error_out_of_memory)
        return gltf_out_of_memory(doc);
    bool cut_off = json_error_code(&error) == json_error_premature_end_of_input;
    return gltf_fail(doc, NULL, NULL, "line %d, column %d: the JSON is %s: %s", error.line,
                     error.column, cut_off ? "cut off" : "broken", error.text);
}

// Looks at the first bytes, so that a large file of another kind is never read.
static bool check_text_start(gltf_document *doc, const import_file *file)
{
    if (memcmp(file->head, "\xFF\xFE", 2) == 0 || memcmp(file->head, "\xFE\xFF", 2) == 0)
        return gltf_fail(doc, NULL, NULL, "is UTF-16 text; save it as UTF-8");
    size_t at = byte_order_mark_size((gltf_bytes){file->head, sizeof file->head});
    while (at < sizeof file->head && file->head[at] && strchr(" \t\r\n", file->head[at]))
        at++;
    return at == sizeof file->head || file->head[at] == '{' ||
           gltf_fail(doc, NULL, NULL,
                     "is not a glTF file or a cooked one, nor named .obj, .stl, .ply, .fbx, .dae, "
                     ".3mf or .ifc; "
                     "export the model as .glb or .gltf");
}

static bool read_text(gltf_document *doc, const import_file *file)
{
    if (!check_text_start(doc, file) || !check_json_size(doc, file->size))
        return false;
    doc->budget.bytes_read = file->size;
    gltf_bytes text = gltf_read_part(doc, 0, (size_t)file->size);
    return text.data && parse_json(doc, text);
}

// ---- GLB ----------------------------------------------------------------------------------------

// Whether a whole chunk of the given type is at `offset`, in a GLB that ends at `end`.
static bool find_chunk(gltf_document *doc, uint32_t offset, uint32_t end, const char type[4],
                       uint32_t *size)
{
    if (end - offset < CHUNK_HEADER_BYTES)
        return false;
    const uint8_t *header = gltf_read_part(doc, offset, CHUNK_HEADER_BYTES).data;
    if (!header || memcmp(header + 4, type, 4) != 0)
        return false;
    *size = gltf_little_endian(header, 4);
    uint32_t room = end - offset - CHUNK_HEADER_BYTES;
    return *size <= room ||
           gltf_fail(doc, NULL, NULL,
                     "its %.4s chunk is cut off: it has %" PRIu32 " of %" PRIu32 " bytes", type,
                     room, *size);
}

// The binary chunk is read when it is first used, so that a file past a limit is refused without
// it.
static bool read_binary(gltf_document *doc, const import_file *file)
{
    uint32_t version = gltf_little_endian(file->head + 4, 4);
    uint32_t size = gltf_little_endian(file->head + 8, 4);
    if (file->size < GLB_HEADER_BYTES)
        return gltf_fail(doc, NULL, NULL, "is cut off within its header");
    if (version != 2)
        return gltf_fail(doc, NULL, NULL, "is GLB version %" PRIu32 "; export it as glTF 2.0",
                         version);
    if (size > file->size)
        return gltf_fail(doc, NULL, NULL, "is cut off: it has %" PRIu64 " of %" PRIu32 " bytes",
                         file->size, size);
    if (size < GLB_HEADER_BYTES)
        return gltf_fail(doc, NULL, NULL, "its header gives a length of %" PRIu32 " bytes", size);

    doc->budget.bytes_read = size;
    uint32_t text_offset = GLB_HEADER_BYTES + CHUNK_HEADER_BYTES, text_size = 0;
    if (!find_chunk(doc, GLB_HEADER_BYTES, size, "JSON", &text_size))
        return gltf_fail(doc, NULL, NULL, "does not begin with a JSON chunk");
    if (!check_json_size(doc, text_size))
        return false;
    if (find_chunk(doc, text_offset + text_size, size, "BIN", &doc->binary_size))
        doc->binary_offset = text_offset + text_size + CHUNK_HEADER_BYTES;
    gltf_bytes text = gltf_read_part(doc, text_offset, text_size);
    return text.data && parse_json(doc, text);
}

// ---- What the file asks of its reader -----------------------------------------------------------

static bool check_version(gltf_document *doc)
{
    gltf_require(doc, doc->root, "asset");
    json_t *asset = gltf_object(doc, doc->root, "asset");
    gltf_require(doc, asset, "version");

    // A later minor version is read as 2.0, unless the file says that it cannot be.
    char *rest;
    const char *version = gltf_string(doc, asset, "version", "");
    if (strtol(version, &rest, 10) != 2 || (*rest != '.' && *rest != '\0'))
        gltf_fail(doc, asset, "version", "is %.40s; export the model as glTF 2.0", version);
    const char *least = gltf_string(doc, asset, "minVersion", "2.0");
    long major = strtol(least, &rest, 10);
    if (major > 2 || (major == 2 && *rest == '.' && strtol(rest + 1, NULL, 10) > 0))
        gltf_fail(doc, asset, "minVersion",
                  "the file needs a reader of glTF %.40s; export the model as glTF 2.0", least);
    return !doc->failed;
}

// ---- Opening and closing ------------------------------------------------------------------------

bool gltf_open(gltf_document *doc)
{
    const char *cause = import_file_open(&doc->file, doc->path);
    if (cause)
        gltf_fail_as(doc, CULET_ERROR_FILE, NULL, NULL, "%s", cause);
    else if (memcmp(doc->file.head, "glTF", 4) == 0)
        read_binary(doc, &doc->file);
    else
        read_text(doc, &doc->file);
    if (doc->failed || !check_version(doc) || !gltf_check_required_extensions(doc))
        return false;

    doc->buffers = gltf_scratch(doc, gltf_count(doc, "buffers"), sizeof *doc->buffers);
    doc->views = gltf_scratch(doc, gltf_count(doc, "bufferViews"), sizeof *doc->views);
    doc->accessors = gltf_scratch(doc, gltf_count(doc, "accessors"), sizeof *doc->accessors);
    doc->files_read = json_object();
    return doc->files_read ? !doc->failed : gltf_out_of_memory(doc);
}

void gltf_forget_parts(gltf_document *doc)
{
    import_arena_free(&doc->parts);
    doc->budget.bytes_decoded -= doc->part_bytes;
    doc->part_bytes = 0;
    for (uint32_t i = 0; i < gltf_count(doc, "buffers"); i++)
        if (doc->buffers[i].data)
            doc->buffers[i] = (gltf_buffer){0};
    memset(doc->views, 0, gltf_count(doc, "bufferViews") * sizeof *doc->views);
    memset(doc->accessors, 0, gltf_count(doc, "accessors") * sizeof *doc->accessors);
}

void gltf_close(gltf_document *doc)
{
    import_arena_free(&doc->parts);
    import_file_close(&doc->part_file);
    import_file_close(&doc->file);
    json_decref(doc->root);
    json_decref(doc->files_read);
}
