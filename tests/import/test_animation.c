// Poses, seen through a camera that hangs under the animated node.
#include "fixture.h"

#include "model/model.h"

#include <math.h>

// accessors[1] holds the times 1 and 3.
static fixture rig(void)
{
    fixture file = fixture_triangle();
    FLOATS(&file, "SCALAR", 1, 3);
    fixture_merge(
        &file, "{'nodes': [{'mesh': 0, 'translation': [0, 7, 0], 'children': [1]}, {'camera': 0}],"
               " 'cameras': [{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 1}}]}");
    return file;
}

static void add_clip(fixture *file, const char *path, const char *interpolation, int times,
                     int values)
{
    if (!json_object_get(file->json, "animations"))
        fixture_merge(file, "{'animations': []}");
    json_array_append_new(json_object_get(file->json, "animations"),
                          json_pack("{ss s[{sisiss}] s[{sis{siss}}]}", "name", path, "samplers",
                                    "input", times, "output", values, "interpolation",
                                    interpolation, "channels", "sampler", 0, "target", "node", 0,
                                    "path", path));
}

static culet_model_camera seen;

static const culet_camera *at(culet_model *model, int32_t animation, double seconds)
{
    assert_int_equal(culet_model_pose(model, animation, seconds, NULL), CULET_OK);
    assert_true(culet_model_get_camera(model, 0, &seen));
    return &seen.camera;
}

static void linear_clips_hold_their_ends(void **state)
{
    (void)state;
    fixture file = rig();
    FLOATS(&file, "VEC3", 2, 0, 0, 6, 0, 8);
    add_clip(&file, "translation", "LINEAR", 1, 2);
    culet_model *model = fixture_load(&file);
    assert_vector(at(model, 0, -INFINITY)->position, 2, 0, 0);
    assert_vector(at(model, 0, 1.5)->position, 3, 0, 2);
    assert_bounds(model, (double[]){3, 0, 2, 4, 1, 2});
    assert_vector(at(model, 0, 99)->position, 6, 0, 8);
    at(model, 0, 100);
    assert_int_equal(model->pose.moved_count, 0);
    assert_vector(at(model, CULET_ANIMATION_NONE, 2)->position, 0, 7, 0);

    culet_model_animation clip;
    assert_true(culet_model_get_animation(model, 0, &clip));
    assert_string_equal(clip.name, "translation");
    assert_true(clip.duration == 3);
    assert_false(culet_model_get_animation(model, 1, &clip));
    assert_int_equal(culet_model_pose(model, 1, 0, NULL), CULET_ERROR_ARGUMENT);
    assert_int_equal(culet_model_pose(model, 0, NAN, NULL), CULET_ERROR_ARGUMENT);
    culet_model_destroy(model);
}

static void steps_and_jumps_happen_at_their_keys(void **state)
{
    (void)state;
    fixture file = rig();
    FLOATS(&file, "SCALAR", 0, 0.1f, 0.1f, 1.1f);
    FLOATS(&file, "VEC3", 0, 0, 0, 1, 0, 0, 5, 0, 0, 7, 0, 0);
    add_clip(&file, "translation", "STEP", 2, 3);
    add_clip(&file, "translation", "LINEAR", 2, 3);
    culet_model *model = fixture_load(&file);
    assert_vector(at(model, 0, 0.099)->position, 0, 0, 0);
    assert_vector(at(model, 0, 3 / 30.0)->position, 5, 0, 0);
    assert_vector(at(model, 1, 0.05)->position, 0.5, 0, 0);
    assert_vector(at(model, 1, 0.6)->position, 6, 0, 0);
    culet_model_destroy(model);
}

static void rotations_turn_evenly_the_short_way(void **state)
{
    (void)state;
    fixture file = rig();
    FLOATS(&file, "VEC4", 0, 0, 0, 1, 0, -sinf(1), 0, -cosf(1));
    add_clip(&file, "rotation", "LINEAR", 1, 2);
    culet_model *model = fixture_load(&file);
    assert_vector(at(model, 0, 1.5)->forward, -sin(0.5), 0, -cos(0.5));
    culet_model_destroy(model);
}

// x = t^3 has the values 1 and 27 at the keys, and the slopes 3 and 27.
static void splines_reproduce_a_cubic(void **state)
{
    (void)state;
    fixture file = rig();
    FLOATS(&file, "VEC3", 99, 9, 9, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 9, 9);
    add_clip(&file, "translation", "CUBICSPLINE", 1, 2);
    culet_model *model = fixture_load(&file);
    assert_vector(at(model, 0, 0)->position, 1, 0, 0);
    assert_vector(at(model, 0, 1.5)->position, 3.375, 0, 0);
    assert_vector(at(model, 0, 2.5)->position, 15.625, 0, 0);
    culet_model_destroy(model);
}

static void the_first_clip_to_drive_a_property_wins(void **state)
{
    (void)state;
    fixture file = rig();
    FLOATS(&file, "VEC3", 2, 2, 2, 2, 2, 2);
    FLOATS(&file, "VEC3", 3, 3, 3, 3, 3, 3);
    add_clip(&file, "translation", "LINEAR", 1, 2);
    add_clip(&file, "translation", "LINEAR", 1, 3);
    add_clip(&file, "scale", "LINEAR", 1, 3);
    culet_model *model = fixture_load(&file);
    at(model, CULET_ANIMATION_ALL, 2);
    assert_bounds(model, (double[]){2, 2, 2, 5, 5, 2});
    at(model, 1, 2);
    assert_bounds(model, (double[]){3, 3, 3, 4, 4, 3});
    culet_model_destroy(model);
}

static void an_animated_matrix_keeps_its_other_parts(void **state)
{
    (void)state;
    fixture file = rig();
    FLOATS(&file, "VEC3", 0, 0, 0, 0, 0, 0);
    add_clip(&file, "translation", "LINEAR", 1, 2);
    fixture_merge(&file, "{'nodes': [{'mesh': 0, 'children': [1],"
                         " 'matrix': [0,-2,0,0, 0,0,3,0, 4,0,0,0, 5,5,5,1]}, {'camera': 0}]}");
    culet_model *model = fixture_load(&file);
    assert_vector(at(model, 0, 2)->forward, -1, 0, 0);
    assert_bounds(model, (double[]){0, -2, 0, 0, 0, 3});
    culet_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linear_clips_hold_their_ends),
        cmocka_unit_test(steps_and_jumps_happen_at_their_keys),
        cmocka_unit_test(rotations_turn_evenly_the_short_way),
        cmocka_unit_test(splines_reproduce_a_cubic),
        cmocka_unit_test(the_first_clip_to_drive_a_property_wins),
        cmocka_unit_test(an_animated_matrix_keeps_its_other_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
