// A block of terraced houses around a green courtyard.
#include "building.h"

#include <math.h>

enum { MAX_HOUSES = 32 }; // more than fit around a long block

static const double row_depth = 13, frontage = 13.5;

static void choose_roof(city_site *site, city_building *house)
{
    double roll = site_between(site, 0, 0.8) + 0.07 * house->storeys;
    if (roll < 0.58) {
        house->roof = MESH_HIP_ROOF;
        house->roofing = site_pick(site, MATERIAL_TILE, MATERIAL_TILE_LAST);
    } else if (roll < 0.78) {
        house->roof = MESH_MANSARD;
        house->roofing = site_chance(site, 0.15)
                             ? MATERIAL_COPPER
                             : site_pick(site, MATERIAL_SLATE, MATERIAL_SLATE_LAST);
    } else {
        house->roof = MESH_FLAT_ROOF;
        house->roofing = site_pick(site, MATERIAL_STONE, MATERIAL_STONE_LAST);
    }
}

static city_building design_house(city_site *site, city_rect rect, unsigned free_sides)
{
    const double density = site->block.density;
    city_building house = {.rect = rect, .base = CITY_KERB, .free_sides = free_sides};
    house.storeys = (int)(1.6 + 7 * density + site_between(site, 0, 2.6));
    house.ground_floor = CITY_GROUND_FLOOR + site_between(site, 0, 0.5);
    house.shops = site_chance(site, 0.4 + 1.5 * density);
    house.bay = site_pick(site, MESH_SASH_BAY, MESH_BALCONY_BAY);
    house.wall = site_pick(site, MATERIAL_STONE, MATERIAL_WALL_LAST);
    choose_roof(site, &house);
    return house;
}

// Each row takes the corner at its left end and stops short of the next, like a pinwheel.
static int plan_row(city_site *site, city_side side, city_building *houses)
{
    const city_edge front = city_rect_edge(site->plot, side);
    const double length = front.length - row_depth;
    const int count = site_pieces(length - row_depth, frontage * site_between(site, 0.75, 1.1)) + 1;
    double from = 0;
    for (int i = 0; i < count; i++) {
        double to = row_depth + (length - row_depth) * i / (count - 1);
        if (i > 0 && i < count - 1)
            to += site_between(site, -1.2, 1.2);
        double depth = i == 0 ? row_depth : row_depth - site_between(site, 0.5, 2.5);
        double setback = i == 0 ? 0 : site_between(site, 0.1, 0.5);
        city_pose a = city_pose_shift(front.start, from, -setback);
        city_pose b = city_pose_shift(front.start, to, -depth);
        city_rect rect = {fmin(a.x, b.x), fmin(a.z, b.z), fmax(a.x, b.x), fmax(a.z, b.z)};
        unsigned round_the_corner = i == 0 ? 1u << (side + SIDE_COUNT - 1) % SIDE_COUNT : 0;
        houses[i] = design_house(site, rect, 1u << side | round_the_corner);
        from = to;
    }
    return count;
}

void site_build_houses(city_site *site)
{
    city_building houses[MAX_HOUSES];
    int count = 0;
    for (city_side side = 0; side < SIDE_COUNT; side++)
        count += plan_row(site, side, houses + count);
    for (int i = 0; i < count; i++) {
        building_raise(site, &houses[i], houses, count);
        building_clutter(site, &houses[i]);
    }
    site_plant_lawn(site, city_rect_grow(site->plot, -row_depth - 1), CITY_KERB, NULL);
}
