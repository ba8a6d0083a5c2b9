#include "street_lights.h"

#include "generate.h"

#include <math.h>
#include <stdlib.h>

enum { LIT_LAMPS = 4096, MOST_LAMPS = 4 * LIT_LAMPS }; // the city grows outwards from the tour

typedef struct street_lamp {
    double position[3]; // of its light
    double distance;    // from the tour
    uint32_t number;
} street_lamp;

typedef struct lamp_search {
    uint32_t objects_left, count;
    street_lamp lamps[MOST_LAMPS];
} lamp_search;

static double distance_from_tour(double x, double z)
{
    city_rect tour = city_tour().rect;
    double across = fmax(tour.x0 - x, x - tour.x1), along = fmax(tour.z0 - z, z - tour.z1);
    return across < 0 && along < 0 ? -fmax(across, along) : hypot(fmax(across, 0), fmax(along, 0));
}

// The light hangs under the lantern's rim, towards the road, so that it can cast shadows.
static bool note_lamp(void *user, const city_object *object)
{
    const double height = 4.25, overhang = 0.4;
    lamp_search *search = user;
    const double *at = object->transform.position;
    const float *to_road = object->transform.basis + 6;
    if (object->mesh == MESH_LAMP) {
        search->lamps[search->count] = (street_lamp){
            {at[0] + overhang * to_road[0], at[1] + height, at[2] + overhang * to_road[2]},
            distance_from_tour(at[0], at[2]),
            search->count};
        search->count++;
    }
    return --search->objects_left > 0 && search->count < MOST_LAMPS;
}

static int compare_numbers(const void *a, const void *b)
{
    return (int)((const street_lamp *)a)->number - (int)((const street_lamp *)b)->number;
}

static int compare_distances(const void *a, const void *b)
{
    double gap = ((const street_lamp *)a)->distance - ((const street_lamp *)b)->distance;
    return gap < 0 ? -1 : gap > 0 ? 1 : compare_numbers(a, b);
}

culet_result city_light_streets(culet_renderer *renderer, uint64_t seed, uint32_t objects)
{
    lamp_search *search = calloc(1, sizeof *search);
    if (!search)
        return CULET_ERROR_MEMORY;
    search->objects_left = objects;
    city_generate(seed, note_lamp, search);
    uint32_t count = search->count < LIT_LAMPS ? search->count : LIT_LAMPS;
    qsort(search->lamps, search->count, sizeof *search->lamps, compare_distances);
    qsort(search->lamps, count, sizeof *search->lamps, compare_numbers); // block by block again

    culet_result result = CULET_OK;
    for (uint32_t i = 0; i < count && result == CULET_OK; i++) {
        const double *at = search->lamps[i].position;
        const culet_light_desc light = {.position = {at[0], at[1], at[2]},
                                        .color = {56, 38, 19},
                                        .range = 20,
                                        .exposed_for = 3};
        if (CULET_IS_NULL(culet_light_create(renderer, &light)))
            result = culet_last_error(renderer)->code;
    }
    free(search);
    return result;
}
