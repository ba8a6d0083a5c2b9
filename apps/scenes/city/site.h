// A block under construction: what the files that fill it have in common.
#ifndef CULET_CITY_SITE_H
#define CULET_CITY_SITE_H

#include "generate.h"

typedef struct city_site {
    city_block block;
    city_rect plot; // the land within the pavements
    city_visitor *visit;
    void *user;
    bool wanted; // until the visitor has had enough
} city_site;

double site_between(city_site *site, double low, double high);
bool site_chance(city_site *site, double probability);
int site_pick(city_site *site, int first, int last);

// How many pieces of about `size` make up `length`; at least one.
int site_pieces(double length, double size);

void site_add(city_site *site, const city_object *object);
void site_put(city_site *site, city_mesh mesh, city_material material, city_pose pose, double y);
void site_put_scaled(city_site *site, city_mesh mesh, city_material material, city_pose pose,
                     double y, const double scale[3]);

// Stretches a mesh of the unit square over a rectangle, with its X along the longer side.
void site_cover(city_site *site, city_mesh mesh, city_material material, city_rect rect, double y,
                double height);

// Lines an edge with a mesh CITY_STRIP long.
void site_line(city_site *site, city_mesh mesh, city_material material, city_edge edge);

void site_tree(city_site *site, city_mesh mesh, city_pose pose, double y, double size);
void site_walker(city_site *site, city_pose pose);

// Grass and trees on ground at height `y`. No tree stands near `clearing`, which may be NULL.
void site_plant_lawn(city_site *site, city_rect lawn, double y, const city_pose *clearing);

void site_build_streets(city_site *site);
void site_build_houses(city_site *site);
void site_build_towers(city_site *site);
void site_build_park(city_site *site);
void site_build_plaza(city_site *site);

#endif
