#include "scene/tangents.h"

#include "base/maths.h"
#include "scene/attributes.h"
#include "scene/geometry.h"
#include "scene/weld.h"

#include "shared/scene.h"

// All that tells two vertices apart, for this purpose.
typedef struct corner {
    float position[3], uv[2];
    uint32_t normal;
} corner;

typedef struct tangent_sum {
    float sides[2][4]; // for UVs that turn either way: a direction, and its weight
} tangent_sum;

typedef struct workspace {
    ARRAY(corner) corners;
    index_array firsts;
    ARRAY(tangent_sum) sums;
} workspace;

static vec3 unit_or_zero(vec3 v)
{
    double squared = vec3_dot(v, v);
    return vec3_scale(v, squared > 0 ? 1 / sqrt(squared) : 0);
}

// A corner counts by the chord of its angle, so that it hardly matters how a polygon was split.
static void add_triangle(workspace *w, const uint32_t vertices[3])
{
    const corner *at[3];
    vec3 edges[3], directions[3];
    for (int i = 0; i < 3; i++)
        at[i] = &w->corners.items[vertices[i]];
    for (int i = 0; i < 3; i++) {
        edges[i] = vec3_sub(vec3_widen(at[(i + 1) % 3]->position), vec3_widen(at[i]->position));
        directions[i] = unit_or_zero(edges[i]);
    }
    double u1 = (double)at[1]->uv[0] - at[0]->uv[0], v1 = (double)at[1]->uv[1] - at[0]->uv[1];
    double u2 = (double)at[2]->uv[0] - at[0]->uv[0], v2 = (double)at[2]->uv[1] - at[0]->uv[1];
    double area = u1 * v2 - v1 * u2;
    if (area == 0)
        return;
    vec3 along_u = vec3_add(vec3_scale(edges[0], v2), vec3_scale(edges[2], v1));
    along_u = unit_or_zero(vec3_scale(along_u, area > 0 ? 1 : -1));
    for (int i = 0; i < 3; i++) {
        double chord = sqrt(MAX(1 + vec3_dot(directions[i], directions[(i + 2) % 3]), 0));
        float *sum = w->sums.items[vertices[i]].sides[area < 0];
        sum[0] += (float)(along_u.x * chord);
        sum[1] += (float)(along_u.y * chord);
        sum[2] += (float)(along_u.z * chord);
        sum[3] += (float)chord;
    }
}

static culet_result derive(context *ctx, const culet_mesh_desc *desc, uint32_t *words, workspace *w)
{
    uint32_t attributes = attributes_of(desc), count = desc->vertex_count;
    size_t stride = attribute_words(attributes), uv = attribute_offset(attributes, ATTRIBUTE_UV0);
    TRY(ARRAY_EXTEND(ctx, &w->corners, count));
    TRY(ARRAY_EXTEND(ctx, &w->sums, count));
    for (size_t i = 0; i < count; i++) {
        corner *own = &w->corners.items[i];
        memcpy(own->position, desc->positions + 3 * i, sizeof own->position);
        memcpy(own->uv, words + i * stride + uv, sizeof own->uv);
        own->normal = words[i * stride];
    }
    TRY(weld_keys(ctx, w->corners.items, sizeof(corner), count, &w->firsts));

    culet_level_desc full = geometry_level(desc, 0);
    for (uint32_t first = 0; first < full.index_count; first += 3) {
        uint32_t vertices[3];
        for (uint32_t i = 0; i < 3; i++)
            vertices[i] = w->firsts.items[full.indices ? full.indices[first + i] : first + i];
        add_triangle(w, vertices);
    }
    size_t tangent = attribute_offset(attributes, ATTRIBUTE_TANGENT);
    for (size_t i = 0; i < count; i++) {
        const tangent_sum *sum = &w->sums.items[w->firsts.items[i]];
        bool is_negative = sum->sides[1][3] > sum->sides[0][3];
        words[i * stride + tangent] = attributes_pack_tangent(sum->sides[is_negative], is_negative);
    }
    return CULET_OK;
}

culet_result tangents_derive(context *ctx, const culet_mesh_desc *desc, uint32_t *words)
{
    workspace w = {0};
    culet_result result = derive(ctx, desc, words, &w);
    ARRAY_FREE(ctx, &w.corners);
    ARRAY_FREE(ctx, &w.firsts);
    ARRAY_FREE(ctx, &w.sums);
    return result;
}
