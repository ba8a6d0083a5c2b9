// Where everything in the town is, for the rules and the picture alike. Square blocks lie between
// streets, and each is a park or four houses. Lengths are metres, and north is -Z.
#ifndef COURIER_PLAN_H
#define COURIER_PLAN_H

#include "city/layout.h"

enum {
    BLOCKS_ACROSS = 32,
    HOUSES_ACROSS = 2 * BLOCKS_ACROSS,
    CARS_A_BLOCK = 2,
    CAR_COUNT = BLOCKS_ACROSS * BLOCKS_ACROSS * CARS_A_BLOCK,
    MAX_POSTS = 32, // of a block
};

#define BLOCK_PITCH 46.0F
#define TOWN_SIDE (BLOCKS_ACROSS * BLOCK_PITCH)
#define HALF_ROAD 4.0F
#define HALF_BLOCK (BLOCK_PITCH / 2 - HALF_ROAD)
#define FOUNTAIN_RADIUS 3.0F
#define CAR_HALF_LENGTH 2.1F
#define CAR_HALF_WIDTH 0.9F

// From a house's centre. Its door is in the middle of its +Z side, and leads to a counter.
#define HALF_HOUSE 8.0F
#define HALF_LOBBY 1.3F
#define DOOR_Z 7.7F
#define COUNTER_Z 3.6F

// The column and row of a block or a house, from the north-west.
typedef struct place {
    int x, z;
} place;

// A point as a pose sees it: along its X, and along its Z.
typedef struct offset {
    double along, out;
} offset;

// A tree or a street lamp.
typedef struct post {
    city_pose pose;
    bool lamp;
} post;

offset plan_offset(city_pose pose, double x, double z);

// Each gives the nearest.
place plan_block_at(double x, double z);
place plan_house_at(double x, double z);

bool plan_same_place(place a, place b);
bool plan_is_park(place block);
bool plan_has_house(place house);
city_pose plan_block(place block);
city_pose plan_house(place house);
city_pose plan_door(place house);
size_t plan_posts(place block, post posts[MAX_POSTS]);

// Cars circle their own block, so they never meet. The way ahead is the pose's -X.
city_pose plan_car(place block, int car, double seconds);

#endif
