// What is hidden, in another layer or cut away: it must stop occluding and casting at once.
#include "acceptance.h"
#include "fixtures.h"

#include <string.h>

static void hide(script *s, uint32_t object, bool hidden)
{
    script_check(s, culet_instances_hide(s->renderer, &s->instances[object], 1, hidden));
}

static void move_to_second_layer(script *s, uint32_t object)
{
    script_check(s, culet_instances_set_layers(s->renderer, &s->instances[object], 1, 2));
}

// The current view keeps what lies below `limit` along a direction.
static void keep_below(script *s, vec3 direction, double limit)
{
    const double plane[4] = {-direction.x, -direction.y, -direction.z, limit};
    memcpy(s->view->desc.draw.clip_planes[0], plane, sizeof plane);
}

// ---- A wall that comes and goes -----------------------------------------------------------------

enum {
    WHOLE,
    WHOLE_STILL,
    WALL_HIDDEN,
    WALL_BACK,
    CUT_AWAY,
    CAPPED,
    OPEN,
    LAYERED,
    LAYERED_STILL,
    YARD_STEPS
};

static void play_sections(script *s)
{
    const vec3 to_eye = {0, 0, 1};
    uint32_t step = s->frame;
    hide(s, YARD_WALL, step == WALL_HIDDEN);
    if (step == LAYERED)
        move_to_second_layer(s, YARD_WALL);

    script_look(s, 128, 96, YARD_EYE, AHEAD);
    s->view->desc.outputs = 1 << CULET_NORMALS;
    s->view->desc.draw.no_caps = step == OPEN;
    if (step == CUT_AWAY || step == CAPPED || step == OPEN)
        keep_below(s, to_eye, step == CUT_AWAY ? -1 : 0);

    if (step == WALL_HIDDEN || step == CUT_AWAY || step == OPEN)
        expect_cubes_shown(s);
    else
        expect_covers(s, YARD_WALL, (culet_rect){40, 30, 48, 36});
    if (step == WHOLE_STILL || step == LAYERED_STILL)
        expect_cubes_hidden(s);
    if (step == WALL_HIDDEN || step == CUT_AWAY) {
        expect_pixels(s, YARD_WALL, 0);
        expect_exactly(s, MEASURE_OUTSIDE_FRUSTUM, step == CUT_AWAY ? 2 : 1); // with the marker
    }
    if (step < LAYERED)
        return;

    script_add_view(s);
    script_look(s, 128, 96, YARD_EYE, AHEAD);
    s->view->desc.draw.layers = 1;
    expect_cubes_shown(s);
    expect_pixels(s, YARD_WALL, 0);
}

const acceptance_scene sections_scene = {
    ACCEPTANCE("sections", "sections", YARD_STEPS,
               "a wall is hidden, cut away, capped and put in another layer"),
    .build = yard_build,
    .play = play_sections,
};

// ---- A roof that comes and goes -----------------------------------------------------------------

enum { FLOOR = 1, ROOF };
enum { ROOFED, ROOF_HIDDEN, ROOF_CUT_THROUGH, ROOF_CUT_AWAY, ROOF_BACK, ROOF_LAYERED, ROOF_STEPS };

static void build_cutaway(script *s)
{
    script_add(s, (object_desc){.at = {0, -0.5, 0}, .size = {60, 1, 60}, .paint = GREY});
    script_add(s, cube_at((vec3){0, 4, 0}, 2));
    script_set_sun(s, (vec3){0, 1, 0});
}

static void play_cutaway(script *s)
{
    const vec3 up = {0, 1, 0}, origin = {0};
    uint32_t step = s->frame;
    hide(s, ROOF, step == ROOF_HIDDEN);
    if (step == ROOF_LAYERED)
        move_to_second_layer(s, ROOF);

    script_look_lit(s, 96, 72, (vec3){0, 8, 10}, origin);
    s->view->desc.draw.layers = 1;
    if (step == ROOF_CUT_THROUGH || step == ROOF_CUT_AWAY)
        keep_below(s, up, step == ROOF_CUT_AWAY ? 2 : 4);

    bool is_there = step == ROOFED || step == ROOF_CUT_THROUGH || step == ROOF_BACK;
    expect_shade(s, FLOOR, origin, (vec3){-4, 0, 2}, is_there);
    expect_covers(s, is_there ? ROOF : FLOOR, script_pixel(s, (vec3){0, 4, 0}));
}

const acceptance_scene cutaway_scene = {
    ACCEPTANCE("sections", "cutaway", ROOF_STEPS,
               "a roof casts no shadow while it is hidden or cut away"),
    .build = build_cutaway,
    .play = play_cutaway,
};
