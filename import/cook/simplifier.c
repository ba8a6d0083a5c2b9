#include "cook/simplifier.h"

#include "cook/connectivity.h"
#include "cook/streams.h"

#include <meshoptimizer.h>
#include <string.h>

enum { MOST_ATTRIBUTES = 32 }; // meshoptimizer's limit

static bool scale_positions(cook_simplifier *s, import_arena *memory)
{
    uint32_t count = s->mesh->vertex_count;
    const cook_point *positions = (const cook_point *)s->mesh->positions;
    s->cube = cube_around(box_around(positions, count));
    s->points = import_arena_alloc(memory, count, sizeof *s->points);
    s->welded = import_arena_alloc(memory, count, sizeof *s->welded);
    if (!s->points || !s->welded)
        return false;
    for (uint32_t i = 0; i < count; i++)
        s->points[i] = into_cube(&s->cube, positions[i]);
    meshopt_generatePositionRemap(s->welded, &s->points->x, count, sizeof *s->points);
    return true;
}

// Triangles with two corners in one place, as at the poles of a globe, draw nothing, and the
// simplifier would take them for a tangle that it must not touch.
static bool drop_collapsed_triangles(cook_simplifier *s, import_arena *memory)
{
    const culet_mesh_desc *mesh = s->mesh;
    const uint32_t *welded = s->welded;
    uint32_t *kept = import_arena_alloc(memory, mesh->index_count, sizeof *kept);
    uint32_t *corners = import_arena_alloc(memory, mesh->vertex_count, sizeof *corners);
    if (!kept || !corners)
        return false;
    uint32_t count = 0;
    for (const uint32_t *v = mesh->indices; v < mesh->indices + mesh->index_count; v += 3)
        if (welded[v[0]] != welded[v[1]] && welded[v[1]] != welded[v[2]] &&
            welded[v[2]] != welded[v[0]]) {
            memcpy(kept + count, v, 3 * sizeof *v);
            count += 3;
        }
    s->full = (culet_level_desc){kept, count, 0};
    s->is_mostly_fans = cook_is_mostly_fans(kept, count, welded, corners);
    return true;
}

static bool steers(const cook_stream *stream)
{
    return stream->data && stream->weight > 0;
}

static bool gather_attributes(cook_simplifier *s, import_arena *memory)
{
    for (size_t index = 0; index < cook_stream_count(s->mesh); index++) {
        cook_stream stream = cook_get_stream(s->mesh, index);
        s->attribute_count += steers(&stream) ? stream.size / sizeof(float) : 0;
    }
    size_t stride = s->attribute_count * sizeof(float);
    char *to =
        import_arena_alloc(memory, s->mesh->vertex_count * s->attribute_count, sizeof(float));
    s->attributes = (float *)to;
    for (size_t index = 0; to && index < cook_stream_count(s->mesh); index++) {
        cook_stream stream = cook_get_stream(s->mesh, index);
        if (!steers(&stream))
            continue;
        for (size_t i = 0; i < s->mesh->vertex_count; i++)
            memcpy(to + i * stride, (const char *)stream.data + i * stream.size, stream.size);
        to += stream.size;
    }
    return to != NULL;
}

static bool mark_seams(cook_simplifier *s, import_arena *memory)
{
    uint32_t count = s->mesh->vertex_count;
    const uint32_t *welded = s->welded;
    uint8_t *seams = import_arena_alloc(memory, count, sizeof *seams);
    if (!seams)
        return false;
    for (size_t index = 0; index < cook_stream_count(s->mesh); index++) {
        cook_stream stream = cook_get_stream(s->mesh, index);
        const char *data = stream.keeps_seams ? stream.data : NULL;
        for (size_t i = 0; data && i < count; i++)
            if (memcmp(data + i * stream.size, data + welded[i] * stream.size, stream.size) != 0) {
                seams[i] = seams[welded[i]] = meshopt_SimplifyVertex_Protect;
                s->seams = seams;
            }
    }
    return true;
}

bool cook_simplifier_init(cook_simplifier *s, const culet_mesh_desc *mesh, import_arena *memory)
{
    *s = (cook_simplifier){.mesh = mesh, .emphasis = 1};
    return scale_positions(s, memory) && drop_collapsed_triangles(s, memory) &&
           gather_attributes(s, memory) && mark_seams(s, memory);
}

// The side of a square in UV space that is as large as the level's average triangle.
static double uv_size(const float *uvs, const culet_level_desc *level)
{
    double area = 0;
    for (const uint32_t *v = level->indices; v < level->indices + level->index_count; v += 3) {
        const float *a = uvs + 2 * (size_t)v[0], *b = uvs + 2 * (size_t)v[1],
                    *c = uvs + 2 * (size_t)v[2];
        area += fabs(((double)b[0] - a[0]) * ((double)c[1] - a[1]) -
                     ((double)b[1] - a[1]) * ((double)c[0] - a[0])) /
                2;
    }
    return sqrt(3 * area / level->index_count);
}

// A texture that slides by the size of a triangle is as wrong as a surface that moves by it.
static void weigh_attributes(const cook_simplifier *s, const culet_level_desc *level,
                             float *weights)
{
    for (size_t index = 0; index < cook_stream_count(s->mesh); index++) {
        cook_stream stream = cook_get_stream(s->mesh, index);
        if (!steers(&stream))
            continue;
        if (stream.is_uv)
            stream.weight = (float)(1 / fmax(uv_size(stream.data, level), 1 / stream.weight));
        for (size_t i = 0; i < stream.size / sizeof(float); i++)
            *weights++ = stream.weight * s->emphasis;
    }
}

culet_level_desc cook_simplify(const cook_simplifier *s, const culet_level_desc *source,
                               uint32_t *indices, uint32_t triangles, const uint8_t *locks,
                               float ceiling, unsigned options)
{
    float weights[MOST_ATTRIBUTES];
    weigh_attributes(s, source, weights);
    culet_level_desc level = {.indices = indices};
    level.index_count = (uint32_t)meshopt_simplifyWithAttributes(
        indices, source->indices, source->index_count, &s->points->x, s->mesh->vertex_count,
        sizeof *s->points, s->attributes, s->attribute_count * sizeof(float), weights,
        s->attribute_count, locks, 3 * (size_t)triangles, ceiling,
        options | meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPermissive, &level.error);
    level.error /= s->emphasis;
    return level;
}
