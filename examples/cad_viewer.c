#include "cad_viewer.h"

#include <culet/culet_pick.h>

#include <stdlib.h>
#include <string.h>

// An object of a placed model. It has an instance for each primitive of its mesh.
typedef struct cad_part {
    int slot;
    culet_placement *placement;
    const culet_model *model;
    uint32_t object, id;
    culet_model_node node;
    uint32_t count;
    culet_instance *instances;
} cad_part;

// Steps a zeroed part through those of all models. Go on to the end, which frees it.
static bool next_part(const cad_viewer *cad, cad_part *p)
{
    free(p->instances);
    for (; p->slot < 2; p->slot++, p->object = 0) {
        p->placement = cad->models[p->slot];
        p->id = p->placement ? culet_placement_id(p->placement, ++p->object) : 0;
        if (p->id == 0)
            continue;
        p->model = culet_placement_get_info(p->placement).model;
        culet_model_get_node(p->model, culet_model_object_node(p->model, p->object), &p->node);
        p->count = culet_placement_object_instances(p->placement, p->object, 1, NULL, 0);
        p->instances = calloc(p->count + 1, sizeof *p->instances);
        if (p->instances)
            culet_placement_object_instances(p->placement, p->object, 1, p->instances, p->count);
        return p->instances != NULL;
    }
    return false;
}

culet_result cad_load(cad_viewer *cad, int slot, const char *path, double x, culet_error *error)
{
    culet_model *model;
    culet_result result =
        culet_model_load(&(culet_model_desc){.path = path, .error = error}, &model);
    const culet_placement_desc where = {.transform.position = {x, 0, 0}, .error = error};
    if (result == CULET_OK)
        result = culet_model_place(model, cad->renderer, &where, &cad->models[slot]);
    culet_model_destroy(model); // the placement keeps it
    return result;
}

uint32_t cad_pick(const cad_viewer *cad, int x, int y)
{
    culet_hit hit = {0};
    culet_view_pick(cad->renderer, cad->view, (culet_area){x - 2, y - 2, 5, 5}, &hit);
    return hit.id;
}

const char *cad_name(const cad_viewer *cad, uint32_t id)
{
    for (int slot = 0; slot < 2; slot++) {
        const culet_placement *placed = cad->models[slot];
        uint32_t object = placed ? culet_placement_object(placed, id) : 0;
        if (object != 0)
            return culet_model_object_name(culet_placement_get_info(placed).model, object);
    }
    return "";
}

void cad_highlight(const cad_viewer *cad, uint32_t id)
{
    for (cad_part p = {0}; next_part(cad, &p);) {
        const uint8_t tint[4] = {255, 140, 0, p.id == id ? 128 : 0};
        culet_instances_set_tints(cad->renderer, p.instances, p.count, tint, 1);
        culet_instances_select(cad->renderer, p.instances, p.count, p.id == id);
    }
}

void cad_isolate(const cad_viewer *cad, uint32_t id)
{
    for (cad_part p = {0}; next_part(cad, &p);)
        culet_instances_hide(cad->renderer, p.instances, p.count, id != 0 && p.id != id);
}

void cad_xray(const cad_viewer *cad, uint32_t id)
{
    for (cad_part p = {0}; next_part(cad, &p);) {
        for (uint32_t i = 0; i < p.count; i++) {
            culet_model_primitive primitive;
            culet_model_get_primitive(p.model, p.node.mesh, i, &primitive);
            culet_material own = culet_placement_material(p.placement, primitive.material);
            culet_instances_set_materials(cad->renderer, &p.instances[i], 1,
                                          id == 0 || p.id == id ? &own : &cad->ghost, 1);
        }
    }
}

// Each part moves away from the middle of its model, by `amount` times its distance from there.
void cad_explode(const cad_viewer *cad, double amount)
{
    double all[2][3] = {0}, own[2][3];
    for (cad_part p = {0}; next_part(cad, &p);) {
        if (p.object == 1)
            culet_model_get_bounds(p.model, all[0], all[1]);
        if (!culet_model_get_object_bounds(p.model, p.object, own[0], own[1]))
            continue;
        culet_model_transform offset = {0};
        for (int i = 0; i < 3; i++)
            offset.position[i] = amount * (own[0][i] + own[1][i] - all[0][i] - all[1][i]) / 2;
        culet_placement_offset(p.placement, p.object, 1, &offset, NULL);
    }
}

void cad_section(const cad_viewer *cad, const double plane[4])
{
    culet_view_desc desc;
    culet_view_get(cad->renderer, cad->view, &desc);
    memcpy(desc.draw.clip_planes[0], plane, sizeof desc.draw.clip_planes[0]);
    culet_view_update(cad->renderer, cad->view, &desc);
}
