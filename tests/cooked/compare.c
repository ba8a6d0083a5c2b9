#include "compare.h"

#include "assimp/assimp.h"
#include "model/light.h"
#include "model/material.h"
#include "save.h"

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

#define SAME(field) assert_memory_equal(&a.field, &b.field, sizeof a.field)
#define SAME_TEXT(field) assert_same_text(a.field, b.field)
// The members from `first` up to `last`, among which there is no padding.
#define SAME_RUN(first, last)                                                                      \
    assert_memory_equal(&a.first, &b.first,                                                        \
                        (uintptr_t)&a.last - (uintptr_t)&a.first + sizeof a.last)
#define SAME_ARRAY(field, count)                                                                   \
    assert_same_bytes(a.field, b.field, (size_t)(count) * sizeof *a.field)

static void assert_same_bytes(const void *a, const void *b, size_t size)
{
    assert_true(size == 0 || (a && b ? memcmp(a, b, size) == 0 : a == b));
}

static void assert_same_text(const char *a, const char *b)
{
    assert_string_equal(a ? a : "NULL", b ? b : "NULL");
}

// ---- Geometries ---------------------------------------------------------------------------------

static struct {
    float attributes[6][4 * CULET_PAGE_VERTICES];
    uint32_t indices[3 * CULET_PAGE_TRIANGLES];
    culet_page page;
} room, copy;

const culet_page *read_page(const culet_hierarchy *hierarchy, uint32_t page)
{
    memset(&room, 0, sizeof room);
    room.page = (culet_page){.positions = room.attributes[0],
                             .normals = hierarchy->has_normals ? room.attributes[1] : NULL,
                             .colors = hierarchy->has_colors ? room.attributes[2] : NULL,
                             .tangents = hierarchy->has_tangents ? room.attributes[3] : NULL,
                             .uvs = {hierarchy->has_uvs[0] ? room.attributes[4] : NULL,
                                     hierarchy->has_uvs[1] ? room.attributes[5] : NULL},
                             .indices = room.indices};
    culet_error error;
    if (hierarchy->read(hierarchy->user, page, &room.page, &error) != CULET_OK)
        fail_msg("%s", error.message);
    return &room.page;
}

static uint64_t mix(uint64_t hash, const float position[3])
{
    for (int i = 0; i < 3; i++) {
        uint32_t bits;
        memcpy(&bits, &position[i], sizeof bits);
        hash = (hash ^ hash >> 29 ^ bits) * 0x9E3779B97F4A7C15U;
    }
    return hash;
}

// The same in any order of the triangles, and whichever corner each begins with.
static uint64_t hash_triangles(const float *positions, const uint32_t *indices, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += mix(mix(1, positions + 3 * (size_t)indices[i]),
                   positions + 3 * (size_t)indices[i - i % 3 + (i + 1) % 3]);
    return sum;
}

static uint64_t hash_full_mesh(const culet_mesh_desc *mesh)
{
    if (mesh->positions)
        return hash_triangles(mesh->positions, mesh->indices, mesh->index_count / 3 * (size_t)3);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < mesh->hierarchy->page_count; i++) {
        if (mesh->hierarchy->pages[i].level > 0)
            continue;
        const culet_page *page = read_page(mesh->hierarchy, i);
        size_t count = 0;
        for (uint32_t k = 0; k < mesh->hierarchy->pages[i].cluster_count; k++)
            count += 3 * (size_t)page->triangle_counts[k];
        sum += hash_triangles(page->positions, page->indices, count);
    }
    return sum;
}

static void compare_hierarchies(culet_hierarchy a, culet_hierarchy b)
{
    SAME(page_count);
    SAME_ARRAY(pages, a.page_count);
    SAME_RUN(has_normals, has_uvs);
    SAME(alpha_range);
    size_t parent_count = 0;
    for (uint32_t i = 0; i < a.page_count; i++) {
        parent_count += a.pages[i].parent_count;
        read_page(&a, i);
        memcpy(&copy, &room, sizeof room);
        read_page(&b, i);
        assert_same_bytes(&copy, &room, sizeof room);
    }
    SAME_ARRAY(parents, parent_count);
}

static void compare_targets(culet_morph_target a, culet_morph_target b, size_t vertex_count)
{
    assert_true(!a.vertices == !b.vertices);
    SAME(vertex_count);
    SAME_ARRAY(vertices, a.vertex_count);
    size_t count = 3 * (a.vertices ? a.vertex_count : vertex_count);
    SAME_ARRAY(positions, count);
    SAME_ARRAY(normals, count);
    SAME_ARRAY(tangents, count);
}

static void compare_arrays(culet_mesh_desc a, culet_mesh_desc b)
{
    SAME(vertex_count);
    SAME_RUN(index_count, topology);
    SAME(level_count);
    SAME_RUN(influences, joint_count);
    SAME(target_count);
    SAME(cluster_count);
    size_t count = a.vertex_count;
    SAME_ARRAY(positions, 3 * count);
    SAME_ARRAY(normals, 3 * count);
    SAME_ARRAY(colors, 4 * count);
    SAME_ARRAY(tangents, 4 * count);
    SAME_ARRAY(uvs[0], 2 * count);
    SAME_ARRAY(uvs[1], 2 * count);
    SAME_ARRAY(joints, a.influences * count);
    SAME_ARRAY(weights, a.influences * count);
    SAME_ARRAY(indices, a.index_count);
    for (uint32_t i = 0; i < a.level_count; i++) {
        SAME_RUN(levels[i].index_count, levels[i].error);
        SAME_ARRAY(levels[i].indices, a.levels[i].index_count);
    }
    for (uint32_t i = 0; i < a.target_count; i++)
        compare_targets(a.targets[i], b.targets[i], count);
}

static void compare_geometries(culet_mesh_desc a, culet_mesh_desc b, bool exactly)
{
    SAME_TEXT(label);
    assert_true(!b.hierarchy || (b.hierarchy->streams && b.vertex_count + b.index_count == 0));
    assert_int_equal(hash_full_mesh(&a), hash_full_mesh(&b));
    if (!exactly)
        return;
    assert_true(!a.hierarchy == !b.hierarchy);
    if (a.hierarchy && b.hierarchy)
        compare_hierarchies(*a.hierarchy, *b.hierarchy);
    else
        compare_arrays(a, b);
}

static void compare_meshes(const culet_model *source, const culet_model *cooked, bool exactly)
{
    culet_model_mesh a, b;
    for (uint32_t i = 0; culet_model_get_mesh(source, i, &a); i++) {
        assert_true(culet_model_get_mesh(cooked, i, &b));
        SAME_TEXT(name);
        SAME_TEXT(extras);
        SAME(primitives);
        SAME(triangles);
        for (uint32_t k = 0; k < a.primitives; k++) {
            culet_model_primitive parts[2];
            assert_true(culet_model_get_primitive(source, i, k, &parts[0]));
            assert_true(culet_model_get_primitive(cooked, i, k, &parts[1]));
            assert_int_equal(parts[0].material, parts[1].material);
            compare_geometries(*parts[0].geometry, *parts[1].geometry, exactly);
        }
    }
}

// ---- What a pose changes ------------------------------------------------------------------------

static void compare_material_descs(culet_material_desc a, culet_material_desc b)
{
    SAME_RUN(base_color, unlit);
    SAME_RUN(transmission, anisotropy_rotation);
    for (int i = 0; i < CULET_MAP_COUNT; i++) {
        SAME_RUN(maps[i].sampler.wrap_u, maps[i].sampler.nearest_when_minified);
        SAME_RUN(maps[i].sampler.mips, maps[i].transform);
    }
}

static void compare_materials(const culet_model *source, const culet_model *cooked)
{
    assert_int_equal(source->material_count, cooked->material_count);
    for (uint32_t i = 0; i < source->material_count; i++)
        compare_material_descs(model_posed_material(&source->pose, &source->materials[i]),
                               model_posed_material(&cooked->pose, &cooked->materials[i]));
    culet_model_material a, b;
    for (uint32_t i = 0; culet_model_get_material(source, i, &a); i++) {
        assert_true(culet_model_get_material(cooked, i, &b));
        SAME_TEXT(name);
        SAME_TEXT(extras);
        for (int kind = 0; kind < CULET_MAP_COUNT; kind++)
            SAME_TEXT(images[kind]);
    }
}

static void compare_lights(const culet_model *source, const culet_model *cooked)
{
    for (uint32_t i = 0; i < source->info.lights; i++) {
        culet_light_desc a = model_posed_light(&source->layout, i),
                         b = model_posed_light(&cooked->layout, i);
        SAME(kind);
        SAME(position);
        SAME(direction);
        SAME(color);
        SAME(range);
        SAME(inner_angle);
        SAME(outer_angle);
        SAME(exposed_for);
    }
}

static void compare_cameras(const culet_model *source, const culet_model *cooked)
{
    culet_model_camera a, b;
    for (uint32_t i = 0; culet_model_get_camera(source, i, &a); i++) {
        assert_true(culet_model_get_camera(cooked, i, &b));
        SAME_TEXT(name);
        SAME(aspect);
        SAME(camera.position);
        SAME(camera.forward);
        SAME(camera.up);
        SAME(camera.fov_y);
        SAME(camera.ortho_height);
        SAME(camera.near_plane);
        SAME(camera.far_plane);
    }
}

static void compare_bounds(const culet_model *source, const culet_model *cooked, uint32_t index,
                           bool get(const culet_model *, uint32_t, double *, double *),
                           bool exactly)
{
    double a[6] = {0}, b[6] = {0};
    assert_int_equal(get(source, index, a, a + 3), get(cooked, index, b, b + 3));
    for (int i = 0; i < 6; i++)
        assert_true(exactly ? a[i] == b[i] : fabs(a[i] - b[i]) < 1e-5);
}

static void compare_nodes(const culet_model *source, const culet_model *cooked, bool exactly)
{
    culet_model_node a, b;
    for (uint32_t i = 0; culet_model_get_node(source, i, &a); i++) {
        assert_true(culet_model_get_node(cooked, i, &b));
        SAME_TEXT(name);
        SAME_TEXT(extras);
        SAME_RUN(file_index, descendants);
        SAME_RUN(local, hidden);
        SAME_RUN(mesh, objects);
        compare_bounds(source, cooked, i, culet_model_get_node_bounds, exactly);
    }
    for (uint32_t i = 1; i <= source->info.objects; i++) {
        assert_int_equal(culet_model_object_node(source, i), culet_model_object_node(cooked, i));
        compare_bounds(source, cooked, i, culet_model_get_object_bounds, exactly);
    }
}

static void compare_pose(culet_model *source, culet_model *cooked, bool exactly)
{
    compare_materials(source, cooked);
    compare_lights(source, cooked);
    compare_cameras(source, cooked);
    compare_nodes(source, cooked, exactly);
}

// ---- The whole ----------------------------------------------------------------------------------

static void compare_textures(const culet_model *source, const culet_model *cooked)
{
    for (uint32_t i = 0; i < source->material_count; i++)
        for (int kind = 0; kind < CULET_MAP_COUNT; kind++) {
            uint32_t texture = source->materials[i].textures[kind];
            assert_int_equal(texture, cooked->materials[i].textures[kind]);
        }
    for (uint32_t i = 0; i < source->info.textures; i++) {
        assert_int_equal(source->textures[i].linear, cooked->textures[i].linear);
        model_image a = source->images[source->textures[i].image],
                    b = cooked->images[cooked->textures[i].image];
        SAME_RUN(width, height);
        SAME_ARRAY(pixels, 4 * (size_t)a.width * a.height);
    }
}

static void compare_facts(const culet_model *source, const culet_model *cooked)
{
    culet_model_info a = culet_model_get_info(source), b = culet_model_get_info(cooked);
    SAME_TEXT(generator);
    SAME_RUN(objects, scene);
    SAME_RUN(triangles, variant);
    for (uint32_t i = 0; i < a.scenes; i++)
        assert_same_text(culet_model_scene_name(source, i), culet_model_scene_name(cooked, i));
    for (uint32_t i = 0; i < a.variants; i++)
        assert_same_text(culet_model_variant_name(source, i), culet_model_variant_name(cooked, i));
    for (uint32_t i = 0; i <= source->omission_count; i++)
        assert_same_text(culet_model_omission(source, i), culet_model_omission(cooked, i));
}

void assert_same_model(culet_model *source, culet_model *cooked, bool exactly)
{
    compare_facts(source, cooked);
    compare_meshes(source, cooked, exactly);
    compare_textures(source, cooked);
    compare_pose(source, cooked, exactly);
    for (int32_t i = CULET_ANIMATION_ALL; i < (int32_t)source->info.animations; i++) {
        culet_model_animation a = {.duration = 1}, b = a;
        culet_model_get_animation(source, (uint32_t)i, &a);
        culet_model_get_animation(cooked, (uint32_t)i, &b);
        SAME_TEXT(name);
        SAME(duration);
        for (int step = 0; step < 3 && source->info.animations > 0; step++) {
            double seconds = 0.45 * step * a.duration;
            assert_int_equal(culet_model_pose(source, i, seconds, NULL), CULET_OK);
            assert_int_equal(culet_model_pose(cooked, i, seconds, NULL), CULET_OK);
            compare_pose(source, cooked, exactly);
        }
    }
}

void assert_round_trip(culet_model_desc desc, const char *path)
{
    culet_error error;
    desc.error = &error;
    // Most meshes are then batches of their own, and their files are read again for each.
    import_save_sizes sizes = {CULET_HIERARCHY_TRIANGLES, UINT32_MAX, .at_once = 64};
    if (import_save(&desc, path, sizes) != CULET_OK)
        fail_msg("%s", error.message);
    for (bool has_images = true; has_images; desc.skip_images = true) {
        culet_model *source = NULL, *cooked = NULL;
        culet_model_desc other = desc;
        other.path = path;
        if (culet_model_load(&desc, &source) != CULET_OK ||
            culet_model_load(&other, &cooked) != CULET_OK)
            fail_msg("%s", error.message);
        assert_same_model(source, cooked, true);
        // Other formats have a rule of their own for which images matter.
        has_images = !desc.skip_images && source->info.textures > 0 && !assimp_reads(desc.path);
        culet_model_destroy(source);
        culet_model_destroy(cooked);
    }
}
