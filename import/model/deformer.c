#include "model/deformer.h"

#include "common/vec3.h"
#include "model/values.h"

#include <float.h>
#include <math.h>

bool model_add_deformer(culet_model *model, model_node *node, const double *own_weights)
{
    const model_mesh *mesh = node->mesh;
    model_deformer *deformer = import_arena_alloc(&model->memory, 1, sizeof *deformer);
    double *next = import_arena_alloc(&model->memory, mesh->target_count, sizeof *next);
    float *weights = import_arena_alloc(&model->memory, mesh->target_count, sizeof *weights);
    if (!deformer || !next || !weights)
        return false;
    *deformer = (model_deformer){.node = node,
                                 .index = model->deformer_count++,
                                 .first_mesh = model->posed_mesh_count,
                                 .own_weights = own_weights,
                                 .next = next,
                                 .rest.weights = weights,
                                 .previous = model->last_deformer};
    for (uint32_t i = 0; i < mesh->target_count; i++) {
        next[i] = NAN;
        weights[i] = (float)(own_weights ? own_weights : mesh->weights->rest)[i];
    }
    model->posed_mesh_count += mesh->primitive_count;
    model->last_deformer = node->deformer = deformer;
    return true;
}

bool model_add_skin(culet_model *model, model_deformer *deformer, const model_skin *skin)
{
    deformer->skin = skin;
    deformer->rest.joints =
        import_arena_alloc(&model->memory, deformer->node->mesh->joint_count, 12 * sizeof(float));
    return deformer->rest.joints != NULL;
}

static model_affine place_joint(const model_pose *pose, const model_joint *joint)
{
    return model_affine_multiply(model_world(pose, &pose->model->nodes[joint->node]),
                                 &joint->inverse_bind);
}

// The renderer takes joints as floats, relative to the instance. So the instance follows one joint
// of the mesh: to its place, which keeps the floats small, and in mirroring, which turns faces.
static model_affine choose_frame(const model_pose *pose, const model_deformer *deformer)
{
    const model_geometry *geometry = model_geometry_of(pose->model, deformer->node->mesh, 0);
    const culet_mesh_desc *first = &geometry->desc;
    model_affine joint =
        place_joint(pose, &deformer->skin->joints[geometry->skin_joints[first->joints[0]]]);
    model_affine vertex = {
        .origin = {first->positions[0], first->positions[1], first->positions[2]}};
    model_affine frame = model_affine_multiply(&joint, &vertex);

    vec3 normal = vec3_cross(vec3_from(joint.axes[0]), vec3_from(joint.axes[1]));
    double sign = vec3_dot(normal, vec3_from(joint.axes[2])) < 0 ? -1 : 1;
    for (int i = 0; i < 3; i++)
        frame.axes[i][i] = sign;
    return frame;
}

static void place_joints(const model_pose *pose, const model_deformer *deformer,
                         model_deformation *to)
{
    const model_mesh *mesh = deformer->node->mesh;
    to->frame = choose_frame(pose, deformer);
    double sign = to->frame.axes[0][0];
    float *at = to->joints;
    for (uint32_t part = 0; part < mesh->primitive_count; part++) {
        const model_geometry *geometry = model_geometry_of(pose->model, mesh, part);
        for (uint32_t i = 0; i < geometry->desc.joint_count; i++) {
            model_affine joint =
                place_joint(pose, &deformer->skin->joints[geometry->skin_joints[i]]);
            for (int k = 0; k < 9; k++)
                *at++ = (float)(sign * joint.axes[k / 3][k % 3]);
            for (int k = 0; k < 3; k++)
                *at++ = (float)(sign * (joint.origin[k] - to->frame.origin[k]));
        }
    }
}

void model_rest_joints(culet_model *model)
{
    for (model_deformer *d = model->last_deformer; d; d = d->previous)
        if (d->skin)
            place_joints(&model->pose, d, &d->rest);
}

// Of the joints in use.
static bool any_joint(const model_pose *pose, const model_deformer *deformer,
                      bool (*test)(const model_pose *, const model_node *))
{
    const culet_model *model = pose->model;
    const model_mesh *mesh = deformer->node->mesh;
    for (uint32_t part = 0; deformer->skin && part < mesh->primitive_count; part++) {
        const model_geometry *geometry = model_geometry_of(model, mesh, part);
        for (uint32_t i = 0; i < geometry->desc.joint_count; i++)
            if (test(pose, &model->nodes[deformer->skin->joints[geometry->skin_joints[i]].node]))
                return true;
    }
    return false;
}

static bool is_movable(const model_pose *pose, const model_node *node)
{
    (void)pose;
    return node->movable;
}

void model_classify_deformers(culet_model *model)
{
    uint32_t counts[2] = {0};
    for (model_deformer *d = model->last_deformer; d; d = d->previous) {
        d->is_animated = (d->node->mesh->target_count > 0 && model->info.animations > 0) ||
                         any_joint(&model->pose, d, is_movable);
        d->first_mesh = counts[d->is_animated];
        counts[d->is_animated] += d->node->mesh->primitive_count;
    }
    model->animated_mesh_count = counts[true];
}

static void update_weights(const model_pose *pose, const model_deformer *deformer,
                           model_deformation *to)
{
    const model_mesh *mesh = deformer->node->mesh;
    to->has_new_weights = false;
    for (uint32_t i = 0; i < mesh->target_count; i++) {
        const double *undriven =
            deformer->own_weights ? deformer->own_weights : model_numbers(pose, mesh->weights);
        double *next = &deformer->next[i];
        float weight = model_clamp(isnan(*next) ? undriven[i] : *next, -FLT_MAX, FLT_MAX);
        to->has_new_weights |= weight != to->weights[i];
        to->weights[i] = weight;
        *next = NAN;
    }
}

void model_update_deformers(model_pose *pose)
{
    for (const model_deformer *d = pose->model->last_deformer; d; d = d->previous) {
        if (!d->is_animated)
            continue;
        model_deformation *to = &pose->deformations[d->index];
        update_weights(pose, d, to);
        to->has_new_joints = any_joint(pose, d, model_has_moved);
        if (to->has_new_joints)
            place_joints(pose, d, to);
    }
}
