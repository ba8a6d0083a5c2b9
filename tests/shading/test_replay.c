// A capture holds all that shading reads.
#include "dice.h"
#include "studio.h"

#include <culet/culet_diagnostics.h>

#include <string.h>

static culet_material_desc textured(studio *s, culet_alpha_mode alpha_mode)
{
    uint8_t texels[5 * 3 * 4];
    for (size_t i = 0; i < sizeof texels; i++)
        texels[i] = (uint8_t)(i * 67 + alpha_mode);
    culet_material_desc material = surface(grey(0.9), 0.5, 0.8);
    material.alpha_mode = alpha_mode;
    material.emissive[1] = 0.2F;
    if (alpha_mode != CULET_ALPHA_MASK) {
        material.transmission = alpha_mode == CULET_ALPHA_BLEND ? 0.6F : 0;
        material.thickness = material.attenuation_color[0] = material.attenuation_distance = 0.3F;
        material.ior = material.iridescence_ior = 1.7F;
        material.specular = material.specular_color[2] = material.sheen_color[1] = 0.7F;
        material.clearcoat = material.clearcoat_roughness = material.clearcoat_normal_scale = 0.4F;
        material.sheen_roughness = material.iridescence = material.anisotropy = 0.5F;
        material.anisotropy_rotation = 1;
        material.iridescence_thickness[0] = 250;
    }
    for (int kind = 0; kind < CULET_MAP_COUNT; kind++) {
        bool is_color = kind == CULET_MAP_BASE_COLOR || kind == CULET_MAP_EMISSIVE;
        material.maps[kind] = (culet_map){new_texture(s, 5, 3, texels, !is_color),
                                          {.wrap_u = kind % 3, .nearest_when_magnified = kind == 1},
                                          .uv_set = kind % 2,
                                          .transform = {2, 0.5F, 0, 3, 0.1F * (float)kind, 0}};
    }
    return material;
}

static culet_mesh new_puppet(studio *s)
{
    culet_mesh_desc desc = quad_desc();
    desc.uvs[1] = desc.positions;
    desc.colors = (float[]){1, 0, 1, 1, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1, 1, 1};
    desc.tangents = (float[]){0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1};
    desc.joints = (uint16_t[]){0, 0, 1, 1};
    desc.weights = (float[]){1, 1, 1, 1};
    desc.targets = &(culet_morph_target){.positions = desc.normals, .normals = desc.positions};
    desc.influences = desc.target_count = 1;
    desc.joint_count = desc.cluster_count = 2;
    desc.clusters = (uint8_t[]){1, 1};
    return new_mesh(s, desc);
}

static void dress_the_set(studio *s, culet_mesh puppet)
{
    culet_instance backdrop = put(s, s->quad, unlit(grey(1)), placed(grey(0), 1));
    const culet_instance_desc tinted = {s->quad, .position = {0, 0, -2},
                                        .basis = (float[]){3, 0, 0, 0, 3, 0, 0, 0, 3}, .id = 1,
                                        .tint = {200, 40, 90, 180}};
    assert_ok(s->f, culet_instance_update(s->renderer, backdrop, &tinted));
    put(s, puppet, textured(s, CULET_ALPHA_OPAQUE), placed((vector){0, -1.5, 0}, 0.7));
    for (culet_alpha_mode mode = 0; mode <= CULET_ALPHA_MASK; mode++) {
        culet_material_desc material = textured(s, mode);
        put(s, s->ball, material, placed((vector){1.5 * mode - 1.5, 0, 0}, 0.7));
        assert_ok(s->f, culet_texture_destroy(s->renderer, material.maps[mode].texture));
    }
    for (culet_topology topology = CULET_LINES; topology <= CULET_POINTS; topology++) {
        culet_mesh_desc desc = quad_desc();
        desc.topology = topology;
        put(s, new_mesh(s, desc), unlit(grey(1)), placed((vector){topology - 1.5, 1.5, 0}, 0.4));
    }
    for (culet_light_kind kind = 0; kind <= CULET_LIGHT_DIRECTIONAL; kind++) {
        culet_light_desc light = {kind, {kind - 1.0, 0, 2}, .color = {1, 0.5F, 0.2F}, .range = 9};
        assert_ok(s->f, culet_light_destroy(s->renderer, new_light(s, light)));
        new_light(s, light);
    }
    set_daylight(s, (beam){{1, 1, 2}, {2, 1.5, 1}}, (vector){0.1, 0.2, 0.4});
    look_at(s, (vector){1, 1, 6}, grey(0));
    s->views.desc.camera.aspect = 1.2;
    s->views.desc.camera.shift[0] = 0.05;
    s->views.desc.look = (culet_look){.exposure = 0.8F, .shadow_distance = 30};
}

// By way of its bytes, as from a file.
static picture replayed(const culet_capture *capture)
{
    const culet_capture_info *info = culet_capture_get_info(capture);
    culet_capture *opened;
    culet_error error;
    if (culet_capture_open(info->bytes, info->size, &opened, &error) != CULET_OK)
        fail_msg("%s", error.message);
    fixture *f = fixture_open_empty((culet_renderer_desc){0});
    culet_view view;
    assert_ok(f, culet_capture_restore(opened, f->renderer, &view));
    culet_capture_destroy(opened);
    assert_ok(f, culet_render(f->renderer, &view, 1));
    picture shot = picture_read(f, view, SIZE, SIZE);
    fixture_close(f);
    return shot;
}

static void a_capture_of_everything_replays_to_the_same_bytes(void **state)
{
    studio *s = *state;
    culet_mesh puppet = new_puppet(s);
    dress_the_set(s, puppet);
    culet_view view = s->views.views[CULET_MODE_OCCLUSION];
    for (int frame = 0; frame < 3; frame++) {
        float sway = 0.3F * (float)frame;
        const float joints[2][12] = {{1, 0, 0, 0, 1, 0, 0, 0, 1},
                                     {1, 0, 0, 0, 1, 0, 0, 0, 1, sway}};
        assert_ok(s->f, culet_mesh_pose(s->renderer, puppet, joints[0], &sway));
        culet_transform where = placed((vector){-1.5, sway, 0}, 0.7);
        assert_ok(s->f, culet_instance_move(s->renderer, s->instances[2], &where));
        s->views.desc.camera.jitter[1] = sway;
        if (frame == 2)
            assert_ok(s->f, culet_view_capture_next(s->renderer, view));
        shoot(s);
    }
    for (uint32_t id = 1; id <= s->instance_count; id++)
        assert_int_equal(picture_count(&s->shot, id) == 0, id == 3 + CULET_ALPHA_BLEND);

    culet_capture *capture;
    assert_ok(s->f, culet_view_take_capture(s->renderer, view, CULET_WAIT, &capture));
    picture again = replayed(capture);
    culet_capture_destroy(capture);
    const size_t bytes = sizeof(uint32_t[SIZE][SIZE]);
    assert_memory_equal(again.raw_depth, s->shot.raw_depth, bytes);
    assert_memory_equal(again.ids, s->shot.ids, bytes);
    assert_memory_equal(again.rgba, s->shot.rgba, bytes);
    assert_memory_equal(&again.stats.counts, &s->shot.stats.counts, sizeof again.stats.counts);
    assert_true(again.stats.clusters.tested > 0);
    assert_memory_equal(&again.stats.clusters, &s->shot.stats.clusters,
                        sizeof again.stats.clusters);
    picture_free(&again);
}

static culet_capture *capture_frame(fixture *f, culet_view view)
{
    culet_capture *capture;
    assert_ok(f, culet_view_capture_next(f->renderer, view));
    assert_ok(f, culet_render(f->renderer, &view, 1));
    assert_ok(f, culet_view_take_capture(f->renderer, view, CULET_WAIT, &capture));
    return capture;
}

static const char *mesh_section(const culet_capture *capture, uint64_t *size)
{
    *size = 0;
    for (const char *at = (const char *)culet_capture_get_info(capture)->bytes + 12;;
         at += 12 + *size) {
        memcpy(size, at + 4, sizeof *size);
        if (memcmp(at, "MESH", 4) == 0)
            return at + 12;
    }
}

// A picture would seldom show a last bit that is lost, so this compares a capture of the replay.
static void a_mesh_comes_back_bit_for_bit(void **state)
{
    (void)state;
    enum { VERTICES = 30000, INFLUENCES = 3, LISTED = VERTICES / 7 };
    static float values[4 * VERTICES];
    static float weights[INFLUENCES * VERTICES];
    static uint16_t joints[INFLUENCES * VERTICES];
    static uint32_t list[LISTED];
    dice d = {1};
    for (size_t i = 0; i < COUNT_OF(values); i++) // the axes and seams of the octahedron too
        values[i] = one_in(&d, 3) ? (float)below(&d, 3) - 1 : (float)between(&d, -1, 1);
    fill_between(&d, weights, COUNT_OF(weights), 0, 1);
    for (size_t i = 0; i < COUNT_OF(joints); i++)
        joints[i] = (uint16_t)below(&d, 300);
    for (uint32_t i = 0; i < LISTED; i++)
        list[i] = 7 * i + below(&d, 7);
    const culet_morph_target targets[] = {
        {values + 1, NULL, values + 2, list, LISTED}, {0}, {.normals = values + 3}};
    const culet_mesh_desc desc = {"dust",
                                  values,
                                  values,
                                  values,
                                  values,
                                  {values + 1, values + 2},
                                  VERTICES,
                                  .topology = CULET_POINTS,
                                  .joints = joints,
                                  .weights = weights,
                                  .influences = INFLUENCES,
                                  .joint_count = 300,
                                  .targets = targets,
                                  .target_count = 3};

    fixture *first = fixture_open_empty((culet_renderer_desc){0});
    culet_mesh mesh = culet_mesh_create(first->renderer, &desc);
    assert_ok(first, culet_mesh_pose(first->renderer, mesh, values, weights));
    culet_material_desc careless = culet_material_defaults();
    careless.maps[0].sampler.mips += 99; // of no texture, and so allowed
    assert_false(CULET_IS_NULL(culet_material_create(first->renderer, &careless)));
    culet_view view =
        culet_view_create(first->renderer, &(culet_view_desc){.width = 1, .height = 1});
    culet_capture *original = capture_frame(first, view);
    fixture_close(first);

    fixture *second = fixture_open_empty((culet_renderer_desc){0});
    assert_ok(second, culet_capture_restore(original, second->renderer, &view));
    culet_capture *again = capture_frame(second, view);
    fixture_close(second);

    uint64_t sizes[2];
    const char *sections[] = {mesh_section(original, &sizes[0]), mesh_section(again, &sizes[1])};
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(sections[0], sections[1], sizes[0]);
    culet_capture_destroy(original);
    culet_capture_destroy(again);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_capture_of_everything_replays_to_the_same_bytes),
        cmocka_unit_test(a_mesh_comes_back_bit_for_bit),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
