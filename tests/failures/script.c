#include "script.h"

#include <string.h>

static const float corners[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
static const float uvs[] = {0, 1, 1, 1, 1, 0, 0, 0};
static const uint32_t faces[] = {0, 1, 2, 0, 2, 3};
static const culet_mesh_desc square = {
    .positions = corners, .uvs = {uvs}, .vertex_count = 4, .indices = faces, .index_count = 6};

#define MADE(p, handle) (CULET_IS_NULL(handle) ? culet_last_error((p)->r)->code : CULET_OK)

static culet_result make_view(props *p)
{
    const culet_view_desc desc = {
        .width = SCRIPT_SIDE, .height = SCRIPT_SIDE, .look.no_shadows = true};
    p->view = culet_view_create(p->r, &desc);
    return MADE(p, p->view);
}

static culet_result make_meshes(props *p)
{
    static const uint16_t joints[4] = {0};
    static const float weights[4] = {1, 1, 1, 1};
    const culet_level_desc level = {faces, 3, 0.01F};
    const culet_morph_target target = {.positions = corners};
    culet_mesh_desc descs[3] = {square, square, square};
    descs[1].levels = &level;
    descs[1].level_count = 1;
    descs[2].joints = joints;
    descs[2].weights = weights;
    descs[2].influences = descs[2].joint_count = descs[2].target_count = 1;
    descs[2].targets = &target;
    return culet_meshes_create(p->r, descs, 3, p->meshes);
}

static culet_result make_texture(props *p)
{
    static const uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 0, 9, 9, 9, 255};
    p->texture = culet_texture_create(
        p->r, &(culet_texture_desc){.width = 2, .height = 2, .pixels = pixels});
    return MADE(p, p->texture);
}

static culet_result make_materials(props *p)
{
    culet_material_desc descs[3];
    for (int i = 0; i < 3; i++) {
        descs[i] = culet_material_defaults();
        descs[i].alpha_mode = (culet_alpha_mode)i;
        descs[i].maps[CULET_MAP_BASE_COLOR].texture = p->texture;
    }
    return culet_materials_create(p->r, descs, 3, p->materials);
}

static culet_result make_instances(props *p)
{
    culet_instance_desc descs[3];
    for (int i = 0; i < 3; i++)
        descs[i] = (culet_instance_desc){
            .mesh = p->meshes[i], .material = p->materials[i], .position = {i - 1, i - 1, -5 - i}};
    return culet_instances_create(p->r, descs, 3, p->instances);
}

static culet_result pose_mesh(props *p)
{
    static const float joint[12] = {1, 0, 0, 0, 1, 0, 0, 0, 1, -2, 0, 0};
    return culet_mesh_pose(p->r, p->meshes[2], joint, (float[]){0.5F});
}

static culet_result make_light(props *p)
{
    p->light = culet_light_create(p->r, &(culet_light_desc){.color = {40, 20, 0}});
    return MADE(p, p->light);
}

static culet_result update_light(props *p)
{
    return culet_light_update(p->r, p->light, &(culet_light_desc){.color = {0, 20, 40}});
}

static culet_result set_environment(props *p)
{
    culet_environment sky = culet_environment_defaults();
    sky.horizon[0] = 0;
    return culet_set_environment(p->r, &sky);
}

static culet_result make_canvas(props *p)
{
    p->canvas = culet_canvas_create(p->r);
    return MADE(p, p->canvas);
}

static culet_result update_view(props *p)
{
    const culet_view_desc desc = {.width = SCRIPT_SIDE,
                                  .height = SCRIPT_SIDE - 2,
                                  .lod_pixels = 1,
                                  .look.no_shadows = true,
                                  .canvases = {p->canvas}};
    return culet_view_update(p->r, p->view, &desc);
}

static culet_result make_sprites(props *p)
{
    culet_sprite_desc descs[2] = {culet_sprite_defaults(), culet_sprite_defaults()};
    descs[1].texture = p->texture;
    descs[1].size[0] = 4;
    return culet_sprites_create(p->r, p->canvas, descs, 2, p->sprites);
}

static culet_result update_sprite(props *p)
{
    culet_sprite_desc desc = culet_sprite_defaults();
    desc.layer = 1;
    desc.size[1] = 3;
    return culet_sprite_update(p->r, p->sprites[0], &desc);
}

static culet_result make_crowd(props *p)
{
    static culet_instance_desc descs[SCRIPT_CROWD];
    for (int i = 0; i < SCRIPT_CROWD; i++)
        descs[i] = (culet_instance_desc){.mesh = p->meshes[i % 3],
                                         .position = {i % 10 * 3 - 15, i * 0.3 - 15, -40},
                                         .tint = {0, 99, 0, i % 2 * 255}};
    return culet_instances_create(p->r, descs, SCRIPT_CROWD, p->crowd);
}

static culet_result make_move_set(props *p)
{
    p->moving = culet_move_set_create(p->r, p->crowd, SCRIPT_CROWD);
    return CULET_IS_NULL(p->moving) ? culet_last_error(p->r)->code : CULET_OK;
}

static culet_result move_crowd(props *p)
{
    static culet_transform moves[SCRIPT_CROWD];
    for (int i = 0; i < SCRIPT_CROWD; i++)
        moves[i] = (culet_transform){{i % 9 * 3 - 12, i * 0.4 - 12, -30 - p->moves},
                                     {1, 0, 0, 0, 1, 0, 0, 0, 1}};
    culet_result result = p->moves == 0
                              ? culet_instances_move(p->r, p->crowd, moves, SCRIPT_CROWD)
                              : culet_move_set_apply(p->r, p->moving, moves, SCRIPT_CROWD);
    p->moves += result == CULET_OK;
    return result;
}

static culet_result update_instance(props *p)
{
    const culet_instance_desc desc = {.mesh = p->meshes[1], .position = {1, -1, -4}, .id = 999};
    return culet_instance_update(p->r, p->crowd[0], &desc);
}

// The buffers must grow, and the mesh gets clusters.
static culet_result update_mesh(props *p)
{
    static const float triangles[CULET_LARGE_MESH * 9] = {-2, -2, 0, 1, -2, 0, 0, 2, 0};
    return culet_mesh_update(
        p->r, p->meshes[0],
        &(culet_mesh_desc){.positions = triangles, .vertex_count = CULET_LARGE_MESH * 3});
}

static culet_result update_material(props *p)
{
    culet_material_desc desc = culet_material_defaults();
    desc.double_sided = true;
    return culet_material_update(p->r, p->materials[1], &desc);
}

static culet_result make_second_view(props *p)
{
    const culet_view_desc desc = {.width = 8, .height = 8, .mode = CULET_MODE_DIRECT};
    p->second_view = culet_view_create(p->r, &desc);
    return MADE(p, p->second_view);
}

static culet_result render_both(props *p)
{
    return culet_render(p->r, (culet_view[]){p->view, p->second_view}, 2);
}

static culet_result request(props *p)
{
    p->readback = culet_view_request(p->r, p->second_view, CULET_RGBA8);
    return MADE(p, p->readback);
}

static culet_result take(props *p)
{
    return culet_readback_take(p->r, p->readback, CULET_WAIT, p->answer, sizeof p->answer);
}

static culet_result make_batch(props *p)
{
    const culet_batch_desc desc = {.width = SCRIPT_SIDE,
                                   .height = SCRIPT_SIDE / 2,
                                   .capacity = 2,
                                   .look.plain_background = true};
    p->batch = culet_batch_create(p->r, &desc);
    return MADE(p, p->batch);
}

static culet_result render_batch(props *p)
{
    return culet_batch_render(p->r, p->batch, (culet_camera[2]){{.position = {0, 0, 1}}}, 2);
}

static culet_result map_batch(props *p)
{
    const void *ids;
    culet_result result = culet_batch_map(p->r, p->batch, CULET_IDS, CULET_WAIT, &ids);
    if (result == CULET_OK)
        memcpy(p->answer, ids, sizeof p->answer);
    return result;
}

static culet_result diagnose(props *p)
{
    const culet_diagnostics wanted = {
        .count_bins = true, .watched = p->instances, .watched_count = 3, .record_fates = true};
    return culet_view_diagnose(p->r, p->view, &wanted);
}

static culet_result count_bins(props *p)
{
    return culet_view_bins(p->r, p->view, 0, CULET_WAIT, NULL, 0, p->answer);
}

static culet_result explain(props *p)
{
    culet_explanation why;
    culet_result result = culet_view_explain(p->r, p->view, 0, p->instances[0], CULET_WAIT, &why);
    if (result == CULET_OK)
        p->answer[0] = why.pixels;
    return result;
}

static culet_result capture_next(props *p)
{
    return culet_view_capture_next(p->r, p->view);
}

static culet_result take_capture(props *p)
{
    culet_result result = culet_view_take_capture(p->r, p->view, CULET_WAIT, &p->capture);
    if (result != CULET_OK)
        return result;
    return culet_capture_read(p->capture, CULET_IDS, p->answer, sizeof p->answer, NULL);
}

static culet_result read_depth(props *p)
{
    return culet_view_read(p->r, p->view, CULET_DEPTH, p->answer, sizeof p->answer);
}

static culet_result read_stats(props *p)
{
    culet_stats stats;
    return culet_view_stats(p->r, p->view, 0, CULET_WAIT, &stats);
}

// Each time at a new size.
static culet_result present(props *p)
{
    const culet_present_desc desc = {&p->view, 1, SCRIPT_SIDE + p->presents, SCRIPT_SIDE, false};
    culet_result result = CULET_NOT_READY;
    while (result == CULET_NOT_READY)
        result = culet_present(p->r, &desc);
    p->presents += result == CULET_OK;
    return result;
}

static culet_result save_pipelines(props *p)
{
    size_t size;
    return culet_vulkan_save_pipelines(p->r, NULL, &size);
}

static culet_result update_texture(props *p)
{
    static const uint8_t pixels[] = {0, 9, 255, 255, 255, 9, 0, 255, 9, 9, 9, 255, 0, 255, 9, 0};
    return culet_texture_update(p->r, p->texture, pixels, sizeof pixels);
}

static culet_result select_instances(props *p)
{
    return culet_instances_select(p->r, p->instances, 2, true);
}

static culet_result hide_crowd(props *p)
{
    return culet_instances_hide(p->r, p->crowd, SCRIPT_CROWD / 16, true);
}

static culet_result set_layers(props *p)
{
    return culet_instances_set_layers(p->r, p->crowd, SCRIPT_CROWD, 2);
}

static culet_result set_tints(props *p)
{
    return culet_instances_set_tints(p->r, p->instances, 3, (uint8_t[]){200, 0, 0, 128}, 1);
}

static culet_result set_materials(props *p)
{
    return culet_instances_set_materials(p->r, p->crowd, SCRIPT_CROWD,
                                         &p->materials[CULET_ALPHA_BLEND], 1);
}

static culet_result make_solid(props *p)
{
    static const float points[] = {-2, -2, -2, 2, -2, -2, 0, 2, -2, 0, 0, 2};
    static const uint32_t sides[] = {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3};
    return culet_mesh_update(
        p->r, p->meshes[0],
        &(culet_mesh_desc){
            .positions = points, .vertex_count = 4, .indices = sides, .index_count = 12});
}

static const culet_draw_options section = {
    .layers = 1, .clip_planes = {{0, 0, -1, -5.5}}, .two_sided = true, .solid_glass = true};

static culet_result cut_open(props *p)
{
    const culet_view_desc desc = {
        .width = SCRIPT_SIDE,
        .height = SCRIPT_SIDE,
        .look = {.no_shadows = true, .edges = true},
        .draw = section,
        .outputs = 1 << CULET_NORMALS | 1 << CULET_MOTION | 1 << CULET_BASE_COLOR,
    };
    return culet_view_update(p->r, p->view, &desc);
}

static culet_result read_base_colors(props *p)
{
    return culet_view_read(p->r, p->view, CULET_BASE_COLOR, p->answer, sizeof p->answer);
}

static const culet_area everywhere = {0, 0, SCRIPT_SIDE, SCRIPT_SIDE};

static culet_result keep_hit(props *p, culet_result result, const culet_hit *hit)
{
    if (result == CULET_OK) {
        assert_int_not_equal(hit->id, 0);
        memcpy(p->answer, hit, offsetof(culet_hit, normal) + sizeof hit->normal);
    }
    return result;
}

static culet_result pick(props *p)
{
    culet_hit hit;
    return keep_hit(p, culet_view_pick(p->r, p->view, everywhere, &hit), &hit);
}

static culet_result request_pick(props *p)
{
    p->readback = culet_view_request_pick(p->r, p->view, (culet_area){0, 8, 8, 8});
    return MADE(p, p->readback);
}

static culet_result take_pick(props *p)
{
    culet_hit hit;
    return keep_hit(p, culet_readback_take_pick(p->r, p->readback, CULET_WAIT, &hit), &hit);
}

static culet_result keep_list(props *p, culet_result result, const culet_coverage_list *list)
{
    if (result == CULET_OK) {
        assert_uint_in_range(list->count * sizeof *list->objects, 1, sizeof p->answer);
        memcpy(p->answer, list->objects, list->count * sizeof *list->objects);
    }
    return result;
}

static culet_result count_pixels(props *p)
{
    culet_coverage_list list;
    return keep_list(p, culet_view_coverage(p->r, p->view, NULL, &list), &list);
}

static culet_result count_alone(props *p)
{
    culet_coverage_list list;
    const uint32_t *alone;
    culet_result result = culet_view_coverage_alone(p->r, p->view, &list, &alone);
    if (result == CULET_OK) {
        assert_uint_in_range(list.count, 1, SCRIPT_PIXELS);
        memcpy(p->answer, alone, list.count * sizeof *alone);
    }
    return result;
}

static culet_result request_coverage(props *p)
{
    p->readback = culet_view_request_coverage(p->r, p->view, &(culet_area){0, 8, 8, 8});
    return MADE(p, p->readback);
}

static culet_result take_coverage(props *p)
{
    culet_coverage_list list;
    return keep_list(p, culet_readback_take_coverage(p->r, p->readback, CULET_WAIT, &list), &list);
}

static culet_result make_cut_batch(props *p)
{
    const culet_batch_desc desc = {.width = SCRIPT_SIDE,
                                   .height = SCRIPT_SIDE / 2,
                                   .capacity = 2,
                                   .outputs = 1 << CULET_IDS | 1 << CULET_NORMALS,
                                   .draw = section};
    p->batch = culet_batch_create(p->r, &desc);
    return MADE(p, p->batch);
}

static culet_result stop_diagnosing(props *p)
{
    return culet_view_diagnose(p->r, p->view, NULL);
}

static culet_result look_around(props *p)
{
    const culet_view_desc desc = {.width = SCRIPT_SIDE,
                                  .height = SCRIPT_SIDE / 2,
                                  .camera = {.position = {0, 0, -3}, .panorama = true},
                                  .look.no_shadows = true};
    return culet_view_update(p->r, p->view, &desc);
}

static culet_result destroy_texture(props *p)
{
    return culet_texture_destroy(p->r, p->texture);
}

static culet_result destroy_materials(props *p)
{
    return culet_materials_destroy(p->r, p->materials, 3);
}

static culet_result destroy_meshes(props *p)
{
    return culet_meshes_destroy(p->r, p->meshes, 3);
}

static culet_result destroy_crowd(props *p)
{
    return culet_instances_destroy(p->r, p->crowd, SCRIPT_CROWD);
}

static culet_result destroy_light(props *p)
{
    return culet_light_destroy(p->r, p->light);
}

static culet_result destroy_canvas(props *p)
{
    return culet_canvas_destroy(p->r, p->canvas);
}

// clang-format off
#define STEP(function) {#function, function, false, false}
#define READ(function) {#function, function, true, false}
#define BATCH(function) {#function, function, false, true}
const step script[] = {
    STEP(make_view), STEP(make_meshes), STEP(make_texture), STEP(make_materials),
    STEP(make_instances), STEP(pose_mesh), STEP(make_light), STEP(update_light),
    STEP(set_environment), STEP(make_canvas), STEP(update_view), STEP(make_sprites),
    STEP(update_sprite), STEP(make_crowd), STEP(make_move_set), STEP(move_crowd),
    STEP(move_crowd), STEP(move_crowd), STEP(move_crowd),
    STEP(update_instance), STEP(update_mesh), STEP(update_material), STEP(make_second_view),
    STEP(render_both), STEP(request), STEP(take), STEP(diagnose), READ(count_bins), READ(explain),
    STEP(capture_next), READ(take_capture), READ(read_depth), READ(read_stats),
    STEP(make_batch), BATCH(render_batch), STEP(map_batch), STEP(present), STEP(present),
    STEP(save_pipelines), STEP(update_texture), STEP(select_instances), STEP(hide_crowd),
    STEP(set_layers), STEP(set_tints), STEP(set_materials), STEP(make_solid), STEP(stop_diagnosing),
    STEP(look_around), STEP(cut_open), READ(read_base_colors), READ(pick), READ(request_pick),
    STEP(take_pick), READ(count_pixels), READ(count_alone), READ(request_coverage),
    STEP(take_coverage), STEP(make_cut_batch), BATCH(render_batch), STEP(map_batch),
    STEP(destroy_texture), STEP(destroy_materials), STEP(destroy_meshes), STEP(destroy_crowd),
    STEP(destroy_light), STEP(destroy_canvas),
};
// clang-format on
const size_t script_length = sizeof script / sizeof script[0];
