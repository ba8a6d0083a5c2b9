#include "plan.h"

#include "model/material.h"
#include "model/mesh.h"

#include <stdlib.h>

// A mesh of fewer has nothing to gain from streaming.
enum { LEAST_STREAMED_TRIANGLES = 4 * CULET_CLUSTER_TRIANGLES + 1 };

// So many instances are mostly small on screen, where a chain is faster up to a larger size.
enum { MANY_INSTANCES = 1024, CHAIN_SCALE_OF_MANY = 8 };

typedef struct usage {
    uint32_t geometry, instances;
} usage;

// One for each geometry, in their order.
static usage *count_instances(const culet_model *model, import_arena *scratch)
{
    usage *usages = import_arena_alloc(scratch, model->geometry_count, sizeof *usages);
    if (!usages)
        return NULL;
    for (uint32_t i = 0; i < model->geometry_count; i++)
        usages[i].geometry = i;
    for (uint32_t i = 0; i < model->object_node_count; i++) {
        const model_node *node = &model->nodes[model->object_nodes[i]];
        for (uint32_t k = 0; k < node->mesh->primitive_count; k++)
            usages[node->mesh->primitives[k].geometry].instances += node->object_count;
    }
    return usages;
}

// By their index, the animated values in which a channel drives a material's transmission.
static bool *find_driven_transmission(const culet_model *model, import_arena *scratch)
{
    bool *is_driven = import_arena_alloc(scratch, model->animated_values_count, sizeof *is_driven);
    for (uint32_t i = 0; is_driven && i < model->info.animations; i++)
        for (uint32_t k = 0; k < model->animations[i].channel_count; k++) {
            const model_channel *channel = &model->animations[i].channels[k];
            const model_values *numbers = channel->numbers;
            if (numbers && channel->target - numbers->next == MATERIAL_TRANSMISSION)
                is_driven[numbers->index] = true;
        }
    return is_driven;
}

static bool ever_transmits(const model_material *material, const bool *is_driven)
{
    const model_values *values = material->values;
    return material->desc.transmission > 0 ||
           (values && values->is_animated && is_driven[values->index]);
}

cook_job *import_plan_cooking(culet_model *model, uint32_t hierarchy_triangles,
                              import_arena *scratch)
{
    cook_job *jobs = import_arena_alloc(scratch, model->geometry_count, sizeof *jobs);
    const bool *is_driven = find_driven_transmission(model, scratch);
    const usage *usages = count_instances(model, scratch);
    if (!jobs || !is_driven || !usages || !model_classify_geometries(model))
        return NULL;
    for (uint32_t i = 0; i < model->geometry_count; i++) {
        model_geometry *geometry = &model->geometries[i];
        bool is_whole = geometry->is_deformed || geometry->is_blended;
        uint32_t scale = usages[i].instances >= MANY_INSTANCES ? CHAIN_SCALE_OF_MANY : 1;
        jobs[i] = (cook_job){.mesh = &geometry->desc,
                             .keep_order = geometry->is_blended,
                             .keep_borders = geometry->has_neighbors,
                             .hierarchy_triangles = is_whole ? 0 : hierarchy_triangles * scale};
    }
    // What is seen through is drawn as whole meshes.
    for (uint32_t i = 0; i < model->info.meshes; i++)
        for (uint32_t k = 0; k < model->meshes[i].primitive_count; k++) {
            const model_primitive *primitive = &model->meshes[i].primitives[k];
            if (ever_transmits(&model->materials[primitive->material], is_driven))
                jobs[primitive->geometry].hierarchy_triangles = 0;
        }
    return jobs;
}

static int compare_usages(const void *a, const void *b)
{
    const usage *first = a, *second = b;
    if (first->instances != second->instances)
        return first->instances > second->instances ? -1 : 1;
    return (first->geometry > second->geometry) - (first->geometry < second->geometry);
}

bool import_limit_chains(const culet_model *model, cook_job *jobs, uint64_t triangles,
                         import_arena *scratch)
{
    usage *usages = count_instances(model, scratch);
    if (!usages)
        return false;
    qsort(usages, model->geometry_count, sizeof *usages, compare_usages);

    for (uint32_t i = 0; i < model->geometry_count; i++) {
        cook_job *job = &jobs[usages[i].geometry];
        uint32_t own = model_count_triangles(&model->geometries[usages[i].geometry]);
        if (own < LEAST_STREAMED_TRIANGLES || own >= job->hierarchy_triangles)
            continue;
        if (own <= triangles)
            triangles -= own;
        else
            job->hierarchy_triangles = LEAST_STREAMED_TRIANGLES;
    }
    return true;
}
