#include "world.h"

#include "carts.h"
#include "crowd.h"
#include "decor.h"
#include "hierarchies.h"
#include "shapes.h"
#include "traits.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SHAPES = 96, MAX_MESHES = 48, MAX_MATERIALS = 24, MAX_INSTANCES = 5000 };
enum { MAX_POSES = 1024, CROWD_ODDS = 12, CART_ODDS = 3 };
enum { BOX, TRAY, LID, FIXED_MESHES };

// Destroyed meshes and materials stay in the model, as their instances keep them.
typedef struct model_mesh {
    culet_mesh handle;
    const shape *shape;
    const float *joints, *weights; // of its latest pose
    bool is_destroyed;
} model_mesh;

typedef struct model_material {
    culet_material handle;
    culet_material_desc desc;
    bool is_destroyed;
} model_material;

typedef struct model_instance {
    culet_instance handle;
    const model_mesh *mesh;
    const model_material *material;
    culet_transform transform;
    uint32_t id; // as in the desc
    oracle_traits traits;
    uint32_t updates;
    bool is_wall;
} model_instance;

// Material 0 is the renderer's default. Neither it nor the fixed meshes ever change.
struct world {
    culet_renderer *renderer;
    dice *dice;
    const stage *stage;
    uint32_t crowd; // about how many instances it has
    uint32_t wall_odds;
    bool shares_ids;
    bool favours_large; // its meshes are culled by clusters, and so its instances are few
    bool is_elaborate;  // it may hold what the oracle does not model
    bool is_animated;
    decor decor;
    crowd *movers; // or NULL
    carts *carts;  // or NULL
    uint32_t last_id;
    culet_instance stale;

    uint32_t shape_count, mesh_count, material_count, instance_count, pose_count;
    shape shapes[MAX_SHAPES];
    model_mesh meshes[MAX_MESHES];
    model_material materials[MAX_MATERIALS];
    model_instance instances[MAX_INSTANCES];
    pose poses[MAX_POSES];

    // The arguments of one bulk call.
    culet_instance handles[MAX_INSTANCES + 1];
    culet_instance_desc descs[MAX_INSTANCES];
    culet_transform transforms[MAX_INSTANCES];
    culet_material given_materials[MAX_INSTANCES];
};

// `former` is the shape that it replaces, or NULL. It keeps that one's unit, as the instances do.
static const shape *new_shape(world *w, culet_topology topology, const shape *former)
{
    dice *d = w->dice;
    static const shape_kind fixed[] = {[BOX] = SHAPE_BOX, [TRAY] = SHAPE_TRAY, [LID] = SHAPE_LID};
    uint32_t index = w->shape_count++;
    shape *made = &w->shapes[index];
    shape_kind kind = one_in(d, w->favours_large ? 1 : 12) ? SHAPE_LARGE : below(d, SHAPE_KINDS);
    shape_make(made, d, index < FIXED_MESHES ? fixed[index] : kind);
    if (index < FIXED_MESHES)
        return made;
    if (one_in(d, 8))
        shape_turn_inside_out(made);
    shape_set_topology(made, topology);
    if (former)
        shape_rescale(made, former->unit);
    else if (one_in(d, made->is_large ? 2 : 6))
        shape_rescale(made, exp2(round(between(d, -75, 75))));
    if (made->unit == 1 && w->is_animated && one_in(d, w->is_elaborate ? 3 : 2))
        shape_rig(made, d, w->is_elaborate);
    return made;
}

static void set_geometry(world *w, model_mesh *mesh)
{
    const culet_mesh_desc *desc = &mesh->shape->desc;
    if (w->stage->has_hierarchies && !one_in(w->dice, 3) &&
        set_as_hierarchy(w->renderer, desc, one_in(w->dice, 2), &mesh->handle))
        return;
    assert_done(w->renderer, CULET_IS_NULL(mesh->handle)
                                 ? culet_meshes_create(w->renderer, desc, 1, &mesh->handle)
                                 : culet_mesh_update(w->renderer, mesh->handle, desc));
}

static void add_mesh(world *w)
{
    if (w->mesh_count == MAX_MESHES || w->shape_count == MAX_SHAPES)
        return;
    culet_topology topology = CULET_TRIANGLES;
    if (w->is_elaborate && w->mesh_count >= FIXED_MESHES && one_in(w->dice, 4))
        topology = one_in(w->dice, 2) ? CULET_LINES : CULET_POINTS;
    model_mesh *mesh = &w->meshes[w->mesh_count++];
    *mesh = (model_mesh){.shape = new_shape(w, topology, NULL)};
    set_geometry(w, mesh);
}

static void change_mesh(world *w)
{
    model_mesh *mesh = &w->meshes[FIXED_MESHES + below(w->dice, w->mesh_count - FIXED_MESHES)];
    if (mesh->is_destroyed) {
        assert_int_equal(culet_mesh_update(w->renderer, mesh->handle, &w->shapes[0].desc),
                         CULET_ERROR_HANDLE);
    } else if (w->shape_count == MAX_SHAPES || one_in(w->dice, 3)) {
        assert_done(w->renderer, culet_mesh_destroy(w->renderer, mesh->handle));
        mesh->is_destroyed = true;
    } else {
        mesh->shape = new_shape(w, mesh->shape->desc.topology, mesh->shape);
        mesh->joints = mesh->weights = NULL;
        set_geometry(w, mesh);
    }
}

static void pose_meshes(world *w)
{
    dice *d = w->dice;
    for (model_mesh *mesh = w->meshes; mesh < w->meshes + w->mesh_count; mesh++) {
        if (mesh->is_destroyed || w->pose_count == MAX_POSES || one_in(d, 2))
            continue;
        pose *p = &w->poses[w->pose_count];
        *p = shape_pose(mesh->shape, d);
        const float *joints = mesh->shape->desc.joint_count && !one_in(d, 5) ? p->joints[0] : NULL;
        const float *weights = mesh->shape->desc.target_count && !one_in(d, 5) ? p->weights : NULL;
        if (!joints && !weights)
            continue;
        assert_done(w->renderer, culet_mesh_pose(w->renderer, mesh->handle, joints, weights));
        mesh->joints = joints ? joints : mesh->joints;
        mesh->weights = weights ? weights : mesh->weights;
        w->pose_count++;
    }
}

static void change_decor(world *w)
{
    decor_edit(&w->decor);
}

static void add_material(world *w)
{
    if (w->material_count == MAX_MATERIALS)
        return;
    model_material *material = &w->materials[w->material_count++];
    *material = (model_material){.desc = decor_material(&w->decor, w->is_elaborate)};
    assert_done(w->renderer,
                culet_materials_create(w->renderer, &material->desc, 1, &material->handle));
}

static void change_material(world *w)
{
    model_material *material = &w->materials[1 + below(w->dice, w->material_count - 1)];
    culet_material_desc desc = decor_material(&w->decor, w->is_elaborate);
    if (material->is_destroyed) {
        assert_int_equal(culet_material_update(w->renderer, material->handle, &desc),
                         CULET_ERROR_HANDLE);
    } else if (one_in(w->dice, 4)) {
        assert_done(w->renderer, culet_material_destroy(w->renderer, material->handle));
        material->is_destroyed = true;
    } else {
        material->desc = desc;
        assert_done(w->renderer, culet_material_update(w->renderer, material->handle, &desc));
    }
}

static culet_transform place(world *w, const model_instance *instance)
{
    const shape *own = instance->mesh->shape;
    role part = instance->is_wall ? ROLE_WALL : ROLE_PROP;
    if (own->is_large && !one_in(w->dice, 3))
        part = one_in(w->dice, 2) ? ROLE_NEEDLE : ROLE_ROUND;
    return stage_place(w->stage, w->dice, own->center, own->unit, part);
}

static const model_material *any_material(world *w)
{
    const model_material *material = &w->materials[below(w->dice, w->material_count)];
    return material->is_destroyed ? &w->materials[0] : material;
}

static const model_mesh *any_mesh(world *w, bool is_wall)
{
    if (is_wall && !one_in(w->dice, 3))
        return &w->meshes[w->stage->is_cut && one_in(w->dice, 3) ? TRAY : BOX];
    uint32_t index = below(w->dice, w->mesh_count - LID);
    return &w->meshes[index ? LID + index : BOX];
}

static culet_instance_desc desc_of(const model_instance *instance)
{
    culet_instance_desc desc = {.mesh = instance->mesh->handle,
                                .material = instance->material->handle,
                                .basis = instance->transform.basis,
                                .id = instance->id,
                                .layers = instance->traits.layers,
                                .flags = instance->traits.flags};
    memcpy(desc.position, instance->transform.position, sizeof desc.position);
    memcpy(desc.tint, instance->traits.tint, sizeof desc.tint);
    return desc;
}

// Gives the instance all but its handle.
static void invent_instance(world *w, model_instance *instance)
{
    dice *d = w->dice;
    const model_instance *original = NULL;
    if (w->instance_count > 0 && one_in(d, 40))
        original = &w->instances[below(d, w->instance_count)];
    model_instance made = {.handle = instance->handle, .is_wall = one_in(d, w->wall_odds)};
    made.updates = instance->updates + 1;
    made.mesh = original ? original->mesh : any_mesh(w, made.is_wall);
    if (made.mesh->is_destroyed)
        made.mesh = &w->meshes[BOX];
    made.material = any_material(w);
    made.transform = original ? original->transform : place(w, &made);
    if (one_in(d, 3) || made.mesh == &w->meshes[TRAY])
        made.id = w->shares_ids ? 1 + below(d, 4) : --w->last_id;
    if (!w->stage->is_plain && one_in(d, 2))
        made.traits = any_traits(d);
    *instance = made;
}

// Most trays get a lid, with which they make a solid until an edit parts them.
static void invent_instances(world *w, model_instance *instances, uint32_t count, bool are_new)
{
    for (uint32_t i = 0; i < count; i++) {
        model_instance *made = &instances[i];
        invent_instance(w, made);
        if (i > 0 && made[-1].mesh == &w->meshes[TRAY] && !one_in(w->dice, 8)) {
            made->mesh = &w->meshes[LID];
            made->transform = made[-1].transform;
            made->id = made[-1].id;
            if (!one_in(w->dice, 3)) {
                made->material = made[-1].material;
                made->traits = made[-1].traits;
            }
        }
        w->descs[i] = desc_of(made);
        w->instance_count += are_new;
    }
}

static void spawn(world *w, uint32_t count)
{
    if (count > MAX_INSTANCES - w->instance_count)
        return;
    model_instance *born = w->instances + w->instance_count;
    invent_instances(w, born, count, true);
    if (count == 1)
        w->handles[0] = culet_instance_create(w->renderer, w->descs);
    else
        assert_done(w->renderer, culet_instances_create(w->renderer, w->descs, count, w->handles));
    for (uint32_t i = 0; i < count; i++) {
        assert_false(CULET_IS_NULL(w->handles[i]));
        born[i].handle = w->handles[i];
    }
}

// Brings some instances to the end of the model, and their handles to `w->handles`. Returns the
// first. Walls are favoured, since changing one uncovers the most.
static model_instance *choose(world *w, uint32_t *count)
{
    dice *d = w->dice;
    bool wants_walls = one_in(d, 3);
    *count = one_in(d, 15) ? w->instance_count : (uint32_t)log_between(d, 1, w->instance_count + 1);
    for (uint32_t i = 0; i < *count; i++) {
        uint32_t left = w->instance_count - i;
        uint32_t index = below(d, left);
        while (wants_walls && i < 3 && index > 0 && !w->instances[index].is_wall)
            index--;
        model_instance chosen = w->instances[index];
        w->instances[index] = w->instances[left - 1];
        w->instances[left - 1] = chosen;
        w->handles[*count - 1 - i] = chosen.handle;
    }
    return w->instances + w->instance_count - *count;
}

static void move_some(world *w)
{
    uint32_t count;
    model_instance *chosen = choose(w, &count);
    bool teleports = one_in(w->dice, 3);
    for (uint32_t i = 0; i < count; i++) {
        if (teleports)
            chosen[i].transform = place(w, &chosen[i]);
        else
            stage_nudge(w->stage, w->dice, &chosen[i].transform);
        w->transforms[i] = chosen[i].transform;
    }
    assert_done(w->renderer,
                count == 1 ? culet_instance_move(w->renderer, w->handles[0], w->transforms)
                           : culet_instances_move(w->renderer, w->handles, w->transforms, count));
}

// The lids that moves have parted from their trays go back.
static void close_trays(world *w)
{
    model_instance *end = w->instances + w->instance_count;
    for (const model_instance *tray = w->instances; tray < end; tray++) {
        for (model_instance *lid = w->instances; tray->mesh == &w->meshes[TRAY] && lid < end;
             lid++) {
            if (lid->mesh != &w->meshes[LID] || lid->id != tray->id)
                continue;
            lid->transform = tray->transform;
            assert_done(w->renderer,
                        culet_instance_move(w->renderer, lid->handle, &lid->transform));
        }
    }
}

static void replace_some(world *w)
{
    uint32_t count;
    model_instance *chosen = choose(w, &count);
    invent_instances(w, chosen, count, false);
    assert_done(w->renderer,
                count == 1 ? culet_instance_update(w->renderer, w->handles[0], w->descs)
                           : culet_instances_update(w->renderer, w->handles, w->descs, count));
}

static void change_traits(world *w)
{
    uint32_t count;
    model_instance *chosen = choose(w, &count);
    trait_edit edit = traits_edit(w->renderer, w->dice, w->handles, count);
    for (uint32_t i = 0; i < count; i++)
        traits_follow(&chosen[i].traits, edit, i);
}

static void give_materials(world *w)
{
    uint32_t count;
    model_instance *chosen = choose(w, &count);
    uint32_t given = one_in(w->dice, 2) ? 1 : count;
    for (uint32_t i = 0; i < count; i++) {
        chosen[i].material = i < given ? any_material(w) : chosen[0].material;
        w->given_materials[i] = chosen[i].material->handle;
    }
    assert_done(w->renderer, culet_instances_set_materials(w->renderer, w->handles, count,
                                                           w->given_materials, given));
}

static void destroy_some(world *w)
{
    uint32_t count;
    choose(w, &count);
    w->instance_count -= count;
    w->stale = w->handles[0];
    if (one_in(w->dice, 4))
        w->handles[count++] = w->stale;
    assert_done(w->renderer, count == 1 ? culet_instance_destroy(w->renderer, w->stale)
                                        : culet_instances_destroy(w->renderer, w->handles, count));
}

// The model stays as it is, so later pictures show whether the refused call changed anything.
static void use_stale_handle(world *w)
{
    uint32_t count;
    model_instance *chosen = choose(w, &count);
    for (uint32_t i = 0; i < count; i++)
        w->transforms[i] = place(w, &chosen[i]);
    w->handles[below(w->dice, count)] = w->stale;
    uint32_t call = below(w->dice, 4);
    assert_int_equal(call == 0 ? culet_instances_move(w->renderer, w->handles, w->transforms, count)
                     : call == 1 ? culet_instances_destroy(w->renderer, w->handles, count)
                     : call == 2 ? culet_instances_hide(w->renderer, w->handles, count, true)
                                 : culet_instances_set_materials(w->renderer, w->handles, count,
                                                                 &w->materials[0].handle, 1),
                     CULET_ERROR_HANDLE);
}

static void spawn_some(world *w)
{
    uint32_t missing = w->crowd > w->instance_count ? w->crowd - w->instance_count : 0;
    spawn(w, missing + (uint32_t)log_between(w->dice, 1, 2 + w->crowd / 4.0));
}

void world_edit(world *w)
{
    static void (*const edits[])(world *) = {
        move_some,       move_some,    move_some,   replace_some,     destroy_some,
        spawn_some,      spawn_some,   change_mesh, use_stale_handle, add_mesh,
        change_material, add_material, pose_meshes, pose_meshes,      change_decor};
    if (w->movers)
        crowd_move(w->movers);
    if (w->carts)
        carts_edit(w->carts);
    while (!w->stage->is_plain && w->instance_count > 0 && one_in(w->dice, 3))
        (one_in(w->dice, 4) ? give_materials : change_traits)(w);
    if (w->stage->is_cut && one_in(w->dice, 3))
        close_trays(w);
    if (w->is_animated && one_in(w->dice, 4))
        pose_meshes(w);
    while (!one_in(w->dice, 3)) {
        if (w->instance_count == 0)
            spawn_some(w);
        else
            edits[below(w->dice, sizeof edits / sizeof *edits)](w);
    }
}

world *world_create(culet_renderer *renderer, dice *d, const stage *s)
{
    world *w = calloc(1, sizeof *w);
    assert_non_null(w);
    w->renderer = renderer;
    w->dice = d;
    w->stage = s;
    w->crowd = (uint32_t)(one_in(d, 4) ? log_between(d, 1, 4000) : log_between(d, 50, 700));
    w->favours_large = one_in(d, 4);
    if (w->favours_large)
        w->crowd = 10 + w->crowd % 40;
    w->wall_odds = 2 + w->crowd / (4 + below(d, 30));
    w->shares_ids = one_in(d, 8);
    w->is_elaborate = one_in(d, s->is_cut ? 4 : 2);
    w->is_animated = w->is_elaborate || one_in(d, 2);
    w->decor = decor_create(renderer, d, s);
    w->materials[w->material_count++].desc = culet_material_defaults();
    for (int i = 0; i < FIXED_MESHES; i++)
        add_mesh(w);
    for (uint32_t left = (uint32_t)log_between(d, 1, MAX_MESHES); left > 0; left--)
        add_mesh(w);
    for (uint32_t left = 1 + below(d, 6); left > 0; left--)
        add_material(w);
    // Some start with whole groups, one less or one more.
    spawn(w, one_in(d, 4) ? (w->crowd / 64 + 1) * 64 - 1 + below(d, 3) : w->crowd);
    if (one_in(d, CROWD_ODDS))
        w->movers = crowd_create(renderer, d, s);
    if (!s->is_plain && one_in(d, CART_ODDS))
        w->carts = carts_create(renderer, d, s);
    return w;
}

void world_destroy(world *w)
{
    for (uint32_t i = 0; i < w->mesh_count; i++)
        assert_int_equal(culet_mesh_destroy(w->renderer, w->meshes[i].handle),
                         w->meshes[i].is_destroyed ? CULET_ERROR_HANDLE : CULET_OK);
    for (uint32_t i = 0; i < w->instance_count; i++)
        assert_done(w->renderer, culet_instance_destroy(w->renderer, w->instances[i].handle));
    for (uint32_t i = 1; i < w->material_count; i++)
        assert_int_equal(culet_material_destroy(w->renderer, w->materials[i].handle),
                         w->materials[i].is_destroyed ? CULET_ERROR_HANDLE : CULET_OK);
    decor_destroy(&w->decor);
    crowd_destroy(w->movers);
    carts_destroy(w->carts);
    free(w);
}

culet_mesh world_box(const world *w, vector *center)
{
    *center = w->shapes[BOX].center;
    return w->meshes[BOX].handle;
}

bool world_find_wall(const world *w, dice *d, vector *middle, vector *on_face, vector *normal)
{
    for (uint32_t i = 0, start = below(d, w->instance_count); i < w->instance_count; i++) {
        const model_instance *wall = &w->instances[(start + i) % w->instance_count];
        if (!wall->is_wall || wall->mesh >= &w->meshes[FIXED_MESHES])
            continue;
        const float *basis = wall->transform.basis, *corner = wall->mesh->shape->positions;
        corner += (size_t)3 * below(d, 8);
        double center[3];
        store_doubles(center, wall->mesh->shape->center);
        *middle = *on_face = VECTOR_OF(wall->transform.position);
        for (size_t axis = 0; axis < 3; axis++) {
            *middle = plus(*middle, times(VECTOR_OF(basis + 3 * axis), center[axis]));
            *on_face = plus(*on_face, times(VECTOR_OF(basis + 3 * axis), corner[axis]));
        }
        *normal = unit(cross(VECTOR_OF(basis), VECTOR_OF(basis + 3)));
        return isfinite(length(*on_face) + length(*normal));
    }
    return false;
}

static void check_material(const world *w, const model_material *material)
{
    const culet_material_desc *given = &material->desc;
    culet_material_desc got;
    assert_int_equal(culet_material_get(w->renderer, material->handle, &got),
                     material->is_destroyed ? CULET_ERROR_HANDLE : CULET_OK);
    if (material->is_destroyed)
        return;
    assert_memory_equal(&got, given, offsetof(culet_material_desc, unlit) + sizeof got.unlit);
    for (int i = 0; i < CULET_MAP_COUNT; i++) {
        assert_same(got.maps[i], given->maps[i], texture);
        assert_same(got.maps[i], given->maps[i], sampler.wrap_v);
        assert_same(got.maps[i], given->maps[i], sampler.mips);
        assert_same(got.maps[i], given->maps[i], uv_set);
        assert_same(got.maps[i], given->maps[i], transform);
    }
}

void world_check(const world *w)
{
    oracle_scene scene = world_snapshot(w);
    check_instances(w->renderer, &scene);
    free(scene.instances);
    assert_false(culet_instance_exists(w->renderer, w->stale));
    for (const model_instance *own = w->instances; own < w->instances + w->instance_count; own++) {
        culet_instance_info got, given = {0};
        assert_done(w->renderer, culet_instances_get(w->renderer, &own->handle, 1, &got));
        if (!own->mesh->is_destroyed)
            given.mesh = own->mesh->handle;
        if (!own->material->is_destroyed)
            given.material = own->material->handle;
        assert_same(got, given, mesh);
        assert_same(got, given, material);
    }
    for (uint32_t i = 1; i < w->material_count; i++)
        check_material(w, &w->materials[i]);
}

oracle_scene world_snapshot(const world *w)
{
    size_t count = w->instance_count + (w->movers ? CROWD_SIZE : 0);
    oracle_scene scene = {calloc(count + MOST_CARTS * CART_INSTANCES, sizeof *scene.instances),
                          count};
    assert_non_null(scene.instances);
    if (w->carts)
        scene.count += carts_describe(w->carts, scene.instances + count);
    if (w->movers)
        crowd_describe(w->movers, scene.instances + w->instance_count);
    for (uint32_t i = 0; i < w->instance_count; i++) {
        const model_instance *instance = &w->instances[i];
        scene.instances[i] = (oracle_instance){
            .mesh = &instance->mesh->shape->desc,
            .joints = instance->mesh->joints,
            .weights = instance->mesh->weights,
            .transform = instance->transform,
            .material = instance->material->desc,
            .has_default_material = instance->material == w->materials,
            .id = instance->id ? instance->id : instance->handle.slot + 1,
            .traits = instance->traits,
            .handle = instance->handle,
            .updates = instance->updates,
        };
    }
    return scene;
}
