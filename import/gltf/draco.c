#include "gltf/draco.h"

#include "decode/draco.h"
#include "gltf/buffer.h"

struct gltf_draco_mesh {
    json_t *extension; // of the first primitive that uses it
    gltf_bytes bytes;
    draco_geometry *geometry;
    culet_error error;
    gltf_accessor indices;
};

typedef struct job_list {
    gltf_draco_mesh **jobs;
    size_t count;
} job_list;

static json_t *extension_of(gltf_document *doc, json_t *primitive)
{
    return gltf_extension(doc, primitive, "KHR_draco_mesh_compression");
}

uint32_t gltf_draco_view(gltf_document *doc, json_t *primitive)
{
    return gltf_link(doc, extension_of(doc, primitive), "bufferView", "bufferViews");
}

// ---- Decoding -----------------------------------------------------------------------------------

static void list_primitive(gltf_reader *reader, json_t *primitive, job_list *list)
{
    gltf_document *doc = reader->doc;
    json_t *extension = extension_of(doc, primitive);
    if (!extension)
        return;
    gltf_bytes bytes = gltf_read_view(doc, extension);
    uint32_t index = gltf_draco_view(doc, primitive);
    if (doc->failed || reader->draco_meshes[index])
        return;
    gltf_charge(doc, extension, "bufferView", bytes.size);
    gltf_draco_mesh *job = gltf_part(doc, 1, sizeof *job);
    if (!job)
        return;
    *job = (gltf_draco_mesh){.extension = extension, .bytes = bytes};
    reader->draco_meshes[index] = list->jobs[list->count++] = job;
}

static bool decode(void *list, size_t index)
{
    gltf_draco_mesh *job = ((job_list *)list)->jobs[index];
    return draco_open(job->bytes.data, job->bytes.size, &job->geometry, &job->error) == CULET_OK;
}

static void read_indices(gltf_document *doc, gltf_draco_mesh *job)
{
    uint32_t count = draco_index_count(job->geometry);
    gltf_charge_unpacking(doc, job->extension, (uint64_t)count * sizeof(uint32_t));
    uint32_t *indices = gltf_part(doc, count, sizeof *indices);
    if (!indices)
        return;
    draco_read_indices(job->geometry, indices);
    job->indices = (gltf_accessor){.count = count,
                                   .component.size = sizeof *indices,
                                   .data = (const uint8_t *)indices,
                                   .stride = sizeof *indices};
}

static job_list make_list(gltf_document *doc, size_t room)
{
    return (job_list){(gltf_draco_mesh **)gltf_part(doc, room, sizeof(gltf_draco_mesh *)), 0};
}

static bool decode_list(gltf_reader *reader, job_list list)
{
    gltf_document *doc = reader->doc;
    if (doc->failed)
        return false;
    import_run_jobs(&reader->workers, "decoding meshes", decode, &list, list.count);
    for (size_t i = 0; i < list.count && !doc->failed; i++) {
        gltf_draco_mesh *job = list.jobs[i];
        if (job->geometry)
            read_indices(doc, job);
        else
            gltf_fail_as(doc, job->error.code, job->extension, NULL, "%s", job->error.message);
    }
    return !doc->failed;
}

bool gltf_prepare_draco(gltf_reader *reader)
{
    gltf_document *doc = reader->doc;
    uint32_t node_count = gltf_count(doc, "nodes"), view_count = gltf_count(doc, "bufferViews");
    reader->draco_meshes =
        (gltf_draco_mesh **)gltf_scratch(doc, view_count, sizeof(gltf_draco_mesh *));
    job_list list = make_list(doc, view_count);
    bool *is_listed = gltf_scratch(doc, gltf_count(doc, "meshes"), sizeof *is_listed);
    for (uint32_t i = 0; i < node_count && !doc->failed; i++) {
        uint32_t mesh = gltf_link(doc, gltf_shown_node(reader, i), "mesh", "meshes");
        if (mesh == GLTF_NONE || is_listed[mesh])
            continue;
        is_listed[mesh] = true;
        json_t *primitives = gltf_array(doc, gltf_item(doc, "meshes", mesh), "primitives");
        for (size_t k = 0; k < json_array_size(primitives) && !doc->failed; k++) {
            json_t *primitive = gltf_element(doc, primitives, k);
            if (!gltf_is_deferred(reader, primitive))
                list_primitive(reader, primitive, &list);
        }
    }
    return decode_list(reader, list);
}

bool gltf_decode_draco(gltf_reader *reader, json_t *const *primitives, size_t count)
{
    job_list list = make_list(reader->doc, count);
    for (size_t i = 0; i < count && !reader->doc->failed; i++)
        list_primitive(reader, primitives[i], &list);
    return decode_list(reader, list);
}

void gltf_free_draco_meshes(gltf_reader *reader)
{
    uint32_t count = reader->draco_meshes ? gltf_count(reader->doc, "bufferViews") : 0;
    for (uint32_t i = 0; i < count; i++)
        if (reader->draco_meshes[i]) {
            draco_close(reader->draco_meshes[i]->geometry);
            reader->draco_meshes[i] = NULL;
        }
}

// ---- Accessors ----------------------------------------------------------------------------------

const gltf_draco_mesh *gltf_find_draco_mesh(gltf_reader *reader, json_t *primitive)
{
    uint32_t view = gltf_draco_view(reader->doc, primitive);
    return view == GLTF_NONE || reader->doc->only_describes ? NULL : reader->draco_meshes[view];
}

const gltf_accessor *gltf_draco_indices(const gltf_draco_mesh *mesh)
{
    return mesh->indices.count > 0 ? &mesh->indices : NULL;
}

static draco_component component_of(gltf_component component)
{
    if (component.size == 1)
        return component.is_signed ? DRACO_INT8 : DRACO_UINT8;
    if (component.size == 2)
        return component.is_signed ? DRACO_INT16 : DRACO_UINT16;
    return component.is_float ? DRACO_FLOAT : DRACO_UINT32;
}

// Draco may split or merge vertices, and not every exporter corrects the accessor's count.
const gltf_accessor *gltf_draco_accessor(gltf_document *doc, const gltf_draco_mesh *mesh,
                                         json_t *primitive, const char *name,
                                         const gltf_accessor *accessor)
{
    json_t *extension = extension_of(doc, primitive);
    gltf_require(doc, extension, "attributes");
    json_t *ids = gltf_object(doc, extension, "attributes");
    if (!gltf_member(ids, name))
        return accessor;
    uint64_t id = gltf_integer(doc, ids, name, 0);
    const draco_geometry *geometry = mesh->geometry;
    uint32_t count = draco_vertex_count(geometry);
    gltf_charge_unpacking(doc, extension, (uint64_t)count * accessor->element_size);
    gltf_accessor *unpacked = gltf_part(doc, 1, sizeof *unpacked);
    uint8_t *data = gltf_part(doc, count, accessor->element_size);
    if (!unpacked || !data)
        return NULL;

    culet_error error;
    if (draco_read_attribute(geometry, id < GLTF_NONE ? (uint32_t)id : GLTF_NONE,
                             component_of(accessor->component), accessor->width, data,
                             &error) != CULET_OK) {
        gltf_fail_as(doc, error.code, ids, name, "%s", error.message);
        return NULL;
    }
    *unpacked = *accessor;
    unpacked->count = count;
    unpacked->data = data;
    unpacked->stride = accessor->element_size;
    unpacked->sparse_count = 0;
    return unpacked;
}
