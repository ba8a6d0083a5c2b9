#include "gltf/reader.h"

#include <stdarg.h>
#include <stdio.h>

json_t *gltf_shown_node(gltf_reader *reader, uint32_t index)
{
    bool is_shown = reader->node_places[index] < reader->shown_count;
    return is_shown ? gltf_item(reader->doc, "nodes", index) : NULL;
}

// Draco's data has the last word on what a primitive is, unless that plainly has triangles.
bool gltf_is_deferred(gltf_reader *reader, json_t *primitive)
{
    enum { TRIANGLES = 4 };
    gltf_document *doc = reader->doc;
    if (!reader->defers || json_array_size(gltf_member(primitive, "targets")) > 0 ||
        gltf_member(gltf_member(primitive, "attributes"), "JOINTS_0"))
        return false;
    json_t *indices =
        gltf_item(doc, "accessors", gltf_link(doc, primitive, "indices", "accessors"));
    return !gltf_extension(doc, primitive, "KHR_draco_mesh_compression") ||
           (gltf_integer(doc, indices, "count", 0) >= 3 &&
            gltf_integer(doc, primitive, "mode", TRIANGLES) == TRIANGLES);
}

void gltf_omit(gltf_reader *reader, model_effect effect, const char *format, ...)
{
    char phrase[160];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase, sizeof phrase, format, arguments);
    va_end(arguments);
    if (!model_omit(reader->model, effect, phrase))
        gltf_out_of_memory(reader->doc);
}
