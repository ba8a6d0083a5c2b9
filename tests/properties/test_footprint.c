// The culler's outcomes on random boxes, against the boxes' true shapes.
#include "pyramid.h"
#include "true_box.h"

#include "shader_code.h"
#include "shared/probe.h"

#include "renderer/renderer.h"
#include "scene/transform.h"

enum { SEEDS = 96, BOXES = 4 * PROBE_THREADS };

// Boxes about a wall that faces the camera.
typedef struct trial {
    uint32_t seed;
    dice dice;
    camera camera;
    camera_record projection;
    double snap; // how far, in pixels, rounding to the rasterizer's grid moves a vertex
    wall_kind wall;
    double wall_distance;
    depth_picture picture;
    instance_record instances[BOXES];
    mesh_record meshes[BOXES];
    probe_answer answers[BOXES];

    // Of all seeds.
    uint32_t outside, between_samples, hidden, seen, well_behind;
} trial;

// ---- Random cameras and boxes -------------------------------------------------------------------

static vec3 roll_vector(dice *d, double most)
{
    double x = between(d, -most, most);
    double y = between(d, -most, most);
    return (vec3){x, y, between(d, -most, most)};
}

static void roll_camera(fixture *f, trial *t)
{
    dice *d = &t->dice;
    double distance = t->wall_distance = log_between(d, 0.01, 1e4);
    vec3 eye = roll_vector(d, distance * (one_in(d, 3) ? 1e6 : 1));
    vec3 forward = one_in(d, 4) ? (vec3){0, 0, -1} : roll_vector(d, 1);
    vec3 up = one_in(d, 2) ? (vec3){0, 1, 0} : roll_vector(d, 1);
    culet_camera desc = {
        .position = {eye.x, eye.y, eye.z},
        .forward = {forward.x, forward.y, forward.z},
        .up = {up.x, up.y, up.z},
    };
    desc.near_plane = distance * log_between(d, 1e-4, 0.9);
    desc.far_plane = distance * log_between(d, 2, 50);
    // Of the longer side, so that a single row does not see all round.
    double opening = (double)t->picture.height / MAX(t->picture.width, t->picture.height);
    opening *= log_between(d, 0.02, 3);
    if (one_in(d, 3)) {
        desc.ortho_height = 2 * distance * opening;
        desc.near_plane *= one_in(d, 2) ? -1 : 1;
    } else {
        desc.fov_y = 2 * atan(opening);
        desc.far_plane *= one_in(d, 2);
    }
    uint32_t bits = f->renderer->gpu.limits.subPixelPrecisionBits;
    assert_ok(f, camera_from_desc(&f->renderer->ctx, &desc, &t->camera));
    const view_volume volume = volume_of(&t->camera, t->picture.width, t->picture.height);
    t->projection = projection_of(&volume, bits);
    t->snap = ldexp(0.5, -(int)bits);
}

static double pixel_width(const trial *t, double distance)
{
    return 2 * t->camera.half_height / t->picture.height *
           (t->camera.is_orthographic ? 1 : distance);
}

// In pixels from the middle of the picture: often a hair from a sample, and at times off screen.
static double roll_offset(trial *t, uint32_t size)
{
    dice *d = &t->dice;
    double place = one_in(d, 8) ? between(d, -1, 2) * size : between(d, 0, 1) * size;
    if (one_in(d, 2))
        place = floor(place) + 0.5 + t->snap * between(d, -2, 2);
    return place - size / 2.0;
}

static double roll_distance(trial *t)
{
    switch (below(&t->dice, 8)) {
    case 0:
        return t->wall_distance;
    case 1:
        return t->wall_distance * (1 + between(&t->dice, -1e-6, 1e-6));
    case 2:
        return t->camera.near_plane * between(&t->dice, -1, 2);
    case 3:
        return t->wall_distance * between(&t->dice, -0.5, 1);
    default:
        return t->wall_distance * log_between(&t->dice, 1, 4);
    }
}

// Square to the camera, where a rectangle fits tightly, or else turned and sheared.
static void roll_axes(trial *t, vec3 axes[3])
{
    dice *d = &t->dice;
    const vec3 square[3] = {t->camera.right, t->camera.up, t->camera.forward};
    bool is_square = one_in(d, 2);
    do {
        for (int i = 0; i < 3; i++)
            axes[i] = is_square ? square[i] : roll_vector(d, 1);
    } while (fabs(vec3_dot(axes[0], vec3_cross(axes[1], axes[2]))) < 0.1);
    for (int i = 0; i < 3; i++)
        axes[i] = vec3_scale(axes[i], one_in(d, 2) ? -1 : 1);
}

// Puts one corner at a chosen place, since it is there that margins are needed.
static void roll_box(trial *t, instance_record *instance, mesh_record *mesh)
{
    dice *d = &t->dice;
    double distance = roll_distance(t);
    double pixel = pixel_width(t, distance);
    vec3 position = vec3_add(t->camera.eye, vec3_scale(t->camera.forward, distance));
    position =
        vec3_add(position, vec3_scale(t->camera.right, pixel * roll_offset(t, t->picture.width)));
    position =
        vec3_add(position, vec3_scale(t->camera.up, pixel * roll_offset(t, t->picture.height)));

    double size = one_in(d, 12) ? t->wall_distance * log_between(d, 0.01, 2)
                                : pixel_width(t, t->wall_distance) * log_between(d, 0.1, 30);
    size = MIN(size, 2 * t->wall_distance);
    double scale = log_between(d, 0.01, 100);
    double drift = one_in(d, 3) ? 0 : t->wall_distance * log_between(d, 1e-3, 30);
    vec3 axes[3];
    float center[3];
    float extent[3];
    roll_axes(t, axes);
    for (int i = 0; i < 3; i++) {
        axes[i] = vec3_scale(axes[i], scale);
        center[i] = (float)(between(d, -drift, drift) / scale);
        extent[i] = one_in(d, 12) ? 0 : (float)(size * log_between(d, 0.1, 1) / scale);
        position = vec3_add(position, vec3_scale(axes[i], (double)extent[i] - center[i]));
    }
    *mesh = (mesh_record){.center = {center[0], center[1], center[2]},
                          .extent = {extent[0], extent[1], extent[2]}};
    float3 x = narrow(axes[0]);
    float3 y = narrow(axes[1]);
    float3 z = narrow(axes[2]);
    float3 high;
    split_point(position, &high, &instance->position_low);
    instance->rows[0] = (float4){x.x, y.x, z.x, high.x};
    instance->rows[1] = (float4){x.y, y.y, z.y, high.y};
    instance->rows[2] = (float4){x.z, y.z, z.z, high.z};
}

static void roll_trial(fixture *f, trial *t)
{
    t->dice = (dice){t->seed};
    roll_size(&t->dice, &t->picture);
    roll_camera(f, t);
    vec3 wall;
    assert_true(project_point(&t->projection, (vec3){0, 0, t->wall_distance}, &wall));
    t->wall = (wall_kind)(t->seed % WALL_KINDS);
    roll_wall(&t->dice, &t->picture, t->wall, (float)wall.z);
    for (int i = 0; i < BOXES; i++)
        roll_box(t, &t->instances[i], &t->meshes[i]);
}

// ---- What the GPU says --------------------------------------------------------------------------

static VkDeviceAddress stage(fixture *f, const void *data, size_t bytes)
{
    gpu_staged staged;
    assert_ok(f, batch_stage(f->renderer->frame.batch, bytes, &staged));
    memcpy(staged.data, data, bytes);
    return use_staged(&f->renderer->frame, staged, USE_COMPUTE_READ);
}

static void ask_gpu(fixture *f, trial *t)
{
    view v = {0};
    frame *building = begin_pyramid(f, &v, &t->picture);
    gpu_resource *answers;
    assert_ok(f, gpu_create_buffer(building->gpu, "answers", MEMORY_READBACK, sizeof t->answers,
                                   &answers));
    const probe_args args = {
        .camera = stage(f, &t->projection, sizeof t->projection),
        .instances = stage(f, t->instances, sizeof t->instances),
        .meshes = stage(f, t->meshes, sizeof t->meshes),
        .answers = graph_use_all(&building->graph, answers, USE_COMPUTE_WRITE),
        .mips = v.targets.hzb->mips,
    };
    shader_call call = CALL(building, KERNEL(probe, probe_boxes), args);
    bind_image(building, &call, 0, v.targets.hzb, USE_COMPUTE_SAMPLE);
    add_dispatch(building, "probe", call, BOXES / PROBE_THREADS);
    finish_pyramid(f, &v, answers);
    memcpy(t->answers, answers->mapped, sizeof t->answers);
    gpu_retire(building->gpu, &answers);
}

// ---- What is true -------------------------------------------------------------------------------

#define EXPECT(t, index, condition)                                                                \
    do {                                                                                           \
        if (!(condition))                                                                          \
            fail_msg("seed %u, box %d: %s is false", (t)->seed, index, #condition);                \
    } while (0)

// The corners of a box, as far as they bound it.
typedef struct outline {
    vec3 low, high; // pixels and depth; all of them if it reaches behind the eye
    double least_distance;
} outline;

static bool is_in_frustum(const trial *t, vec3 p)
{
    return p.x > 0 && p.x < t->picture.width && p.y > 0 && p.y < t->picture.height && p.z > 0 &&
           p.z < 1;
}

static outline check_corners(const trial *t, int index, const true_box *box)
{
    const probe_answer *answer = &t->answers[index];
    const vec3 most = {INFINITY, INFINITY, INFINITY};
    outline o = {.low = most, .high = vec3_scale(most, -1), .least_distance = INFINITY};
    for (int i = 0; i < 8; i++) {
        vec3 corner = true_box_point(box, (vec3){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1});
        o.least_distance = fmin(o.least_distance, corner.z);
        vec3 p;
        if (!project_point(&t->projection, corner, &p)) {
            o.low = vec3_scale(most, -1);
            o.high = most;
            continue;
        }
        o.low = (vec3){fmin(o.low.x, p.x), fmin(o.low.y, p.y), fmin(o.low.z, p.z)};
        o.high = (vec3){fmax(o.high.x, p.x), fmax(o.high.y, p.y), fmax(o.high.z, p.z)};
        if (is_in_frustum(t, p)) {
            EXPECT(t, index, !answer->is_outside);
            EXPECT(t, index, answer->is_between_samples || answer->nearest >= p.z);
        }
    }
    return o;
}

// Where the box itself just misses a sample, its snapped triangles may still cover it.
static double depth_at_sample(const trial *t, const true_box *box, uint32_t x, uint32_t y)
{
    double depth = true_box_depth(box, x + 0.5, y + 0.5);
    for (int i = 0; i < 4 && depth < 0; i++)
        depth = true_box_depth(box, x + 0.5 + (i & 1 ? t->snap : -t->snap),
                               y + 0.5 + (i & 2 ? t->snap : -t->snap));
    return depth;
}

static uint32_t pixel_within(double place, uint32_t size)
{
    return (uint32_t)fmin(fmax(place, 0), size);
}

// Returns whether the box shows in any pixel.
static bool check_samples(const trial *t, int index, const true_box *box, const outline *o)
{
    const probe_answer *answer = &t->answers[index];
    const depth_picture *p = &t->picture;
    uint2 first = {pixel_within(o->low.x, p->width), pixel_within(o->low.y, p->height)};
    uint2 end = {pixel_within(o->high.x + 1, p->width), pixel_within(o->high.y + 1, p->height)};
    bool shows = false;
    for (uint32_t y = first.y; y < end.y; y++) {
        for (uint32_t x = first.x; x < end.x; x++) {
            double depth = depth_at_sample(t, box, x, y);
            if (depth < 0)
                continue;
            EXPECT(t, index, !answer->is_outside && !answer->is_between_samples);
            EXPECT(t, index, x >= answer->first.x && x < answer->end.x);
            EXPECT(t, index, y >= answer->first.y && y < answer->end.y);
            EXPECT(t, index, answer->nearest >= (float)depth);
            shows |= (float)depth >= p->pixels[y * p->width + x];
        }
    }
    return shows;
}

static void check_box(trial *t, int index)
{
    const probe_answer *answer = &t->answers[index];
    true_box box = true_box_of(&t->projection, &t->instances[index], &t->meshes[index]);
    outline o = check_corners(t, index, &box);
    bool shows = check_samples(t, index, &box, &o);
    EXPECT(t, index, !(shows && answer->is_hidden));

    bool is_judged = !answer->is_outside && !answer->is_between_samples;
    bool is_well_behind = t->wall == WALL_WHOLE && o.least_distance > 1.1 * t->wall_distance;
    EXPECT(t, index, answer->is_hidden || !is_well_behind);
    t->outside += answer->is_outside;
    t->between_samples += answer->is_between_samples;
    t->hidden += is_judged && answer->is_hidden;
    t->well_behind += is_judged && is_well_behind;
    t->seen += shows;
}

static void no_box_is_culled_that_shows_and_those_behind_a_wall_are(void **state)
{
    fixture *f = *state;
    static trial t;
    for (t.seed = 0; t.seed < SEEDS; t.seed++) {
        roll_trial(f, &t);
        ask_gpu(f, &t);
        for (int i = 0; i < BOXES; i++)
            check_box(&t, i);
    }

    print_message("%u outside, %u between samples, %u hidden (%u well behind a wall), %u seen\n",
                  t.outside, t.between_samples, t.hidden, t.well_behind, t.seen);
    const uint32_t enough = SEEDS * BOXES / 50;
    assert_true(t.outside > enough && t.between_samples > enough);
    assert_true(t.hidden > t.well_behind + enough && t.well_behind > enough && t.seen > enough);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(no_box_is_culled_that_shows_and_those_behind_a_wall_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
