// The machinery that stands in the bays.
#include "parts.h"

#include <math.h>

static shape_point offset(shape_point from, float x, float y, float z)
{
    return (shape_point){from.x + x, from.y + y, from.z + z};
}

static pipe_spec pick_vessel(plant_yard *yard, float least_radius, float most_radius)
{
    float radius = yard_between(yard, least_radius, most_radius);
    return (pipe_spec){radius, yard_pick(yard, PLANT_VESSEL, PLANT_VESSEL_LAST)};
}

// From a nozzle, out sideways and up to the header, where it turns towards the middle of the bay.
static void pipe_to_header(plant_yard *yard, shape_point nozzle, shape_point out, float reach,
                           float header)
{
    pipe_spec pipe = yard_pick_pipe(yard, 0.06f, 0.13f);
    shape_point foot = point_along(nozzle, out, reach);
    shape_point top = {foot.x, header - yard_between(yard, 0, 0.4f), foot.z};
    shape_point trunk = {top.x, top.y, 0};
    bool over_trunk = fabsf(top.z) < 4 * pipe.radius;
    part_pipeline(yard, pipe, (shape_point[]){nozzle, foot, top, trunk}, over_trunk ? 3 : 4);
}

static void add_ladder(plant_yard *yard, shape_point foot, float height)
{
    pipe_spec steel = {0.025f, PLANT_RAIL};
    for (int side = -1; side <= 1; side += 2) {
        shape_point stile = offset(foot, 0.25f * (float)side, 0, 0);
        part_rod(yard, "stile", steel, stile, point_along(stile, UP, height));
    }
    for (int rung = 1; 0.45f * (float)rung < height; rung++) {
        shape_point left = offset(foot, -0.25f, 0.45f * (float)rung, 0);
        part_rod(yard, "rung", steel, left, point_along(left, EAST, 0.5f));
    }
}

static void add_upright(plant_yard *yard, shape_point base, pipe_spec shell, float height,
                        float header)
{
    part_rod(yard, "skirt", (pipe_spec){0.92f * shell.radius, PLANT_CONCRETE}, base,
             offset(base, 0, 0.9f, 0));
    part_vessel(yard, "tank", shell, offset(base, 0, 0.3f, 0), offset(base, 0, height, 0));
    for (int band = 1; 1.7f * (float)band < height - shell.radius / 2; band++)
        part_band(yard, offset(base, 0, 1.7f * (float)band, 0), UP, shell.radius);
    pipe_to_header(yard, offset(base, 0, 1.2f, 0), (shape_point){-1, 0, 0}, shell.radius + 0.6f,
                   header);
}

static void add_tower(plant_yard *yard, shape_point base, float header)
{
    pipe_spec shell = pick_vessel(yard, 0.9f, 1.7f);
    float height = yard_between(yard, 7, 24) / shell.radius + 2, clear = shell.radius + 0.5f;
    add_upright(yard, base, shell, height, header);
    add_ladder(yard, offset(base, 0, 0, shell.radius + 0.15f), height - 0.6f);
    shape_point overhead[] = {offset(base, 0, height - 0.1f, 0), offset(base, 0, height + 0.9f, 0),
                              offset(base, clear, height + 0.9f, 0), offset(base, clear, 0, 0)};
    part_pipeline(yard, yard_pick_pipe(yard, 0.13f, 0.22f), overhead, 4);
}

static void add_tanks(plant_yard *yard, shape_point centre, float header)
{
    for (int side = -1; side <= 1; side += 2) {
        pipe_spec shell = pick_vessel(yard, 0.7f, 1.1f);
        add_upright(yard, offset(centre, 0, 0, 1.25f * (float)side), shell,
                    yard_between(yard, 2.6f, 3.5f), header);
    }
}

static void add_exchanger(plant_yard *yard, shape_point base, float header)
{
    pipe_spec shell = pick_vessel(yard, 0.45f, 0.8f);
    float half = yard_between(yard, 1.6f, 2.1f), axis = shell.radius + 0.5f;
    part_vessel(yard, "exchanger", shell, offset(base, 0, axis, -half),
                offset(base, 0, axis, half));
    for (int end = -1; end <= 1; end += 2) {
        float z = half * (float)end;
        part_block(yard, "saddle", PLANT_CONCRETE, offset(base, 0, 0, 0.45f * z),
                   (shape_point){1.4f * shell.radius, 0.8f, 0.3f});
        part_flange(yard, offset(base, 0, axis, 0.7f * z), SOUTH, shell.radius);
    }
    shape_point out = {base.x < 0 ? -1 : 1, 0, 0};
    pipe_to_header(yard, offset(base, 0, axis, yard_between(yard, -0.6f, 0.6f)), out,
                   shell.radius + 0.45f, header);
}

static void add_pump(plant_yard *yard, shape_point base, float header)
{
    float r = yard_between(yard, 0.22f, 0.32f);
    shape_point shaft = offset(base, 0, 0.25f + r, 0);
    part_block(yard, "plinth", PLANT_CONCRETE, base, (shape_point){2.2f, 0.27f, 0.8f});
    part_vessel(yard, "motor", (pipe_spec){r, PLANT_MOTOR}, offset(shaft, -1, 0, 0), shaft);
    part_rod(yard, "coupling", (pipe_spec){r / 3, PLANT_RAIL}, offset(shaft, -0.1f, 0, 0),
             offset(shaft, 0.4f, 0, 0));
    part_vessel(yard, "pump", (pipe_spec){1.15f * r, PLANT_HANDLE}, offset(shaft, 0.3f, 0, 0),
                offset(shaft, 0.85f, 0, 0));
    pipe_to_header(yard, offset(shaft, 0.8f, 0, 0), EAST, yard_between(yard, 0.6f, 1.3f), header);
}

void plant_equip(plant_yard *yard, shape_point centre, float header, bool open_sky)
{
    switch (yard_pick(yard, 0, open_sky ? 4 : 2)) {
    case 0:
        add_tanks(yard, centre, header);
        break;
    case 1:
        for (int i = -1; i <= 1; i += 2)
            add_exchanger(yard, offset(centre, 1.1f * (float)i, 0, 0), header);
        break;
    case 2:
        for (int i = -1; i <= 1; i++)
            add_pump(yard, offset(centre, 0, 0, 1.5f * (float)i), header);
        break;
    default:
        add_tower(yard, centre, header);
    }
}
