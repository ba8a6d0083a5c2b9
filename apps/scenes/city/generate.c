#include "site.h"

static const double sea_radius = 50000;

void city_generate(uint64_t seed, city_visitor *visit, void *user)
{
    static void (*const build_plot[])(city_site *) = {
        [USE_HOUSES] = site_build_houses,
        [USE_TOWERS] = site_build_towers,
        [USE_PARK] = site_build_park,
        [USE_PLAZA] = site_build_plaza,
    };
    city_site site = {.visit = visit, .user = user, .wanted = true};
    site_cover(&site, MESH_SHEET, MATERIAL_SEA, city_rect_grow((city_rect){0}, sea_radius),
               CITY_SEA_LEVEL, 1);

    city_spiral spiral = {0};
    while (site.wanted) {
        site.block = city_next_block(&spiral, seed);
        site.plot = city_rect_grow(site.block.rect, -CITY_HALF_ROAD - CITY_PAVEMENT);
        site_build_streets(&site);
        bool open = site.block.use == USE_PARK || site.block.use == USE_PLAZA;
        site_cover(&site, MESH_SHEET, open ? MATERIAL_GRAVEL : MATERIAL_PAVING, site.plot,
                   CITY_KERB, 1);
        build_plot[site.block.use](&site);
    }
}

culet_transform city_drive_transform(const city_drive *drive, double seconds)
{
    return city_pose_transform(city_loop_pose(drive->loop, drive->start + drive->speed * seconds),
                               0);
}
