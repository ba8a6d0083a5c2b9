// Cooking a program's own meshes.
#include "base/message.h"
#include "cook/cook.h"
#include "cook/streams.h"

#include <culet/culet_import.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct culet_cooked {
    import_arena memory;
    culet_mesh_desc *meshes;
};

// The name of a stream that cooking would compute with, and cannot; or NULL.
static const char *find_unfinite_stream(const culet_mesh_desc *mesh)
{
    for (size_t index = 0; index < cook_stream_count(mesh); index++) {
        cook_stream stream = cook_get_stream(mesh, index);
        const float *values = index == 0 || stream.weight > 0 ? stream.data : NULL;
        for (size_t i = 0; values && i < mesh->vertex_count * (stream.size / sizeof(float)); i++)
            if (!isfinite(values[i]))
                return stream.name;
    }
    return NULL;
}

static bool lists_rise(const culet_mesh_desc *mesh)
{
    for (uint32_t index = 0; index < mesh->target_count; index++) {
        const culet_morph_target *target = &mesh->targets[index];
        for (uint32_t i = 0; i < target->vertex_count; i++)
            if (!target->vertices || target->vertices[i] >= mesh->vertex_count ||
                (i > 0 && target->vertices[i] <= target->vertices[i - 1]))
                return false;
    }
    return true;
}

static culet_result check_mesh(const culet_mesh_desc *mesh, size_t index, culet_error *error)
{
    char place[40];
    snprintf(place, sizeof place, "meshes[%zu]", index);
    uint32_t corners = mesh->indices ? mesh->index_count : mesh->vertex_count;
    if (mesh->vertex_count > CULET_MAX_VERTICES || corners > CULET_MAX_INDICES)
        return import_report(error, CULET_ERROR_LIMIT, "", place,
                             "is past CULET_MAX_VERTICES or CULET_MAX_INDICES");
    if ((unsigned)mesh->topology > CULET_POINTS || !mesh->positions || corners == 0 ||
        corners % cook_corners_of(mesh->topology) != 0)
        return import_report(error, CULET_ERROR_ARGUMENT, "", place,
                             "needs positions and one or more whole triangles, lines or points");
    bool has_skin = mesh->joints || mesh->weights;
    if ((has_skin && (mesh->influences == 0 || mesh->influences > CULET_MAX_INFLUENCES)) ||
        (mesh->target_count > 0 && !mesh->targets))
        return import_report(error, CULET_ERROR_ARGUMENT, "", place,
                             "has influences or a target_count that its arrays do not match");
    if (!lists_rise(mesh))
        return import_report(
            error, CULET_ERROR_ARGUMENT, "", place,
            "has a sparse morph target that does not list its vertices in rising order");
    for (uint32_t i = 0; mesh->indices && i < corners; i++)
        if (mesh->indices[i] >= mesh->vertex_count)
            return import_report(error, CULET_ERROR_ARGUMENT, "", place,
                                 "has an index past its last vertex");
    const char *stream = find_unfinite_stream(mesh);
    if (!stream)
        return CULET_OK;
    char cause[80];
    snprintf(cause, sizeof cause, "has %s that are not finite", stream);
    return import_report(error, CULET_ERROR_ARGUMENT, "", place, cause);
}

static bool cook_copies(const culet_cook_desc *desc, culet_cooked *cooked)
{
    import_arena scratch = {0};
    cook_job *jobs = import_arena_alloc(&scratch, desc->mesh_count, sizeof *jobs);
    cooked->meshes = import_arena_alloc(&cooked->memory, desc->mesh_count, sizeof *cooked->meshes);
    bool has_room = jobs && cooked->meshes;
    for (size_t i = 0; has_room && i < desc->mesh_count; i++) {
        cooked->meshes[i] = desc->meshes[i];
        jobs[i] = (cook_job){.mesh = &cooked->meshes[i],
                             .skip_levels = desc->skip_levels,
                             .keep_order = desc->keep_order,
                             .keep_borders = desc->keep_borders,
                             .hierarchy_triangles = desc->hierarchy_triangles};
    }
    import_workers workers = {desc->threads, desc->progress};
    bool done = has_room && cook_meshes(jobs, desc->mesh_count, &workers, &cooked->memory);
    import_arena_free(&scratch);
    return done;
}

culet_result culet_cook(const culet_cook_desc *desc, culet_cooked **cooked)
{
    if (cooked)
        *cooked = NULL;
    if (!desc || !cooked || (!desc->meshes && desc->mesh_count > 0))
        return import_report(desc ? desc->error : NULL, CULET_ERROR_ARGUMENT, "", "",
                             "cooking needs meshes and a place for the result");
    for (size_t i = 0; i < desc->mesh_count; i++) {
        culet_result result = check_mesh(&desc->meshes[i], i, desc->error);
        if (result != CULET_OK)
            return result;
    }
    culet_cooked *made = calloc(1, sizeof *made);
    if (!made || !cook_copies(desc, made)) {
        culet_cooked_destroy(made);
        return import_report(desc->error, CULET_ERROR_MEMORY, "", "", "out of memory");
    }
    *cooked = made;
    return CULET_OK;
}

const culet_mesh_desc *culet_cooked_meshes(const culet_cooked *cooked)
{
    return cooked ? cooked->meshes : NULL;
}

void culet_cooked_destroy(culet_cooked *cooked)
{
    if (!cooked)
        return;
    import_arena_free(&cooked->memory);
    free(cooked);
}
