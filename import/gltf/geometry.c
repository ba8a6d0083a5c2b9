#include "gltf/geometry.h"

#include "gltf/influence.h"
#include "gltf/morph.h"
#include "gltf/vertex.h"

#include <inttypes.h>

// ---- Indices ------------------------------------------------------------------------------------

static culet_topology topology_of(uint32_t mode)
{
    if (mode >= GLTF_TRIANGLES)
        return CULET_TRIANGLES;
    return mode == GLTF_POINTS ? CULET_POINTS : CULET_LINES;
}

static uint32_t sequence_length(const gltf_primitive *from)
{
    return (from->indices ? from->indices : from->positions.accessor)->count;
}

// Where an entry of that list is in the primitive's sequence of vertices.
static uint32_t place_of_corner(const gltf_primitive *from, uint32_t entry)
{
    uint32_t triangle = entry / 3, corner = entry % 3;
    switch (from->mode) {
    case GLTF_LINE_LOOP:
    case GLTF_LINE_STRIP:
        return (entry + 1) / 2 % sequence_length(from);
    case GLTF_TRIANGLE_STRIP:
        return triangle + (triangle % 2 && corner > 0 ? 3 - corner : corner);
    case GLTF_TRIANGLE_FAN:
        return corner == 2 ? 0 : triangle + corner + 1;
    default:
        return entry;
    }
}

static void reserve_renumbering(gltf_reader *reader, const gltf_primitive *from)
{
    uint32_t room = from->positions.accessor->count;
    if (room <= reader->vertex_room)
        return;
    if (room / 2 < reader->vertex_room)
        room = 2 * reader->vertex_room;
    gltf_charge(reader->doc, from->attributes, "POSITION", (uint64_t)room * 2 * sizeof(uint32_t));
    reader->new_vertex = gltf_part(reader->doc, room, sizeof(uint32_t));
    reader->old_vertex = gltf_part(reader->doc, room, sizeof(uint32_t));
    reader->vertex_room = room;
}

// Numbers the vertices in order of first use, and lists in `old_vertex` where each comes from.
// Primitives often share one large vertex array, of which each is to pay for its own part alone.
static bool read_indices(gltf_reader *reader, const gltf_primitive *from, culet_mesh_desc *desc)
{
    gltf_document *doc = reader->doc;
    reserve_renumbering(reader, from);
    gltf_charge(doc, from->json, NULL, (uint64_t)desc->index_count * sizeof(uint32_t));
    uint32_t *indices = gltf_scratch(doc, desc->index_count, sizeof *indices);
    if (!indices)
        return false;

    for (uint32_t i = 0; i < desc->index_count; i++) {
        uint32_t place = place_of_corner(from, i);
        uint32_t vertex = from->indices ? gltf_accessor_get_index(from->indices, place) : place;
        if (vertex >= from->positions.accessor->count)
            return gltf_fail(doc, from->json, "indices",
                             "element %" PRIu32 " is %" PRIu32 ", but there are %" PRIu32
                             " vertices",
                             place, vertex, from->positions.accessor->count);
        if (reader->new_vertex[vertex] == 0) {
            reader->old_vertex[desc->vertex_count] = vertex;
            reader->new_vertex[vertex] = ++desc->vertex_count;
        }
        indices[i] = reader->new_vertex[vertex] - 1;
    }
    desc->indices = indices;
    return true;
}

// ---- Geometries ---------------------------------------------------------------------------------

static void describe(const gltf_primitive *from, culet_mesh_desc *desc)
{
    desc->topology = topology_of(from->mode);
    desc->index_count = gltf_count_corners(from->mode, sequence_length(from));
}

static bool build_geometry(gltf_reader *reader, const gltf_primitive *from,
                           model_geometry *geometry)
{
    gltf_document *doc = reader->doc;
    culet_mesh_desc *desc = &geometry->desc;
    describe(from, desc);
    reader->index_count += desc->index_count;
    if (!gltf_within_limit(doc, from->json, reader->index_count, CULET_MAX_INDICES, "indices") ||
        !read_indices(reader, from, desc))
        return false;
    reader->vertex_count += desc->vertex_count;
    gltf_within_limit(doc, from->json, reader->vertex_count, CULET_MAX_VERTICES, "vertices");

    gltf_read_vertices(reader, from, geometry);
    gltf_read_influences(reader, from, geometry);
    gltf_read_targets(reader, from, geometry);
    for (uint32_t i = 0; i < desc->vertex_count; i++)
        reader->new_vertex[reader->old_vertex[i]] = 0;
    return !doc->failed;
}

static uintptr_t index_of(const gltf_accessor *accessor)
{
    return accessor ? accessor->index : GLTF_NONE;
}

uint32_t gltf_read_geometry(gltf_reader *reader, json_t *primitive, const model_material *material)
{
    gltf_document *doc = reader->doc;
    gltf_primitive from;
    bool is_deferred = doc->only_describes = gltf_is_deferred(reader, primitive);
    bool has_positions = gltf_read_primitive(reader, primitive, material, &from);
    doc->only_describes = false;
    if (!has_positions || gltf_count_corners(from.mode, sequence_length(&from)) == 0)
        return MODEL_NONE;

    uint32_t draco = gltf_draco_view(doc, primitive);
    // A primitive that can deform shares with no other.
    bool deforms = from.joint_sets > 0 || json_array_size(from.targets) > 0;
    const uintptr_t key[] = {from.mode,
                             deforms ? (uintptr_t)primitive : 0,
                             draco,
                             draco == GLTF_NONE ? index_of(from.indices) : 0,
                             index_of(from.positions.accessor),
                             index_of(from.normals.accessor),
                             index_of(from.colors.accessor),
                             index_of(from.tangents.accessor),
                             index_of(from.uvs[0].accessor),
                             index_of(from.uvs[1].accessor)};
    uint32_t next = reader->model->geometry_count;
    uint32_t index = gltf_intern(doc, reader->geometry_places, key, sizeof key, next);
    if (index != next)
        return index;
    model_geometry *geometry = &reader->model->geometries[reader->model->geometry_count++];
    if (!gltf_within_limit(doc, primitive, index + 1, CULET_MAX_MESHES, "different primitives"))
        return MODEL_NONE;
    if (!is_deferred)
        return build_geometry(reader, &from, geometry) ? index : MODEL_NONE;
    describe(&from, &geometry->desc);
    reader->deferred_primitives[index] = primitive;
    reader->deferred_materials[index] = material;
    return index;
}

void gltf_complete_geometries(gltf_reader *reader, uint32_t first, uint32_t end)
{
    gltf_document *doc = reader->doc;
    for (uint32_t i = first; i < end && !doc->failed; i++) {
        json_t *json = reader->deferred_primitives[i];
        gltf_primitive from;
        if (!json || !gltf_read_primitive(reader, json, reader->deferred_materials[i], &from))
            continue;
        reader->vertex_count = reader->index_count = 0; // it may stream, so it counts alone
        if (gltf_count_corners(from.mode, sequence_length(&from)) == 0)
            gltf_fail(doc, json, NULL, "its Draco data lacks the triangles that it declares");
        else
            build_geometry(reader, &from, &reader->model->geometries[i]);
    }
}
