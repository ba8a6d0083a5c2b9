// Temporal anti-aliasing. Each shot also compares the four modes.
#include "antialiasing.h"

#include <string.h>

enum { SIDE = 32, BYTES = SIDE * SIDE * 4, FRAMES_TO_SETTLE = 50, PHASES = 16 };

static const card TILTED = {0.03, -0.02, 0.6, 0.2};

static void cut(studio *s)
{
    for (int mode = 0; mode < MODE_COUNT; mode++)
        assert_ok(s->f, culet_view_cut(s->renderer, s->views.views[mode]));
}

static void begin(studio *s, float scale)
{
    clear_instances(s);
    cut(s);
    culet_view_desc *desc = &s->views.desc;
    desc->width = desc->height = SIDE;
    desc->look.temporal = true;
    desc->look.render_scale = scale;
    desc->look.background[3] = 0;
}

static void shoot_frames(studio *s, int count)
{
    for (int i = 0; i < count; i++)
        shoot(s);
}

// In one mode, which is quicker. The others need a cut afterwards.
static void draw_frames(studio *s, int count)
{
    const culet_view *view = &s->views.views[CULET_MODE_OCCLUSION];
    assert_ok(s->f, culet_view_update(s->renderer, *view, &s->views.desc));
    for (int i = 0; i < count; i++)
        assert_ok(s->f, culet_render(s->renderer, view, 1));
    picture_free(&s->before);
    s->before = s->shot;
    s->shot = picture_read(s->f, *view, SIDE, SIDE);
}

static void move(studio *s, culet_instance instance, culet_transform where)
{
    assert_ok(s->f, culet_instance_move(s->renderer, instance, &where));
}

void a_still_view_converges_and_stays(void **state)
{
    studio *s = *state;
    for (int half = 0; half < 2; half++) {
        begin(s, half ? 0.5F : 1);
        put(s, s->quad, unlit(grey(1)), transform_of(TILTED, 0));
        draw_frames(s, FRAMES_TO_SETTLE);
        errors found = coverage_errors(s, TILTED);
        assert_true(found.mean < (half ? 0.12 : 0.04) && found.worst < (half ? 0.35 : 0.15));
        for (int i = 0; i <= PHASES; i++) {
            draw_frames(s, 1);
            assert_memory_equal(s->shot.rgba, s->before.rgba, BYTES);
            assert_memory_equal(s->shot.ids, s->before.ids, BYTES);
        }
        // A change that no instance tells of wakes it.
        s->views.desc.look.background[3] = 1;
        draw_frames(s, 1);
        assert_int_equal(bytes_at(&s->shot, (pixel){0, 0})[3], 255);
    }
}

// Any two neighbours span all colours, so clamping to their range would remove no ghost.
static culet_material_desc checkered(studio *s)
{
    static uint8_t texels[SIDE][SIDE][4];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            memset(texels[y][x], (x + y) % 2 * 255, 4);
    culet_material_desc desc = unlit(grey(1));
    desc.maps[CULET_MAP_BASE_COLOR].texture = new_texture(s, SIDE, SIDE, texels, true);
    desc.maps[CULET_MAP_BASE_COLOR].sampler.nearest_when_magnified = true;
    return desc;
}

typedef enum change {
    OPENS,
    SLIDES,
    VANISHES,
    HIDES,
    IS_COVERED,
    IS_UNMASKED,
    FADES,
    CHANGES
} change;

// Afterwards, nothing shows the door as it was.
static void change_door(studio *s, change kind, culet_instance door, culet_instance cover,
                        culet_material_desc wall)
{
    const uint8_t no_tint[4] = {0};
    if (kind == OPENS || kind == SLIDES)
        move(s, door, placed((vector){5, 0, 0}, 0.5));
    else if (kind == VANISHES)
        assert_ok(s->f, culet_instance_destroy(s->renderer, door));
    else if (kind == HIDES)
        assert_ok(s->f, culet_instances_hide(s->renderer, &door, 1, true));
    else if (kind == IS_COVERED)
        put(s, s->quad, wall, placed((vector){0, 0, 1.001}, 1));
    else if (kind == IS_UNMASKED)
        assert_ok(s->f, culet_instances_hide(s->renderer, &cover, 1, false));
    else
        assert_ok(s->f, culet_instances_set_tints(s->renderer, &door, 1, no_tint, 1));
}

void changes_leave_no_ghost(void **state)
{
    studio *s = *state;
    const culet_material_desc wall = checkered(s);
    for (change kind = 0; kind < CHANGES; kind++) {
        uint8_t first[BYTES];
        for (int run = 0; run < 2; run++) {
            begin(s, 1);
            put(s, s->quad, wall, placed(grey(0), 1));
            culet_instance door =
                put(s, s->quad, wall, transform_of(TILTED, kind == SLIDES ? 1e-3 : 1));
            culet_instance cover = put(s, s->quad, wall, placed((vector){0, 0, 4}, 1));
            const uint8_t tint[4] = {run ? 200 : 100, 150, run ? 100 : 200, 255};
            assert_ok(s->f, culet_instances_set_tints(s->renderer, &door, 1, tint, 1));
            assert_ok(s->f, culet_instances_hide(s->renderer, &cover, 1, true));
            draw_frames(s, 4);
            change_door(s, kind, door, cover, wall);
            draw_frames(s, 1);
            if (run == 0)
                memcpy(first, s->shot.rgba, BYTES);
        }
        // A few bits of a hash tell of a change, so a pixel may miss one.
        memcpy(s->before.rgba, first, BYTES);
        if (count_changed(s, 0) > 2)
            fail_msg("change %d leaves a ghost in %u pixels", kind, count_changed(s, 0));
    }
}

void a_moving_edge_stays_smooth(void **state)
{
    studio *s = *state;
    begin(s, 1);
    card c = TILTED;
    culet_instance moving = put(s, s->quad, unlit(grey(1)), transform_of(c, 0));
    for (int frame = 0; frame < 14; frame++) {
        c.x += 0.011;
        c.turn += 0.01;
        move(s, moving, transform_of(c, 0));
        shoot(s);
    }
    errors temporal = coverage_errors(s, c);
    s->views.desc.look.temporal = false;
    shoot(s);
    errors plain = coverage_errors(s, c);
    assert_true(temporal.mean < plain.mean * 2 / 3 && temporal.worst < plain.worst * 2 / 3);
}

static bool is_as_after_a_cut(studio *s)
{
    shoot(s);
    cut(s);
    shoot(s);
    return count_changed(s, 0) == 0;
}

void history_resets_as_the_hzb_does(void **state)
{
    studio *s = *state;
    begin(s, 1);
    culet_view_desc *desc = &s->views.desc;
    put(s, s->quad, unlit(grey(1)), transform_of(TILTED, 0));
    shoot_frames(s, 2);
    assert_false(is_as_after_a_cut(s));

    culet_view *views = s->views.views, first = views[0]; // each changes its mode
    memmove(views, views + 1, (MODE_COUNT - 1) * sizeof *views);
    views[MODE_COUNT - 1] = first;
    assert_false(is_as_after_a_cut(s));

    desc->width++;
    assert_true(is_as_after_a_cut(s));
    desc->look.render_scale = 0.6F;
    assert_true(is_as_after_a_cut(s));
    look_at(s, (vector){0, 0, 2}, grey(0));
    assert_true(is_as_after_a_cut(s));
    desc->camera = (culet_camera){.position = {0, 0, 1}, .panorama = true};
    assert_true(is_as_after_a_cut(s));
    assert_false(is_as_after_a_cut(s));
}

static uint32_t count_off_centre(studio *s)
{
    culet_view_desc plain = s->views.desc;
    plain.look.temporal = false;
    culet_view view = culet_view_create(s->renderer, &plain);
    assert_ok(s->f, culet_render(s->renderer, &view, 1));
    picture exact = picture_read(s->f, view, SIDE, SIDE);
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
        count += exact.ids[i] != s->shot.ids[i] || exact.raw_depth[i] != s->shot.raw_depth[i];
    picture_free(&exact);
    assert_ok(s->f, culet_view_destroy(s->renderer, view));
    return count;
}

void temporal_centres_are_exact_when_asked_for_or_at_rest(void **state)
{
    studio *s = *state;
    begin(s, 0.5F);
    put(s, s->quad, unlit(grey(1)), transform_of(TILTED, 0));
    shoot(s);
    s->views.desc.camera.position[0] += 0.01;
    shoot(s);
    assert_uint_in_range(count_off_centre(s), 1,
                         2 * SIDE); // a pixel's width of a part of the outline
    assert_int_equal(s->shot.stats.counts.main + s->shot.stats.counts.post_visible, 1);
    shoot(s);
    assert_int_equal(count_off_centre(s), 0);
    s->views.desc.outputs = 1 << CULET_IDS;
    s->views.desc.camera.position[0] += 0.01;
    shoot(s);
    assert_int_equal(count_off_centre(s), 0);
}
