// The street plan. Streets follow a square lattice, but one stretch in seven is built over, which
// joins two cells into a long block and ends the street in a T-junction. North is -Z.
#ifndef CULET_CITY_LAYOUT_H
#define CULET_CITY_LAYOUT_H

#include <culet/culet.h>

#define CITY_CELL 66.0
#define CITY_HALF_ROAD 5.5

enum { CITY_LONGEST_STREET = 6 }; // cells

typedef struct city_rect {
    double x0, z0, x1, z1;
} city_rect;

typedef enum city_side { SIDE_SOUTH, SIDE_EAST, SIDE_NORTH, SIDE_WEST, SIDE_COUNT } city_side;

// A place on the ground, and the unit vector that a mesh's +Z takes there.
typedef struct city_pose {
    double x, z, out_x, out_z;
} city_pose;

// One side of a rectangle, starting at its left end as seen from outside.
typedef struct city_edge {
    city_pose start;
    double length;
} city_edge;

// A clockwise circuit of a rectangle with rounded corners.
typedef struct city_loop {
    city_rect rect;
    double radius;
} city_loop;

typedef enum city_use { USE_HOUSES, USE_TOWERS, USE_PARK, USE_PLAZA } city_use;

typedef struct city_block {
    int i, j;       // its north-west cell, which spans from i * CITY_CELL and j * CITY_CELL
    city_rect rect; // out to the middle of the streets around it
    city_use use;
    double density; // from 0 in the suburbs to 1 downtown
    uint64_t seed;
} city_block;

// Visits the cells in rings of growing radius. Starts zeroed.
typedef struct city_spiral {
    int ring, row, column, mirror;
} city_spiral;

// The next block outwards. There is always one.
city_block city_next_block(city_spiral *spiral, uint64_t seed);

// A circuit along the middle of streets that are open for every seed.
city_loop city_tour(void);

city_rect city_rect_grow(city_rect rect, double margin);
bool city_rect_contains(city_rect rect, double x, double z);
city_pose city_rect_centre(city_rect rect);
city_edge city_rect_edge(city_rect rect, city_side side);

// Moves a pose along its own X and Z.
city_pose city_pose_shift(city_pose pose, double along, double out);
city_pose city_pose_turn(city_pose pose, double radians);
culet_transform city_pose_transform(city_pose pose, double y);

double city_loop_length(city_loop loop);

// Distances count from the south end of the west side, and wrap. The way ahead is the pose's -X.
city_pose city_loop_pose(city_loop loop, double distance);

// Steps a random sequence, and returns a number from 0 up to 1.
double city_random(uint64_t *state);

#endif
