#include "scene/attributes.h"

#include "base/maths.h"

#include "shared/scene.h"

// Folds the unit sphere onto a square, by way of an octahedron.
static uint32_t pack_direction(const float v[3])
{
    float length = fabsf(v[0]) + fabsf(v[1]) + fabsf(v[2]);
    if (!(length > 0 && isfinite(length)))
        return NO_DIRECTION;
    float x = v[0] / length;
    float y = v[1] / length;
    float across = v[2] < 0 ? copysignf(1 - fabsf(y), x) : x;
    float along = v[2] < 0 ? copysignf(1 - fabsf(x), y) : y;
    return (uint32_t)(across * 32767 + 32768.5F) | (uint32_t)(along * 32767 + 32768.5F) << 16;
}

static uint32_t pack_unorm16(const float pair[2])
{
    uint32_t word = 0;
    for (int i = 0; i < 2; i++)
        word |= (uint32_t)((pair[i] > 0 ? MIN(pair[i], 1) : 0) * 65535 + 0.5F) << 16 * i;
    return word;
}

static bool derives_tangents(const culet_mesh_desc *desc)
{
    return !desc->tangents && desc->normals && (desc->uvs[0] || desc->uvs[1]) &&
           desc->topology == CULET_TRIANGLES;
}

uint32_t attributes_of(const culet_mesh_desc *desc)
{
    return (desc->normals ? ATTRIBUTE_NORMAL : 0) | (desc->tangents ? ATTRIBUTE_TANGENT : 0) |
           (desc->colors ? ATTRIBUTE_COLOR : 0) | (desc->uvs[0] ? ATTRIBUTE_UV0 : 0) |
           (desc->uvs[1] ? ATTRIBUTE_UV1 : 0) |
           (derives_tangents(desc) ? ATTRIBUTE_TANGENT | TANGENTS_ARE_DERIVED : 0);
}

uint32_t attributes_pack_tangent(const float direction[3], bool is_negative)
{
    return (pack_direction(direction) & ~1U) | is_negative;
}

void attributes_pack(const culet_mesh_desc *desc, uint32_t *words)
{
    for (size_t i = 0; i < desc->vertex_count; i++) {
        if (desc->normals)
            *words++ = pack_direction(desc->normals + 3 * i);
        if (desc->tangents)
            *words++ =
                attributes_pack_tangent(desc->tangents + 4 * i, desc->tangents[4 * i + 3] < 0);
        words += derives_tangents(desc);
        if (desc->colors) {
            *words++ = pack_unorm16(desc->colors + 4 * i);
            *words++ = pack_unorm16(desc->colors + 4 * i + 2);
        }
        for (size_t k = 0; k < 4; k++) {
            const float *set = desc->uvs[k / 2];
            if (set)
                *words++ = isfinite(set[2 * i + k % 2]) ? asuint(set[2 * i + k % 2]) : 0;
        }
    }
}
