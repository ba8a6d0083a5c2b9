#include "renderer/capture/vertices.h"

#include <stdlib.h>

const void *capture_row_of(const scene *s, table_kind kind, size_t row)
{
    const table *t = &s->tables[kind];
    return t->rows ? (const char *)t->rows + row * t->stride : NULL;
}

// The scene's encodings are the format's. Should they part, convert them here.
static strided attribute_of(const scene *s, const mesh_record *mesh, uint32_t attribute)
{
    size_t row = mesh->first_attribute + attribute_offset(mesh->attributes, attribute);
    return (strided){mesh->attributes & attribute ? capture_row_of(s, TABLE_ATTRIBUTES, row) : NULL,
                     mesh->attribute_words * sizeof(uint32_t)};
}

captured_mesh capture_vertices(const scene *s, const mesh_record *mesh, uint32_t count)
{
    return (captured_mesh){
        .label = "",
        .topology = (culet_topology)(3 - mesh->corners),
        .vertex_count = count,
        .positions = capture_row_of(s, TABLE_POSITIONS, mesh->first_vertex),
        .normals = attribute_of(s, mesh, ATTRIBUTE_NORMAL),
        .tangents =
            attribute_of(s, mesh, mesh->attributes & TANGENTS_ARE_DERIVED ? 0 : ATTRIBUTE_TANGENT),
        .colors = attribute_of(s, mesh, ATTRIBUTE_COLOR),
        .uvs = {attribute_of(s, mesh, ATTRIBUTE_UV0), attribute_of(s, mesh, ATTRIBUTE_UV1)},
        .level_count = 1,
    };
}

// A point of the octahedron in whole numbers, so that packing it again gives the same halves.
static void decode_direction(int x, int y, float direction[3])
{
    direction[0] = direction[1] = direction[2] = 0;
    if (y == 0)
        return;
    x -= 32768;
    y -= 32768;
    int z = 32767 - abs(x) - abs(y);
    direction[0] = z < 0 ? copysignf((float)(32767 - abs(y)), (float)x) : (float)x;
    direction[1] = z < 0 ? copysignf((float)(32767 - abs(x)), (float)y) : (float)y;
    direction[2] = (float)z;
}

void capture_decode_vertices(const captured_mesh *mesh, float *normals, float *tangents,
                             float *colors)
{
    size_t count = mesh->vertex_count;
    const uint16_t *halves = mesh->normals.items;
    for (size_t i = 0; normals && i < count; i++)
        decode_direction(halves[2 * i], halves[2 * i + 1], normals + 3 * i);
    halves = mesh->tangents.items;
    for (size_t i = 0; tangents && i < count; i++) {
        decode_direction(halves[2 * i] | 1, halves[2 * i + 1], tangents + 4 * i);
        tangents[4 * i + 3] = halves[2 * i] & 1 ? -1 : 1;
    }
    halves = mesh->colors.items;
    for (size_t i = 0; colors && i < 4 * count; i++)
        colors[i] = (float)halves[i] / 65535;
}
