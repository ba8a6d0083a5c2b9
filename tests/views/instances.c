// Hiding, layers, selection, and the other properties that change in bulk.
#include "views.h"

#include <stdlib.h>
#include <string.h>

static void what_is_hidden_neither_occludes_nor_casts(void **state)
{
    studio *s = *state;
    set_daylight(s, (beam){{0, 0.1, 1}, grey(3)}, grey(0));
    s->views.desc.look.no_shadows = false;
    put(s, s->quad, surface(grey(0.8), 0, 1), placed(grey(0), 0.5));
    culet_instance roof = put_box(s, (vector){0, 0, 2}, (vector){1, 1, 0.1});
    shoot(s);
    shoot(s);
    assert_int_equal(s->shot.stats.counts.post_occluded, 1);
    assert_ok(s->f, culet_instances_hide(s->renderer, &roof, 1, true));
    assert_int_equal(explain(s, roof).fate, CULET_FATE_HIDDEN);
    assert_int_equal(picture_count(&s->shot, 1), MIDDLE * MIDDLE);
    assert_true(bytes_at(&s->shot, CENTER)[0] > 200);

    assert_ok(s->f, culet_instances_hide(s->renderer, &roof, 1, false));
    assert_ok(s->f, culet_instances_set_layers(s->renderer, &roof, 1, 2));
    shoot(s);
    assert_int_equal(id_at(s, CENTER), 2);
    s->views.desc.draw.layers = 1;
    shoot(s);
    assert_int_equal(id_at(s, CENTER), 1);
    assert_true(bytes_at(&s->shot, CENTER)[0] > 200);
}

static void views_of_one_frame_show_their_own_layers(void **state)
{
    studio *s = *state;
    const uint32_t layers[] = {0, 1U << 31, 6}, masks[] = {0, 1U << 31 | 1, 1, 8},
                   seen[] = {3, 2, 1, 0};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        culet_instance made = put(s, s->quad, unlit(grey(1)), placed((vector){0, 0, (double)i}, 1));
        assert_ok(s->f, culet_instances_set_layers(s->renderer, &made, 1, layers[i]));
    }
    for (size_t i = 0; i < MODE_COUNT; i++) {
        s->views.desc.draw.layers = masks[i];
        assert_ok(s->f, culet_view_update(s->renderer, s->views.views[i], &s->views.desc));
    }
    assert_ok(s->f, culet_render(s->renderer, s->views.views, MODE_COUNT));
    for (size_t i = 0; i < MODE_COUNT; i++) {
        picture own = picture_read(s->f, s->views.views[i], SIZE, SIZE);
        assert_int_equal(picture_count(&own, seen[i]), SIZE * SIZE);
        picture_free(&own);
    }
}

static void the_selection_has_an_outline(void **state)
{
    studio *s = *state;
    put(s, s->quad, unlit(grey(1)), placed(grey(0), 1));
    culet_instance chosen = put(s, s->quad, unlit(grey(1)), placed((vector){0, 0, 1}, 0.5));
    s->views.desc.look.selection_color[2] = 1;
    shoot(s);
    assert_ok(s->f, culet_instances_select(s->renderer, &chosen, 1, true));
    assert_replays(s);
    assert_int_equal(count_changed(s, 0), (MIDDLE + 4) * (MIDDLE + 4) - MIDDLE * MIDDLE - 4);
    assert_color(s, pixel_of(0.53, 0), 0.5, (vector){0, 0, 1});

    assert_ok(s->f, culet_instance_destroy(s->renderer, chosen));
    shoot(s);
    for (uint32_t i = 0; i < s->shot.stats.pass_count; i++)
        assert_string_not_equal(s->shot.stats.passes[i].name, "selection");
}

static void a_material_is_changed_and_read_back(void **state)
{
    studio *s = *state;
    culet_material_desc desc = unlit((vector){1, 0, 0});
    desc.alpha_mode = CULET_ALPHA_BLEND;
    desc.base_color[3] = 0.999F; // at 1 it would be solid
    culet_material glass = new_material(s, desc), green = new_material(s, unlit((vector){0, 1, 0}));
    culet_instance own = put(s, s->quad, unlit(grey(1)), placed((vector){0, 0, 1}, 1));
    shoot(s);
    assert_ok(s->f, culet_instances_set_materials(s->renderer, &own, 1, &glass, 1));
    shoot(s);
    assert_color(s, CENTER, 0.5, (vector){1, 0, 0});
    assert_int_equal(id_at(s, CENTER), 0);
    assert_ok(s->f, culet_instances_set_materials(s->renderer, &own, 1, &green, 1));
    shoot(s);
    assert_color(s, CENTER, 0.5, (vector){0, 1, 0});
    assert_int_equal(s->shot.stats.counts.history_invalid, 0);

    culet_instance_info info;
    culet_view_desc view;
    assert_ok(s->f, culet_instances_get(s->renderer, &own, 1, &info));
    assert_ok(s->f, culet_material_get(s->renderer, info.material, &desc));
    assert_ok(s->f, culet_view_get(s->renderer, s->views.views[CULET_MODE_DIRECT], &view));
    assert_true(info.transform.position[2] == 1 && info.id == 1 && info.layers == 1);
    assert_true(desc.base_color[1] == 1 && desc.alpha_mode == CULET_ALPHA_OPAQUE);
    assert_true(view.mode == CULET_MODE_DIRECT && view.camera.ortho_height == 2);
}

static void recolouring_100000_uploads_under_a_megabyte(void **state)
{
    enum { COUNT = 100000, STRIDE = 3 };
    studio *s = *state;
    culet_instance_desc *descs = calloc((size_t)COUNT * STRIDE, sizeof *descs);
    culet_instance *instances = calloc((size_t)COUNT * STRIDE, sizeof *instances);
    uint8_t *tints = malloc((size_t)4 * COUNT);
    culet_material white = new_material(s, unlit(grey(1)));
    for (size_t i = 0; i < (size_t)COUNT * STRIDE; i++)
        descs[i] =
            (culet_instance_desc){s->quad, white, .position = {3.0 * (double)i - 3 * STRIDE}};
    assert_ok(s->f, culet_instances_create(s->renderer, descs, (size_t)COUNT * STRIDE, instances));
    culet_view view = s->views.views[CULET_MODE_OCCLUSION];
    assert_ok(s->f, culet_view_update(s->renderer, view, &s->views.desc));
    assert_ok(s->f, culet_render(s->renderer, &view, 1));

    for (size_t i = 0; i < COUNT; i++) {
        instances[i] = instances[i * STRIDE];
        memcpy(tints + 4 * i, (uint8_t[]){(uint8_t)(i + 99), 0, 200, 255}, 4);
    }
    assert_int_equal(culet_instances_set_tints(s->renderer, instances, COUNT, tints, 2),
                     CULET_ERROR_ARGUMENT);
    assert_ok(s->f, culet_instances_set_tints(s->renderer, instances, COUNT, tints, COUNT));
    assert_ok(s->f, culet_render(s->renderer, &view, 1));
    picture tinted = picture_read(s->f, view, SIZE, SIZE);
    assert_memory_equal(bytes_at(&tinted, CENTER), tints + 4, 4);
    assert_true(tinted.stats.uploaded_bytes < 1000000);
    picture_free(&tinted);
    free(descs);
    free(instances);
    free(tints);
}

int test_instances(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(what_is_hidden_neither_occludes_nor_casts),
        STUDIO_TEST(views_of_one_frame_show_their_own_layers),
        STUDIO_TEST(the_selection_has_an_outline),
        STUDIO_TEST(a_material_is_changed_and_read_back),
        STUDIO_TEST(recolouring_100000_uploads_under_a_megabyte),
    };
    return cmocka_run_group_tests(tests, views_studio, NULL);
}
