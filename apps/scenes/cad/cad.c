// Puts the generated plant into a renderer.
#include "cad.h"

#include "failure.h"
#include "plant.h"

#include <math.h>
#include <stdlib.h>

// Exporters bake most parts in place, and leave some in a frame of their own.
enum { OWN_FRAME_ONE_IN = 4 };

enum { CAMERA_AISLE, CAMERA_AIR };
static const char *const camera_names[] = {"aisle", "air", NULL};

static const uint32_t colors[PLANT_MATERIALS] = {
    [PLANT_CONCRETE] = 0xc9c4b8,
    [PLANT_FRAME] = 0x4f7396,
    [PLANT_DECK] = 0xa3abb2,
    [PLANT_RAIL] = 0xf2c230,
    [PLANT_IRON] = 0x6a7078,
    [PLANT_HANDLE] = 0xd2473a,
    [PLANT_MOTOR] = 0x2f8f9d,
    [PLANT_VESSEL] = 0xf0eee8,
    0xcfd8de,
    0xe6d8b8,
    [PLANT_PIPE] = 0xd5dadf,
    0xb4bcc4,
    0x5fa868,
    0xe08a3c,
    0x5a9bd4,
    0xe8e2d0,
};

typedef struct cad_object {
    const char *label;
    culet_instance instance;
} cad_object;

typedef struct cad {
    uint32_t camera;
    cad_object objects[];
} cad;

typedef struct construction {
    const builtin_setup *setup;
    cad *cad;
    scene_contents *contents;
    culet_material materials[PLANT_MATERIALS];
    culet_result result;
} construction;

static void include_in_bounds(scene_contents *contents, const shape_builder *shape)
{
    for (size_t vertex = 0; vertex < shape->vertex_count; vertex++)
        for (size_t axis = 0; axis < 3; axis++) {
            double value = shape->positions[3 * vertex + axis];
            if (value < contents->min[axis])
                contents->min[axis] = value;
            if (value > contents->max[axis])
                contents->max[axis] = value;
        }
}

static culet_result create_mesh(construction *work, const plant_part *part, culet_mesh *mesh)
{
    if (part->shape->failed)
        return CULET_ERROR_MEMORY;
    culet_mesh_desc desc = shape_mesh(part->shape, part->label);
    desc.colors = NULL;
    return culet_meshes_create(work->setup->renderer, &desc, 1, mesh);
}

static culet_result create_part(construction *work, const plant_part *part)
{
    scene_contents *contents = work->contents;
    cad_object *object = &work->cad->objects[contents->objects++];
    culet_instance_desc desc = {.material = work->materials[part->material],
                                .id = contents->objects};
    bool baked = contents->objects % OWN_FRAME_ONE_IN != 0;
    if (!baked) {
        RETURN_IF_FAILED(create_mesh(work, part, &desc.mesh));
        for (int axis = 0; axis < 3; axis++)
            desc.position[axis] = part->place.position[axis];
        desc.basis = part->place.basis;
    }
    shape_move(part->shape, &part->place);
    if (baked)
        RETURN_IF_FAILED(create_mesh(work, part, &desc.mesh));

    include_in_bounds(contents, part->shape);
    contents->triangles += part->shape->index_count / 3;
    object->label = part->label;
    return culet_instances_create(work->setup->renderer, &desc, 1, &object->instance);
}

static bool add_part(void *user, const plant_part *part)
{
    construction *work = user;
    work->result = create_part(work, part);
    return work->result == CULET_OK && work->contents->objects < work->setup->count;
}

static culet_result create(const builtin_setup *setup, void **state, scene_contents *contents,
                           culet_error *error)
{
    if (setup->count > CULET_MAX_MESHES)
        return fail_with(error, CULET_ERROR_LIMIT,
                         "each object is a mesh, and there can be at most %d", CULET_MAX_MESHES);
    cad *self = *state = malloc(sizeof *self + setup->count * sizeof *self->objects);
    if (!self)
        return fail_out_of_memory(error);
    self->camera = setup->camera;
    *contents = (scene_contents){
        .instances = setup->count, .meshes = setup->count, .materials = PLANT_MATERIALS};

    construction work = {.setup = setup, .cad = self, .contents = contents};
    culet_material_desc descs[PLANT_MATERIALS];
    for (int i = 0; i < PLANT_MATERIALS; i++) {
        descs[i] = culet_material_defaults();
        shape_linear_color(colors[i], descs[i].base_color);
    }
    RETURN_IF_FAILED(
        culet_materials_create(setup->renderer, descs, PLANT_MATERIALS, work.materials));
    plant_generate(setup->seed, add_part, &work);
    return work.result;
}

// Walks up and down the middle aisle, looking about.
static culet_camera aisle_camera(double seconds)
{
    double z = 6 - 2 * PLANT_PITCH * sin(0.05 * seconds), yaw = 0.4 * cos(0.3 * seconds);
    return (culet_camera){
        .position = {0, 1.8, z}, .forward = {sin(yaw), 0.14, -cos(yaw)}, .fov_y = 1.05};
}

static culet_camera air_camera(double seconds)
{
    const double radius = 60, height = 42;
    double angle = 0.6 + 0.05 * seconds, x = radius * sin(angle), z = radius * cos(angle);
    return (culet_camera){.position = {x, height, z}, .forward = {-x, -height, -z}};
}

static culet_result advance(void *state, scene_moment moment, scene_shot *shot, culet_error *error)
{
    (void)error;
    const cad *self = state;
    shot->views[0].desc.camera =
        self->camera == CAMERA_AIR ? air_camera(moment.seconds) : aisle_camera(moment.seconds);
    return CULET_OK;
}

static const char *object_name(const void *state, uint32_t object)
{
    return ((const cad *)state)->objects[object - 1].label;
}

static uint32_t object_instances(const void *state, uint32_t object, culet_instance *instances,
                                 uint32_t capacity)
{
    if (capacity > 0)
        instances[0] = ((const cad *)state)->objects[object - 1].instance;
    return 1;
}

const builtin_scene cad_scene = {
    .name = "cad",
    .summary = "a process plant in which no two meshes are alike",
    .cameras = camera_names,
    .default_count = 50000,
    .verify_frames = 8,
    .create = create,
    .advance = advance,
    .destroy = free,
    .object_name = object_name,
    .object_instances = object_instances,
};
