// A camera as the GPU has it. Only view/projection.c and lib/projection.slang know its terms.
#ifndef CULET_SHARED_CAMERA_H
#define CULET_SHARED_CAMERA_H

#include "arithmetic.h"

SHARED_CONSTANT(SUBPIXEL_BITS, 8); // of the compute rasterizer's grid

// It lies at a multiple of 16 bytes, so that it can be loaded in wide words.
SHARED_STRUCT(camera_record)
{
    // For a point r relative to the eye, at distance d = forward . r, clip space is
    // (x_row . r, y_row . r, depth.x * d + depth.y, depth.z * d + depth.w).
    float4 depth;
    float3 eye_high;
    float3 eye_low;
    float3 x_row;
    float3 y_row;
    float3 forward;

    float snap;  // how far, in pixels, the rasterizer may move a vertex
    float2 size; // in pixels

    // The way back: at w = 1, the point (x, y) of clip space is off the axis by
    // to_center + x * x_step + y * y_step.
    float3 to_center;
    float3 x_step;
    float3 y_step;
    float pixel; // the longer side of one, at w = 1
};

// The distance along the view axis that a value of the depth buffer stands for. A step with all
// that rounding has taken makes it the nearest float, in all but about one case in a million.
SHARED_FUNCTION float distance_of_depth(float4 terms, float depth)
{
    float above = terms.y - depth * terms.w; // both of these products are exact
    float below = depth * terms.z - terms.x;
    float inverse = reciprocal(below);
    float estimate = above * inverse;
    float rest =
        (above - estimate * below) - product_error(estimate, below) +
        (sum_error(terms.y, -depth * terms.w) - estimate * sum_error(depth * terms.z, -terms.x));
    return depth == 0 ? asfloat(0x7F800000U) : estimate + rest * inverse;
}

#endif
