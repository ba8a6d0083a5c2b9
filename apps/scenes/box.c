#include "box.h"

#include <math.h>

vec3 box_centre(const scene_contents *box)
{
    return vec3_scale(vec3_add(vec3_from(box->min), vec3_from(box->max)), 0.5);
}

vec3 box_size(const scene_contents *box)
{
    return vec3_sub(vec3_from(box->max), vec3_from(box->min));
}

double box_radius(const scene_contents *box)
{
    double radius = vec3_length(vec3_scale(box_size(box), 0.5));
    return radius > 0 ? radius : 1;
}

double box_reach(const scene_contents *box, vec3 origin, vec3 direction)
{
    vec3 corner = {direction.x > 0 ? box->max[0] : box->min[0],
                   direction.y > 0 ? box->max[1] : box->min[1],
                   direction.z > 0 ? box->max[2] : box->min[2]};
    return vec3_dot(vec3_sub(corner, origin), direction);
}

void box_grow(scene_contents *box, const scene_contents *other, bool is_first)
{
    for (int i = 0; i < 3; i++) {
        box->min[i] = is_first ? other->min[i] : fmin(box->min[i], other->min[i]);
        box->max[i] = is_first ? other->max[i] : fmax(box->max[i], other->max[i]);
    }
}

// How far its deepest corner lies in what the plane keeps, in lengths of the plane's normal.
static double slack_to_plane(const scene_contents *box, const double plane[4])
{
    return box_reach(box, (vec3){0}, vec3_from(plane)) + plane[3];
}

bool box_reaches_plane(const scene_contents *box, const double plane[4])
{
    return slack_to_plane(box, plane) >= 0;
}

bool box_clip(scene_contents *box, const double planes[CULET_MAX_CLIP_PLANES][4])
{
    scene_contents kept = *box;
    for (int each = 0; each < CULET_MAX_CLIP_PLANES; each++) {
        const double *plane = planes[each];
        double slack = slack_to_plane(&kept, plane);
        if (slack < 0)
            return false;
        // From the deepest corner, each edge goes only as far as the plane.
        for (int i = 0; i < 3; i++) {
            if (plane[i] > 0)
                kept.min[i] = fmax(kept.min[i], kept.max[i] - slack / plane[i]);
            else if (plane[i] < 0)
                kept.max[i] = fmin(kept.max[i], kept.min[i] - slack / plane[i]);
        }
    }
    *box = kept;
    return true;
}

bool is_direction(const double xyz[3])
{
    return xyz[0] != 0 || xyz[1] != 0 || xyz[2] != 0;
}

bool has_clip_plane(const double planes[CULET_MAX_CLIP_PLANES][4])
{
    bool has_any = false;
    for (int i = 0; i < CULET_MAX_CLIP_PLANES; i++)
        has_any |= is_direction(planes[i]);
    return has_any;
}
