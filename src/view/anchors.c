#include "view/anchors.h"

#include "shared/levels.h"

static vec3 drag(vec3 anchor, vec3 eye, double leash)
{
    vec3 offset = vec3_sub(anchor, eye);
    double length = sqrt(vec3_dot(offset, offset));
    return length > leash ? vec3_add(eye, vec3_scale(offset, leash / length)) : anchor;
}

// Keeps a value from `least` to a little above it, and moves it no further than that takes.
static double trail(double value, double least, bool placed)
{
    double most = least * (1 + 1.0 / LOD_LEASH_DIVISOR);
    return placed ? fmin(fmax(value, least), most) : (least + most) / 2;
}

static void follow_lens(lod_anchors *anchors, const camera *c, culet_rect viewport, float pixels)
{
    double aspect = (double)viewport.width / viewport.height;
    anchors->scale =
        trail(anchors->scale, viewport.height / (2 * c->half_height * pixels), anchors->placed);
    anchors->corner = trail(
        anchors->corner, c->half_height * c->half_height * (1 + aspect * aspect), anchors->placed);
    anchors->forward =
        anchors->placed ? drag(anchors->forward, c->forward, 0.5 / LOD_LEASH_DIVISOR) : c->forward;
}

lod_record anchors_follow(lod_anchors *anchors, const camera *c, culet_rect viewport, float pixels)
{
    if (pixels == 0) {
        anchors->placed = false;
        return (lod_record){0};
    }
    follow_lens(anchors, c, viewport, pixels);
    lod_record record = {
        .scale = (float)anchors->scale,
        .is_orthographic = c->is_orthographic,
        .forward = narrow(vec3_direction(anchors->forward, c->forward)),
        .corner_squared = (float)(1 / ((1 + anchors->corner) * (1 + anchors->corner))),
    };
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
