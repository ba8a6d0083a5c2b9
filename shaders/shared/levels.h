// The choice of a level of detail. It only adds, multiplies and compares, which Vulkan rounds as
// C does, so that every mode takes the same level.
//
// A level is tolerable beyond some distance. That is measured from a held copy of the eye, which
// follows only when the eye leaves a dead zone around it, a small part of the distance wide. That
// gives hysteresis with no state for each instance. The direction and the zoom are held likewise.
#ifndef CULET_SHARED_LEVELS_H
#define CULET_SHARED_LEVELS_H

#include "job.h"

SHARED_CONSTANT(LOD_NEAREST_OCTAVE, 20); // held eye i serves distances from 2^(i - this)
SHARED_CONSTANT(LOD_DEAD_ZONE_DIVISOR, 32);

SHARED_FUNCTION float magnitude(float value)
{
    return value < 0 ? -value : value;
}

SHARED_FUNCTION float larger(float a, float b)
{
    return a > b ? a : b;
}

SHARED_FUNCTION float row_product(float4 a, float4 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// No less than the square of the most that the transform lengthens any line, sheared or not:
// Gershgorin's bound on the eigenvalues of M M^T.
SHARED_FUNCTION float stretch_squared(instance_record instance)
{
    float xy = magnitude(row_product(instance.rows[0], instance.rows[1]));
    float yz = magnitude(row_product(instance.rows[1], instance.rows[2]));
    float zx = magnitude(row_product(instance.rows[2], instance.rows[0]));
    return larger(row_product(instance.rows[0], instance.rows[0]) + xy + zx,
                  larger(row_product(instance.rows[1], instance.rows[1]) + xy + yz,
                         row_product(instance.rows[2], instance.rows[2]) + yz + zx));
}

SHARED_FUNCTION float offset_along(float4 row, float low, float3 point, float eye_high,
                                   float eye_low)
{
    float position = (row.w - eye_high) + (low - eye_low);
    return row.x * point.x + row.y * point.y + row.z * point.z + position;
}

// From the eye to a point of an instance's mesh.
SHARED_FUNCTION float3 offset_from_eye(instance_record instance, float3 point, float3 eye_high,
                                       float3 eye_low)
{
    float3 low = instance.position_low;
    float3 offset;
    offset.x = offset_along(instance.rows[0], low.x, point, eye_high.x, eye_low.x);
    offset.y = offset_along(instance.rows[1], low.y, point, eye_high.y, eye_low.y);
    offset.z = offset_along(instance.rows[2], low.z, point, eye_high.z, eye_low.z);
    return offset;
}

SHARED_FUNCTION uint eye_for(float distance_squared)
{
    int octave = (int)((asuint(distance_squared) >> 23) + 1) / 2 - 64;
    int held = octave + (int)LOD_NEAREST_OCTAVE;
    return (uint)(held < 0 ? 0 : held >= (int)LOD_EYES ? (int)LOD_EYES - 1 : held);
}

#ifdef __SLANG__
#define READ_ONLY(type) type *
#else
#define READ_ONLY(type) const type *
#endif

// Perspective magnifies what is off its axis, by up to d^2 / z^2 at depth z and distance d. So what
// must be far enough is z^2 / d, and off screen what that would be in a corner.
SHARED_FUNCTION bool is_beyond(READ_ONLY(lod_record) lod, float x, float y, float z,
                               float needed_squared)
{
    float distance_squared = x * x + y * y + z * z;
    float depth = x * lod->forward.x + y * lod->forward.y + z * lod->forward.z;
    float depth_squared = depth * depth;
    if (distance_squared * lod->corner_squared > needed_squared)
        return true;
    // The first test keeps clear of the tiny numbers that a GPU may flush to zero.
    return depth > 1e-8F && depth_squared * depth_squared > needed_squared * distance_squared;
}

SHARED_FUNCTION bool is_beyond_held_eye(READ_ONLY(lod_record) lod, float3 center,
                                        float needed_squared)
{
    float3 held = lod->held_eyes[eye_for(needed_squared)];
    return is_beyond(lod, center.x - held.x, center.y - held.y, center.z - held.z, needed_squared);
}

// Whether what a page was simplified to would stray too far. It goes by the true eye, as pages that
// went by different held ones could disagree and leave a crack.
SHARED_FUNCTION bool is_page_needed(READ_ONLY(lod_record) lod, instance_record instance,
                                    page_bounds page)
{
    float stretch = stretch_squared(instance);
    float pixels = page.error * lod->scale;
    float needed = larger(pixels + page.radius, page.inner_error * lod->scale + page.reach);
    float3 center = offset_from_eye(instance, page.center, lod->eye_high, lod->eye_low);
    bool is_tolerable = lod->is_orthographic != 0 ? pixels * pixels * stretch <= 1
                                                  : is_beyond(lod, center.x, center.y, center.z,
                                                              needed * needed * stretch);
    bool is_slight = page.error * page.error * stretch < lod->least_error * lod->least_error;
    return lod->scale == 0 || !(is_tolerable || is_slight);
}

// `levels` are the mesh's own.
SHARED_FUNCTION uint choose_level(READ_ONLY(lod_record) lod, instance_record instance,
                                  READ_ONLY(mesh_record) mesh, READ_ONLY(level_record) levels)
{
    if (lod->scale == 0 || mesh->level_count == 1)
        return 0;
    float stretch = stretch_squared(instance);
    float radius = mesh->radius;
    if (stretch < 1e-24F || radius < 1e-12F) // a GPU may flush their products to zero
        return 0;
    float3 center = offset_from_eye(instance, mesh->center, lod->eye_high, lod->eye_low);
    uint level = 0;
    for (; level + 1 < mesh->level_count; level++) {
        float pixels = levels[level + 1].error * lod->scale; // at a distance of 1
        float needed = (pixels + radius) * (1 + 1.0F / (float)LOD_DEAD_ZONE_DIVISOR);
        bool is_tolerable = lod->is_orthographic != 0
                                ? pixels * pixels * stretch <= 1
                                : is_beyond_held_eye(lod, center, needed * needed * stretch);
        if (!is_tolerable)
            break;
    }
    return level;
}

#endif
