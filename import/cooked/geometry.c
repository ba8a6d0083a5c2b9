#include "cooked/geometry.h"

#include "cook/page.h"
#include "cook/streams.h"

enum { PAGE_ENTRY_SIZE = 42, LEAST_LEVEL_SIZE = 8, LEAST_TARGET_SIZE = 4 };

static void box(cooked_stream *s, float min[3], float max[3])
{
    cooked_f32(s, min, 3);
    cooked_f32(s, max, 3);
    cooked_expect(s, min[0] <= max[0] && min[1] <= max[1] && min[2] <= max[2],
                  "has a box that is inside out");
}

// ---- Arrays -------------------------------------------------------------------------------------

static void optional_floats(cooked_stream *s, const float **items, uint32_t count, size_t width)
{
    bool is_there = *items != NULL;
    cooked_flag(s, &is_there);
    if (is_there)
        *items = cooked_floats(s, *items, count, width);
}

static void indices(cooked_stream *s, const culet_mesh_desc *mesh, const uint32_t **items,
                    uint32_t *count)
{
    cooked_u32(s, count);
    uint32_t corners = cook_corners_of(mesh->topology), highest = 0;
    cooked_expect(s, *count > 0 && *count % corners == 0 && *count <= CULET_MAX_INDICES,
                  "has an impossible number of indices");
    *items = cooked_u32s(s, *items, *count, 1);
    for (uint32_t i = 0, end = cooked_is_sound(s) ? *count : 0; i < end; i++)
        highest = (*items)[i] > highest ? (*items)[i] : highest;
    cooked_expect(s, highest < mesh->vertex_count, "has an index past its last vertex");
}

static void levels(cooked_stream *s, culet_mesh_desc *mesh)
{
    COOKED_LIST(s, mesh->levels, mesh->level_count, CULET_MAX_LEVELS - 1, LEAST_LEVEL_SIZE);
    for (uint32_t i = 0; i < mesh->level_count; i++) {
        culet_level_desc *level = (culet_level_desc *)&mesh->levels[i];
        cooked_f32(s, &level->error, 1);
        indices(s, mesh, &level->indices, &level->index_count);
    }
}

static void skin(cooked_stream *s, model_geometry *geometry)
{
    culet_mesh_desc *mesh = &geometry->desc;
    COOKED_ENUM(s, mesh->influences, CULET_MAX_INFLUENCES);
    if (mesh->influences == 0)
        return;
    cooked_u32(s, &mesh->joint_count);
    cooked_expect(s, mesh->joint_count <= CULET_MAX_JOINTS, "has more joints than Culet's limit");
    geometry->skin_joints = (uint16_t *)cooked_u16s(s, geometry->skin_joints, mesh->joint_count, 1);
    mesh->joints = cooked_u16s(s, mesh->joints, mesh->vertex_count, mesh->influences);
    mesh->weights = cooked_floats(s, mesh->weights, mesh->vertex_count, mesh->influences);
    for (size_t i = 0; cooked_is_sound(s) && i < (size_t)mesh->vertex_count * mesh->influences; i++)
        cooked_expect(s, mesh->joints[i] < mesh->joint_count, "has a joint past its last");
}

static void target(cooked_stream *s, culet_morph_target *target, uint32_t vertex_count)
{
    bool is_sparse = target->vertices != NULL;
    cooked_flag(s, &is_sparse);
    if (is_sparse) {
        cooked_u32(s, &target->vertex_count);
        const uint32_t *listed = cooked_u32s(s, target->vertices, target->vertex_count, 1);
        for (uint32_t i = 0; cooked_is_sound(s) && i < target->vertex_count; i++)
            cooked_expect(s, listed[i] < vertex_count && (i == 0 || listed[i] > listed[i - 1]),
                          "has a morph target that does not list its vertices in rising order");
        target->vertices = listed;
        vertex_count = target->vertex_count;
    }
    optional_floats(s, &target->positions, vertex_count, 3);
    optional_floats(s, &target->normals, vertex_count, 3);
    optional_floats(s, &target->tangents, vertex_count, 3);
}

static void arrays(cooked_stream *s, model_geometry *geometry)
{
    culet_mesh_desc *mesh = &geometry->desc;
    COOKED_ENUM(s, mesh->topology, CULET_POINTS);
    cooked_u32(s, &mesh->vertex_count);
    mesh->positions = cooked_floats(s, mesh->positions, mesh->vertex_count, 3);
    optional_floats(s, &mesh->normals, mesh->vertex_count, 3);
    optional_floats(s, &mesh->colors, mesh->vertex_count, 4);
    optional_floats(s, &mesh->tangents, mesh->vertex_count, 4);
    for (int set = 0; set < 2; set++)
        optional_floats(s, &mesh->uvs[set], mesh->vertex_count, 2);
    indices(s, mesh, &mesh->indices, &mesh->index_count);
    levels(s, mesh);
    skin(s, geometry);
    COOKED_LIST(s, mesh->targets, mesh->target_count, CULET_MAX_TARGETS, LEAST_TARGET_SIZE);
    for (uint32_t i = 0; i < mesh->target_count; i++)
        target(s, (culet_morph_target *)&mesh->targets[i], mesh->vertex_count);
}

// ---- Pages --------------------------------------------------------------------------------------

static void page_entry(cooked_stream *s, culet_page_info *info, cooked_page *page)
{
    box(s, info->min, info->max);
    cooked_f32(s, &info->error, 1);
    cooked_uint(s, &info->level, 1);
    cooked_uint(s, &info->cluster_count, 1);
    cooked_uint(s, &info->vertex_count, 2);
    cooked_uint(s, &info->parent_count, 2);
    cooked_u32(s, &page->size);
    cooked_u32(s, &page->checksum);
    cooked_expect(s,
                  info->cluster_count > 0 && info->cluster_count <= CULET_PAGE_CLUSTERS &&
                      info->vertex_count > 0 && info->vertex_count <= CULET_PAGE_VERTICES &&
                      page->size > 0 && page->size <= COOK_MOST_PAGE_BYTES,
                  "has a page of an impossible size");
}

// Levels fall to 0 one at a time, and a page's parents are of the level before its own.
static void check_order(cooked_stream *s, const culet_hierarchy *desc)
{
    const culet_page_info *pages = desc->pages;
    const uint32_t *parent = desc->parents;
    bool is_in_order = desc->page_count > 0 && pages[desc->page_count - 1].level == 0;
    for (uint32_t i = 0; i < desc->page_count; i++) {
        is_in_order &= i == 0 || pages[i - 1].level - pages[i].level <= 1;
        for (uint32_t k = 0; k < pages[i].parent_count; k++, parent++)
            is_in_order &= *parent < i && pages[*parent].level == pages[i].level + 1;
    }
    cooked_expect(s, is_in_order, "has pages that do not form levels");
}

static void directory(cooked_stream *s, cooked_hierarchy *hierarchy)
{
    culet_hierarchy *desc = &hierarchy->desc;
    bool *flags[] = {&desc->has_normals, &desc->has_colors, &desc->has_tangents, &desc->has_uvs[0],
                     &desc->has_uvs[1]};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        cooked_flag(s, flags[i]);
    cooked_f32(s, desc->alpha_range, 2);

    COOKED_LIST(s, desc->pages, desc->page_count, CULET_MAX_PAGES, PAGE_ENTRY_SIZE);
    hierarchy->pages =
        cooked_room(s, hierarchy->pages, desc->page_count, sizeof(cooked_page), PAGE_ENTRY_SIZE);
    uint64_t parent_count = 0;
    for (uint32_t i = 0; i < desc->page_count && cooked_is_sound(s); i++) {
        page_entry(s, (culet_page_info *)&desc->pages[i], &hierarchy->pages[i]);
        hierarchy->pages[i].offset = hierarchy->page_bytes;
        hierarchy->page_bytes += hierarchy->pages[i].size;
        parent_count += desc->pages[i].parent_count;
    }
    desc->parents = cooked_u32s(s, desc->parents, parent_count, 1);
    if (cooked_is_sound(s))
        check_order(s, desc);
}

cooked_hierarchy *cooked_geometry(cooked_stream *s, model_geometry *geometry,
                                  cooked_hierarchy *hierarchy)
{
    cooked_text(s, &geometry->desc.label);
    box(s, geometry->box.min, geometry->box.max);
    cooked_u32(s, &geometry->streamed_triangles);
    if (geometry->streamed_triangles == 0) {
        arrays(s, geometry);
        return NULL;
    }
    hierarchy = cooked_room(s, hierarchy, 1, sizeof *hierarchy, PAGE_ENTRY_SIZE);
    if (hierarchy)
        directory(s, hierarchy);
    return hierarchy;
}
