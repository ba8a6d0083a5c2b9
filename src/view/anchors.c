#include "view/anchors.h"

#include "shared/levels.h"

static vec3 drag(vec3 anchor, vec3 eye, double leash)
{
    vec3 offset = vec3_sub(anchor, eye);
    double length = sqrt(vec3_dot(offset, offset));
    return length > leash ? vec3_add(eye, vec3_scale(offset, leash / length)) : anchor;
}

lod_record anchors_follow(lod_anchors *anchors, const camera *c, uint32_t height, float pixels)
{
    lod_record record = {.is_orthographic = c->is_orthographic};
    if (pixels == 0) {
        anchors->placed = false;
        return record;
    }
    double least = height / (2 * c->half_height * pixels);
    double most = least * (1 + 2.0 / LOD_LEASH_DIVISOR);
    anchors->scale = anchors->placed ? fmin(fmax(anchors->scale, least), most) : (least + most) / 2;
    record.scale = (float)anchors->scale;

    for (int i = 0; i < LOD_ANCHORS; i++) {
        // The first anchor also serves all distances below its own, so it has no leash at all.
        double leash = i > 0 ? ldexp(1, i - LOD_NEAREST_OCTAVE) / (LOD_LEASH_DIVISOR + 1) : 0;
        anchors->points[i] = anchors->placed ? drag(anchors->points[i], c->eye, leash) : c->eye;
        record.anchors[i] = narrow(vec3_sub(anchors->points[i], c->eye));
    }
    anchors->placed = true;
    split_point(c->eye, &record.eye_high, &record.eye_low);
    return record;
}
