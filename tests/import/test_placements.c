// Models that are placed many times.
#include "fixture.h"

#include "bundled_vulkan.h"
#include "dice.h"

#include <stdlib.h>
#include <string.h>

enum { CELLS = 16, CELL = 4, SIZE = CELLS * CELL };

typedef struct stage {
    culet_renderer *renderer;
    culet_view view;
    long allocations_left; // of the renderer's, before one fails; all succeed while it is negative
} stage;

typedef struct picture {
    uint32_t ids[SIZE][SIZE];
    float depth[SIZE][SIZE];
    uint8_t color[SIZE][SIZE][4];
} picture;

static void *resize(void *user, void *memory, size_t bytes)
{
    stage *on = user;
    if (bytes > 0)
        return on->allocations_left-- == 0 ? NULL : realloc(memory, bytes);
    free(memory);
    return NULL;
}

// The view shows x and y from 0 to CELLS. Its samples lie on no edge of the tests' triangles.
static void open_stage(stage *on)
{
    on->allocations_left = -1;
    culet_error error;
    culet_renderer_desc desc = {.error = &error, .allocator = {resize, on}};
    if (culet_renderer_create(&desc, &on->renderer) != CULET_OK)
        fail_msg("%s", error.message);
    culet_camera camera = {.position = {CELLS / 2.0 + 1.0 / 32, CELLS / 2.0, 256},
                           .ortho_height = CELLS,
                           .far_plane = 512};
    culet_view_desc view = {.width = SIZE,
                            .height = SIZE,
                            .camera = camera,
                            .mode = CULET_MODE_NONE,
                            .look = {.no_shadows = true}};
    on->view = culet_view_create(on->renderer, &view);
}

static int open_stages(void **state)
{
    static stage stages[2];
    open_stage(&stages[0]);
    open_stage(&stages[1]);
    *state = stages;
    return 0;
}

static int close_stages(void **state)
{
    for (int i = 0; i < 2; i++)
        culet_renderer_destroy(((stage *)*state)[i].renderer);
    return 0;
}

static void ok(culet_result result)
{
    assert_int_equal(result, CULET_OK);
}

static void shoot(const stage *on, picture *to)
{
    ok(culet_render(on->renderer, &on->view, 1));
    ok(culet_view_read(on->renderer, on->view, CULET_IDS, to->ids, sizeof to->ids));
    ok(culet_view_read(on->renderer, on->view, CULET_DEPTH, to->depth, sizeof to->depth));
    ok(culet_view_read(on->renderer, on->view, CULET_RGBA8, to->color, sizeof to->color));
}

// The pixel at the lower left of a unit square, which a triangle placed there covers.
#define AT(image, x, y) (image)[SIZE - 1 - CELL * (y)][(size_t)CELL * (x)]

static culet_stats stats_after_a_frame(const stage *on)
{
    culet_stats stats;
    ok(culet_render(on->renderer, &on->view, 1));
    ok(culet_view_stats(on->renderer, on->view, 0, CULET_WAIT, &stats));
    return stats;
}

static culet_placement *place(culet_model *model, const stage *on, culet_placement_desc desc)
{
    culet_placement *placement;
    culet_error error;
    desc.error = &error;
    if (culet_model_place(model, on->renderer, &desc, &placement) != CULET_OK)
        fail_msg("%s", error.message);
    return placement;
}

static culet_placement *place_at(culet_model *model, const stage *on, double x, double y)
{
    return place(model, on, (culet_placement_desc){.transform.position = {x, y, 0}});
}

// ---- The model ----------------------------------------------------------------------------------

enum { OBJECTS = 7, TEXTURE_SIZE = 128 };

// At rest, object n stands at x = n - 1, each at a depth of its own. Object 1 is still and has two
// primitives. Animation 0 raises 2 and 3 by their parent, 4 by its joint and 5 by its morph target,
// to y = 1; it turns 6 from red to green, and then hides it. Object 7 is skinned, and still.
// Animation 1 moves the joint alone. All hangs under `root`, with a light and a camera.
static culet_model *load_puppet(const culet_model_transform *root)
{
    static const uint8_t black[TEXTURE_SIZE][TEXTURE_SIZE][4];
    fixture file = fixture_triangle();
    FLOATS(&file, "VEC4", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    FLOATS(&file, "VEC3", 0, 1, 0, 0, 1, 0, 0, 1, 0);
    FLOATS(&file, "SCALAR", 0, 1);
    FLOATS(&file, "VEC3", 0, 0, 0, 0, 1, 0);
    FLOATS(&file, "VEC3", 1, 0, 1, 2, 0, 2);
    FLOATS(&file, "VEC4", 1, 0, 0, 1, 0, 1, 0, 1);
    FLOATS(&file, "SCALAR", 0, 2);
    FLOATS(&file, "SCALAR", 1, 0);
    fixture_png(&file, TEXTURE_SIZE, TEXTURE_SIZE, black[0][0]);
    fixture_merge(
        &file, "{'scenes': [{'nodes': [0]}], 'nodes': [{'children': [1, 2, 4, 5, 7, 8, 9, 10]},"
               "  {'mesh': 0}, {'children': [3], 'camera': 0,"
               "   'extensions': {'KHR_lights_punctual': {'light': 0}}},"
               "  {'mesh': 1, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': "
               "{'TRANSLATION': 5}}}},"
               "  {'mesh': 1, 'skin': 0}, {'translation': [3, 0, 3], 'children': [6]}, {},"
               "  {'mesh': 2, 'translation': [4, 0, 4]}, {'mesh': 3, 'translation': [5, 0, 5]},"
               "  {'mesh': 1, 'skin': 1}, {'translation': [6, 0, 6]}],"
               " 'skins': [{'joints': [6]}, {'joints': [10]}],"
               " 'cameras': [{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 1}}],"
               " 'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point'}]}},"
               " 'materials': [{'emissiveTexture': {'index': 0}},"
               "  {'extensions': {'KHR_materials_unlit': {}}}], 'meshes': ["
               "  {'primitives': [{'attributes': {'POSITION': 0}, 'material': 0},"
               "   {'attributes': {'POSITION': 0}, 'material': 0}]},"
               "  {'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 1}}]},"
               "  {'primitives': [{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 2}]}]},"
               "  {'primitives': [{'attributes': {'POSITION': 0}, 'material': 1}]}],"
               " 'animations': [{}, {'samplers': [{'input': 3, 'output': 4}],"
               "  'channels': [{'sampler': 0, 'target': {'node': 6, 'path': 'translation'}}]}]}");
    fixture_pointer(&file, "/nodes/2/translation", 3, 4);
    fixture_pointer(&file, "/nodes/6/translation", 3, 4);
    fixture_pointer(&file, "/nodes/7/weights", 3, 3);
    fixture_pointer(&file, "/materials/1/pbrMetallicRoughness/baseColorFactor", 3, 6);
    fixture_pointer(&file, "/nodes/8/extensions/KHR_node_visibility/visible", 7, 8);
    if (root) {
        const double *b = root->basis, *p = root->position;
        json_object_set_new(json_array_get(json_object_get(file.json, "nodes"), 0), "matrix",
                            json_pack("[fffi fffi fffi fffi]", b[0], b[1], b[2], 0, b[3], b[4],
                                      b[5], 0, b[6], b[7], b[8], 0, p[0], p[1], p[2], 1));
    }
    return fixture_load(&file);
}

// `raised` has a character for each object: '.' at y, '^' one higher, ' ' at neither.
static void assert_row(const picture *shot, const culet_placement *placement, int y,
                       const char *raised)
{
    for (uint32_t x = 0; x < OBJECTS; x++) {
        uint32_t id = culet_placement_id(placement, x + 1);
        assert_int_equal(AT(shot->ids, x, y), raised[x] == '.' ? id : 0);
        assert_int_equal(AT(shot->ids, x, y + 1), raised[x] == '^' ? id : 0);
    }
}

// ---- Tests --------------------------------------------------------------------------------------

static void each_has_its_own_ids_and_pose(void **state)
{
    const stage *on = *state;
    culet_model *model = load_puppet(NULL);
    ok(culet_model_attach(model, on->renderer, NULL));
    culet_placement *all[] = {culet_model_attachment(model), place_at(model, on, 0, 2),
                              place_at(model, on, 0, 4), place_at(model, on, 0, 6)};
    ok(culet_model_pose(model, 1, 1, NULL));
    ok(culet_placement_pose(all[1], 0, 1, NULL));
    ok(culet_placement_pose(all[2], 0, 0, NULL));
    ok(culet_placement_pose(all[3], 0, 2, NULL));
    picture shot;
    shoot(on, &shot);
    assert_row(&shot, all[0], 0, "...^...");
    assert_row(&shot, all[1], 2, ".^^^^..");
    assert_row(&shot, all[2], 4, ".......");
    assert_row(&shot, all[3], 6, ".^^^^ .");
    assert_memory_equal(AT(shot.color, 5, 0), "\xFF\xFF\xFF", 3);
    assert_memory_equal(AT(shot.color, 5, 2), "\0\xFF\0", 3);
    assert_memory_equal(AT(shot.color, 5, 4), "\xFF\0\0", 3);

    for (uint32_t i = 0; i < COUNT_OF(all); i++) {
        assert_int_equal(culet_placement_get_info(all[i]).first_id, 1 + i * OBJECTS);
        for (uint32_t id = 0; id < 5 * OBJECTS; id++)
            assert_int_equal(culet_placement_object(all[i], id),
                             id > 0 && (id - 1) / OBJECTS == i ? id - i * OBJECTS : 0);
        assert_int_equal(culet_placement_id(all[i], OBJECTS + 1), 0);
    }
    culet_model_camera camera;
    assert_true(culet_placement_get_camera(all[1], 0, &camera));
    assert_vector(camera.camera.position, 0, 3, 0);
    assert_true(culet_model_get_camera(model, 0, &camera));
    assert_vector(camera.camera.position, 0, 0, 0);
    for (size_t i = 0; i < COUNT_OF(all); i++)
        culet_placement_destroy(all[i]);
    assert_null(culet_model_attachment(model));
    culet_model_destroy(model);
}

static void instances_are_listed_by_object_and_by_node(void **state)
{
    const stage *on = *state;
    culet_model *model = load_puppet(NULL);
    culet_placement *placement = place_at(model, on, 0, 0);
    culet_instance all[OBJECTS + 1], some[OBJECTS + 1] = {0};
    assert_int_equal(culet_placement_instances(placement, all, COUNT_OF(all)), COUNT_OF(all));
    assert_int_equal(culet_placement_object_instances(placement, 1, 2, some, 2), 3);
    assert_true(some[1].slot == all[1].slot && CULET_IS_NULL(some[2]));
    assert_int_equal(culet_placement_object_instances(placement, 7, UINT32_MAX, NULL, 0), 1);
    assert_int_equal(culet_placement_object_instances(placement, 0, 2, NULL, 0), 0);
    assert_int_equal(culet_placement_node_instances(placement, 2, some, 2), 2);

    // Objects 2 and 3 go, without the placement being asked about them before it is posed.
    ok(culet_instances_destroy(on->renderer, some, 2));
    ok(culet_placement_pose(placement, 0, 1, NULL));
    ok(culet_instances_destroy(on->renderer, all, 2));
    ok(culet_placement_move(placement, &(culet_model_transform){.position = {0, 3, 0}}, NULL));
    picture shot;
    shoot(on, &shot);
    assert_row(&shot, placement, 3, "   ^^..");
    ok(culet_instance_destroy(on->renderer, all[OBJECTS]));
    assert_int_equal(culet_placement_instances(placement, NULL, 0), 3);
    culet_placement_destroy(placement);
    assert_int_equal(stats_after_a_frame(on).counts.candidates, 0);
    culet_model_destroy(model);
}

static void the_users_edits_last(void **state)
{
    const stage *on = *state;
    culet_model *model = load_puppet(NULL);
    culet_placement *placement = place_at(model, on, 0, 0);
    culet_instance all[OBJECTS + 1];
    uint32_t count = culet_placement_instances(placement, all, COUNT_OF(all));
    const uint8_t tint[4] = {1, 2, 3, 4};
    culet_material material = culet_placement_material(placement, 0);
    ok(culet_instances_hide(on->renderer, all, count, true));
    ok(culet_instances_select(on->renderer, all, count, true));
    ok(culet_instances_set_layers(on->renderer, all, count, 6));
    ok(culet_instances_set_tints(on->renderer, all, count, tint, 1));
    ok(culet_instances_set_materials(on->renderer, all, count, &material, 1));

    // The file hides an object, and shows it again.
    ok(culet_placement_pose(placement, 0, 2, NULL));
    ok(culet_placement_pose(placement, 0, 1, NULL));
    const culet_model_transform shift = {.position = {0, 2, 0}};
    ok(culet_placement_move(placement, &shift, NULL));
    ok(culet_placement_offset(placement, 2, 1, &shift, NULL));
    culet_instance_info infos[COUNT_OF(all)];
    ok(culet_instances_get(on->renderer, all, count, infos));
    for (uint32_t i = 0; i < count; i++) {
        assert_true(infos[i].flags == (CULET_HIDDEN | CULET_SELECTED) && infos[i].layers == 6);
        assert_memory_equal(infos[i].tint, tint, sizeof tint);
        assert_int_equal(infos[i].material.slot, material.slot);
    }
    assert_vector(infos[2].transform.position, 1, 5, 1);
    culet_placement_destroy(placement);
    culet_model_destroy(model);
}

// Only objects 4 and 5 are deformed by an animation.
static void meshes_are_shared_unless_they_are_animated(void **state)
{
    const stage *on = *state;
    culet_model *model = load_puppet(NULL);
    culet_placement *both[] = {place_at(model, on, 0, 0), place_at(model, on, 0, 2)};
    for (uint32_t object = 1; object <= OBJECTS; object++) {
        culet_instance instances[2];
        culet_instance_info infos[2];
        for (int i = 0; i < 2; i++)
            culet_placement_object_instances(both[i], object, 1, &instances[i], 1);
        ok(culet_instances_get(on->renderer, instances, 2, infos));
        assert_int_equal(infos[0].mesh.slot != infos[1].mesh.slot, object == 4 || object == 5);
    }
    for (int i = 0; i < 2; i++)
        culet_placement_destroy(both[i]);
    culet_model_destroy(model);
}

static bool lives(const stage *on, culet_material material)
{
    return culet_material_get(on->renderer, material, &(culet_material_desc){0}) == CULET_OK;
}

static void the_last_placement_in_a_renderer_frees_what_is_shared(void **state)
{
    const stage *stages = *state;
    culet_model *model = load_puppet(NULL);
    culet_placement *first = place_at(model, &stages[0], 0, 0);
    culet_placement *second = place_at(model, &stages[0], 0, 2);
    culet_placement *other = place_at(model, &stages[1], 0, 4);
    culet_model_destroy(model);
    culet_material shared = culet_placement_material(first, 0);
    culet_material animated = culet_placement_material(first, 1);
    assert_int_equal(culet_placement_material(second, 0).slot, shared.slot);
    assert_int_not_equal(culet_placement_material(second, 1).slot, animated.slot);
    assert_false(CULET_IS_NULL(culet_placement_material(first, CULET_MODEL_NONE)));
    assert_true(CULET_IS_NULL(culet_placement_material(first, 2)));

    culet_placement_destroy(first);
    uint64_t with_texture = stats_after_a_frame(&stages[0]).gpu_bytes;
    assert_true(lives(&stages[0], shared) && !lives(&stages[0], animated));
    culet_placement_destroy(second);
    assert_false(lives(&stages[0], shared));
    stats_after_a_frame(&stages[0]);
    assert_true(stats_after_a_frame(&stages[0]).gpu_bytes +
                    (size_t)4 * TEXTURE_SIZE * TEXTURE_SIZE <=
                with_texture);

    ok(culet_placement_pose(other, 0, 1, NULL));
    picture shot;
    shoot(&stages[1], &shot);
    assert_row(&shot, other, 4, ".^^^^..");
    assert_int_equal(culet_model_get_info(culet_placement_get_info(other).model).objects, OBJECTS);
    culet_placement_destroy(other);
}

// A copy of the texture for each would take 32 MB.
static void a_herd_shares_its_memory_and_is_posed_one_by_one(void **state)
{
    enum { HERD = 500 };
    const stage *on = *state;
    culet_model *model = load_puppet(NULL);
    culet_placement *herd[HERD] = {place_at(model, on, 0, 0)};
    stats_after_a_frame(on);
    ok(culet_placement_pose(herd[0], 0, 0.5, NULL));
    culet_stats alone = stats_after_a_frame(on);
    for (int i = 1; i < HERD; i++) {
        herd[i] = place_at(model, on, 20.0 * i, 0);
        ok(culet_placement_pose(herd[i], 0, (double)i / HERD, NULL));
    }
    stats_after_a_frame(on);
    stats_after_a_frame(on);
    culet_stats still = stats_after_a_frame(on); // this mode sends a list of what it draws
    ok(culet_placement_pose(herd[0], 0, 0.75, NULL));
    culet_stats together = stats_after_a_frame(on);
    assert_int_equal(together.counts.candidates, HERD * (OBJECTS + 1));
    assert_uint_in_range(together.gpu_bytes, 0, alone.gpu_bytes + (size_t)HERD * 16384);
    assert_uint_in_range(together.uploaded_bytes, still.uploaded_bytes + 1,
                         still.uploaded_bytes + alone.uploaded_bytes);
    for (int i = 0; i < HERD; i++)
        culet_placement_destroy(herd[i]);
    culet_model_destroy(model);
}

// Its specular colour goes from red to green.
static void specular_colours_follow_each_pose(void **state)
{
    const stage *on = *state;
    fixture file = fixture_triangle();
    FLOATS(&file, "SCALAR", 0, 1);
    FLOATS(&file, "VEC3", 1, 0, 0, 0, 1, 0);
    fixture_png(&file, 1, 1, (uint8_t[]){255, 255, 255, 255});
    fixture_merge(&file,
                  "{'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"
                  " 'materials': [{'extensions': {'KHR_materials_pbrSpecularGlossiness':"
                  "  {'specularFactor': [0, 0, 1], 'glossinessFactor': 0.2,"
                  "   'diffuseFactor': [0, 0, 0, 1],"
                  "   'specularGlossinessTexture': {'index': 0}}}}]}");
    fixture_pointer(
        &file, "/materials/0/extensions/KHR_materials_pbrSpecularGlossiness/specularFactor", 1, 2);
    culet_model *model = fixture_load(&file);
    culet_placement *row[3];
    for (int x = 0; x < 3; x++) {
        row[x] = place_at(model, on, x, 0);
        ok(culet_placement_pose(row[x], 0, x, NULL));
    }
    ok(culet_placement_pose(row[2], CULET_ANIMATION_NONE, 0, NULL));
    picture shot;
    shoot(on, &shot);
    for (int x = 0; x < 3; x++) {
        const uint8_t *color = AT(shot.color, x, 0);
        assert_true(color[x] > color[(x + 1) % 3] + 40 && color[x] > color[(x + 2) % 3] + 40);
        culet_placement_destroy(row[x]);
    }
    culet_model_destroy(model);
}

static void refuse(culet_result result, const culet_error *error, culet_result code,
                   const char *message)
{
    assert_int_equal(result, code);
    if (!strstr(error->message, message))
        fail_msg("%s", error->message);
}

static void bad_arguments_change_nothing(void **state)
{
    const stage *on = *state;
    culet_model *model = load_puppet(NULL);
    culet_placement *placement = place_at(model, on, 0, 0), *none = placement;
    culet_error error;
    const culet_model_transform bad[] = {{.position = {1}}, {.basis = {NAN}}};
    culet_placement_desc desc = {.first_id = UINT32_MAX - OBJECTS + 2, .error = &error};
    refuse(culet_model_place(model, on->renderer, &desc, &none), &error, CULET_ERROR_LIMIT,
           "would pass 4294967295");
    assert_null(none);
    desc = (culet_placement_desc){.transform = bad[1], .error = &error};
    refuse(culet_model_place(model, on->renderer, &desc, &none), &error, CULET_ERROR_ARGUMENT,
           "not finite");
    refuse(culet_placement_move(placement, &bad[1], &error), &error, CULET_ERROR_ARGUMENT,
           "not finite");
    refuse(culet_placement_offset(placement, 1, 2, bad, &error), &error, CULET_ERROR_ARGUMENT,
           "not finite");
    refuse(culet_placement_offset(placement, 0, 1, bad, &error), &error, CULET_ERROR_ARGUMENT,
           "no object 0");
    refuse(culet_placement_offset(placement, OBJECTS, 2, NULL, &error), &error,
           CULET_ERROR_ARGUMENT, "no object 8");
    refuse(culet_placement_pose(placement, 2, 0, &error), &error, CULET_ERROR_ARGUMENT,
           "no animation 2");
    picture shot;
    shoot(on, &shot);
    assert_row(&shot, placement, 0, ".......");
    culet_placement_destroy(placement);
    culet_model_destroy(model);
}

// The renderer refuses a weight of ten million, after the material has been sent.
static void a_pose_that_fails_changes_nothing(void **state)
{
    const stage *on = *state;
    fixture file = fixture_triangle();
    FLOATS(&file, "SCALAR", 0, 1);
    FLOATS(&file, "SCALAR", 0, 1e7F);
    FLOATS(&file, "VEC3", 0, 0, 0, 1, 0, 0);
    fixture_merge(&file, "{'materials': [{}], 'meshes': [{'primitives': [{'material': 0,"
                         " 'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 0}]}]}]}");
    fixture_pointer(&file, "/nodes/0/weights", 1, 2);
    fixture_pointer(&file, "/nodes/0/translation", 1, 3);
    fixture_pointer(&file, "/materials/0/emissiveFactor", 1, 3);
    culet_model *model = fixture_load(&file);
    culet_placement *placement = place_at(model, on, 0, 0);
    picture before, after;
    shoot(on, &before);
    assert_int_equal(culet_placement_pose(placement, 0, 1, NULL), CULET_ERROR_ARGUMENT);
    shoot(on, &after);
    assert_memory_equal(&before, &after, sizeof before);
    assert_int_equal(culet_placement_get_info(placement).animation, CULET_ANIMATION_NONE);
    double min[3], max[3];
    assert_true(culet_placement_get_bounds(placement, min, max));
    assert_vector(max, 1, 1, 0);
    culet_placement_destroy(placement);
    culet_model_destroy(model);
}

// It has a renderer of its own, whose tables have yet to grow, and which ends with no free id.
static void placing_is_all_or_nothing_and_the_renderer_may_go_first(void **state)
{
    (void)state;
    stage on;
    open_stage(&on);
    culet_model *model = load_puppet(NULL);
    culet_placement *placement = NULL, *none;
    culet_placement_desc desc = {.first_id = UINT32_MAX - OBJECTS + 1};
    long failures = 0;
    for (; !placement; failures++) {
        assert_int_equal(culet_highest_id(on.renderer), 0);
        on.allocations_left = failures / 8 + 1;
        culet_result result = culet_model_place(model, on.renderer, &desc, &placement);
        assert_int_equal(result, placement ? CULET_OK : CULET_ERROR_MEMORY);
    }
    on.allocations_left = -1;
    assert_true(failures > 5);
    assert_int_equal(culet_placement_object(placement, UINT32_MAX), OBJECTS);
    assert_int_equal(culet_model_place(model, on.renderer, NULL, &none), CULET_ERROR_LIMIT);
    ok(culet_model_attach(model, on.renderer, NULL));
    culet_renderer_destroy(on.renderer);
    culet_model_destroy(model);
    culet_placement_abandon(placement);
}

// ---- Random edits -------------------------------------------------------------------------------

// What a placement has been told. All numbers are short in binary, so no arithmetic rounds.
typedef struct wish {
    culet_placement *placement;
    culet_model_transform transform;
    int32_t animation;
    double seconds;
    culet_model_transform offsets[OBJECTS]; // which only shift
} wish;

enum { WISHES = 4 };

// A turn, mirroring or doubling about Z. Each slot has depths of its own, so nothing ties.
static culet_model_transform random_transform(dice *d, uint32_t slot)
{
    culet_model_transform t = {.basis[8] = 1, .position[2] = 8.0 * slot};
    uint32_t swap = below(d, 2);
    for (size_t i = 0; i < 2; i++) {
        t.position[i] = 4 + below(d, 8);
        t.basis[3 * i + (i ^ swap)] = (one_in(d, 2) ? 1.0 : -1.0) * (1 + below(d, 2));
    }
    return t;
}

static void offset_some(dice *d, wish *w)
{
    uint32_t first = below(d, OBJECTS), count = below(d, OBJECTS - first + 1);
    bool clears = one_in(d, 4);
    for (uint32_t i = first; i < first + count; i++)
        for (int k = 0; k < 2; k++)
            w->offsets[i].position[k] = clears ? 0 : below(d, 5) - 2.0;
    ok(culet_placement_offset(w->placement, first + 1, count, clears ? NULL : w->offsets + first,
                              NULL));
}

static void edit(dice *d, culet_model *model, const stage *on, wish *w, uint32_t slot)
{
    uint32_t choice = below(d, 10);
    if (!w->placement) {
        *w = (wish){.transform = random_transform(d, slot), .animation = CULET_ANIMATION_NONE};
        w->placement = place(model, on, (culet_placement_desc){.transform = w->transform});
    } else if (choice == 0) {
        culet_placement_destroy(w->placement);
        w->placement = NULL;
    } else if (choice < 3) {
        w->transform = random_transform(d, slot);
        ok(culet_placement_move(w->placement, &w->transform, NULL));
    } else if (choice < 7) {
        w->animation = (int32_t)below(d, 4) - 2;
        w->seconds = below(d, 10) / 4.0;
        ok(culet_placement_pose(w->placement, w->animation, w->seconds, NULL));
    } else {
        offset_some(d, w);
    }
}

// Loads a file that has the transform in it, and does the rest in one step.
static culet_placement *rebuild(const wish *w, const stage *on)
{
    culet_model *model = load_puppet(&w->transform);
    culet_placement_desc desc = {.first_id = culet_placement_id(w->placement, 1)};
    culet_placement *placement = place(model, on, desc);
    culet_model_destroy(model);
    ok(culet_placement_pose(placement, w->animation, w->seconds, NULL));
    culet_model_transform offsets[OBJECTS] = {0};
    for (int i = 0; i < OBJECTS; i++)
        for (int k = 0; k < 2; k++)
            offsets[i].position[k] = w->transform.basis[k] * w->offsets[i].position[0] +
                                     w->transform.basis[3 + k] * w->offsets[i].position[1];
    ok(culet_placement_offset(placement, 1, OBJECTS, offsets, NULL));
    return placement;
}

typedef bool bounds_getter(const culet_placement *, uint32_t, double[3], double[3]);

static void assert_same_bounds(bounds_getter *get, const culet_placement *a,
                               const culet_placement *b, uint32_t index)
{
    double boxes[2][6] = {0};
    assert_int_equal(get(a, index, boxes[0], boxes[0] + 3), get(b, index, boxes[1], boxes[1] + 3));
    for (int i = 0; i < 6; i++)
        assert_true(boxes[0][i] == boxes[1][i]);
}

static void assert_same_tree(const culet_placement *a, const culet_placement *b)
{
    culet_model_node nodes[2];
    for (uint32_t i = 0; culet_placement_get_node(a, i, &nodes[0]); i++) {
        assert_true(culet_placement_get_node(b, i, &nodes[1]));
        const double *right = nodes[1].world.position;
        assert_vector(nodes[0].world.position, right[0], right[1], right[2]);
        assert_int_equal(nodes[0].hidden, nodes[1].hidden);
        assert_same_bounds(culet_placement_get_node_bounds, a, b, i);
        assert_same_bounds(culet_placement_get_object_bounds, a, b, i);
    }
}

static void assert_same_pictures(const stage stages[2])
{
    static picture shots[2];
    shoot(&stages[0], &shots[0]);
    shoot(&stages[1], &shots[1]);
    assert_memory_equal(shots[0].ids, shots[1].ids, sizeof shots[0].ids);
    assert_memory_equal(shots[0].depth, shots[1].depth, sizeof shots[0].depth);

    // Lights are summed in the order of their slots.
    const uint8_t *a = (const uint8_t *)shots[0].color, *b = (const uint8_t *)shots[1].color;
    for (int i = 0; i < SIZE * SIZE * 4; i++)
        assert_int_in_range(abs(a[i] - b[i]), 0, 1);
}

static void any_edits_give_what_separate_models_do(void **state)
{
    const stage *stages = *state;
    dice d = {14};
    culet_model *model = load_puppet(NULL);
    wish wishes[WISHES] = {0};
    for (int round = 0; round < 40; round++) {
        for (uint32_t edits = 1 + below(&d, 8); edits > 0; edits--) {
            uint32_t slot = below(&d, WISHES);
            edit(&d, model, &stages[0], &wishes[slot], slot);
        }
        culet_placement *rebuilt[WISHES] = {0};
        for (int i = 0; i < WISHES; i++)
            if (wishes[i].placement) {
                rebuilt[i] = rebuild(&wishes[i], &stages[1]);
                assert_same_tree(wishes[i].placement, rebuilt[i]);
            }
        assert_same_pictures(stages);
        for (int i = 0; i < WISHES; i++)
            culet_placement_destroy(rebuilt[i]);
    }
    for (int i = 0; i < WISHES; i++)
        culet_placement_destroy(wishes[i].placement);
    culet_model_destroy(model);
}

static void offsets_last_through_poses_and_moves(void **state)
{
    const stage *on = *state;
    culet_model *model = load_puppet(NULL);
    culet_placement *placement = place_at(model, on, 0, 0);
    const culet_model_transform offsets[] = {
        {.position = {0, -1, 0}}, {.position = {0, 5, 0}, .basis = {2, [4] = 2, [8] = 1}}};
    ok(culet_placement_offset(placement, 3, 2, offsets, NULL));
    ok(culet_placement_pose(placement, 0, 1, NULL));
    ok(culet_placement_move(placement, &(culet_model_transform){.position = {0, 2, 0}}, NULL));
    picture shot;
    shoot(on, &shot);
    assert_row(&shot, placement, 2, ".^. ^..");
    assert_int_equal(AT(shot.ids, 6, 9), culet_placement_id(placement, 4));
    double min[3], max[3];
    assert_true(culet_placement_get_object_bounds(placement, 4, min, max));
    assert_vector(min, 6, 9, 3);
    assert_true(culet_placement_get_bounds(placement, min, max));
    assert_vector(max, 8, 11, 6);

    ok(culet_placement_offset(placement, 1, OBJECTS, NULL, NULL));
    shoot(on, &shot);
    assert_row(&shot, placement, 2, ".^^^^..");
    culet_placement_destroy(placement);
    culet_model_destroy(model);
}

int main(void)
{
    use_bundled_vulkan();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_has_its_own_ids_and_pose),
        cmocka_unit_test(instances_are_listed_by_object_and_by_node),
        cmocka_unit_test(offsets_last_through_poses_and_moves),
        cmocka_unit_test(the_users_edits_last),
        cmocka_unit_test(meshes_are_shared_unless_they_are_animated),
        cmocka_unit_test(the_last_placement_in_a_renderer_frees_what_is_shared),
        cmocka_unit_test(specular_colours_follow_each_pose),
        cmocka_unit_test(bad_arguments_change_nothing),
        cmocka_unit_test(a_pose_that_fails_changes_nothing),
        cmocka_unit_test(placing_is_all_or_nothing_and_the_renderer_may_go_first),
        cmocka_unit_test(any_edits_give_what_separate_models_do),
        cmocka_unit_test(a_herd_shares_its_memory_and_is_posed_one_by_one),
    };
    return cmocka_run_group_tests(tests, open_stages, close_stages);
}
