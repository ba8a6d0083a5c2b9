// Which instances enclose a volume, and so get a cap where a plane cuts them. Nothing is measured
// or listed until a view asks for caps.
#ifndef CULET_SCENE_SOLIDS_H
#define CULET_SCENE_SOLIDS_H

#include "base/array.h"

typedef struct scene scene;

// Integrals over a surface, with outward normal n. They add up over its parts.
typedef struct surface_moments {
    double area;
    double normal[3];  // of n
    double flux[3][3]; // of x[i] n[j]
    double spread[3];  // of x
} surface_moments;

typedef struct solid_set {
    bool are_listed;                  // no instance or mesh has come or gone since
    uint64_t frame;                   // in which they were
    bool has_parts, has_moving_parts; // open meshes that share an id, which moves may join or part
    uint32_t count;
    ARRAY(surface_moments) moments; // by mesh; with a negative area until it has been measured
} solid_set;

void solids_forget_mesh(scene *s, uint32_t mesh);

// Brings the tables of solids and their parts up to date. It visits every instance, unless they
// are.
culet_result solids_list(scene *s);

#endif
