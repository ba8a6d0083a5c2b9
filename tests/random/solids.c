#include "solids.h"

#include "caster.h"
#include "dice.h"

#include <stdlib.h>
#include <string.h>

// Sums over triangles.
typedef struct measures {
    uint64_t edges, posed_edges; // of hashes, which cancel between an edge and its reverse
    double area, volume;
} measures;

static uint64_t hash_point(vector point)
{
    const double values[] = {point.x + 0.0, point.y + 0.0, point.z + 0.0}; // never -0
    uint64_t bits[3], hash = 0;
    memcpy(bits, values, sizeof bits);
    for (int i = 0; i < 3; i++)
        hash = roll(&(dice){hash ^ bits[i]});
    return hash;
}

static uint64_t hash_edges(const vector corners[3])
{
    uint64_t sum = 0, from = hash_point(corners[2]);
    for (int i = 0; i < 3; i++) {
        uint64_t to = hash_point(corners[i]);
        sum += roll(&(dice){3 * from + to}) - roll(&(dice){3 * to + from});
        from = to;
    }
    return sum;
}

static measures measure(const oracle_instance *const *parts, size_t count)
{
    measures sum = {0};
    for (size_t part = 0; part < count; part++) {
        const culet_mesh_desc *mesh = parts[part]->mesh;
        for (uint32_t index = 0; index < triangle_count(mesh); index++) {
            vector rest[3], posed[3];
            for (uint32_t i = 0; i < 3; i++) {
                size_t vertex = vertex_of(mesh, index, i);
                rest[i] = VECTOR_OF(mesh->positions + 3 * vertex);
                posed[i] = posed_vertex(parts[part], vertex).point;
            }
            vector normal = cross(minus(rest[1], rest[0]), minus(rest[2], rest[0]));
            uint64_t edges = hash_edges(rest);
            sum.edges += edges;
            sum.posed_edges += deforms(mesh) ? hash_edges(posed) : edges;
            sum.area += length(normal) / 2;
            sum.volume += dot(normal, rest[0]) / 6;
        }
    }
    return sum;
}

static bool may_be_capped(const oracle_instance *instance, const culet_draw_options *options)
{
    return is_shown(instance, options) && solidity_of(instance) == SOLID;
}

static void add_if_solid(solid_list *list, const culet_draw_options *options, solid s, measures m)
{
    if (m.edges != 0 || !(fabs(m.volume) > 1e-6 * pow(m.area, 1.5)))
        return;
    for (size_t i = 0; i < s.part_count; i++)
        if (!may_be_capped(s.parts[i], options) ||
            (m.volume < 0 && !s.parts[i]->material.double_sided && !options->two_sided))
            return;
    s.is_torn = m.posed_edges != 0;
    list->solids[list->count++] = s;
}

static int compare_values(double a, double b)
{
    return (a > b) - (a < b);
}

// By id, and then by transform.
static int compare_parts(const void *first, const void *second)
{
    const oracle_instance *a = *(const oracle_instance *const *)first;
    const oracle_instance *b = *(const oracle_instance *const *)second;
    int order = compare_values(a->id, b->id);
    if (order == 0 && !(is_finite(&a->transform) && is_finite(&b->transform)))
        return is_finite(&a->transform) - is_finite(&b->transform);
    for (int i = 0; order == 0 && i < 3; i++)
        order = compare_values(a->transform.position[i], b->transform.position[i]);
    for (int i = 0; order == 0 && i < 9; i++)
        order = compare_values(a->transform.basis[i], b->transform.basis[i]);
    return order;
}

static void add_compounds(solid_list *list, const culet_draw_options *options,
                          const oracle_instance **open, size_t count)
{
    qsort(open, count, sizeof(const oracle_instance *), compare_parts);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_parts(&open[first], &open[end]) == 0)
            end++;
        const solid s = {.parts = open + first, .part_count = end - first};
        if (s.part_count > 1)
            add_if_solid(list, options, s, measure(s.parts, s.part_count));
    }
}

solid_list solids_of(const oracle_frame *frame)
{
    const oracle_scene *scene = &frame->scene;
    solid_list list = {.solids = allocate(scene->count, sizeof(solid)),
                       .instances = allocate(scene->count, sizeof(const oracle_instance *))};
    // The closed ones fill the array from its start, and the open ones from its end.
    size_t closed = 0, open = scene->count;
    for (size_t i = 0; i < scene->count; i++) {
        const oracle_instance *instance = &scene->instances[i];
        measures m = measure(&instance, 1);
        const oracle_instance **place = &list.instances[m.edges == 0 ? closed++ : --open];
        *place = instance;
        add_if_solid(&list, &frame->view.draw, (solid){.parts = place, .part_count = 1}, m);
    }
    add_compounds(&list, &frame->view.draw, list.instances + open, scene->count - open);
    return list;
}

void solids_free(solid_list *list)
{
    free(list->solids);
    free(list->instances);
}
