// From a primitive's accessors to indexed triangles.
#include "accessor.h"
#include "loader.h"

#include <inttypes.h>
#include <math.h>

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN };

typedef struct source {
    json_t *json, *attributes;
    uint32_t mode;
    gltf_accessor *indices, *positions, *normals, *colors;
} source;

// ---- What a primitive is made of ----------------------------------------------------------------

static uint32_t read_mode(gltf_document *doc, json_t *json)
{
    static const char *const undrawn[] = {"points", "lines", "line loops", "line strips"};
    uint64_t mode = gltf_integer(doc, json, "mode", MODE_TRIANGLES);
    if (mode < MODE_TRIANGLES)
        gltf_fail(doc, json, "mode",
                  "Culet does not draw %s; export the model without loose edges and points",
                  undrawn[mode]);
    if (mode > MODE_FAN)
        gltf_fail(doc, json, "mode", "%" PRIu64 " is not a value that glTF defines", mode);
    return (uint32_t)mode;
}

static gltf_accessor *read_attribute(gltf_document *doc, const source *from, const char *name,
                                     uint32_t types)
{
    gltf_accessor *accessor = gltf_read_accessor(doc, from->attributes, name, types);
    if (accessor && accessor->count < from->positions->count)
        gltf_fail(doc, from->attributes, name,
                  "has %" PRIu32 " elements, but POSITION has %" PRIu32, accessor->count,
                  from->positions->count);
    return accessor;
}

// Returns false if there is nothing to draw. glTF says to skip a primitive without positions.
static bool read_source(gltf_document *doc, json_t *json, source *from)
{
    gltf_require(doc, json, "attributes");
    *from = (source){.json = json, .attributes = gltf_object(doc, json, "attributes")};
    from->positions = gltf_read_accessor(doc, from->attributes, "POSITION", GLTF_VEC3);
    if (!from->positions)
        return false;
    from->mode = read_mode(doc, json);
    from->normals = read_attribute(doc, from, "NORMAL", GLTF_VEC3);
    from->colors = read_attribute(doc, from, "COLOR_0", GLTF_VEC3 | GLTF_VEC4);
    from->indices = gltf_read_accessor(doc, json, "indices", GLTF_SCALAR);
    if (from->indices && from->indices->component.is_float)
        gltf_fail(doc, json, "indices", "accessors[%" PRIu32 "] holds floats, not integers",
                  from->indices->index);
    return !doc->failed;
}

// ---- Triangles ----------------------------------------------------------------------------------

static uint32_t count_triangles(const source *from)
{
    uint32_t count = (from->indices ? from->indices : from->positions)->count;
    if (from->mode == MODE_TRIANGLES)
        return count / 3;
    return count < 3 ? 0 : count - 2;
}

// Where a corner of a triangle is in the primitive's sequence of vertices.
static uint32_t place_of_corner(uint32_t mode, uint32_t triangle, uint32_t corner)
{
    if (mode == MODE_STRIP)
        return triangle + (triangle % 2 && corner > 0 ? 3 - corner : corner);
    if (mode == MODE_FAN)
        return corner == 2 ? 0 : triangle + corner + 1;
    return 3 * triangle + corner;
}

static void reserve_renumbering(gltf_loader *loader, const source *from)
{
    uint32_t room = from->positions->count;
    if (room <= loader->vertex_room)
        return;
    if (room / 2 < loader->vertex_room)
        room = 2 * loader->vertex_room;
    gltf_afford(loader->doc, from->attributes, "POSITION", (uint64_t)room * 2 * sizeof(uint32_t));
    loader->new_vertex = gltf_scratch(loader->doc, room, sizeof(uint32_t));
    loader->old_vertex = gltf_scratch(loader->doc, room, sizeof(uint32_t));
    loader->vertex_room = room;
}

// Numbers the vertices in order of first use, and lists in `old_vertex` where each comes from.
// Primitives often share one large vertex array, of which each is to pay for its own part alone.
static bool read_triangles(gltf_loader *loader, const source *from, culet_mesh_desc *desc)
{
    gltf_document *doc = loader->doc;
    reserve_renumbering(loader, from);
    gltf_afford(doc, from->json, NULL, (uint64_t)desc->index_count * sizeof(uint32_t));
    uint32_t *indices = gltf_scratch(doc, desc->index_count, sizeof *indices);
    if (!indices)
        return false;

    for (uint32_t i = 0; i < desc->index_count; i++) {
        uint32_t place = place_of_corner(from->mode, i / 3, i % 3);
        uint32_t vertex = from->indices ? gltf_accessor_get_index(from->indices, place) : place;
        if (vertex >= from->positions->count)
            return gltf_fail(doc, from->json, "indices",
                             "element %" PRIu32 " is %" PRIu32 ", but there are %" PRIu32
                             " vertices",
                             place, vertex, from->positions->count);
        if (loader->new_vertex[vertex] == 0) {
            loader->old_vertex[desc->vertex_count] = vertex;
            loader->new_vertex[vertex] = ++desc->vertex_count;
        }
        indices[i] = loader->new_vertex[vertex] - 1;
    }
    for (uint32_t i = 0; i < desc->vertex_count; i++)
        loader->new_vertex[loader->old_vertex[i]] = 0;
    desc->indices = indices;
    return true;
}

// ---- Vertices -----------------------------------------------------------------------------------

static float *allocate_attribute(gltf_document *doc, const source *from,
                                 const culet_mesh_desc *desc, size_t width)
{
    gltf_afford(doc, from->attributes, NULL, (uint64_t)desc->vertex_count * width * sizeof(float));
    return gltf_scratch(doc, desc->vertex_count, width * sizeof(float));
}

void gltf_grow_box(gltf_box *box, const float point[3])
{
    for (int i = 0; i < 3; i++) {
        box->min[i] = point[i] < box->min[i] ? point[i] : box->min[i];
        box->max[i] = point[i] > box->max[i] ? point[i] : box->max[i];
    }
}

static void read_positions(gltf_loader *loader, const source *from, gltf_geometry *geometry)
{
    gltf_document *doc = loader->doc;
    float *positions = allocate_attribute(doc, from, &geometry->desc, 3);
    geometry->box = (gltf_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < geometry->desc.vertex_count && !doc->failed; i++) {
        gltf_accessor_get_finite(doc, from->attributes, "POSITION", from->positions,
                                 loader->old_vertex[i], positions + 3 * i);
        gltf_grow_box(&geometry->box, positions + 3 * i);
    }
    geometry->desc.positions = positions;
}

// Stores nothing, and returns false, if `direction` has none.
static bool store_normal(double direction[3], float normal[3])
{
    double length = gltf_normalize(direction, 3);
    if (length == 0 || !isfinite(length))
        return false;
    for (int i = 0; i < 3; i++)
        normal[i] = (float)direction[i];
    return true;
}

// Gives each vertex that is still without a normal that of a triangle which uses it.
static void fill_missing_normals(const culet_mesh_desc *desc, float *normals)
{
    for (size_t i = 0; i < desc->index_count; i++) {
        float *normal = normals + 3 * (size_t)desc->indices[i];
        if (normal[0] != 0 || normal[1] != 0 || normal[2] != 0)
            continue;
        const uint32_t *corners = desc->indices + i - i % 3;
        double edges[2][3], direction[3];
        for (size_t edge = 0; edge < 2; edge++)
            for (size_t k = 0; k < 3; k++)
                edges[edge][k] = (double)desc->positions[3 * (size_t)corners[edge + 1] + k] -
                                 desc->positions[3 * (size_t)corners[0] + k];
        gltf_cross(edges[0], edges[1], direction);
        store_normal(direction, normal);
    }
}

// Exporters write zero or NaN normals beside collapsed triangles, which is no reason to refuse.
static void read_normals(gltf_loader *loader, const source *from, culet_mesh_desc *desc)
{
    float *normals = allocate_attribute(loader->doc, from, desc, 3);
    if (!normals)
        return;
    bool complete = true;
    for (size_t i = 0; i < desc->vertex_count; i++) {
        float given[3];
        gltf_accessor_get(from->normals, loader->old_vertex[i], given);
        complete &= store_normal((double[]){given[0], given[1], given[2]}, normals + 3 * i);
    }
    if (!complete)
        fill_missing_normals(desc, normals);
    desc->normals = normals;
}

static void read_colors(gltf_loader *loader, const source *from, culet_mesh_desc *desc)
{
    gltf_document *doc = loader->doc;
    float *colors = allocate_attribute(doc, from, desc, 4);

    // Integers can mean nothing else here, whether or not the exporter said so.
    gltf_accessor accessor = *from->colors;
    accessor.normalized = true;
    for (size_t i = 0; i < desc->vertex_count && !doc->failed; i++) {
        float color[4] = {1, 1, 1, 1};
        gltf_accessor_get_finite(doc, from->attributes, "COLOR_0", &accessor, loader->old_vertex[i],
                                 color);
        for (size_t k = 0; k < 4; k++)
            colors[4 * i + k] = fminf(fmaxf(color[k], 0), 1);
    }
    desc->colors = colors;
}

// ---- Geometries ---------------------------------------------------------------------------------

static bool within_limit(gltf_document *doc, const source *from, uint64_t count, int limit,
                         const char *things)
{
    return count <= (uint64_t)limit ||
           gltf_fail_as(doc, CULET_ERROR_LIMIT, from->json, NULL,
                        "the scene has more than the limit of %d %s", limit, things);
}

static bool build_geometry(gltf_loader *loader, const source *from, gltf_geometry *geometry)
{
    gltf_document *doc = loader->doc;
    culet_mesh_desc *desc = &geometry->desc;
    desc->index_count = 3 * count_triangles(from);
    loader->index_count += desc->index_count;
    if (!within_limit(doc, from, loader->model->geometry_count, CULET_MAX_MESHES,
                      "different primitives") ||
        !within_limit(doc, from, loader->index_count, CULET_MAX_INDICES, "indices") ||
        !read_triangles(loader, from, desc))
        return false;
    loader->vertex_count += desc->vertex_count;
    within_limit(doc, from, loader->vertex_count, CULET_MAX_VERTICES, "vertices");

    read_positions(loader, from, geometry);
    if (from->normals)
        read_normals(loader, from, desc);
    if (from->colors)
        read_colors(loader, from, desc);
    return !doc->failed;
}

static uint32_t index_of(const gltf_accessor *accessor)
{
    return accessor ? accessor->index : GLTF_NONE;
}

uint32_t gltf_read_geometry(gltf_loader *loader, json_t *primitive)
{
    source from;
    if (!read_source(loader->doc, primitive, &from) || count_triangles(&from) == 0)
        return GLTF_NONE;
    const uint32_t key[] = {from.mode, index_of(from.indices), index_of(from.positions),
                            index_of(from.normals), index_of(from.colors)};
    json_t *known = json_object_getn(loader->geometry_places, (const char *)key, sizeof key);
    if (known)
        return (uint32_t)json_integer_value(known);

    uint32_t index = loader->model->geometry_count++;
    if (json_object_setn_new_nocheck(loader->geometry_places, (const char *)key, sizeof key,
                                     json_integer(index)) != 0)
        gltf_out_of_memory(loader->doc);
    return build_geometry(loader, &from, &loader->model->geometries[index]) ? index : GLTF_NONE;
}
