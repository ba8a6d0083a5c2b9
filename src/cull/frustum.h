// The CPU's test of a box against a job's frustum and clip planes, in doubles.
#ifndef CULET_CULL_FRUSTUM_H
#define CULET_CULL_FRUSTUM_H

#include "scene/transform.h"
#include "view/projection.h"

#include "shared/job.h"

// Of a picture that is wider and higher by `margin` pixels.
frustum frustum_of_job(const job_record *job, double margin);

static inline double sum_of_magnitudes(vec3 v)
{
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

// Whether a box within an instance lies outside any of the planes from `first` on. Inline, as
// `direct` calls it for every instance.
static inline bool frustum_excludes(const frustum *f, uint32_t first,
                                    const instance_record *instance, float3 box_center,
                                    float3 box_extent)
{
    const float4 *rows = instance->rows;
    const vec3 x = {rows[0].x, rows[1].x, rows[2].x};
    const vec3 y = {rows[0].y, rows[1].y, rows[2].y};
    const vec3 z = {rows[0].z, rows[1].z, rows[2].z};
    vec3 c = widen(box_center);
    vec3 e = widen(box_extent);
    vec3 high = {rows[0].w, rows[1].w, rows[2].w};
    vec3 position = vec3_add(vec3_sub(high, f->eye), widen(instance->position_low));
    vec3 center = vec3_add(vec3_add(position, vec3_scale(x, c.x)),
                           vec3_add(vec3_scale(y, c.y), vec3_scale(z, c.z)));
    double size = sum_of_magnitudes(position) + sum_of_magnitudes(high) / (1 << 24) +
                  sum_of_magnitudes(x) * (fabs(c.x) + e.x) +
                  sum_of_magnitudes(y) * (fabs(c.y) + e.y) +
                  sum_of_magnitudes(z) * (fabs(c.z) + e.z);
    for (uint32_t i = first; i < f->count; i++) {
        const plane *p = &f->planes[i];
        double radius = fabs(vec3_dot(p->normal, x)) * e.x + fabs(vec3_dot(p->normal, y)) * e.y +
                        fabs(vec3_dot(p->normal, z)) * e.z;
        double slack = size * p->rounding + p->offset_rounding;
        if (vec3_dot(p->normal, center) + p->offset + radius + slack < 0)
            return true;
    }
    return false;
}

#endif
