// What a file's lights are exposed for. The model is a triangle of size 1 at the origin.
#include "fixture.h"

#include "model/light.h"

#include <stdio.h>

static culet_model *load_lit(fixture *file, const char *light, double z)
{
    char text[512];
    snprintf(text, sizeof text,
             "{'extensions': {'KHR_lights_punctual': {'lights': [{%s}]}},"
             " 'nodes': [{'mesh': 0, 'children': [1]},"
             "  {'translation': [0, 0, %g], 'extensions': {'KHR_lights_punctual': {'light': 0}}}]}",
             light, z);
    fixture_merge(file, text);
    return fixture_load(file);
}

static void assert_exposed_for(const char *light, double z, double lux)
{
    fixture file = fixture_triangle();
    culet_model *model = load_lit(&file, light, z);
    float found = model_posed_light(&model->layout, 0).exposed_for;
    assert_true(found > 0);
    assert_double_equal(found, lux, lux / 1000 + 1e-9);
    culet_model_destroy(model);
}

static void a_light_counts_by_what_reaches_the_model(void **state)
{
    (void)state;
    assert_exposed_for("'type': 'directional', 'intensity': 683, 'color': [0.5, 0.1, 0]", 9, 341.5);
    assert_exposed_for("'type': 'point', 'intensity': 54000", 6, 1500);
    assert_exposed_for("'type': 'point', 'intensity': 540", -1, 540);
    assert_exposed_for("'type': 'point', 'intensity': 540", 0, 540 * 8); // a quarter of its size
    assert_exposed_for("'type': 'point', 'intensity': 54000, 'range': 5", 6, 0);
    assert_exposed_for("'type': 'point', 'intensity': 1", 0.1, 1);
}

static void a_light_that_flashes_counts_at_its_brightest(void **state)
{
    (void)state;
    fixture file = fixture_triangle();
    FLOATS(&file, "SCALAR", 0, 1, 2);
    FLOATS(&file, "SCALAR", 0, 800, 40);
    fixture_merge(&file,
                  "{'animations': [{'samplers': [{'input': 1, 'output': 2}],"
                  " 'channels': [{'sampler': 0, 'target': {'path': 'pointer', 'extensions':"
                  "  {'KHR_animation_pointer':"
                  "   {'pointer': '/extensions/KHR_lights_punctual/lights/0/intensity'}}}}]}]}");
    culet_model *model = load_lit(&file, "'type': 'point', 'intensity': 0", 2);
    for (int step = 0; step < 3; step++) {
        assert_int_equal(culet_model_pose(model, 0, step / 2.0, NULL), CULET_OK);
        culet_light_desc light = model_posed_light(&model->layout, 0);
        assert_true(light.color[0] == 400.0F * (float)step && light.exposed_for == 200);
    }
    culet_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_light_counts_by_what_reaches_the_model),
        cmocka_unit_test(a_light_that_flashes_counts_at_its_brightest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
