#include "scene/clusters.h"

#include "scene/transform.h"

#include <float.h>

// Covers the rounding of the axis and of the shader's sine.
#define CONE_MARGIN 1e-3

_Static_assert((int)CLUSTER_SIZE == CULET_CLUSTER_TRIANGLES, "culet.h gives the size");

static uint32_t triangles_of(const culet_mesh_desc *desc, uint32_t level)
{
    return geometry_level(desc, level).index_count / 3;
}

// Of a level's next cluster, when `left` of its triangles are in none. `*given` counts the desc's.
static uint32_t next_size(const culet_mesh_desc *desc, uint32_t left, uint32_t *given)
{
    return desc->cluster_count && left ? desc->clusters[(*given)++] : MIN(left, CLUSTER_SIZE);
}

#define BAD_CLUSTERS(ctx, desc, cause)                                                             \
    FAIL(ctx, CULET_ERROR_ARGUMENT, "mesh \"%s\": its clusters " cause,                            \
         (desc)->label ? (desc)->label : "")

culet_result clusters_count(context *ctx, const culet_mesh_desc *desc, bool is_posed,
                            uint64_t *count)
{
    *count = 0;
    bool has_triangles = desc->topology == CULET_TRIANGLES;
    if (desc->cluster_count == 0 &&
        (!has_triangles || is_posed || triangles_of(desc, 0) < CULET_LARGE_MESH))
        return CULET_OK;
    if (desc->cluster_count > 0 && (!has_triangles || !desc->clusters))
        return BAD_CLUSTERS(ctx, desc, "are NULL, or not of triangles");
    uint32_t given = 0;
    for (uint32_t level = 0; level <= desc->level_count; level++) {
        uint32_t left = triangles_of(desc, level);
        for (*count += left == 0; left > 0; ++*count) {
            if (desc->cluster_count > 0 && given == desc->cluster_count)
                return BAD_CLUSTERS(ctx, desc, "end before its triangles do");
            uint32_t size = next_size(desc, left, &given);
            if (size == 0 || size > MIN(left, CLUSTER_SIZE))
                return BAD_CLUSTERS(ctx, desc,
                                    "must have 1 to 64 triangles each, all of one level");
            left -= size;
        }
    }
    if (given < desc->cluster_count)
        return BAD_CLUSTERS(ctx, desc, "go on after its triangles have ended");
    return CULET_OK;
}

static void fit_box(cluster_record *cluster, const vec3 *corners, size_t count)
{
    vec3 low = corners[0];
    vec3 high = low;
    for (size_t i = 1; i < count; i++) {
        vec3 p = corners[i];
        low = (vec3){MIN(low.x, p.x), MIN(low.y, p.y), MIN(low.z, p.z)};
        high = (vec3){MAX(high.x, p.x), MAX(high.y, p.y), MAX(high.z, p.z)};
    }
    vec3 center = vec3_scale(vec3_add(low, high), 0.5);
    cluster->center = narrow(center);
    cluster->extent = narrow(vec3_sub(high, center));
}

static void fit_cone(cluster_record *cluster, const vec3 *corners, size_t triangles)
{
    vec3 normals[CLUSTER_SIZE];
    vec3 sum = {0};
    double least_height = FLT_MAX;
    for (size_t i = 0; i < triangles; i++) {
        vec3 a = vec3_sub(corners[3 * i + 1], corners[3 * i]);
        vec3 b = vec3_sub(corners[3 * i + 2], corners[3 * i]);
        vec3 c = vec3_sub(b, a);
        vec3 normal = vec3_cross(a, b);
        double area = vec3_fast_length(normal);
        if (area == 0) // it has no side, and snapping may give it either
            return;
        double longest = sqrt(fmax(fmax(vec3_dot(a, a), vec3_dot(b, b)), vec3_dot(c, c)));
        least_height = fmin(least_height, area / longest);
        normals[i] = vec3_scale(normal, 1 / area);
        sum = vec3_add(sum, normals[i]);
    }
    vec3 axis = vec3_direction(sum, (vec3){0});
    double cosine = 1;
    for (size_t i = 0; i < triangles; i++)
        cosine = fmin(cosine, vec3_dot(axis, normals[i]));
    cluster->axis = narrow(axis);
    cluster->cosine = (float)(cosine - CONE_MARGIN);
    cluster->least_height = (float)least_height;
}

void clusters_fit(cluster_record *cluster, const uint32_t *indices, const float *positions)
{
    size_t count = (size_t)3 * cluster->triangle_count;
    vec3 corners[3 * CLUSTER_SIZE] = {0};
    for (size_t i = 0; i < count; i++)
        corners[i] = vec3_widen(positions + (size_t)3 * indices[i]);
    fit_box(cluster, corners, count);
    fit_cone(cluster, corners, cluster->triangle_count);
}

void clusters_store(scene *s, const culet_mesh_desc *desc, bool is_posed, level_record *levels,
                    uint32_t first)
{
    const uint32_t *indices = s->tables[TABLE_INDICES].rows;
    uint32_t given = 0;
    for (level_record *level = levels; level <= levels + desc->level_count; level++) {
        level->first_cluster = first;
        uint32_t done = 0;
        do {
            cluster_record *cluster = scene_cluster(s, first++);
            *cluster = (cluster_record){
                .first_triangle = done,
                .triangle_count = next_size(desc, level->index_count / 3 - done, &given),
                .is_posed = is_posed,
                .source = NO_PAGE,
            };
            if (!is_posed && cluster->triangle_count > 0)
                clusters_fit(cluster, indices + level->first_index + (size_t)3 * done,
                             desc->positions);
            done += cluster->triangle_count;
        } while (done < level->index_count / 3);
        level->cluster_count = first - level->first_cluster;
    }
}
