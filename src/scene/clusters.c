#include "scene/clusters.h"

#include "scene/transform.h"

#include <float.h>

// Covers the rounding of the axis and of the shader's sine.
#define CONE_MARGIN 1e-3

_Static_assert((int)CLUSTER_SIZE == CULET_CLUSTER_TRIANGLES, "culet.h gives the size");

bool clusters_suit(const culet_mesh_desc *desc)
{
    uint32_t corners = desc->indices ? desc->index_count : desc->vertex_count;
    return desc->topology == CULET_TRIANGLES && corners / 3 >= CULET_LARGE_MESH;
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
        double area = sqrt(vec3_dot(normal, normal));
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

void clusters_fit(scene *s, const level_record *level, const float *positions)
{
    const uint32_t *indices = TABLE_ROW(uint32_t, &s->tables[TABLE_INDICES], level->first_index);
    cluster_record *cluster =
        TABLE_ROW(cluster_record, &s->tables[TABLE_CLUSTERS], level->first_cluster);
    for (size_t first = 0; first < level->index_count;
         first += (size_t)3 * CLUSTER_SIZE, cluster++) {
        size_t count = MIN(level->index_count - first, (size_t)3 * CLUSTER_SIZE);
        vec3 corners[3 * CLUSTER_SIZE] = {0};
        for (size_t i = 0; i < count; i++)
            corners[i] = vec3_widen(positions + (size_t)3 * indices[first + i]);
        *cluster = (cluster_record){0};
        fit_box(cluster, corners, count);
        fit_cone(cluster, corners, count / 3);
    }
}
