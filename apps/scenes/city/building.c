#include "building.h"

#include <math.h>

static const double frieze = 0.5; // plain wall above the top storey
static const double overhang = 0.45;

static double storey_floor(const city_building *building, int storey)
{
    return building->base + building->ground_floor + storey * CITY_STOREY;
}

double building_eaves(const city_building *building)
{
    return storey_floor(building, building->storeys) + frieze;
}

static double roof_height(const city_building *building)
{
    const city_rect rect = building->rect;
    switch (building->roof) {
    case MESH_HIP_ROOF:
        return 3.6;
    case MESH_MANSARD:
        return 4.2;
    case MESH_SPIRE:
        return 1.7 * fmin(rect.x1 - rect.x0, rect.z1 - rect.z0);
    default:
        return 1.1;
    }
}

double building_deck(const city_building *building)
{
    return building_eaves(building) + roof_height(building) / 2;
}

static bool is_free(const city_building *building, city_side side)
{
    return building->free_sides >> side & 1;
}

// How high the neighbours stand against a bay.
static double covered_height(city_pose bay, double width, const city_building *neighbours,
                             int count)
{
    double height = 0;
    for (int end = -1; end <= 1; end += 2) {
        city_pose probe = city_pose_shift(bay, end * 0.42 * width, 0.6);
        for (const city_building *other = neighbours; other < neighbours + count; other++)
            if (city_rect_contains(other->rect, probe.x, probe.z))
                height = fmax(height, building_eaves(other) + roof_height(other) / 2);
    }
    return height;
}

static void add_street_level(city_site *site, const city_building *building, city_pose pose,
                             double width, city_mesh home)
{
    const double scale[3] = {width / CITY_BAY, building->ground_floor / CITY_GROUND_FLOOR, 1};
    bool shop = building->shops && site_chance(site, 0.8);
    city_mesh front = shop ? (city_mesh)site_pick(site, MESH_SHOP, MESH_SHOP_LAST) : home;
    site_put_scaled(site, front, MATERIAL_WINDOWS, pose, building->base, scale);
    if (shop && site_chance(site, 0.55))
        site_put_scaled(site, site_pick(site, MESH_AWNING, MESH_AWNING_LAST), MATERIAL_PAINTED,
                        pose, building->base, scale);
}

static void add_facade(city_site *site, const city_building *building, city_side side,
                       const city_building *neighbours, int neighbour_count)
{
    const city_edge wall = city_rect_edge(building->rect, side);
    const bool free = is_free(building, side);
    const city_mesh bay = free ? building->bay : MESH_PLAIN_BAY;
    const int bays = site_pieces(wall.length, CITY_BAY),
              rise = city_mesh_is_curtain_wall(bay) ? 2 : 1;
    const double width = wall.length / bays, scale[3] = {width / CITY_BAY, 1, 1};

    for (int i = 0; i < bays; i++) {
        city_pose pose = city_pose_shift(wall.start, (i + 0.5) * width, 0);
        double covered = free ? 0 : covered_height(pose, width, neighbours, neighbour_count);
        if (free && building->ground_floor > 0)
            add_street_level(site, building, pose, width,
                             i % 3 == 1 ? MESH_ENTRANCE : MESH_PARLOUR);
        for (int storey = 0; storey + rise <= building->storeys; storey += rise) {
            double y = storey_floor(building, storey);
            bool bare = bay == MESH_BALCONY_BAY && (storey + i) % 2;
            if (y >= covered)
                site_put_scaled(site, bare ? MESH_SASH_BAY : bay, MATERIAL_WINDOWS, pose, y, scale);
        }
        if (free && building->roof == MESH_MANSARD)
            site_put_scaled(site, MESH_DORMERS, MATERIAL_WINDOWS, city_pose_shift(pose, 0, 0.05),
                            building_eaves(building), scale);
    }
}

// Only free sides overhang, so that the roofs of a terrace never overlap.
static city_rect roof_rect(const city_building *building)
{
    city_rect rect = building->rect;
    return (city_rect){rect.x0 - overhang * is_free(building, SIDE_WEST),
                       rect.z0 - overhang * is_free(building, SIDE_NORTH),
                       rect.x1 + overhang * is_free(building, SIDE_EAST),
                       rect.z1 + overhang * is_free(building, SIDE_SOUTH)};
}

void building_raise(city_site *site, const city_building *building, const city_building *neighbours,
                    int neighbour_count)
{
    double eaves = building_eaves(building);
    site_cover(site, MESH_BODY, building->wall, building->rect, building->base,
               eaves - building->base);
    site_cover(site, building->roof, building->roofing, roof_rect(building), eaves,
               roof_height(building));
    for (city_side side = 0; side < SIDE_COUNT; side++)
        add_facade(site, building, side, neighbours, neighbour_count);
}

// At most one thing stands in each quarter of the roof.
void building_clutter(city_site *site, const city_building *building)
{
    const city_rect rect = building->rect;
    const city_pose centre = city_rect_centre(rect);
    int turn = site_pick(site, 0, 3);
    for (int i = 0; i < 4; i++) {
        int quarter = (i + turn) % 4;
        city_pose spot = city_pose_shift(centre, (rect.x1 - rect.x0) * (quarter % 2 ? 0.2 : -0.2),
                                         (rect.z1 - rect.z0) * (quarter / 2 ? 0.2 : -0.2));
        if (building->roof == MESH_FLAT_ROOF && site_chance(site, 0.55))
            site_put(site, MESH_WATER_TANK + i, MATERIAL_PAINTED, spot, building_deck(building));
        else if (building->roof != MESH_FLAT_ROOF && site_chance(site, 0.4))
            site_put(site, MESH_CHIMNEY, MATERIAL_PAINTED, spot,
                     building_eaves(building) + (building->roof == MESH_MANSARD ? 2.4 : 1));
    }
}
