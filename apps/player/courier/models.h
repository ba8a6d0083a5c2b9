// The town's few meshes. Their vertex colours are multiplied by each object's paint.
#ifndef COURIER_MODELS_H
#define COURIER_MODELS_H

#include <culet/culet.h>

#define KERB_HEIGHT 0.12F
#define GROUND_FLOOR_HEIGHT 4.0F
#define FLOOR_HEIGHT 3.2F
#define COUNTER_HEIGHT 1.1F

// Those that hang on a wall have it at Z = 0, and face +Z.
typedef enum model {
    MODEL_LAND,
    MODEL_STREET, // one side of a block, from the block's centre
    MODEL_PARK,
    MODEL_GROUND_FLOOR,
    MODEL_WALLS, // of a house, and 1 high
    MODEL_PITCHED_ROOF,
    MODEL_FLAT_ROOF,
    MODEL_WINDOW,
    MODEL_SHUTTERED_WINDOW,
    MODEL_TOWER_WINDOW,
    MODEL_SHOP,
    MODEL_AWNING,
    MODEL_DOOR_LEAF, // from its hinge along +X
    MODEL_TREE,
    MODEL_LAMP,
    MODEL_CAR,
    MODEL_VAN,
    MODEL_PARCEL,
    MODEL_BEACON,
    MODEL_COUNT,
} model;

culet_result models_create(culet_renderer *renderer, culet_mesh meshes[MODEL_COUNT],
                           culet_error *error);

#endif
