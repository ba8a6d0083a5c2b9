#include "showroom.h"

#include <stdlib.h>

enum { OBJECTS = 300, MASK_SIDE = 7, SMALL_CELLS = 4 };

sheet sheet_make(dice *d, uint32_t cells, double stray, double bumps)
{
    size_t side = cells + 1;
    sheet s = {
        .positions = calloc(3 * side * side, sizeof(float)),
        .uvs = calloc(2 * side * side, sizeof(float)),
        .colors = calloc(4 * side * side, sizeof(float)),
        .indices = calloc((size_t)6 * cells * cells, sizeof(uint32_t)),
    };
    assert_true(s.positions && s.uvs && s.colors && s.indices);
    uint32_t *next = s.indices;
    for (size_t i = 0; i < side * side; i++) {
        const size_t at[] = {i % side, i / side};
        for (int axis = 0; axis < 2; axis++) {
            double offset = at[axis] % cells != 0 ? between(d, -stray, stray) : 0;
            s.positions[3 * i + axis] = (float)(((double)at[axis] + offset) * 2 / cells - 1);
            s.uvs[2 * i + axis] = s.positions[3 * i + axis] * 1.5F;
        }
        fill_between(d, &s.positions[3 * i + 2], 1, -bumps, bumps);
        fill_between(d, &s.colors[4 * i], 4, 0.5, 1);
        const size_t corners[] = {0, 1, side + 1, 0, side + 1, side};
        for (int k = 0; at[0] < cells && at[1] < cells && k < 6; k++)
            *next++ = (uint32_t)(i + corners[k]);
    }
    s.desc = (culet_mesh_desc){.positions = s.positions,
                               .colors = s.colors,
                               .uvs = {s.uvs},
                               .vertex_count = (uint32_t)(side * side),
                               .indices = s.indices,
                               .index_count = 6 * cells * cells};
    return s;
}

void sheet_free(sheet *s)
{
    free(s->positions);
    free(s->uvs);
    free(s->colors);
    free(s->indices);
}

culet_mesh add_mesh(fixture *f, const culet_mesh_desc *desc)
{
    culet_mesh mesh;
    assert_ok(f, culet_meshes_create(f->renderer, desc, 1, &mesh));
    return mesh;
}

culet_view add_view(fixture *f, const culet_view_desc *desc)
{
    culet_view view = culet_view_create(f->renderer, desc);
    assert_false(CULET_IS_NULL(view));
    return view;
}

static culet_mesh add_sheet(fixture *f, dice *d, uint32_t cells, culet_topology topology)
{
    sheet s = sheet_make(d, cells, 0.3, 0.4 / cells);
    const uint32_t last = s.desc.vertex_count - 1;
    const culet_level_desc coarse = {(uint32_t[]){0, cells, last, 0, last, last - cells}, 6, 0.05F};
    s.desc.topology = topology;
    s.desc.levels = &coarse;
    s.desc.level_count = 1;
    culet_mesh mesh = add_mesh(f, &s.desc);
    sheet_free(&s);
    return mesh;
}

static culet_mesh add_posed_sheet(fixture *f, dice *d)
{
    enum { VERTICES = (SMALL_CELLS + 1) * (SMALL_CELLS + 1), JOINTS = 2 };
    float offsets[3 * VERTICES], weights[JOINTS * VERTICES], pose[12 * JOINTS];
    uint16_t joints[JOINTS * VERTICES];
    fill_between(d, offsets, 3 * VERTICES, -0.3, 0.3);
    fill_between(d, weights, JOINTS * VERTICES, 0.1, 1);
    fill_between(d, pose, 12 * JOINTS, -1, 1);
    for (int i = 0; i < JOINTS * VERTICES; i++)
        joints[i] = (uint16_t)(i % JOINTS);
    sheet s = sheet_make(d, SMALL_CELLS, 0.3, 0.1);
    s.desc.joints = joints;
    s.desc.weights = weights;
    s.desc.influences = s.desc.joint_count = JOINTS;
    s.desc.targets = &(culet_morph_target){.positions = offsets};
    s.desc.target_count = 1;
    culet_mesh mesh = add_mesh(f, &s.desc);
    assert_ok(f, culet_mesh_pose(f->renderer, mesh, pose, &(float){0.7F}));
    sheet_free(&s);
    return mesh;
}

static culet_material add_look(fixture *f, dice *d, culet_alpha_mode mode, culet_texture mask)
{
    culet_material_desc desc = culet_material_defaults();
    fill_between(d, desc.base_color, 4, 0.6, 1);
    desc.alpha_mode = mode;
    desc.alpha_cutoff = 0.3F;
    desc.double_sided = one_in(d, 2);
    culet_map *map = &desc.maps[CULET_MAP_BASE_COLOR];
    map->texture = mask;
    map->sampler.wrap_u = (culet_wrap)below(d, 3);
    map->sampler.wrap_v = (culet_wrap)below(d, 3);
    map->sampler.nearest_when_magnified = one_in(d, 3);
    fill_between(d, map->transform, 6, -1, 1);
    culet_material material;
    assert_ok(f, culet_materials_create(f->renderer, &desc, 1, &material));
    return material;
}

void showroom_fill(fixture *f, uint64_t seed)
{
    dice d = {seed};
    uint8_t texels[4 * MASK_SIDE * MASK_SIDE];
    for (size_t i = 0; i < sizeof texels; i++)
        texels[i] = (uint8_t)below(&d, 256);
    culet_texture mask = culet_texture_create(
        f->renderer,
        &(culet_texture_desc){.width = MASK_SIDE, .height = MASK_SIDE, .pixels = texels});
    culet_mesh meshes[8] = {f->cube, f->cube, f->square};
    meshes[3] = add_sheet(f, &d, SMALL_CELLS, CULET_TRIANGLES);
    meshes[4] = add_posed_sheet(f, &d);
    meshes[5] = add_sheet(f, &d, 2, CULET_LINES);
    meshes[6] = add_sheet(f, &d, SMALL_CELLS, CULET_POINTS);
    meshes[7] = add_sheet(f, &d, 12, CULET_TRIANGLES);
    culet_mesh clustered = add_sheet(f, &d, 33, CULET_TRIANGLES);
    culet_mesh vast = add_sheet(f, &d, 182, CULET_TRIANGLES);

    const float ground[] = {20000, 0, 0, 0, 0, -20000, 0, 1, 0};
    culet_instance_desc desc = {.mesh = f->square, .position = {0, -3, 0}, .basis = ground};
    assert_ok(f, culet_instances_create(f->renderer, &desc, 1, NULL));
    for (uint32_t i = 0; i < OBJECTS; i++) {
        static const culet_alpha_mode modes[] = {CULET_ALPHA_MASK, CULET_ALPHA_OPAQUE,
                                                 CULET_ALPHA_BLEND, CULET_ALPHA_OPAQUE,
                                                 CULET_ALPHA_OPAQUE};
        float basis[9];
        double size = i % 13 == 0 ? 3 : between(&d, 0.1, 1);
        fill_between(&d, basis, 9, -size, size);
        desc = (culet_instance_desc){
            .mesh = i == 0        ? vast
                    : i % 49 == 0 ? clustered
                                  : meshes[i % 8],
            .material = add_look(f, &d, modes[i % 5], mask),
            .basis = basis,
        };
        store_doubles(desc.position, within(&d, 10));
        desc.position[1] /= 4;
        assert_ok(f, culet_instances_create(f->renderer, &desc, 1, NULL));
    }
}

culet_camera showroom_camera(dice *d)
{
    culet_camera camera = {0};
    store_doubles(camera.position, within(d, 11));
    store_doubles(camera.forward, minus(within(d, 5), VECTOR_OF(camera.position)));
    store_doubles(camera.up, within(d, 1));
    camera.position[1] /= 4;
    camera.near_plane = between(d, 0.001, 0.6);
    camera.shift[0] = between(d, -0.2, 0.2);
    camera.far_plane = one_in(d, 2) ? between(d, 10, 30) : 0;
    camera.ortho_height = camera.far_plane > 0 && one_in(d, 2) ? between(d, 2, 20) : 0;
    return camera;
}
