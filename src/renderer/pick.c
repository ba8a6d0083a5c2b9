// Picks from a small patch of a view's pictures, which is copied to the CPU.
#include "renderer/renderer.h"

#include "frame/copy.h"
#include "view/camera_helpers.h"

#include <stdlib.h>

enum { MARGIN = 2 }; // a neighbour to span a plane, and the next to confirm it

// A plane that a pixel cannot confirm counts as missing it by so many pixels' widths.
#define UNCONFIRMED 0.02

// The parts of the buffer, in their order.
typedef struct patch {
    const float4 *normals; // if the frame made them
    const uint32_t *ids;
    const float *raw_depths;
    const readback *from;
    sized_camera camera;
} patch;

// In the viewport, or a step from one pixel to another.
typedef struct pixel {
    int x, y;
} pixel;

static culet_result add_patch_copies(frame *f, const view_targets *targets, readback *pending)
{
    const culet_output outputs[] = {CULET_NORMALS, CULET_IDS, CULET_DEPTH};
    uint64_t offsets[COUNT_OF(outputs) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        uint64_t texel_bytes =
            picture_of(targets, outputs[i]) ? output_desc_of(outputs[i])->texel_bytes : 0;
        offsets[i + 1] = offsets[i] + texel_bytes * pending->texels.width * pending->texels.height;
    }
    TRY(gpu_create_buffer(f->gpu, "pick", MEMORY_READBACK, offsets[COUNT_OF(outputs)],
                          &pending->buffer));
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if (offsets[i + 1] > offsets[i])
            add_image_download(f, picture_of(targets, outputs[i]), pending->texels,
                               (gpu_staged){.buffer = pending->buffer, .offset = offsets[i]});
    graph_export(&f->graph, pending->buffer, USE_HOST_READ);
    pending->has_normals = offsets[1] > 0;
    return CULET_OK;
}

static patch patch_of(const readback *from)
{
    const culet_rect *viewport = &from->settings.viewport;
    size_t count = (size_t)from->texels.width * from->texels.height;
    const float4 *normals = (const void *)from->buffer->mapped;
    const uint32_t *ids = (const void *)(normals + (from->has_normals ? count : 0));
    return (patch){from->has_normals ? normals : NULL, ids, (const void *)(ids + count), from,
                   camera_sized(&from->settings.camera, viewport->width, viewport->height)};
}

static size_t index_of(const patch *p, pixel at)
{
    const culet_rect *texels = &p->from->texels;
    return ((size_t)at.y - texels->y) * texels->width + ((size_t)at.x - texels->x);
}

static uint32_t id_at(const patch *p, pixel at)
{
    const culet_rect *texels = &p->from->texels;
    bool is_inside =
        (uint32_t)at.x - texels->x < texels->width && (uint32_t)at.y - texels->y < texels->height;
    return is_inside ? p->ids[index_of(p, at)] : 0;
}

static float depth_at(const patch *p, pixel at)
{
    float depth = p->raw_depths[index_of(p, at)];
    output_desc_of(CULET_DEPTH)->convert(&p->from->settings, (unsigned char *)&depth, 1);
    return depth;
}

static pixel_ray ray_at(const patch *p, pixel at)
{
    return camera_ray(&p->camera, at.x + 0.5, at.y + 0.5);
}

static vec3 point_at(const patch *p, pixel at)
{
    return ray_point(ray_at(p, at), depth_at(p, at));
}

// Leaves `*best` alone if the area shows nothing.
static bool find_hit(const patch *p, pixel *best)
{
    const culet_rect *texels = &p->from->texels, *viewport = &p->from->settings.viewport;
    const culet_area *area = &p->from->area;
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < texels->width * texels->height; i++) {
        pixel at = {(int)(texels->x + i % texels->width), (int)(texels->y + i / texels->width)};
        // From the area's centre, in half pixels.
        int64_t x = 2 * ((int64_t)at.x + viewport->x - area->x) + 1 - area->width;
        int64_t y = 2 * ((int64_t)at.y + viewport->y - area->y) + 1 - area->height;
        int64_t squared = x * x + y * y;
        if (p->ids[i] == 0 || llabs(x) >= area->width || llabs(y) >= area->height)
            continue;
        if (squared < least || (squared == least && depth_at(p, at) < depth_at(p, *best))) {
            least = squared;
            *best = at;
        }
    }
    return least < INT64_MAX;
}

// The next two pixels in one direction, as far as they show the same object.
typedef struct spoke {
    int count;
    vec3 points[MARGIN]; // relative to the hit
} spoke;

static spoke spoke_of(const patch *p, pixel hit, pixel step)
{
    spoke made = {0};
    pixel at = {hit.x + step.x, hit.y + step.y};
    while (made.count < MARGIN && id_at(p, at) == id_at(p, hit)) {
        made.points[made.count++] = vec3_sub(point_at(p, at), point_at(p, hit));
        at = (pixel){at.x + step.x, at.y + step.y};
    }
    return made;
}

// Any two neighbours span a plane. Where one lies over a crease or a step, the pixel behind it is
// off that plane, so the one that those pixels miss least is the hit's own face.
static vec3 fit_normal(const patch *p, pixel hit)
{
    static const pixel steps[] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                  {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    spoke spokes[COUNT_OF(steps)];
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        spokes[i] = spoke_of(p, hit, steps[i]);
    vec3 below = ray_point(ray_at(p, (pixel){hit.x, hit.y + 1}), depth_at(p, hit));
    double pixel_size = vec3_length(vec3_sub(below, point_at(p, hit)));
    vec3 to_eye = vec3_fast_normalize(vec3_scale(ray_at(p, hit).step, -1));

    vec3 best = to_eye; // of a speck or a thread, which spans no plane
    double least = INFINITY;
    for (size_t i = 0; i < COUNT_OF(steps) * COUNT_OF(steps); i++) {
        size_t a = i / COUNT_OF(steps), b = i % COUNT_OF(steps);
        if (!spokes[a].count || !spokes[b].count ||
            steps[a].x * steps[b].y >= steps[a].y * steps[b].x) // anticlockwise, to face the eye
            continue;
        vec3 normal = vec3_direction(vec3_cross(spokes[a].points[0], spokes[b].points[0]), to_eye);
        double facing = vec3_dot(normal, to_eye);
        double miss = 1e-6 / facing; // where nothing is confirmed, a step is the less likely
        for (int side = 0; side < 2; side++) {
            const spoke *s = &spokes[side ? b : a];
            miss += s->count < MARGIN ? UNCONFIRMED
                                      : fabs(vec3_dot(normal, s->points[1])) / facing / pixel_size;
        }
        if (facing > 0 && miss < least) {
            least = miss;
            best = normal;
        }
    }
    return best;
}

static culet_hit hit_of(const readback *from)
{
    const patch p = patch_of(from);
    pixel at = {0};
    if (!find_hit(&p, &at))
        return (culet_hit){0};
    const float4 *shading = p.normals ? &p.normals[index_of(&p, at)] : NULL;
    vec3 normal = shading ? (vec3){shading->x, shading->y, shading->z} : fit_normal(&p, at);
    culet_hit hit = {
        .id = id_at(&p, at),
        .x = (uint32_t)at.x + from->settings.viewport.x,
        .y = (uint32_t)at.y + from->settings.viewport.y,
        .depth = depth_at(&p, at),
        .distance = depth_at(&p, at) * vec3_length(ray_at(&p, at).step),
        .normal = {(float)normal.x, (float)normal.y, (float)normal.z},
    };
    vec3_store(vec3_add(p.camera.volume.eye, point_at(&p, at)), hit.position);
    return hit;
}

static culet_result request(culet_renderer *r, culet_view handle, culet_area area,
                            culet_readback *ticket)
{
    if (!r)
        return CULET_ERROR_ARGUMENT;
    if (MAX(area.width, area.height) > CULET_MAX_PICK_SIZE)
        return FAIL(&r->ctx, CULET_ERROR_LIMIT,
                    "a pick of %ux%u is past the limit of %d a side; coverage takes any area",
                    area.width, area.height, CULET_MAX_PICK_SIZE);
    const readback asked = {
        .kind = READBACK_PICK, .output = CULET_IDS, .area = area_of(area), .margin = MARGIN};
    return readback_request(r, handle, asked, add_patch_copies, ticket);
}

culet_readback culet_view_request_pick(culet_renderer *r, culet_view handle, culet_area area)
{
    culet_readback ticket = {0};
    (void)request(r, handle, area, &ticket);
    return ticket;
}

culet_result culet_readback_take_pick(culet_renderer *r, culet_readback ticket, culet_wait wait,
                                      culet_hit *hit)
{
    REQUIRE(r, "hit", hit);
    const readback *pending;
    TRY(readback_find(r, ticket, READBACK_PICK, &pending));
    TRY(gpu_reach(&r->gpu, pending->submission, wait));
    *hit = pending->buffer ? hit_of(pending) : (culet_hit){0};
    readback_end(r, ticket);
    return CULET_OK;
}

culet_result culet_view_pick(culet_renderer *r, culet_view handle, culet_area area, culet_hit *hit)
{
    REQUIRE(r, "hit", hit);
    culet_readback ticket;
    TRY(request(r, handle, area, &ticket));
    culet_result result = culet_readback_take_pick(r, ticket, CULET_WAIT, hit);
    readback_end(r, ticket);
    return result;
}
