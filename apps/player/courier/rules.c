#include "rules.h"

#include <math.h>

enum { ROUND_SECONDS = 120, MOMENT_STEPS = 2 * GAME_STEPS_PER_SECOND };

#define BODY_RADIUS 0.35
#define POST_RADIUS 0.2
#define WALK_STEP (4.5 / GAME_STEPS_PER_SECOND)
#define RUN_STEP (9.0 / GAME_STEPS_PER_SECOND)
#define SHOVE_STEP 0.3
#define RADIANS_A_COUNT 0.0025
#define STEEPEST_PITCH 1.4
#define DOOR_REACH 3.5
#define DOOR_SHUTS_AT 6.0 // farther than any point of the lobby
#define COUNTER_REACH 1.6

round_state rules_start(void)
{
    city_pose corner = city_pose_shift(plan_block((place){16, 16}), -17.2, -17.2);
    return (round_state){
        .x = corner.x,
        .z = corner.z,
        .heading = 0.3,
        .pitch = 0.12,
        .steps_left = ROUND_SECONDS * GAME_STEPS_PER_SECOND,
    };
}

place rules_address(int parcel)
{
    static const place addresses[PARCEL_COUNT] = {{33, 29}, {35, 32}, {31, 32}, {28, 29}};
    return addresses[parcel];
}

int rules_seconds_left(const round_state *r)
{
    return (r->steps_left + GAME_STEPS_PER_SECOND - 1) / GAME_STEPS_PER_SECOND;
}

static double distance_to(city_pose pose, double x, double z)
{
    return hypot(pose.x - x, pose.z - z);
}

static bool meets_house(const round_state *r, double x, double z)
{
    place house = plan_house_at(x, z);
    offset at = plan_offset(plan_house(house), x, z);
    if (!plan_has_house(house) || fmax(fabs(at.along), fabs(at.out)) > HALF_HOUSE + BODY_RADIUS)
        return false;
    if (fabs(at.along) > HALF_LOBBY - BODY_RADIUS || at.out < COUNTER_Z + BODY_RADIUS)
        return true;
    bool open = plan_same_place(house, r->door) && r->door_opens && r->door_opened > DOOR_STEPS / 2;
    return !open && at.out < DOOR_Z + BODY_RADIUS;
}

static bool meets_furniture(double x, double z)
{
    place block = plan_block_at(x, z);
    post posts[MAX_POSTS];
    size_t count = plan_posts(block, posts);
    for (size_t i = 0; i < count; i++)
        if (distance_to(posts[i].pose, x, z) < POST_RADIUS + BODY_RADIUS)
            return true;
    return plan_is_park(block) &&
           distance_to(plan_block(block), x, z) < FOUNTAIN_RADIUS + BODY_RADIUS;
}

static bool is_free(const round_state *r, double x, double z)
{
    bool in_town = fmin(x, z) > BODY_RADIUS && fmax(x, z) < TOWN_SIDE - BODY_RADIUS;
    return in_town && !meets_house(r, x, z) && !meets_furniture(x, z);
}

// One axis at a time, so that the courier slides along walls.
static void move(round_state *r, double east, double south)
{
    if (is_free(r, r->x + east, r->z))
        r->x += east;
    if (is_free(r, r->x, r->z + south))
        r->z += south;
}

static double axis(game_input input, game_button positive, game_button negative)
{
    return (input.buttons & positive ? 1 : 0) - (input.buttons & negative ? 1 : 0);
}

static void walk(round_state *r, game_input input)
{
    double ahead = axis(input, GAME_UP, GAME_DOWN);
    double right = axis(input, GAME_RIGHT, GAME_LEFT);
    if (ahead == 0 && right == 0)
        return;
    double way = r->heading + atan2(right, ahead);
    double step = input.buttons & GAME_RUN ? RUN_STEP : WALK_STEP;
    move(r, sin(way) * step, -cos(way) * step);
}

bool rules_at_shut_door(const round_state *r)
{
    place house = plan_house_at(r->x, r->z);
    return r->status == ROUND_PLAYING && !r->door_opens && plan_has_house(house) &&
           distance_to(plan_door(house), r->x, r->z) < DOOR_REACH;
}

static void work_door(round_state *r, game_input input)
{
    if (input.buttons & GAME_ACTION && rules_at_shut_door(r)) {
        r->door = plan_house_at(r->x, r->z);
        r->door_opens = true;
    }
    if (distance_to(plan_door(r->door), r->x, r->z) > DOOR_SHUTS_AT)
        r->door_opens = false;
    if (r->door_opened != (r->door_opens ? DOOR_STEPS : 0))
        r->door_opened += r->door_opens ? 1 : -1;
}

static void meet_traffic(round_state *r)
{
    place block = plan_block_at(r->x, r->z);
    for (int i = 0; i < CARS_A_BLOCK; i++) {
        city_pose car = plan_car(block, i, (double)r->steps / GAME_STEPS_PER_SECOND);
        offset at = plan_offset(car, r->x, r->z);
        if (fabs(at.along) > CAR_HALF_LENGTH + BODY_RADIUS ||
            fabs(at.out) > CAR_HALF_WIDTH + BODY_RADIUS)
            continue;
        double shove = copysign(SHOVE_STEP, at.out);
        move(r, car.out_x * shove, car.out_z * shove);
        if (r->daze == 0 && r->status == ROUND_PLAYING) {
            r->daze = MOMENT_STEPS;
            r->bumps++;
            r->steps_left -= PENALTY_SECONDS * GAME_STEPS_PER_SECOND;
        }
    }
}

static void judge(round_state *r)
{
    city_pose counter = city_pose_shift(plan_house(rules_address(r->delivered)), 0, COUNTER_Z);
    if (distance_to(counter, r->x, r->z) < COUNTER_REACH) {
        r->delivered++;
        r->cheer = MOMENT_STEPS;
    }
    r->steps_left = r->steps_left > 0 ? r->steps_left - 1 : 0;
    if (r->delivered == PARCEL_COUNT)
        r->status = ROUND_WON;
    else if (r->steps_left == 0)
        r->status = ROUND_LOST;
}

void rules_step(round_state *r, game_input input)
{
    if (input.buttons & GAME_RESTART && r->status != ROUND_PLAYING) {
        *r = rules_start();
        return;
    }
    r->steps++;
    r->cheer -= r->cheer > 0;
    r->daze -= r->daze > 0;
    r->heading += input.look_x * RADIANS_A_COUNT;
    r->pitch =
        fmin(fmax(r->pitch - input.look_y * RADIANS_A_COUNT, -STEEPEST_PITCH), STEEPEST_PITCH);
    work_door(r, input);
    walk(r, input);
    meet_traffic(r);
    if (r->status == ROUND_PLAYING)
        judge(r);
}
