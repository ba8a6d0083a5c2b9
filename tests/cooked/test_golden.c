// A file of version 1 is read as it always was. It is never made again: a change of the format is a
// new version, with a file of its own.
#include "compare.h"
#include "sample.h"

#include "model/model.h"

#include <string.h>

static const culet_mesh_desc *geometry_of(const culet_model *model, uint32_t mesh, uint32_t index)
{
    culet_model_primitive primitive;
    assert_true(culet_model_get_primitive(model, mesh, index, &primitive));
    return primitive.geometry;
}

static void it_is_the_scene_that_it_was_cooked_from(void **state)
{
    (void)state;
    save_sample();
    cook_with((culet_model_desc){0}, SAMPLE_SIZES);
    const char *const paths[] = {COOKED_PATH, GOLDEN};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        culet_model *source = load_path(MODEL_PATH), *cooked = load_path(paths[i]);
        assert_same_model(source, cooked, false);
        culet_model_destroy(source);
        culet_model_destroy(cooked);
    }
}

static void it_has_what_was_put_in(void **state)
{
    (void)state;
    culet_model *model = load_path(GOLDEN);
    culet_model_info info = culet_model_get_info(model);
    assert_string_equal(info.generator, "Culet tests");
    assert_true(info.nodes == 7 && info.objects == 4 && info.instances == 8 && info.textures == 2 &&
                info.lights == 1 && info.cameras == 1 && info.animations == 1);
    assert_int_equal(info.triangles, GROUND_TRIANGLES + 2 * 128 + 1);
    assert_string_equal(culet_model_omission(model, 0), "EXT_glitter");
    assert_string_equal(culet_model_file(model, 0), GOLDEN);
    assert_null(culet_model_file(model, 1));

    culet_model_node node;
    assert_true(culet_model_get_node(model, culet_model_object_node(model, 1), &node));
    assert_string_equal(node.extras, "{\"id\":9007199254740993}");
    assert_true(culet_model_get_node(model, node.parent, &node));
    assert_string_equal(node.name, "H\xC3\xB6he");
    assert_memory_equal(model->images[0].pixels + 12, ((uint8_t[]){10, 20, 30, 40, 90, 80, 70, 60}),
                        8);

    const culet_mesh_desc *pond = geometry_of(model, 1, 0), *flag = geometry_of(model, 2, 0);
    assert_true(pond->level_count > 0 && pond->levels[0].index_count < pond->index_count);
    assert_true(geometry_of(model, 1, 1)->topology == CULET_LINES &&
                geometry_of(model, 1, 2)->topology == CULET_POINTS);
    assert_true(flag->joint_count == 2 && flag->target_count == 2 &&
                flag->targets[0].vertex_count == 1 && !flag->targets[1].vertices);
    culet_model_destroy(model);
}

static void check_vertices(const culet_page_info *info, const culet_page *page)
{
    for (size_t i = 0; i < info->vertex_count; i++) {
        const float *position = page->positions + 3 * i;
        ground_vertex expected = ground_at((uint32_t)position[0], (uint32_t)position[2]);
        assert_memory_equal(position, expected.position, sizeof expected.position);
        assert_memory_equal(page->uvs[0] + 2 * i, expected.uv, sizeof expected.uv);
        for (size_t k = 0; k < 3; k++) {
            assert_float_equal(page->normals[3 * i + k], expected.normal[k], 1e-4);
            assert_true(info->min[k] <= position[k] && position[k] <= info->max[k]);
        }
    }
}

// The model is gone by then, as it may be for a renderer.
static void its_pages_are_as_they_were(void **state)
{
    (void)state;
    static const struct {
        uint32_t level, vertices, clusters, parents, triangles, sum_of_sources;
        float error;
    } expected[] = {
        {9, 8, 1, 0, 8, 1, 0},
        {8, 16, 1, 1, 16, 2, 4.13840961F},
        {7, 32, 1, 1, 32, 3, 4.06069994F},
        {6, 64, 1, 1, 64, 4, 4.02993774F},
        {5, 142, 3, 1, 142, 15, 4},
        {4, 167, 3, 1, 192, 18, 3.88036323F},
        {3, 231, 5, 1, 320, 35, 0.795580447F},
        {2, 359, 9, 1, 576, 72, 0.554514229F},
        {1, 647, 18, 1, 1152, 171, 0.402329296F},
        {0, 651, 19, 1, 1200, 0, 0.207518995F},
        {0, 651, 19, 1, 1200, 0, 0.206893846F},
    };
    culet_model *model = load_path(GOLDEN);
    const culet_hierarchy ground = *geometry_of(model, 0, 0)->hierarchy;
    assert_true(ground.streams && ground.has_normals && ground.has_uvs[0] && !ground.has_uvs[1] &&
                !ground.has_colors && !ground.has_tangents);
    ground.retain(ground.user);
    culet_model_destroy(model);

    assert_int_equal(ground.page_count, COUNT_OF(expected));
    for (uint32_t i = 0; i < ground.page_count; i++) {
        const culet_page_info *info = &ground.pages[i];
        const culet_page *page = read_page(&ground, i);
        uint32_t triangles = 0, sources = 0;
        for (uint32_t k = 0; k < info->cluster_count; k++) {
            triangles += page->triangle_counts[k];
            sources += info->level > 0 ? page->sources[k] : 0;
        }
        assert_true(info->level == expected[i].level &&
                    info->vertex_count == expected[i].vertices &&
                    info->cluster_count == expected[i].clusters &&
                    info->parent_count == expected[i].parents && info->error == expected[i].error &&
                    triangles == expected[i].triangles && sources == expected[i].sum_of_sources);
        check_vertices(info, page);
    }
    ground.release(ground.user);
}

static void it_holds_one_scene_and_variant(void **state)
{
    (void)state;
    culet_model *model;
    culet_error error;
    culet_model_desc desc = {.path = GOLDEN, .error = &error, .scene = "Yard"};
    assert_int_equal(culet_model_load(&desc, &model), CULET_OK);
    culet_model_destroy(model);
    desc.scene = "1";
    assert_int_equal(culet_model_load(&desc, &model), CULET_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "was cooked without the scene \"1\""));
    desc = (culet_model_desc){.path = GOLDEN, .error = &error, .variant = "Autumn"};
    assert_int_equal(culet_model_load(&desc, &model), CULET_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "was cooked without the variant \"Autumn\""));

    save_sample();
    assert_round_trip((culet_model_desc){.path = MODEL_PATH, .variant = "Autumn"}, COOKED_PATH);
    model = load_path(COOKED_PATH);
    assert_int_equal(culet_model_get_info(model).variant, 0);
    culet_model_destroy(model);
    assert_round_trip((culet_model_desc){.path = MODEL_PATH, .scene = "Empty"}, COOKED_PATH);
}

static void it_streams_whatever_is_skipped(void **state)
{
    (void)state;
    culet_model *model;
    culet_model_desc desc = {.path = GOLDEN, .skip_levels = true, .skip_images = true};
    assert_int_equal(culet_model_load(&desc, &model), CULET_OK);
    assert_true(geometry_of(model, 0, 0)->hierarchy->streams);
    assert_int_equal(geometry_of(model, 1, 0)->level_count, 0);
    assert_true(model->images[0].pixels && !model->images[1].pixels);
    assert_null(culet_model_omission(model, 0));
    culet_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_the_scene_that_it_was_cooked_from),
        cmocka_unit_test(it_has_what_was_put_in),
        cmocka_unit_test(its_pages_are_as_they_were),
        cmocka_unit_test(it_holds_one_scene_and_variant),
        cmocka_unit_test(it_streams_whatever_is_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
