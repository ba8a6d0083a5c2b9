// write_captures FOLDER: writes the captures that test_stored.c reads, in the present format.
// Between them they have every record, field and flag. A new section needs a new capture.
//
// So that other devices and later releases draw them alike, textures are magnified or face the
// camera, colour is even where alpha varies, lines lie apart from faces, and one alone has shadows.
#include "fixture.h"

#include <culet/culet_canvas.h>
#include <culet/culet_diagnostics.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 48, HEIGHT = 36 };

static const float corners[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
static const uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
static const float normals[] = {-0.3F, -0.2F, 1, 0.3F, -0.2F, 1, 0.9F, 0.4F, -0.1F, 0, 0, 0};
static const float tangents[] = {1, 0, 0.3F, -1, 1, 0.2F, 0, -1, 1, 0, -0.4F, -1, 1, 0, 0, -1};
static const float colors[] = {1, 0.6F, 0.6F, 1, 0.6F, 1, 0.6F, 1, 0.6F, 0.6F, 1, 1, 1, 1, 1, 1};
static const float uvs[2][8] = {{0, 1, 1, 1, 1, 0, 0, 0},
                                {-0.4F, -0.3F, 1.3F, -0.2F, 1.2F, 1.4F, -0.3F, 1.3F}};

static culet_mesh_desc quad(const char *label)
{
    return (culet_mesh_desc){label, corners, .vertex_count = 4, .indices = triangles,
                             .index_count = 6};
}

static culet_mesh_desc full_quad(const char *label)
{
    culet_mesh_desc desc = quad(label);
    desc.normals = normals;
    desc.tangents = tangents;
    desc.colors = colors;
    desc.uvs[0] = uvs[0];
    desc.uvs[1] = uvs[1];
    return desc;
}

static culet_mesh new_mesh(fixture *f, culet_mesh_desc desc)
{
    culet_mesh mesh;
    assert_ok(f, culet_meshes_create(f->renderer, &desc, 1, &mesh));
    return mesh;
}

static culet_instance put(fixture *f, culet_mesh mesh, culet_material_desc material, double x,
                          double y, double z)
{
    culet_instance_desc desc = {mesh, .position = {x, y, z}};
    assert_ok(f, culet_materials_create(f->renderer, &material, 1, &desc.material));
    return add_scaled(f, desc, 1, 1, 1);
}

static culet_texture new_texture(fixture *f, culet_texture_desc desc)
{
    culet_texture texture = culet_texture_create(f->renderer, &desc);
    assert_false(CULET_IS_NULL(texture));
    return texture;
}

static culet_texture patchwork(fixture *f, bool linear)
{
    static const uint8_t pixels[] = {250, 120, 200, 255, 110, 200, 240, 255, 160, 160, 250, 255,
                                     90,  140, 220, 255, 200, 230, 190, 255, 130, 100, 210, 255};
    return new_texture(f, (culet_texture_desc){"patchwork", 3, 2, pixels, linear});
}

static culet_texture lattice(fixture *f)
{
    static const uint8_t pixels[] = {240, 200, 60, 255, 240, 200, 60, 0,
                                     240, 200, 60, 100, 240, 200, 60, 180};
    return new_texture(f, (culet_texture_desc){"lattice", 2, 2, pixels, false});
}

static culet_view new_view(fixture *f, culet_view_desc desc)
{
    culet_view view = culet_view_create(f->renderer, &desc);
    assert_false(CULET_IS_NULL(view));
    return view;
}

static culet_canvas new_canvas(fixture *f, const culet_sprite_desc *sprites, size_t count)
{
    culet_canvas canvas = culet_canvas_create(f->renderer);
    assert_ok(f, culet_sprites_create(f->renderer, canvas, sprites, count, NULL));
    return canvas;
}

static culet_sprite_desc sprite_at(float x, float y, float width, float height)
{
    culet_sprite_desc sprite = culet_sprite_defaults();
    memcpy(sprite.position, (float[]){x, y}, sizeof sprite.position);
    memcpy(sprite.size, (float[]){width, height}, sizeof sprite.size);
    return sprite;
}

static void light_up(fixture *f)
{
    const culet_light_desc lights[] = {
        {CULET_LIGHT_POINT, {-2, 1, 2}, .color = {4, 2, 1}, .range = 5},
        {CULET_LIGHT_SPOT, {2, -1, 3}, {-0.2F, 0.1F, -1}, {3, 6, 9}, 0, 0.2F, .outer_angle = 0.6F},
        {CULET_LIGHT_DIRECTIONAL, .direction = {0.5F, 0.4F, -1}, .color = {0.2F, 0.6F, 0.3F}},
    };
    for (size_t i = 0; i < 3; i++)
        assert_false(CULET_IS_NULL(culet_light_create(f->renderer, &lights[i])));
    const culet_environment dusk = {.to_sun = {-1, 2, 3},
                                    .sun = {1.2F, 0.9F, 0.6F},
                                    .zenith = {0.1F, 0.2F, 0.6F},
                                    .horizon = {0.6F, 0.4F, 0.3F},
                                    .ground = {0.1F, 0.15F, 0.05F}};
    assert_ok(f, culet_set_environment(f->renderer, &dusk));
}

// Materials, maps, attributes and lights, in a first frame.
static culet_view surfaces(fixture *f)
{
    culet_mesh full = new_mesh(f, full_quad("all attributes"));
    culet_texture textures[] = {patchwork(f, false), patchwork(f, true)};
    culet_material_desc mapped = culet_material_defaults();
    memcpy(mapped.base_color, (float[]){0.9F, 0.8F, 0.7F, 1}, sizeof mapped.base_color);
    memcpy(mapped.emissive, (float[]){0.05F, 0.1F, 0.2F}, sizeof mapped.emissive);
    mapped.metallic = 0.4F;
    mapped.roughness = 0.9F;
    mapped.normal_scale = 0.7F;
    mapped.occlusion_strength = 0.6F;
    for (int kind = 0; kind < CULET_MAP_COUNT; kind++) {
        bool is_data = kind != CULET_MAP_BASE_COLOR && kind != CULET_MAP_EMISSIVE;
        mapped.maps[kind] = (culet_map){textures[is_data],
                                        {kind % 3, (kind + 1) % 3, .mips = kind % 3},
                                        kind % 2,
                                        {0.9F, 0.2F, -0.1F, 1.1F, 0.13F * (float)kind, 0.3F}};
    }
    put(f, full, mapped, -2.2, 1.1, 0);
    culet_mesh_desc bare = quad("second UVs alone");
    bare.uvs[1] = uvs[1];
    put(f, new_mesh(f, bare), mapped, 0, 1.1, 0);

    culet_material_desc material = culet_material_defaults();
    material.unlit = material.double_sided = true;
    material.maps[CULET_MAP_BASE_COLOR] = mapped.maps[CULET_MAP_OCCLUSION];
    material.maps[CULET_MAP_BASE_COLOR].texture = textures[0];
    culet_instance turned = put(f, full, material, 0, 0, 0);
    const culet_transform from_behind = {{2.2, 1.1, 0}, {-1, 0.1F, 0, 0.05F, 0.9F, 0.2F, 0, 0, -1}};
    assert_ok(f, culet_instance_move(f->renderer, turned, &from_behind));

    bare = quad("first UVs alone");
    bare.uvs[0] = uvs[0];
    culet_mesh pane = new_mesh(f, bare);
    material = culet_material_defaults();
    material.maps[CULET_MAP_BASE_COLOR].texture = lattice(f);
    material.maps[CULET_MAP_BASE_COLOR].sampler.nearest_when_magnified = true;
    material.alpha_mode = CULET_ALPHA_MASK;
    material.alpha_cutoff = 0.3F;
    put(f, pane, material, -2.2, -1.1, 0);
    material.alpha_mode = CULET_ALPHA_BLEND;
    material.base_color[3] = 0.8F;
    put(f, pane, material, 0.3, -0.9, 0.5);
    add_scaled(f, (culet_instance_desc){full, .position = {1.9, -1.1, 0}, .id = 4000000000U}, -1.3F,
               1, 1);
    light_up(f);

    culet_sprite_desc badge = sprite_at(1, 31, 6, 4);
    return new_view(
        f, (culet_view_desc){
               "surfaces, \xC3\xA0 la carte",
               WIDTH,
               HEIGHT,
               .camera = {{0.2, 0.3, 7}, {-0.03, -0.04, -1}, {0.05, 1, 0}, 0.7, 0, 0.5, 40},
               .mode = CULET_MODE_DIRECT,
               .look = {1.3F, .no_shadows = true},
               .canvases = {new_canvas(f, &badge, 1)},
           });
}

// Skins and morph targets, and a mesh that has changed since the history.
static culet_view poses(fixture *f)
{
    static const float pull[] = {0, 0, 0, 0.3F, 0.2F, 0.5F, -0.6F, -0.3F, 0, 0, 0, 0};
    static const float bend[] = {1, 0, 0, 0, 0, 0, 0, 1, 1, -1, 0.5F, 0.5F};
    static const float joints[][12] = {{0.9F, 0.2F, 0, -0.2F, 0.9F, 0, 0, 0, 1, 0.1F, 0, 0},
                                       {1, 0, 0.4F, 0, 0.7F, 0, -0.4F, 0, 1, 0, -0.2F, 0.3F},
                                       {0.6F, 0, 0, 0, 1, 0, 0, 0, 1, -0.2F, 0.1F, 0}};
    const culet_morph_target targets[] = {{.positions = pull},
                                          {.positions = bend, .normals = bend},
                                          {.normals = pull, .tangents = bend}};
    culet_material_desc material = culet_material_defaults();
    material.maps[CULET_MAP_NORMAL].texture = patchwork(f, true);

    // With one, two and three targets; with a skin; with both; and with both, at rest.
    culet_mesh meshes[6];
    for (uint32_t i = 0; i < 6; i++) {
        culet_mesh_desc desc = i == 0 ? quad("puppet") : full_quad("puppet");
        desc.targets = targets;
        desc.target_count = i == 3 ? 0 : i < 3 ? i + 1 : 3;
        static const uint16_t bones[] = {0, 1, 2, 1, 2, 0, 2, 0, 1, 0, 1, 2};
        static const float weights[] = {1, 0, 0, 3, 3, 1, 0.1F, 0.2F, 0.7F, 0, 0, 0};
        if (i >= 3) {
            desc.joints = bones;
            desc.weights = weights;
            desc.influences = desc.joint_count = 3;
        }
        meshes[i] = new_mesh(f, desc);
        put(f, meshes[i], material, 2.4 * (i % 3) - 2.4, i < 3 ? 1.2 : -1.2, 0);
    }
    culet_mesh changing = new_mesh(f, quad("before"));
    put(f, changing, culet_material_defaults(), 1.2, 0, -2);

    culet_view view = new_view(f, (culet_view_desc){
                                      "poses",
                                      WIDTH + 5,
                                      HEIGHT + 3,
                                      {3, 2, WIDTH - 1, HEIGHT - 1},
                                      {.position = {0.03, 0.02, 1}, .ortho_height = 5.5, -2, 9},
                                      .look = {0.8F, true, true, 0, true, {0.1F, 0.2F, 0.3F, 0.5F}},
                                  });
    assert_ok(f, culet_render(f->renderer, &view, 1));
    for (uint32_t i = 0; i < 5; i++)
        assert_ok(f,
                  culet_mesh_pose(f->renderer, meshes[i], joints[0], (float[]){0.8F, -0.2F, 0.6F}));
    culet_mesh_desc after = full_quad("after");
    assert_ok(f, culet_mesh_update(f->renderer, changing, &after));
    return view;
}

// Targets that list their vertices, since version 2.
static culet_view sparse(fixture *f)
{
    static const float pull[] = {0.5F, 0.4F, 0.3F, -0.4F, 0.2F, 0};
    const culet_morph_target targets[] = {
        {.positions = pull, .vertices = (uint32_t[]){1, 3}, .vertex_count = 2},
        {0},
        {.normals = normals},
        {pull, pull + 3, pull, (uint32_t[]){0}, 1},
    };
    culet_mesh_desc desc = full_quad("sparse");
    desc.targets = targets;
    desc.target_count = 4;
    culet_mesh mesh = new_mesh(f, desc);
    assert_ok(f, culet_mesh_pose(f->renderer, mesh, NULL, (float[]){1, 2, -0.5F, 0.7F}));
    put(f, mesh, culet_material_defaults(), 0, 0, -3);
    return new_view(
        f, (culet_view_desc){"sparse", WIDTH / 2, HEIGHT / 2, .look = {.no_shadows = true}});
}

// A rippled wall of clusters, with two coarser levels.
static culet_mesh new_wall(fixture *f)
{
    enum { CELLS = 32, SIDE = CELLS + 1 };
    static float positions[SIDE][SIDE][3];
    static uint32_t indices[CELLS * CELLS * 6];
    uint32_t *index = indices;
    for (uint32_t y = 0; y < SIDE; y++)
        for (uint32_t x = 0; x < SIDE; x++) {
            const float point[] = {(float)x / 16 - 1, (float)y / 16 - 1, sinf((float)x / 4) / 8};
            memcpy(positions[y][x], point, sizeof point);
            const uint32_t cell[] = {0, 1, SIDE + 1, 0, SIDE + 1, SIDE};
            for (size_t i = 0; x < CELLS && y < CELLS && i < 6; i++)
                *index++ = y * SIDE + x + cell[i];
        }
    static const uint32_t flat[] = {0, CELLS, SIDE * SIDE - 1, 0, SIDE * SIDE - 1, SIDE * CELLS};
    const culet_level_desc levels[] = {{flat, 6, 0.25F}, {flat, 3, 1}};
    return new_mesh(f, (culet_mesh_desc){"wall", positions[0][0], .vertex_count = SIDE * SIDE,
                                         .indices = indices, .index_count = CELLS * CELLS * 6,
                                         .levels = levels, .level_count = 2});
}

// Far from the origin: a history, levels, clusters, ties in depth, and new and moved instances.
static culet_view crowd(fixture *f)
{
    enum { CROWD = 70 };
    const double east = 6e6;
    culet_mesh wall = new_wall(f);
    culet_instance door =
        add_scaled(f, (culet_instance_desc){wall, .position = {east, 0, -6}}, 2, 4, 1);
    for (int i = 0; i < 2; i++)
        add_scaled(
            f,
            (culet_instance_desc){wall, .position = {east - 6 - 21 * i, 4 + 16 * i, -14 - 46 * i}},
            2.0F + (float)i, 1.0F + 2 * (float)i, 1);
    culet_material paints[] = {add_material(f, 0.9F, 0.2F, 0.1F, 1),
                               add_material(f, 0.1F, 0.4F, 0.9F, 1)};
    culet_instance boxes[CROWD];
    culet_instance_desc descs[CROWD];
    for (int i = 0; i < CROWD; i++) {
        int row = i / 2 / 7; // each lies in the place of another
        descs[i] =
            (culet_instance_desc){f->cube, paints[i % 2],
                                  .position = {east + 5.3 * (i / 2 % 7) - 16, 2.9 * row - 8, -20}};
        boxes[i] = add_scaled(f, descs[i], 1, 1, 1);
    }
    add_scaled(f, (culet_instance_desc){f->cube, .position = {east + 4, 5.3, -15}}, 0.01F, 0.01F,
               1e-2F);

    culet_view_desc desc = {"crowd", WIDTH, HEIGHT, .lod_pixels = 1, .look = {.no_shadows = true}};
    culet_view view = new_view(f, desc);
    for (int frame = 0; frame < 4; frame++) {
        if (frame > 0)
            assert_ok(f, culet_render(f->renderer, &view, 1));
        desc.camera = (culet_camera){.position = {east + 0.07 * frame, 0.1, 0.2 * frame}};
        assert_ok(f, culet_view_update(f->renderer, view, &desc));
        const culet_transform ajar = {{east + 0.9 * frame - 2, 0, -6}, {2, 0, 0, 0, 4, 0, 0, 0, 1}};
        assert_ok(f, culet_instance_move(f->renderer, door, &ajar));
        // The latest to be destroyed is first to be replaced, so each pair changes places.
        for (int i = 14 * frame; i < 14 * frame + 6; i++)
            assert_ok(f, culet_instance_destroy(f->renderer, boxes[i]));
        for (int i = 14 * frame; i < 14 * frame + 6; i++)
            add_scaled(f, descs[i], 1, 1, 1);
    }
    return view;
}

static culet_view lines(fixture *f)
{
    for (culet_topology topology = CULET_LINES; topology <= CULET_POINTS; topology++) {
        culet_mesh_desc desc = quad("wire");
        desc.topology = topology;
        desc.colors = colors;
        put(f, new_mesh(f, desc), culet_material_defaults(), 2.6 * topology - 3.87, 0.04, -5);
    }
    return new_view(f, (culet_view_desc){"lines", WIDTH, HEIGHT, .mode = CULET_MODE_NONE,
                                         .look = {.no_shadows = true}});
}

// After a cut.
static culet_view shadows(fixture *f)
{
    add_scaled(f, (culet_instance_desc){f->cube, .position = {0, -1, 0}}, 7, 1, 7);
    add_scaled(f, (culet_instance_desc){f->cube, .position = {-3, 2, 0}}, 0.5F, 2, 2.5F);
    culet_environment day = culet_environment_defaults();
    memcpy(day.to_sun, (float[]){-1.5F, 1, 0.1F}, sizeof day.to_sun);
    assert_ok(f, culet_set_environment(f->renderer, &day));
    culet_view view =
        new_view(f, (culet_view_desc){"shadows", WIDTH, HEIGHT, .look.shadow_distance = 30});
    assert_ok(f, culet_render(f->renderer, &view, 1));
    const culet_camera above = {.position = {0.3, 11, 4}, .forward = {0, -11, -4}};
    assert_ok(f, culet_view_set_camera(f->renderer, view, &above));
    assert_ok(f, culet_view_cut(f->renderer, view));
    return view;
}

// An off-centre lens, a mesh with clusters of its own, and a tint.
static culet_view lens(fixture *f)
{
    culet_mesh_desc halves = quad("halves");
    halves.clusters = (const uint8_t[]){1, 1};
    halves.cluster_count = 2;
    culet_mesh mesh = new_mesh(f, halves);
    add_scaled(f, (culet_instance_desc){mesh, .position = {-1, 0, -5}}, 1, 1, 1);
    add_scaled(f,
               (culet_instance_desc){mesh, .position = {2, -0.5, -6}, .tint = {40, 200, 90, 255}},
               1, 1, 1);
    return new_view(f, (culet_view_desc){
                           "lens", WIDTH, HEIGHT,
                           .camera = {.aspect = 1.1, .shift = {0.1, -0.15}, .jitter = {0.3, -0.4}},
                           .look = {.no_shadows = true}});
}

// Draw options, layers, flags, and outputs with motion.
static culet_view section(fixture *f)
{
    culet_instance cubes[4];
    for (uint32_t i = 0; i < 4; i++)
        cubes[i] = add_scaled(f,
                              (culet_instance_desc){f->cube, .position = {2.5 * i - 3.75, 0, -8},
                                                    .layers = i == 0 ? 4 : 0,
                                                    .flags = i == 1   ? CULET_HIDDEN
                                                             : i == 2 ? CULET_SELECTED
                                                                      : 0},
                              1, 1, 1);
    culet_view view = new_view(
        f, (culet_view_desc){
               "section", WIDTH, HEIGHT,
               .look = {.no_shadows = true, .edges = true, .cap_color = {1, 0, 0, 0.5F}},
               .draw = {.layers = 1, .clip_planes = {{0.3, -0.2, -1, -7.1}}, .two_sided = true},
               .outputs = 1 << CULET_NORMALS | 1 << CULET_MOTION | 1 << CULET_BASE_COLOR});
    assert_ok(f, culet_render(f->renderer, &view, 1));
    const culet_transform lower = {{3.5, -1.6, -8}, {1, 0, 0, 0, 1, 0, 0, 0, 1}};
    assert_ok(f, culet_instance_move(f->renderer, cubes[3], &lower));
    return view;
}

// Canvases with no scene.
static culet_view sprites(fixture *f)
{
    uint8_t pixels[16][16][4];
    for (size_t y = 0; y < 16; y++)
        for (size_t x = 0; x < 16; x++)
            memcpy(pixels[y][x], (uint8_t[]){(x + y) % 2 * 255, x * 16, y * 16, 255}, 4);
    culet_texture checks =
        new_texture(f, (culet_texture_desc){"checks", 16, 16, pixels[0][0], false});
    culet_sprite_desc still[] = {sprite_at(1, 1, 5, 5), sprite_at(8, 1, 13, 13),
                                 sprite_at(23, 1, 20, 13), sprite_at(18, 6, 20, 20)};
    still[0].texture = still[1].texture = checks;
    still[0].sampler = (culet_sampler){.nearest_when_minified = true, .mips = CULET_MIPS_NONE};
    still[1].sampler = (culet_sampler){.nearest_when_minified = true, .mips = CULET_MIPS_NEAREST};
    memcpy(still[0].uv, (float[]){0, 0, 15 / 16.0F, 15 / 16.0F}, sizeof still[0].uv);
    memcpy(still[1].uv, (float[]){0.01F, 0.01F, 1.01F, 1.01F}, sizeof still[1].uv);
    still[2].texture = patchwork(f, false);
    still[2].sampler = (culet_sampler){CULET_MIRROR, CULET_REPEAT, .nearest_when_magnified = true};
    memcpy(still[2].uv, (float[]){-0.51F, 0.1F, 1.4F, 1.9F}, sizeof still[2].uv);
    still[3].layer = -2;
    still[3].clips = true;
    memcpy(still[3].color, (float[]){0.9F, 0.3F, 0.1F, 0.6F}, sizeof still[3].color);
    memcpy(still[3].clip, (float[]){20, 9, 34, 22}, sizeof still[3].clip);

    culet_sprite_desc turned = sprite_at(3, 2, -9, 5);
    turned.texture = still[2].texture;
    turned.rotation = 0.5F;
    memcpy(turned.pivot, (float[]){0.3F, 0.6F}, sizeof turned.pivot);
    culet_canvas panned = new_canvas(f, &turned, 1);
    const culet_canvas_camera camera = {{2, 1}, {0.4F, 0.7F}, 1.7F, 0.2F};
    assert_ok(f, culet_canvas_set_camera(f->renderer, panned, &camera));
    return new_view(f, (culet_view_desc){"sprites", WIDTH, HEIGHT, .no_scene = true,
                                         .look.background = {0.02F, 0.1F, 0.05F, 1},
                                         .canvases = {new_canvas(f, still, 4), {0}, panned}});
}

// Page 0 is a quad, and each of the other two is one of its triangles with a corner raised.
static culet_result read_page(void *user, uint32_t page, culet_page *contents, culet_error *error)
{
    (void)user, (void)error;
    memcpy(contents->positions, corners, sizeof corners);
    memcpy(contents->normals, normals, sizeof normals);
    memcpy(contents->tangents, tangents, sizeof tangents);
    memcpy(contents->colors, colors, sizeof colors);
    memcpy(contents->uvs[0], uvs[0], sizeof uvs[0]);
    memcpy(contents->uvs[1], uvs[1], sizeof uvs[1]);
    for (size_t i = 0; i < (page == 0 ? 2 : 1); i++) {
        memcpy(contents->indices + 3 * i, triangles + 3 * (page == 0 ? i : page - 1),
               3 * sizeof *triangles);
        contents->triangle_counts[i] = 1;
        contents->sources[i] = (uint32_t)i + 1;
    }
    contents->positions[page == 1 ? 5 : 11] = page == 0 ? 0 : 0.05F;
    return CULET_OK;
}

// One hierarchy is wholly in memory, and the other has yet to get its finer pages.
static culet_view pages(fixture *f)
{
    static const culet_page_info infos[] = {{{-1, -1, 0}, {1, 1, 0}, 0, 1, 4, 2, 0},
                                            {{-1, -1, 0}, {1, 1, 0.05F}, 0.05F, 0, 4, 1, 1},
                                            {{-1, -1, 0}, {1, 1, 0.05F}, 0.05F, 0, 4, 1, 1}};
    culet_hierarchy whole = {infos,        3,      (uint32_t[]){0, 0}, true, true, true,
                             {true, true}, {1, 1}, .read = read_page};
    for (int i = 0; i < 2; i++) {
        whole.streams = i == 1;
        put(f, new_mesh(f, (culet_mesh_desc){"paged", .hierarchy = &whole}),
            culet_material_defaults(), 2.3 * i - 1.1, 0.1, -4);
    }
    return new_view(
        f, (culet_view_desc){"pages", WIDTH, HEIGHT, .look.no_shadows = true, .interactive = true});
}

// `stage` leaves a view just before the frame to capture.
static void write_with(culet_raster raster, const char *folder, const char *name,
                       culet_view (*stage)(fixture *))
{
    fixture *f = fixture_open((culet_renderer_desc){.raster = raster});
    culet_view view = stage(f);
    culet_capture *capture;
    assert_ok(f, culet_view_capture_next(f->renderer, view));
    assert_ok(f, culet_render(f->renderer, &view, 1));
    assert_ok(f, culet_view_take_capture(f->renderer, view, CULET_WAIT, &capture));
    const culet_capture_info *info = culet_capture_get_info(capture);
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.capture", folder, name);
    FILE *file = fopen(path, "wb");
    assert_true(file && fwrite(info->bytes, 1, info->size, file) == info->size && !fclose(file));
    culet_capture_destroy(capture);
    fixture_close(f);
}

static void write_capture(const char *folder, const char *name, culet_view (*stage)(fixture *))
{
    write_with(CULET_RASTER_HARDWARE, folder, name, stage);
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fputs("Usage: write_captures FOLDER\n", stderr);
        return 2;
    }
    write_capture(arguments[1], "surfaces", surfaces);
    write_capture(arguments[1], "poses", poses);
    write_capture(arguments[1], "sparse", sparse);
    write_capture(arguments[1], "crowd", crowd);
    write_capture(arguments[1], "lines", lines);
    write_capture(arguments[1], "shadows", shadows);
    write_capture(arguments[1], "sprites", sprites);
    write_capture(arguments[1], "lens", lens);
    write_capture(arguments[1], "section", section);
    write_capture(arguments[1], "pages", pages);
    write_with(CULET_RASTER_COMPUTE, arguments[1], "compute", surfaces);
    return 0;
}
