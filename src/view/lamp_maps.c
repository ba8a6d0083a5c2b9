#include "view/lamp_maps.h"

#include "scene/transform.h"

#include <stdlib.h>

enum {
    MARGIN = 7,       // texels around each face, so that no filter has to cross into another
    LARGEST_MAPS = 8, // a picture's maps take no more room than so many of its largest
};

#define NEAR_PLANE 1e-7 // reversed depth loses nothing by it
#define WIDEST_FACE (PI / 3)
#define NARROWEST_FACE 1e-3

static uint32_t size_for(double texels, uint32_t largest)
{
    uint32_t size = SMALLEST_LAMP_MAP;
    while (size < texels && size < largest)
        size *= 2;
    return size;
}

static uint32_t largest_size(uint32_t height)
{
    return size_for(2.0 * height, LARGEST_LAMP_MAP);
}

static uint64_t texels_of(uint32_t size, uint32_t maps)
{
    return (uint64_t)size * size * maps;
}

uint32_t lamp_maps_most(const scene *s, bool all_cast)
{
    uint32_t lamps = MIN(all_cast ? s->lights.placed : s->lights.casting, worlds_most_lights(s));
    return CUBE_FACES * MIN(lamps, CULET_MAX_SHADOWED_LIGHTS);
}

uint64_t lamp_maps_most_texels(const scene *s, bool all_cast, uint32_t height)
{
    uint32_t maps = lamp_maps_most(s, all_cast);
    return MAX(texels_of(largest_size(height), MIN(maps, LARGEST_MAPS)),
               texels_of(SMALLEST_LAMP_MAP, maps));
}

static lamp_maps maps_of(const scene *s, uint32_t slot)
{
    const culet_light_desc *desc = &s->lights.descs.items[slot];
    double angle = desc->kind == CULET_LIGHT_SPOT ? light_outer_angle(desc) : PI;
    double back_corner = acos(-1 / sqrt(3));
    return (lamp_maps){
        .position = vec3_from(desc->position),
        .direction = light_direction(desc),
        .range = desc->range > 0 ? desc->range : INFINITY,
        .tangent = angle <= WIDEST_FACE ? tan(fmax(angle, NARROWEST_FACE)) : 1,
        .slot = slot,
        .faces = angle <= WIDEST_FACE ? 1 : CUBE_FACES - (angle < back_corner),
    };
}

static bool reaches(const culet_light_desc *light, const frustum *seen)
{
    vec3 center = vec3_sub(vec3_from(light->position), seen->eye);
    for (const plane *p = seen->planes; light->range > 0 && p < seen->planes + seen->count; p++)
        if (vec3_dot(p->normal, center) + p->offset < -light->range * vec3_fast_length(p->normal))
            return false;
    return light->color[0] + light->color[1] + light->color[2] > 0;
}

static double distance_from(const view_volume *viewer, vec3 position)
{
    return vec3_fast_length(vec3_sub(position, viewer->eye));
}

// Keeps the set in the order of distance, and the furthest out of it once it is full.
static void insert(const scene *s, const view_volume *viewer, uint32_t slot, lamp_map_set *set)
{
    double distance = distance_from(viewer, vec3_from(s->lights.descs.items[slot].position));
    uint32_t at = set->count;
    while (at > 0 && distance < distance_from(viewer, set->lamps[at - 1].position))
        at--;
    if (at == COUNT_OF(set->lamps))
        return;
    set->count = MIN(set->count + 1, COUNT_OF(set->lamps));
    memmove(&set->lamps[at + 1], &set->lamps[at], (set->count - 1 - at) * sizeof *set->lamps);
    set->lamps[at] = maps_of(s, slot);
}

// A texel at the end of a light's range should be no larger than a pixel at the light.
static uint32_t size_wanted(const lamp_maps *lamp, const view_volume *viewer)
{
    double share = viewer->is_parallel
                       ? lamp->range
                       : fmin(lamp->range / distance_from(viewer, lamp->position), 1);
    return size_for(2 * fmax(lamp->tangent, 1) * share / viewer->pixel,
                    largest_size(viewer->height));
}

// Halves the largest, the furthest first, until all fit.
static void choose_sizes(const view_volume *viewer, lamp_map_set *set)
{
    uint32_t largest = largest_size(viewer->height);
    uint64_t room = texels_of(largest, LARGEST_MAPS);
    uint64_t texels = 0;
    for (lamp_maps *lamp = set->lamps; lamp < set->lamps + set->count; lamp++) {
        lamp->size = size_wanted(lamp, viewer);
        texels += texels_of(lamp->size, lamp->faces);
    }
    for (uint32_t size = largest; size > SMALLEST_LAMP_MAP; size /= 2)
        for (uint32_t i = set->count; i-- > 0 && texels > room;) {
            lamp_maps *lamp = &set->lamps[i];
            if (lamp->size == size) {
                lamp->size /= 2;
                texels -= 3 * texels_of(lamp->size, lamp->faces);
            }
        }
}

static int compare_slots(const void *a, const void *b)
{
    return (int)((const lamp_maps *)a)->slot - (int)((const lamp_maps *)b)->slot;
}

void lamp_maps_choose(const scene *s, const view_volume *viewer, uint32_t world, bool all_cast,
                      lamp_map_set *set)
{
    view_volume steady = *viewer;
    steady.jitter[0] = steady.jitter[1] = 0;
    const camera_record projection = projection_of(&steady, SUBPIXEL_BITS);
    const frustum seen = projection_frustum(&projection, 2);
    const world_span lights = worlds_span(s, WORLD_LIGHTS, world);
    set->count = 0;
    for (uint32_t i = 0; i < lights.count; i++) {
        uint32_t slot = worlds_row(s, WORLD_LIGHTS, lights, i);
        const culet_light_desc *desc = &s->lights.descs.items[slot];
        if (desc->kind != CULET_LIGHT_DIRECTIONAL && (all_cast || desc->casts_shadows) &&
            reaches(desc, &seen))
            insert(s, viewer, slot, set);
    }
    choose_sizes(viewer, set);
    qsort(set->lamps, set->count, sizeof *set->lamps, compare_slots);
}

static void axes_of(const lamp_maps *lamp, vec3 axes[3])
{
    vec3 aside = vec3_cross(lamp->direction,
                            fabs(lamp->direction.y) < 0.99 ? (vec3){0, 1, 0} : (vec3){0, 0, -1});
    axes[0] = vec3_direction(aside, aside);
    axes[1] = vec3_cross(axes[0], lamp->direction);
    axes[2] = lamp->direction;
}

view_volume lamp_maps_face(const lamp_maps *lamp, uint32_t face)
{
    static const int axis_of_face[CUBE_FACES] = {2, 0, 0, 1, 1, 2};
    static const double sign_of_face[CUBE_FACES] = {1, 1, -1, 1, -1, -1};
    int axis = axis_of_face[face];
    vec3 axes[3];
    axes_of(lamp, axes);
    const camera lens = {.eye = lamp->position,
                         .right = vec3_scale(axes[(axis + 1) % 3], sign_of_face[face]),
                         .up = axes[(axis + 2) % 3],
                         .forward = vec3_scale(axes[axis], sign_of_face[face]),
                         .half_height = lamp->tangent * lamp->size / (lamp->size - 2 * MARGIN),
                         .near_plane = NEAR_PLANE,
                         .far_plane = fmax(lamp->range, 2 * NEAR_PLANE)};
    return volume_of(&lens, lamp->size, lamp->size);
}

lamp_shadow lamp_maps_describe(const lamp_maps *lamp)
{
    const view_volume face = lamp_maps_face(lamp, 0);
    const float4 depth = projection_of(&face, SUBPIXEL_BITS).depth;
    return (lamp_shadow){
        .slot = lamp->slot,
        .faces = lamp->faces,
        .size = lamp->size,
        .first_texel = lamp->first_texel,
        .axes = {narrow(face.right), narrow(face.up), narrow(face.forward)},
        .texel = (float)face.pixel,
        .depth = {depth.x, depth.y},
    };
}
