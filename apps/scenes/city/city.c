// Puts the generated city into a renderer, and moves what moves.
#include "city.h"

#include "cameras.h"
#include "generate.h"
#include "layout.h"
#include "street_lights.h"

#include <culet/culet_import.h>

#include <math.h>
#include <stdlib.h>

enum {
    BATCH = 4096,
    CROWD_ONE_IN = 10,
    MAX_CARS = 512, // more than there are within the radius of the traffic
};

// Late afternoon. The sun shines along the first street of the tour, and a little across it.
static const culet_environment afternoon = {
    .to_sun = {-0.09f, 0.5f, 0.85f},
    .sun = {3.7f, 3.0f, 2.1f},
    .zenith = {0.12f, 0.32f, 0.66f},
    .horizon = {0.72f, 0.8f, 0.84f},
    .ground = {0.3f, 0.27f, 0.24f},
};

// A full moon, a little higher.
static const culet_environment moonlight = {
    .to_sun = {-0.3f, 0.6f, 0.75f},
    .sun = {0.2f, 0.26f, 0.42f},
    .zenith = {0.02f, 0.03f, 0.06f},
    .horizon = {0.09f, 0.1f, 0.15f},
    .ground = {0.05f, 0.04f, 0.03f},
};

static const double sway_metres = 0.03;

// Objects that are moved together in each frame.
typedef struct movers {
    uint32_t count;
    culet_instance *instances;
    culet_transform *transforms;
    culet_move_set set; // once they have moved
} movers;

typedef struct city {
    culet_renderer *renderer;
    city_view view;
    const char *labels[MESH_COUNT];
    culet_instance *instances; // by object
    uint8_t *meshes;           // by object

    movers cars, swaying;
    city_drive drives[MAX_CARS];
    double *rest_heights; // of what sways
    double seconds;       // the moment that the movers show

    // In `swarm`, which moves a random choice of all the objects in place of those that sway.
    uint32_t objects;
    culet_transform *rest_transforms; // by object
    uint32_t *shuffled;
    uint64_t random;
} city;

typedef struct construction {
    city *city;
    scene_contents *contents;
    culet_result result;
    uint32_t wanted;
    uint32_t least_moving, most_moving;

    culet_mesh meshes[MESH_COUNT];
    uint32_t triangles[MESH_COUNT];
    culet_material materials[MATERIAL_COUNT];

    uint32_t pending;
    culet_instance_desc descs[BATCH];
    culet_transform transforms[BATCH];
    culet_instance *mover_handles[BATCH]; // where else each pending handle belongs, or NULL
} construction;

static bool movers_allocate(movers *group, uint32_t capacity)
{
    group->instances = malloc(capacity * sizeof *group->instances);
    group->transforms = malloc(capacity * sizeof *group->transforms);
    return group->instances && group->transforms;
}

static culet_result movers_submit(movers *group, culet_renderer *renderer)
{
    if (CULET_IS_NULL(group->set))
        group->set = culet_move_set_create(renderer, group->instances, group->count);
    if (CULET_IS_NULL(group->set))
        return culet_last_error(renderer)->code;
    return culet_move_set_apply(renderer, group->set, group->transforms, group->count);
}

static void destroy(void *state)
{
    city *self = state;
    if (!self)
        return;
    free(self->instances);
    free(self->meshes);
    free(self->cars.instances);
    free(self->cars.transforms);
    free(self->swaying.instances);
    free(self->swaying.transforms);
    free(self->rest_heights);
    free(self->rest_transforms);
    free(self->shuffled);
    free(self);
}

static bool allocate(city *self, uint32_t count, uint32_t least_moving)
{
    uint32_t swaying = least_moving + 1;
    self->instances = malloc(count * sizeof *self->instances);
    self->meshes = malloc(count);
    self->rest_heights = malloc(swaying * sizeof *self->rest_heights);
    return self->instances && self->meshes && self->rest_heights &&
           movers_allocate(&self->cars, MAX_CARS) && movers_allocate(&self->swaying, swaying);
}

static culet_result create_mesh(construction *work, city_mesh mesh)
{
    shape_builder builder = shape_begin();
    work->city->labels[mesh] = city_mesh_build(mesh, &builder);
    work->triangles[mesh] = builder.index_count / 3;
    culet_mesh_desc desc = shape_mesh(&builder, work->city->labels[mesh]);
    // Coarser ground and walls would save little, and open cracks. From afar, masts and the
    // bars of curtain walls are thinner than a pixel, yet they give a tower its outline and
    // pattern.
    bool whole =
        city_mesh_is_structure(mesh) || city_mesh_is_curtain_wall(mesh) || mesh == MESH_MAST;
    culet_cook_desc recipe = {.meshes = &desc, .mesh_count = 1, .skip_levels = whole};
    culet_cooked *cooked = NULL;
    culet_result result = builder.failed ? CULET_ERROR_MEMORY : culet_cook(&recipe, &cooked);
    if (result == CULET_OK)
        result = culet_meshes_create(work->city->renderer, culet_cooked_meshes(cooked), 1,
                                     &work->meshes[mesh]);
    culet_cooked_destroy(cooked);
    shape_free(&builder);
    return result;
}

static culet_result create_kit(construction *work)
{
    culet_result result = city_create_materials(work->city->renderer, work->materials);
    for (city_mesh mesh = 0; mesh < MESH_COUNT && result == CULET_OK; mesh++)
        result = create_mesh(work, mesh);
    return result;
}

uint32_t city_moving_objects(const void *state)
{
    const city *self = state;
    return self->cars.count + self->swaying.count;
}

// Returns where the object's handle belongs, or NULL if it stands still.
static culet_instance *enlist_mover(construction *work, const city_object *object)
{
    city *self = work->city;
    uint32_t moving = city_moving_objects(self), placed = work->contents->objects;
    if (moving == work->most_moving)
        return NULL;
    if (object->drive && self->cars.count < MAX_CARS) {
        self->drives[self->cars.count] = *object->drive;
        return &self->cars.instances[self->cars.count++];
    }
    // Small things sway, evenly spread. Ground and walls do only if the number needs them.
    bool due = (uint64_t)moving * work->wanted < (uint64_t)work->least_moving * placed;
    bool needed = moving + (work->wanted - placed) < work->least_moving;
    if (!needed && (!due || city_mesh_is_structure(object->mesh)))
        return NULL;
    self->rest_heights[self->swaying.count] = object->transform.position[1];
    self->swaying.transforms[self->swaying.count] = object->transform;
    return &self->swaying.instances[self->swaying.count++];
}

// The bounds leave out the sea. All else lies within a cell's length of its own origin.
static void include_in_bounds(scene_contents *contents, const double position[3])
{
    for (int axis = 0; axis < 3; axis += 2) {
        if (position[axis] - CITY_CELL < contents->min[axis])
            contents->min[axis] = position[axis] - CITY_CELL;
        if (position[axis] + CITY_CELL > contents->max[axis])
            contents->max[axis] = position[axis] + CITY_CELL;
    }
}

static void flush(construction *work)
{
    culet_instance *handles = work->city->instances + work->contents->objects - work->pending;
    work->result =
        culet_instances_create(work->city->renderer, work->descs, work->pending, handles);
    for (uint32_t i = 0; i < work->pending && work->result == CULET_OK; i++)
        if (work->mover_handles[i])
            *work->mover_handles[i] = handles[i];
    work->pending = 0;
}

static bool add_object(void *user, const city_object *object)
{
    construction *work = user;
    scene_contents *contents = work->contents;
    const double *at = object->transform.position;
    if (work->city->shuffled) {
        work->city->rest_transforms[contents->objects] = object->transform;
        work->city->shuffled[contents->objects] = contents->objects;
    }
    work->city->meshes[contents->objects++] = (uint8_t)object->mesh;
    contents->triangles += work->triangles[object->mesh];
    include_in_bounds(contents, at);

    uint32_t i = work->pending++;
    work->transforms[i] = object->transform;
    work->mover_handles[i] = enlist_mover(work, object);
    work->descs[i] = (culet_instance_desc){.mesh = work->meshes[object->mesh],
                                           .material = work->materials[object->material],
                                           .position = {at[0], at[1], at[2]},
                                           .basis = work->transforms[i].basis,
                                           .id = contents->objects};
    bool complete = contents->objects == work->wanted;
    if (complete || work->pending == BATCH)
        flush(work);
    return !complete && work->result == CULET_OK;
}

static bool allocate_swarm(city *self, const builtin_setup *setup)
{
    self->objects = setup->count;
    self->random = setup->seed;
    self->rest_transforms = malloc(setup->count * sizeof *self->rest_transforms);
    self->shuffled = malloc(setup->count * sizeof *self->shuffled);
    return self->rest_transforms && self->shuffled;
}

static culet_result create(const builtin_setup *setup, uint32_t least_moving, uint32_t most_moving,
                           bool is_swarm, void **state, scene_contents *contents)
{
    city *self = *state = calloc(1, sizeof *self);
    construction *work = calloc(1, sizeof *work);
    if (!self || !work || !allocate(self, setup->count, least_moving) ||
        (is_swarm && !allocate_swarm(self, setup))) {
        free(work);
        return CULET_ERROR_MEMORY;
    }
    self->renderer = setup->renderer;
    self->view = setup->camera;
    *contents = (scene_contents){.instances = setup->count,
                                 .meshes = MESH_COUNT,
                                 .materials = MATERIAL_COUNT,
                                 .min = {0, CITY_SEA_LEVEL - 1, 0},
                                 .max = {0, CITY_SKYLINE, 0}};
    work->city = self;
    work->contents = contents;
    work->wanted = setup->count;
    work->least_moving = least_moving;
    work->most_moving = most_moving;

    work->result = create_kit(work);
    if (work->result == CULET_OK)
        city_generate(setup->seed, add_object, work);
    culet_result result = work->result;
    free(work);
    return result;
}

static culet_result create_city(const builtin_setup *setup, void **state, scene_contents *contents,
                                culet_error *error)
{
    (void)error;
    return create(setup, 0, MAX_CARS, false, state, contents);
}

static culet_result create_crowd(const builtin_setup *setup, void **state, scene_contents *contents,
                                 culet_error *error)
{
    (void)error;
    uint32_t moving = setup->count / CROWD_ONE_IN;
    return create(setup, moving, moving, false, state, contents);
}

static culet_result create_swarm(const builtin_setup *setup, void **state, scene_contents *contents,
                                 culet_error *error)
{
    (void)error;
    return create(setup, setup->count / CROWD_ONE_IN, 0, true, state, contents);
}

static culet_result create_night(const builtin_setup *setup, void **state, scene_contents *contents,
                                 culet_error *error)
{
    culet_result result = create_city(setup, state, contents, error);
    return result == CULET_OK ? city_light_streets(setup->renderer, setup->seed, setup->count)
                              : result;
}

// Shuffles as far as it needs to. Ground and walls are moved to where they are, so no crack opens.
static culet_result move_swarm(city *self, double lift, frame_plan *plan)
{
    movers *chosen = &self->swaying;
    chosen->count = self->objects / CROWD_ONE_IN;
    for (uint32_t i = 0; i < chosen->count; i++) {
        uint32_t other = i + (uint32_t)(city_random(&self->random) * (self->objects - i));
        uint32_t object = self->shuffled[other];
        self->shuffled[other] = self->shuffled[i];
        self->shuffled[i] = object;
        chosen->instances[i] = self->instances[object];
        chosen->transforms[i] = self->rest_transforms[object];
        chosen->transforms[i].position[1] +=
            city_mesh_is_structure(self->meshes[object]) ? 0 : lift;
    }
    frame_plan_begin_edits(plan);
    culet_result result =
        culet_instances_move(self->renderer, chosen->instances, chosen->transforms, chosen->count);
    frame_plan_end_edits(plan);
    return result;
}

static culet_result advance(void *state, scene_moment moment, frame_plan *plan, culet_error *error)
{
    (void)error;
    city *self = state;
    plan->views[0].desc.camera = city_camera(self->view, moment.seconds);
    if (moment.seconds == self->seconds)
        return CULET_OK;
    self->seconds = moment.seconds;

    for (uint32_t i = 0; i < self->cars.count; i++)
        self->cars.transforms[i] = city_drive_transform(&self->drives[i], moment.seconds);
    double lift = sway_metres * sin(3 * moment.seconds);
    if (self->shuffled)
        return move_swarm(self, lift, plan);
    for (uint32_t i = 0; i < self->swaying.count; i++)
        self->swaying.transforms[i].position[1] = self->rest_heights[i] + lift;
    frame_plan_begin_edits(plan);
    culet_result result = movers_submit(&self->cars, self->renderer);
    if (result == CULET_OK)
        result = movers_submit(&self->swaying, self->renderer);
    frame_plan_end_edits(plan);
    return result;
}

static const char *object_name(const void *state, uint32_t object)
{
    const city *self = state;
    return self->labels[self->meshes[object - 1]];
}

static uint32_t object_instances(const void *state, uint32_t object, culet_instance *instances,
                                 uint32_t capacity)
{
    const city *self = state;
    if (capacity > 0)
        instances[0] = self->instances[object - 1];
    return 1;
}

#define CITY_SCENE                                                                                 \
    .cameras = city_view_names, .verify_frames = 8, .advance = advance, .destroy = destroy,        \
    .object_name = object_name, .object_instances = object_instances

const builtin_scene city_scene = {
    .name = "city",
    .summary = "a town of any size, with traffic",
    .default_count = 100000,
    .environment = &afternoon,
    .create = create_city,
    CITY_SCENE,
};

const builtin_scene night_scene = {
    .name = "night",
    .summary = "the city by moonlight, with up to 4,096 street lamps lit",
    .default_count = 100000,
    .environment = &moonlight,
    .create = create_night,
    CITY_SCENE,
};

const builtin_scene crowd_scene = {
    .name = "crowd",
    .summary = "the city, with a tenth of its objects moving",
    .default_count = 1000000,
    .environment = &afternoon,
    .create = create_crowd,
    CITY_SCENE,
};

const builtin_scene swarm_scene = {
    .name = "swarm",
    .summary = "the city, with another tenth moving in each frame",
    .default_count = 1000000,
    .environment = &afternoon,
    .create = create_swarm,
    CITY_SCENE,
};
