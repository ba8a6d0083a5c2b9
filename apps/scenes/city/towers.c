// A downtown block: a tower that steps back as it rises from a podium.
#include "building.h"

#include <math.h>

static city_building raise_podium(city_site *site, city_rect rect)
{
    city_building podium = {.rect = rect,
                            .base = CITY_KERB,
                            .ground_floor = CITY_GROUND_FLOOR + 0.6,
                            .shops = true,
                            .free_sides = BUILDING_FREESTANDING,
                            .roof = MESH_FLAT_ROOF,
                            .roofing = MATERIAL_STONE};
    podium.storeys = site_pick(site, 2, 5);
    podium.bay = site_pick(site, MESH_SASH_BAY, MESH_ARCHED_BAY);
    podium.wall = site_pick(site, MATERIAL_STONE, MATERIAL_WALL_LAST);
    building_raise(site, &podium, NULL, 0);
    return podium;
}

// Gardens fill the ends of a long podium's roof.
static void plant_terraces(city_site *site, const city_building *podium)
{
    const city_rect deck = city_rect_grow(podium->rect, -7);
    const double side = fmin(deck.x1 - deck.x0, deck.z1 - deck.z0) - 6;
    const city_rect ends[] = {{deck.x0, deck.z0, deck.x0 + side, deck.z0 + side},
                              {deck.x1 - side, deck.z1 - side, deck.x1, deck.z1}};
    for (int i = 0; i < 2; i++)
        site_plant_lawn(site, ends[i], building_deck(podium), NULL);
}

static city_building design_shaft(city_site *site, const city_building *podium)
{
    city_building shaft = *podium;
    city_pose centre = city_rect_centre(podium->rect);
    double half_x = site_between(site, 12, 18), half_z = site_between(site, 12, 18);
    shaft.rect =
        (city_rect){centre.x - half_x, centre.z - half_z, centre.x + half_x, centre.z + half_z};
    shaft.base = building_deck(podium);
    shaft.ground_floor = 0;
    if (site_chance(site, 0.62)) {
        shaft.bay = site_pick(site, MESH_RIBBON_WALL, MESH_FIN_WALL);
        shaft.wall = site_pick(site, MATERIAL_GLASS, MATERIAL_GLASS_LAST);
        shaft.roofing = MATERIAL_PAINTED;
    } else {
        shaft.bay = site_chance(site, 0.5) ? MESH_WIDE_BAY : MESH_PLAIN_BAY;
        shaft.wall = site_pick(site, MATERIAL_STONE, MATERIAL_BRICK);
    }
    return shaft;
}

void site_build_towers(city_site *site)
{
    const city_building podium = raise_podium(site, site->plot);
    if (fmax(site->plot.x1 - site->plot.x0, site->plot.z1 - site->plot.z0) > CITY_CELL)
        plant_terraces(site, &podium);
    city_building tier = design_shaft(site, &podium);
    const bool masonry = tier.wall < MATERIAL_GLASS;
    const int tiers = masonry ? 3 : site_pick(site, 1, 3);
    double storeys = pow(site->block.density, 1.5) * site_between(site, 22, 42);

    for (int i = 1; i <= tiers; i++) {
        bool top = i == tiers;
        // Curtain walls come in pairs of storeys.
        tier.storeys = 2 * site_pieces(top ? storeys : 0.65 * storeys, 2);
        storeys -= tier.storeys;
        if (top && masonry && site_chance(site, 0.6)) {
            tier.roof = MESH_SPIRE;
            tier.roofing = MATERIAL_COPPER;
        }
        building_raise(site, &tier, NULL, 0);
        if (!top) {
            tier.base = building_deck(&tier);
            tier.rect = city_rect_grow(tier.rect, masonry ? -3.6 : -2.6);
        }
    }
    if (tier.roof != MESH_FLAT_ROOF)
        return;
    if (tiers > 1 && site_chance(site, 0.6))
        site_put(site, MESH_MAST, MATERIAL_PAINTED, city_rect_centre(tier.rect),
                 building_deck(&tier));
    else
        building_clutter(site, &tier);
}
