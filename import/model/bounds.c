#include "model/bounds.h"

#include "model/deformer.h"
#include "model/layout.h"
#include "model/mesh.h"
#include "model/node.h"

#include <math.h>
#include <string.h>

// ---- Deformed meshes ----------------------------------------------------------------------------

// Vertices are taken a batch at a time, so that a sparse target costs little more than its list.
enum { BATCH_SIZE = 1024 };

// `entries` has for each target the first of its entries that no batch has used.
static void morph(const culet_mesh_desc *mesh, const float *weights, uint32_t first, uint32_t end,
                  uint32_t *entries, float (*points)[3])
{
    memcpy(points, mesh->positions + 3 * (size_t)first, (end - first) * sizeof *points);
    for (uint32_t i = 0; i < mesh->target_count; i++) {
        const culet_morph_target *target = &mesh->targets[i];
        if (weights[i] == 0 || !target->positions)
            continue;
        size_t entry = first > 0 ? entries[i] : 0;
        for (; !target->vertices || entry < target->vertex_count; entry++) {
            size_t vertex = target->vertices ? target->vertices[entry] : entry;
            if (vertex >= end)
                break;
            for (size_t k = 0; k < 3; k++)
                points[vertex - first][k] += weights[i] * target->positions[3 * entry + k];
        }
        entries[i] = (uint32_t)entry;
    }
}

static void skin_vertex(const culet_mesh_desc *mesh, const float *joints, size_t vertex,
                        float point[3])
{
    float sum[3] = {0};
    for (size_t i = vertex * mesh->influences; i < (vertex + 1) * mesh->influences; i++) {
        const float *m = joints + 12 * (size_t)mesh->joints[i];
        for (size_t k = 0; k < 3; k++)
            sum[k] += mesh->weights[i] *
                      (m[k] * point[0] + m[3 + k] * point[1] + m[6 + k] * point[2] + m[9 + k]);
    }
    memcpy(point, sum, sizeof sum);
}

static void enclose_vertices(model_box *box, const culet_mesh_desc *mesh, const float *weights,
                             const float *joints)
{
    uint32_t entries[CULET_MAX_TARGETS];
    float points[BATCH_SIZE][3];
    for (uint32_t first = 0, end; first < mesh->vertex_count; first = end) {
        end = mesh->vertex_count - first < BATCH_SIZE ? mesh->vertex_count : first + BATCH_SIZE;
        morph(mesh, weights, first, end, entries, points);
        for (uint32_t vertex = first; vertex < end; vertex++) {
            float *point = points[vertex - first];
            if (joints)
                skin_vertex(mesh, joints, vertex, point);
            if (isfinite(point[0]) && isfinite(point[1]) && isfinite(point[2]))
                model_grow_box(box, point);
        }
    }
}

// Visits every vertex.
static model_box measure_deformed(const model_pose *pose, const model_deformer *deformer)
{
    const model_mesh *mesh = deformer->node->mesh;
    const model_deformation *deformation = model_deformation_of(pose, deformer);
    const float *joints = deformation->joints;
    model_box box = MODEL_EMPTY_BOX;
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const culet_mesh_desc *desc = &model_geometry_of(pose->model, mesh, i)->desc;
        enclose_vertices(&box, desc, deformation->weights, joints);
        joints = joints ? joints + 12 * (size_t)desc->joint_count : NULL;
    }
    return box;
}

typedef struct model_deformed_box {
    model_box box;
    uint64_t version; // the count of the pose that it is of, plus 1
} deformed_box;

// Without memory for the cache, here and below, the box is the same and only comes later.
static model_box mesh_box(const model_layout *layout, const model_node *node)
{
    const model_pose *pose = layout->pose;
    model_box_cache *cache = layout->boxes;
    if (!node->deformer)
        return node->mesh->primitive_count > 0 ? node->mesh->box : MODEL_EMPTY_BOX;
    if (!cache->deformers)
        cache->deformers =
            import_arena_alloc(&cache->memory, pose->model->deformer_count, sizeof(deformed_box));
    if (!cache->deformers)
        return measure_deformed(pose, node->deformer);
    deformed_box *known = &cache->deformers[node->deformer->index];
    if (known->version != pose->count + 1)
        *known = (deformed_box){measure_deformed(pose, node->deformer), pose->count + 1};
    return known->box;
}

// ---- Objects ------------------------------------------------------------------------------------

typedef struct world_box {
    double min[3], max[3];
} world_box;

static const world_box empty = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void enclose(world_box *all, const world_box *part)
{
    for (int i = 0; i < 3; i++) {
        all->min[i] = part->min[i] < all->min[i] ? part->min[i] : all->min[i];
        all->max[i] = part->max[i] > all->max[i] ? part->max[i] : all->max[i];
    }
}

static world_box transform_box(const model_box *box, const model_affine *world)
{
    world_box result;
    for (int i = 0; i < 3; i++) {
        result.min[i] = result.max[i] = world->origin[i];
        for (int axis = 0; axis < 3; axis++) {
            double a = world->axes[axis][i] * box->min[axis];
            double b = world->axes[axis][i] * box->max[axis];
            result.min[i] += a < b ? a : b;
            result.max[i] += a > b ? a : b;
        }
    }
    return result;
}

static void enclose_objects(world_box *all, const model_layout *layout, const model_node *node,
                            uint32_t first_copy, uint32_t count)
{
    if (count == 0 || model_is_hidden(layout->pose, node))
        return;
    model_box box = mesh_box(layout, node);
    for (uint32_t copy = first_copy; box.min[0] <= box.max[0] && copy < first_copy + count;
         copy++) {
        const model_affine *offset = model_offset_of(layout, node->first_object + copy);
        model_affine world = model_object_in_world(layout, node, copy, offset);
        world_box placed = transform_box(&box, &world);
        if (model_affine_fits_floats(&world))
            enclose(all, &placed);
    }
}

// ---- Nodes --------------------------------------------------------------------------------------

static world_box measure_nodes(const model_layout *layout, uint32_t first, uint32_t end)
{
    const model_node *nodes = layout->pose->model->nodes;
    world_box all = empty;
    for (uint32_t i = first; i < end; i++)
        enclose_objects(&all, layout, &nodes[i], 0, nodes[i].object_count);
    return all;
}

typedef struct model_node_box {
    world_box box; // with its descendants
    uint64_t version;
} node_box;

// Walks the subtree depth first, around the parts of it that are known.
static world_box measure_subtree(const model_layout *layout, node_box *known, uint32_t root)
{
    const model_node *nodes = layout->pose->model->nodes;
    uint64_t version = layout->pose->count + layout->edit_count + 1;
    for (uint32_t at = root;;) {
        uint32_t next = nodes[at].end;
        if (known[at].version != version) {
            known[at] = (node_box){measure_nodes(layout, at, at + 1), version};
            next = at + 1;
        }
        for (; nodes[at].end == next; at = nodes[at].parent) {
            if (at == root)
                return known[root].box;
            enclose(&known[nodes[at].parent].box, &known[at].box);
        }
        at = next;
    }
}

// ---- The calls ----------------------------------------------------------------------------------

static bool hand_over(world_box box, double min[3], double max[3])
{
    if (!min || !max || box.min[0] > box.max[0])
        return false;
    memcpy(min, box.min, sizeof box.min);
    memcpy(max, box.max, sizeof box.max);
    return true;
}

bool model_get_bounds(const model_layout *layout, double min[3], double max[3])
{
    return hand_over(measure_nodes(layout, 0, layout->pose->model->node_count), min, max);
}

bool model_get_node_bounds(const model_layout *layout, uint32_t node, double min[3], double max[3])
{
    const culet_model *model = layout->pose->model;
    model_box_cache *cache = layout->boxes;
    if (node >= model->node_count)
        return false;
    if (!cache->nodes)
        cache->nodes = import_arena_alloc(&cache->memory, model->node_count, sizeof(node_box));
    return hand_over(cache->nodes ? measure_subtree(layout, cache->nodes, node)
                                  : measure_nodes(layout, node, model->nodes[node].end),
                     min, max);
}

bool model_get_object_bounds(const model_layout *layout, uint32_t object, double min[3],
                             double max[3])
{
    const model_node *node = model_find_object(layout->pose->model, object);
    world_box box = empty;
    if (node)
        enclose_objects(&box, layout, node, object - node->first_object, 1);
    return hand_over(box, min, max);
}

static void pose_vertices(const model_pose *pose, const model_node *node, uint32_t primitive,
                          float (*points)[3])
{
    const culet_mesh_desc *mesh = &model_geometry_of(pose->model, node->mesh, primitive)->desc;
    if (!node->deformer) {
        memcpy(points, mesh->positions, mesh->vertex_count * sizeof *points);
        return;
    }
    const model_deformation *deformation = model_deformation_of(pose, node->deformer);
    uint32_t entries[CULET_MAX_TARGETS];
    morph(mesh, deformation->weights, 0, mesh->vertex_count, entries, points);
    const float *joints = deformation->joints;
    for (uint32_t i = 0; joints && i < primitive; i++)
        joints += 12 * (size_t)model_geometry_of(pose->model, node->mesh, i)->desc.joint_count;
    for (uint32_t vertex = 0; joints && vertex < mesh->vertex_count; vertex++)
        skin_vertex(mesh, joints, vertex, points[vertex]);
}

bool model_get_vertices(const model_layout *layout, uint32_t object, uint32_t primitive,
                        float *positions, culet_model_transform *world)
{
    const model_node *node = model_find_object(layout->pose->model, object);
    if (!node || primitive >= node->mesh->primitive_count || model_is_hidden(layout->pose, node))
        return false;
    model_affine placed = model_object_in_world(layout, node, object - node->first_object,
                                                model_offset_of(layout, object));
    if (!model_affine_fits_floats(&placed))
        return false;
    *world = model_affine_to_transform(&placed);
    if (positions && model_geometry_of(layout->pose->model, node->mesh, primitive)->desc.positions)
        pose_vertices(layout->pose, node, primitive, (float (*)[3])positions);
    return true;
}

bool culet_model_get_bounds(const culet_model *model, double min[3], double max[3])
{
    return model && model_get_bounds(&model->layout, min, max);
}

bool culet_model_get_node_bounds(const culet_model *model, uint32_t node, double min[3],
                                 double max[3])
{
    return model && model_get_node_bounds(&model->layout, node, min, max);
}

bool culet_model_get_object_bounds(const culet_model *model, uint32_t object, double min[3],
                                   double max[3])
{
    return model && model_get_object_bounds(&model->layout, object, min, max);
}
