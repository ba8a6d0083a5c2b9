// The meshes and materials that the city is assembled from. Lengths are metres.
#ifndef CULET_CITY_KIT_H
#define CULET_CITY_KIT_H

#include "../shapes.h"

// A facade part is centred on x = 0, stands on y = 0 and faces +Z from a wall at z = 0.
#define CITY_BAY 5.0f
#define CITY_STOREY 3.2f
#define CITY_GROUND_FLOOR 4.2f

#define CITY_KERB 0.15f    // the height of the pavement
#define CITY_PAVEMENT 4.0f // its width
#define CITY_STRIP 10.0f   // the length of a piece of pavement or centre line

// Variants follow each other, and `_LAST` names the last of them.
typedef enum city_mesh {
    // These fill the unit square around the origin, and are scaled to fit.
    MESH_SHEET,
    MESH_ROADBED,
    MESH_BODY,
    MESH_FLAT_ROOF,
    MESH_HIP_ROOF,
    MESH_MANSARD,
    MESH_SPIRE,

    MESH_SASH_BAY,
    MESH_ARCHED_BAY,
    MESH_SHUTTER_BAY,
    MESH_SHUTTER_BAY_LAST = MESH_SHUTTER_BAY + 1,
    MESH_WIDE_BAY,
    MESH_BALCONY_BAY,
    MESH_PLAIN_BAY,
    MESH_DORMERS,
    MESH_RIBBON_WALL, // two storeys
    MESH_FIN_WALL,    // two storeys
    MESH_PARLOUR,
    MESH_ENTRANCE,
    MESH_SHOP,
    MESH_SHOP_LAST = MESH_SHOP + 3,
    MESH_AWNING,
    MESH_AWNING_LAST = MESH_AWNING + 2,
    MESH_CLOCK,

    MESH_CHIMNEY,
    MESH_WATER_TANK,
    MESH_COOLER,
    MESH_STAIRHEAD,
    MESH_SOLAR_PANELS,
    MESH_MAST,

    MESH_PAVEMENT,
    MESH_PAVEMENT_CORNER,
    MESH_CROSSING,
    MESH_CENTRE_LINE,
    MESH_BRIGHT_TREE,
    MESH_ROUND_TREE,
    MESH_TALL_TREE,
    MESH_CONIFER,
    MESH_PLANTER,
    MESH_LAMP,
    MESH_SIGNAL,
    MESH_BENCH,
    MESH_PARASOL,
    MESH_FOUNTAIN,
    MESH_WALKER,
    MESH_WALKER_LAST = MESH_WALKER + 2,
    MESH_SALOON, // vehicles point along -X
    MESH_HATCHBACK,
    MESH_VAN,
    MESH_COUNT
} city_mesh;

typedef enum city_material {
    MATERIAL_PAINTED, // white, for meshes that bring their own colours
    MATERIAL_WINDOWS,
    MATERIAL_SEA,
    MATERIAL_ASPHALT,
    MATERIAL_PAVING,
    MATERIAL_GRAVEL,
    MATERIAL_LAWN,
    MATERIAL_COPPER,
    MATERIAL_STONE,
    MATERIAL_STONE_LAST = MATERIAL_STONE + 2,
    MATERIAL_BRICK,
    MATERIAL_BRICK_LAST = MATERIAL_BRICK + 1,
    MATERIAL_WALL_LAST = MATERIAL_BRICK_LAST + 6, // walls are stone, brick or plaster
    MATERIAL_GLASS,
    MATERIAL_GLASS_LAST = MATERIAL_GLASS + 3,
    MATERIAL_TILE,
    MATERIAL_TILE_LAST = MATERIAL_TILE + 1,
    MATERIAL_SLATE,
    MATERIAL_SLATE_LAST = MATERIAL_SLATE + 1,
    MATERIAL_LEAF,
    MATERIAL_LEAF_LAST = MATERIAL_LEAF + 2,
    MATERIAL_BRIGHT_LEAF,
    MATERIAL_BRIGHT_LEAF_LAST = MATERIAL_BRIGHT_LEAF + 1,
    MATERIAL_CAR,
    MATERIAL_CAR_LAST = MATERIAL_CAR + 6,
    MATERIAL_COUNT
} city_material;

uint32_t city_material_color(city_material material);
culet_result city_create_materials(culet_renderer *renderer,
                                   culet_material materials[MATERIAL_COUNT]);

// Whether moving it would open a crack in the ground or in a building.
bool city_mesh_is_structure(city_mesh mesh);

bool city_mesh_is_curtain_wall(city_mesh mesh);

// Adds the mesh's shapes to an empty builder, and returns its label.
const char *city_mesh_build(city_mesh mesh, shape_builder *builder);

#endif
