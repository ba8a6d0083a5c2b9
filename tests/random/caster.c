#include "caster.h"

#include <stdlib.h>

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (!memory)
        abort();
    return memory;
}

static void index_earlier(caster *c, const oracle_scene *scene)
{
    for (size_t i = 0; i < scene->count; i++)
        if (scene->instances[i].handle.slot >= c->earlier_count)
            c->earlier_count = scene->instances[i].handle.slot + 1;
    c->earlier = allocate(c->earlier_count, sizeof(const oracle_instance *));
    for (size_t i = 0; i < scene->count; i++)
        c->earlier[scene->instances[i].handle.slot] = &scene->instances[i];
}

caster caster_create(const oracle_frame *frame, const oracle_picture *picture,
                     const oracle_surfaces *surfaces)
{
    const culet_view_desc *view = &frame->view;
    caster c = {.frame = frame, .lens = &frame->lens, .picture = picture, .surfaces = surfaces};
    c.sights = allocate((size_t)view->width * view->height, sizeof *c.sights);
    if (surfaces->earlier)
        index_earlier(&c, &surfaces->earlier->scene);
    for (int i = 0; i < CULET_MAX_CLIP_PLANES; i++) {
        const double *given = view->draw.clip_planes[i];
        vector normal = VECTOR_OF(given);
        if (length(normal) > 0)
            c.planes[c.plane_count++] =
                (plane){unit(normal), (dot(normal, c.lens->eye) + given[3]) / length(normal)};
    }
    return c;
}

void caster_destroy(caster *c)
{
    free(c->earlier);
    free(c->sights);
}

size_t pixel_at(const caster *c, size_t column, size_t row)
{
    const culet_view_desc *view = &c->frame->view;
    return (view->viewport.y + row) * view->width + view->viewport.x + column;
}

vector axis_of(const culet_transform *transform, size_t axis)
{
    return VECTOR_OF(transform->basis + 3 * axis);
}

double determinant_of(const culet_transform *transform)
{
    return dot(axis_of(transform, 0), cross(axis_of(transform, 1), axis_of(transform, 2)));
}

bool is_finite(const culet_transform *transform)
{
    return isfinite(determinant_of(transform) + length(VECTOR_OF(transform->position)));
}

bool is_shown(const oracle_instance *instance, const culet_draw_options *options)
{
    uint32_t layers = instance->traits.layers ? instance->traits.layers : 1;
    return !(instance->traits.flags & CULET_HIDDEN) &&
           (!options->layers || options->layers & layers) && is_finite(&instance->transform);
}

solidity solidity_of(const oracle_instance *instance)
{
    const culet_material_desc *material = &instance->material;
    const culet_mesh_desc *mesh = instance->mesh;
    if (material->transmission > 0 && !material->unlit)
        return SEE_THROUGH;
    if (material->alpha_mode != CULET_ALPHA_BLEND)
        return material->alpha_mode == CULET_ALPHA_MASK ? MAYBE_SOLID : SOLID;
    size_t clear = 0;
    for (size_t i = 0; mesh->colors && i < mesh->vertex_count; i++)
        clear += lround(mesh->colors[4 * i + 3] * 255.0) < 255;
    if (material->base_color[3] < 1 || (clear > 0 && clear == mesh->vertex_count))
        return SEE_THROUGH;
    return clear == 0 && CULET_IS_NULL(material->maps[CULET_MAP_BASE_COLOR].texture) ? SOLID
                                                                                     : MAYBE_SOLID;
}

uint32_t triangle_count(const culet_mesh_desc *mesh)
{
    uint32_t corners = mesh->indices ? mesh->index_count : mesh->vertex_count;
    return mesh->topology == CULET_TRIANGLES ? corners / 3 : 0;
}

size_t vertex_of(const culet_mesh_desc *mesh, uint32_t triangle, uint32_t i)
{
    return mesh->indices ? mesh->indices[3 * triangle + i] : 3 * triangle + i;
}

bool deforms(const culet_mesh_desc *mesh)
{
    return mesh->joint_count > 0 || mesh->target_count > 0;
}

static corner transformed(const float basis[9], vector translation, corner from)
{
    const double values[] = {from.point.x, from.point.y, from.point.z};
    corner to = {translation, ROUNDING * length(translation)};
    for (size_t i = 0; i < 3; i++) {
        vector axis = VECTOR_OF(basis + 3 * i);
        to.point = plus(to.point, times(axis, values[i]));
        to.error += length(axis) * (ROUNDING * fabs(values[i]) + from.error);
    }
    return to;
}

static corner skinned(const oracle_instance *instance, size_t vertex, corner from)
{
    const culet_mesh_desc *mesh = instance->mesh;
    corner sum = {0};
    double total = 0;
    for (size_t i = vertex * mesh->influences; i < (vertex + 1) * mesh->influences; i++) {
        const float *joint = instance->joints + (size_t)12 * mesh->joints[i];
        corner own = transformed(joint, VECTOR_OF(joint + 9), from);
        sum.point = plus(sum.point, times(own.point, mesh->weights[i]));
        sum.error += 2 * own.error * mesh->weights[i];
        total += mesh->weights[i];
    }
    return (corner){times(sum.point, 1 / total), sum.error / total};
}

corner posed_vertex(const oracle_instance *instance, size_t vertex)
{
    const culet_mesh_desc *mesh = instance->mesh;
    corner made = {.point = VECTOR_OF(mesh->positions + 3 * vertex)};
    if (deforms(mesh))
        made.error = ROUNDING * length(made.point);
    for (uint32_t i = 0; instance->weights && i < mesh->target_count; i++) {
        if (!mesh->targets[i].positions)
            continue;
        vector step =
            times(VECTOR_OF(mesh->targets[i].positions + 3 * vertex), instance->weights[i]);
        made = (corner){plus(made.point, step), made.error + ROUNDING * length(step)};
    }
    return instance->joints ? skinned(instance, vertex, made) : made;
}

double place_triangle(const lens *l, const oracle_instance *instance, uint32_t triangle,
                      vector points[3])
{
    vector position = minus(VECTOR_OF(instance->transform.position), l->eye);
    double error = 0;
    for (uint32_t i = 0; i < 3; i++) {
        corner placed = transformed(instance->transform.basis, position,
                                    posed_vertex(instance, vertex_of(instance->mesh, triangle, i)));
        points[i] = placed.point;
        error = fmax(error, placed.error);
    }
    return error + POSITION_ROUNDING * length(l->eye);
}

void note_hit(const caster *c, size_t column, size_t row, hit outcome, span depth,
              const surface *met)
{
    size_t pixel = pixel_at(c, column, row);
    sight *s = &c->sights[pixel];
    if (outcome == HITS)
        s->sure_depth = fmax(s->sure_depth, depth.low);
    if (met->instance->id != c->picture->ids[pixel]) {
        s->rival_depth = fmax(s->rival_depth, depth.high);
        if (outcome == HITS)
            s->tie_depth = fmax(s->tie_depth, depth.high);
        return;
    }
    // Of several surfaces that may be the one shown, one must fit all of the outputs.
    double shown = c->picture->raw_depth[pixel];
    if (shown >= depth.low && shown <= depth.high &&
        (!s->shown.instance || s->finding.wrong_output)) {
        s->shown = *met;
        s->finding = judge_surface(c, column, row, met);
    }
}
