// The plant, made part by part. It is a lattice of square bays with aisles between them; the aisle
// at x = 0 runs past the first bay. Lengths are metres.
#ifndef CULET_CAD_PLANT_H
#define CULET_CAD_PLANT_H

#include "../shapes.h"

#define PLANT_PITCH 16.0f // from bay to bay

typedef enum plant_material {
    PLANT_CONCRETE,
    PLANT_FRAME,
    PLANT_DECK,
    PLANT_RAIL,
    PLANT_IRON,
    PLANT_HANDLE,
    PLANT_MOTOR,
    PLANT_VESSEL,
    PLANT_VESSEL_LAST = PLANT_VESSEL + 2,
    PLANT_PIPE,
    PLANT_PIPE_LAST = PLANT_PIPE + 5,
    PLANT_MATERIALS
} plant_material;

typedef struct plant_part {
    const char *label;
    plant_material material;
    shape_builder *shape; // the visitor may change it
    culet_transform place;
} plant_part;

// Returns whether more parts are wanted.
typedef bool plant_visitor(void *user, const plant_part *part);

// Visits parts from the middle outwards, for as long as they are wanted.
void plant_generate(uint64_t seed, plant_visitor *visit, void *user);

#endif
